//! Where the next operation goes, and the values that it can use.

use super::{Builder, Contents};
use crate::dialect::{Definition, Role};
use crate::ir::graph::Owner;
use crate::ir::{Operation, RawBlockId, RawOperationId, RawTypeId, RawValueId, Value};
use crate::synthesis::catalog::Frame;

#[derive(Clone, Copy)]
pub struct Cursor {
    pub block: RawBlockId,
    /// The operation to insert before, if not at the end.
    pub next: Option<RawOperationId>,
    /// The entry block of the function, unless an isolated operation stands between.
    pub function: Option<(Frame, RawBlockId)>,
    /// How many of the builder's values are hidden by isolation.
    pub hidden: usize,
    pub contents: Contents,
    pub may_branch: bool,
    /// How many regions and branches are open.
    pub depth: usize,
}

impl Cursor {
    pub fn at_end_of(block: RawBlockId) -> Self {
        let contents = Contents::Any;
        Cursor {
            block,
            next: None,
            function: None,
            hidden: 0,
            contents,
            may_branch: false,
            depth: 0,
        }
    }
}

impl Builder<'_> {
    pub fn parent(&self) -> Option<Operation<'_>> {
        Some(self.module.block_at(self.cursor.block).region()?.operation())
    }

    pub fn type_of(&self, value: RawValueId) -> Option<RawTypeId> {
        self.module.value_at(value).type_id()
    }

    /// Whether an operation of this definition may have a value of this type, here.
    pub fn may_hold(&self, definition: &Definition, ty: RawTypeId) -> bool {
        let is_scalar = self.context.ty(ty).element().is_none();
        (is_scalar || self.cursor.contents != Contents::Scalars)
            && self.catalog.recipes(definition).is_none_or(|it| (it.takes)(self.context, ty))
    }

    /// The values in scope, the latest first.
    fn visible(&self) -> impl Iterator<Item = Value<'_>> {
        let entry = self.cursor.function.map(|(_, entry)| self.module.block_at(entry));
        let local = self.values[self.cursor.hidden..].iter().rev();
        local
            .map(|&it| self.module.value_at(it))
            .chain(entry.into_iter().flat_map(|it| it.arguments()))
    }

    /// The results since the first `skipped` values that nothing uses.
    pub(super) fn unused_results(&self, skipped: usize) -> Vec<RawValueId> {
        let values = self.values[skipped..].iter().map(|&it| self.module.value_at(it));
        let unused = values.filter(|it| it.defining_operation().is_some() && is_unused(*it));
        unused.map(Value::raw_id).collect()
    }

    /// The types of the values in scope, mostly with those of unused values first.
    pub fn types_in_scope(&mut self) -> Vec<RawTypeId> {
        let mut found: Vec<_> =
            self.visible().filter_map(|it| Some((it.type_id()?, is_unused(it)))).collect();
        self.random.shuffle(&mut found);
        if !self.random.one_in(4) {
            found.sort_by_key(|&(_, is_unused)| !is_unused);
        }
        let mut types = Vec::new();
        for (ty, _) in found {
            types.extend(Some(ty).filter(|ty| !types.contains(ty)));
        }
        types
    }

    /// A value in scope that meets a test, mostly the latest unused one.
    pub fn find_value(&mut self, test: impl Fn(Value) -> bool) -> Option<RawValueId> {
        let fitting = self.visible().filter(|&value| test(value));
        let unused =
            self.visible().find(|&value| is_unused(value) && test(value)).map(Value::raw_id);
        let all = Vec::from_iter(fitting.map(Value::raw_id));
        let is_free = self.cursor.contents != Contents::Nothing && self.random.one_in(5);
        unused.filter(|_| !is_free).or_else(|| self.random.pick(&all))
    }

    /// A value of this type, if possible none of those `taken`.
    pub(super) fn value_of(&mut self, ty: RawTypeId, taken: &[RawValueId]) -> Option<RawValueId> {
        let is_typed = |value: Value| value.type_id() == Some(ty);
        let may_repeat = self.random.one_in(6);
        let found =
            self.find_value(|it| is_typed(it) && (may_repeat || !taken.contains(&it.raw_id())));
        let is_spent = found.is_none_or(|it| !is_unused(self.module.value_at(it)));
        let wants_constant = is_spent && self.random.one_in(if found.is_some() { 4 } else { 2 });
        let constant = if wants_constant { self.constant(ty, None) } else { None };
        constant
            .or(found)
            .or_else(|| self.argument(ty))
            .or_else(|| self.find_value(is_typed))
            .or_else(|| self.constant(ty, None))
    }

    /// Adds an argument to the function.
    pub fn argument(&mut self, ty: RawTypeId) -> Option<RawValueId> {
        let (frame, entry) = self.cursor.function?;
        let recipes = self.catalog.recipes(self.definition(frame.function));
        let is_taken = recipes.is_none_or(|it| (it.takes)(self.context, ty));
        is_taken.then(|| self.module.store.add_value(Some(ty), Owner::Block(entry)))
    }

    /// Makes a constant of this type, with any value or with this integer.
    pub fn constant(&mut self, ty: RawTypeId, number: Option<i64>) -> Option<RawValueId> {
        (self.cursor.contents != Contents::Nothing).then_some(())?;
        let mut kinds = self.catalog.constants.clone();
        self.random.shuffle(&mut kinds);
        let made = kinds.into_iter().find_map(|kind| {
            let definition = self.definition(kind);
            let result = definition.fields_of(Role::Result).next()?.0;
            self.make(definition, 1, &|draft| {
                draft.admits(result, ty).then_some(())?;
                number.map_or(Some(()), |it| {
                    draft.set("value", draft.context().integer(ty, it.into()))
                })
            })
        })?;
        self.module.operation_at(made).results().next().map(Value::raw_id)
    }
}

fn is_unused(value: Value) -> bool {
    value.uses().next().is_none()
}
