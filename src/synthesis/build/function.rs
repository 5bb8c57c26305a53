//! Functions, their results, and calls.

use super::operation::{ATTEMPTS, MOST_ATTEMPTS};
use super::{Builder, Contents, RegionPlan};
use crate::dialect::{Arity, Definition, FieldId, Role};
use crate::ir::symbol::NAME;
use crate::ir::{Operation, RawAttributeId, RawOperationId, RawTypeId, RawValueId, Value};
use crate::keywords::Visibility;
use crate::synthesis::Draft;
use crate::synthesis::catalog::{Frame, callee_field};

const TYPE: &str = "function_type";
const VISIBILITY: &str = "sym_visibility";
/// A function returns no more values than this, if a call can use the others.
const MOST_RESULTS: usize = 4;

impl<'a> Builder<'a> {
    pub(super) fn define_function(&mut self, frame: Frame) -> Option<RawOperationId> {
        self.attempts_left = MOST_ATTEMPTS;
        self.function(frame, "f", &[], &[], Contents::Any)
    }

    pub(super) fn declare_function(
        &mut self,
        frame: Frame,
        inputs: &[RawTypeId],
        results: &[RawTypeId],
    ) -> Option<RawOperationId> {
        self.at_top_level(|builder| {
            builder.function(frame, "external", inputs, results, Contents::NoBlock)
        })
    }

    fn function(
        &mut self,
        frame: Frame,
        stem: &str,
        inputs: &[RawTypeId],
        results: &[RawTypeId],
        contents: Contents,
    ) -> Option<RawOperationId> {
        let definition = self.definition(frame.function);
        let ty = self.signature(definition, inputs, results)?;
        let body = definition.fields_of(Role::Region).next()?.0;
        self.make(definition, ATTEMPTS / 2, &|draft| {
            let name = draft.builder.symbol_name(stem);
            draft.set(NAME, name)?;
            draft.set(TYPE, ty)?;
            if contents == Contents::NoBlock {
                draft.set(VISIBILITY, draft.context().string(Visibility::Private.keyword()));
            }
            draft.put_regions(body, vec![RegionPlan { contents, ..RegionPlan::default() }]);
            Some(())
        })
    }

    fn signature(
        &self,
        function: &Definition,
        inputs: &[RawTypeId],
        results: &[RawTypeId],
    ) -> Option<RawAttributeId> {
        let ty = self.catalog.cookbook.signature(function, self.context, inputs, results)?;
        Some(self.context.type_attribute(ty))
    }

    /// Fills the entry block at the cursor, and then gives the function the type that it turned out
    /// to have.
    pub(super) fn function_body(
        &mut self,
        function: RawOperationId,
        definition: &'a Definition,
        is_filled: bool,
    ) -> Option<()> {
        let (frame, entry, start) =
            (self.catalog.frame_of(definition.id)?, self.cursor.block, self.values.len());
        self.cursor.function = Some((frame, entry));
        if is_filled {
            let steps = 6 + self.random.below(16);
            self.fill(steps);
        }
        let exit = self.definition(frame.exit);
        let operands = exit.fields_of(Role::Operand).next();
        let mut returned =
            operands.map_or_else(Vec::new, |(id, _)| self.usable_results(start, exit, id));
        returned.reverse();
        returned.truncate(match operands {
            Some((_, field)) if !field.is_list() || !self.catalog.is_checked(exit) => 1,
            _ if frame.call.is_some() => MOST_RESULTS,
            _ => usize::MAX,
        });
        if returned.is_empty() && operands.is_some_and(|(_, field)| field.arity == Arity::One) {
            let mut draft = Draft::new(self, exit);
            draft.solve()?;
            let ty = draft.form.only_type(operands?.0)?;
            returned.push(self.value_of(ty, &[])?);
        }

        let inputs = self.module.block_at(entry).arguments().map(Value::type_id);
        let ty = self.signature(
            definition,
            &inputs.collect::<Option<Vec<_>>>()?,
            &self.types_of(&returned)?,
        )?;
        let (function, ty) =
            (self.module.operation_at(function).id(), self.module.attribute_at(ty).id());
        self.module.set_attribute(function, TYPE, ty).ok()?;
        // From here on the signature is fixed, so there can be no more arguments.
        let end = self.make(exit, ATTEMPTS, &|draft| {
            let mut fields = exit.fields_of(Role::Operand);
            fields.next().map_or(Some(()), |(id, _)| draft.put_values(id, &returned))?;
            fields
                .try_for_each(|(id, it)| (it.arity != Arity::One).then(|| draft.put_types(id, [])))
        })?;
        self.use_results(start, end);
        Some(())
    }

    fn types_of(&self, values: &[RawValueId]) -> Option<Vec<RawTypeId>> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }

    /// The unused results since `start` that a field of `user` can take.
    fn usable_results(
        &mut self,
        start: usize,
        user: &'a Definition,
        field: FieldId,
    ) -> Vec<RawValueId> {
        let mut values = self.unused_results(start);
        let mut draft = Draft::new(self, user);
        values.retain(|&value| {
            draft.builder.type_of(value).is_some_and(|ty| draft.admits(field, ty))
        });
        values
    }

    /// Passes the unused results since `start` to an external function, just before `end`.
    pub(super) fn use_results(&mut self, start: usize, end: RawOperationId) -> Option<()> {
        let frame = self.cursor.function?.0;
        let call = self.definition(frame.call?);
        let arguments = argument_field(call)?;
        let values =
            Some(self.usable_results(start, call, arguments)).filter(|it| !it.is_empty())?;
        self.cursor.next = Some(end);
        self.or_take_back(|builder| {
            let callee = builder.declare_function(frame, &builder.types_of(&values)?, &[])?;
            builder.make(call, ATTEMPTS, &|draft| {
                draft.put_callee(callee)?;
                draft.put_values(arguments, &values)
            })
        })?;
        Some(())
    }

    /// A finished function of this kind, or else a new external one.
    pub(super) fn any_function(&mut self, frame: Frame) -> Option<RawOperationId> {
        let is_wanted = |it: Operation| it.definition().is_some_and(|it| it.id == frame.function);
        let is_defined = |it: Operation| it.children().next().is_some();
        let defined = self.find_symbol(|it| is_wanted(it) && is_defined(it));
        defined.filter(|_| !self.random.one_in(4)).or_else(|| {
            let definition = self.definition(frame.function);
            let mut types = self.types_in_scope();
            types.extend(self.number_type());
            types.retain(|&ty| self.may_hold(definition, ty));
            let inputs = self.random.below(3).min(types.len());
            let result = self.random.pick(&types).filter(|_| !self.random.one_in(4));
            self.declare_function(frame, &types[..inputs], result.as_slice())
        })
    }
}

fn argument_field(call: &Definition) -> Option<FieldId> {
    call.fields_of(Role::Operand).find(|(_, field)| field.is_list()).map(|(id, _)| id)
}

impl Draft<'_, '_> {
    /// Gives a call its callee, unless it has one. Any other operation stays as it is.
    pub(super) fn choose_callee(&mut self) -> Option<()> {
        let definition = self.form.definition;
        if !callee_field(definition).is_some_and(|field| self.is_open[field]) {
            return Some(());
        }
        let frames = &self.builder.catalog.frames;
        let frame = *frames.iter().find(|it| it.call == Some(definition.id)).or(frames.first())?;
        let callee = self.builder.any_function(frame)?;
        self.put_callee(callee)
    }

    fn put_callee(&mut self, callee: RawOperationId) -> Option<()> {
        let (definition, context) = (self.form.definition, self.context());
        let ty = self.module().operation_at(callee).as_function()?.ty().raw_id();
        let signature = context.signature(ty)?;
        self.put_attribute(callee_field(definition)?, Some(self.builder.reference_to(callee)?));
        self.put_types(argument_field(definition)?, signature.inputs.iter().copied());
        match definition.fields_of(Role::Result).next() {
            Some((results, _)) => self.put_types(results, signature.results.iter().copied()),
            None => signature.results.is_empty().then_some(())?,
        }
        Some(())
    }
}
