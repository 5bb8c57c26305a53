//! Makes one operation: drafts it, builds it, verifies it, and else takes it back.

use super::{Builder, Contents, RegionPlan};
use crate::diagnostic::Span;
use crate::dialect::{Definition, DefinitionId, FieldId, Role, Trait};
use crate::ir::form::Body;
use crate::ir::graph::NewOperation;
use crate::ir::{RawAttributeId, RawBlockId, RawOperationId, RawTypeId, RawValueId, Value};
use crate::synthesis::Draft;
use crate::synthesis::catalog::{has_any, is_branch};
use crate::verify::is_valid_itself;

/// How often an operation is drafted before another is drawn.
pub const ATTEMPTS: usize = 24;
/// How many drafts one step may take in all. Operations that need each other would take no end.
pub const MOST_ATTEMPTS: usize = 500;
const DEEPEST: usize = 3;

/// A solved operation.
pub struct Blueprint<'a> {
    pub definition: &'a Definition,
    /// Each with its value, if that is chosen already.
    pub operands: Vec<(RawTypeId, Option<RawValueId>)>,
    pub results: Vec<RawTypeId>,
    pub attributes: Vec<(RawAttributeId, RawAttributeId)>,
    pub successors: Vec<RawBlockId>,
    pub regions: Vec<(FieldId, RegionPlan)>,
    pub implied: Option<(FieldId, Body)>,
}

impl<'a> Builder<'a> {
    /// Draws an operation and tries to add it.
    pub(super) fn step(&mut self) -> Option<()> {
        let catalog = self.catalog;
        let parent = self.parent()?.name();
        let is_bound =
            |id: &DefinitionId| self.definition(*id).parents.iter().any(|it| it == parent);
        let bound = Vec::from_iter(catalog.bound.iter().copied().filter(is_bound));
        let drawn = match (self.cursor.contents, self.random.below(32)) {
            (Contents::Members, _) => self.random.pick(&bound),
            (_, 0..8) if !bound.is_empty() => self.random.pick(&bound),
            (Contents::Scalars, _) => self.random.pick(&catalog.scalar),
            (_, 8) => return self.repeat(),
            (_, 9..13) if !catalog.structural.is_empty() => self.random.pick(&catalog.structural),
            _ => catalog.draw(&mut self.random),
        };
        // Symbols that nothing uses give passes little to do.
        let drawn = drawn.filter(|it| !catalog.top_level.contains(it) || self.random.one_in(3));
        self.add(self.definition(drawn?))
    }

    /// Adds an operation in the place that suits it.
    pub(super) fn add(&mut self, definition: &'a Definition) -> Option<()> {
        let parents = &definition.parents;
        let is_nested = has_any(definition, Role::Region) || is_branch(definition);
        if self.catalog.top_level.contains(&definition.id) {
            self.at_top_level(|builder| builder.make(definition, ATTEMPTS, &|_| Some(()))).map(drop)
        } else if (is_nested && self.cursor.depth > DEEPEST)
            || !(parents.is_empty()
                || parents.iter().any(|it| Some(&**it) == self.parent().map(|it| it.name())))
        {
            None
        } else if is_branch(definition) {
            self.or_take_back(|builder| builder.branch(definition))
        } else {
            self.make(definition, ATTEMPTS, &|_| Some(())).map(drop)
        }
    }

    /// Adds a copy of an earlier operation, which gives CSE and its like something to find.
    fn repeat(&mut self) -> Option<()> {
        let is_plain =
            |it: Value| it.defining_operation().is_some_and(|it| it.regions().len() == 0);
        let value = self.find_value(is_plain)?;
        let original = self.module.value_at(value).defining_operation()?;
        let operands = original.operands().map(|it| Some((it.type_id()?, Some(it.raw_id()))));
        let copy = Blueprint {
            definition: self.definition(original.definition()?.id),
            operands: operands.collect::<Option<_>>()?,
            results: original.results().map(Value::type_id).collect::<Option<_>>()?,
            attributes: original.entries().into(),
            successors: Vec::new(),
            regions: Vec::new(),
            implied: None,
        };
        self.or_take_back(|builder| builder.build(&copy, true)).map(drop)
    }

    /// Makes an operation at the cursor. `preset` sets the fields that the caller cares about.
    pub(super) fn make(
        &mut self,
        definition: &'a Definition,
        attempts: usize,
        preset: &dyn Fn(&mut Draft) -> Option<()>,
    ) -> Option<RawOperationId> {
        let attempt = |builder: &mut Self| {
            builder.attempts_left = builder.attempts_left.checked_sub(1)?;
            let recipe = builder.catalog.recipe(definition);
            let mut draft = Draft::new(builder, definition);
            preset(&mut draft)?;
            draft.choose_callee()?;
            recipe.map_or(Some(()), |recipe| recipe(&mut draft))?;
            draft.solve()?;
            let blueprint = draft.into_blueprint();
            // Filling regions is costly, so it waits until the operation has passed with bare ones.
            if blueprint.regions.len() > usize::from(blueprint.implied.is_some()) {
                let mut is_valid = false;
                builder.or_take_back(|builder| {
                    is_valid = builder.build(&blueprint, false).is_some();
                    None::<()>
                });
                is_valid.then_some(())?;
            }
            builder.build(&blueprint, true)
        };
        (0..attempts).find_map(|_| self.or_take_back(attempt))
    }

    fn build(&mut self, blueprint: &Blueprint<'a>, fills_regions: bool) -> Option<RawOperationId> {
        let mut operands = Vec::new();
        for &(ty, value) in &blueprint.operands {
            operands.push(value.or_else(|| self.value_of(ty, &operands))?);
        }
        let name = self.context.intern_name(&blueprint.definition.name);
        let mut attributes = blueprint.attributes.clone();
        self.literals.complete(name, &mut attributes);
        let made = self.insert(&NewOperation {
            name,
            operands: &operands,
            results: &Vec::from_iter(blueprint.results.iter().copied().map(Some)),
            attributes: &attributes,
            successors: &blueprint.successors,
            regions: blueprint.regions.len(),
            span: Span::empty(0),
        })?;
        self.build_regions(made, blueprint, fills_regions)?;
        let operation = self.module.operation_at(made);
        is_valid_itself(operation, self.literals).then_some(())?;
        if !blueprint.definition.has(Trait::Terminator) {
            self.values.extend(operation.results().map(Value::raw_id));
        }
        Some(made)
    }

    /// Adds an operation at the cursor, unless it is excluded.
    pub(super) fn insert(&mut self, new: &NewOperation) -> Option<RawOperationId> {
        (!self.catalog.excluded.contains(&self.context.definition(new.name)?.id)).then_some(())?;
        let made = self.module.store.add_operation(new);
        self.module.store.insert(made, self.cursor.block, self.cursor.next);
        self.journal.push(made);
        self.operations_left = self.operations_left.saturating_sub(1);
        Some(made)
    }

    /// Runs `change`, and undoes all that it did if it fails.
    pub(super) fn or_take_back<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let (cursor, operations_left, agenda) = (self.cursor, self.operations_left, self.agenda);
        let (journal, values, symbol_count) =
            (self.journal.len(), self.values.len(), self.symbol_count);
        let arguments =
            cursor.function.map(|(_, it)| (it, self.module.block_at(it).arguments().len()));
        let region = self.module.block_at(cursor.block).region();
        let blocks = region.map(|region| (region.raw_id(), region.blocks().len()));
        let changed = change(self);
        if changed.is_none() {
            let store = &mut self.module.store;
            for operation in self.journal.drain(journal..) {
                store.mark_erased(operation);
                store.detach(operation);
            }
            self.values.truncate(values);
            if let Some((entry, count)) = arguments {
                store.blocks[entry.index()].arguments.truncate(count);
            }
            if let Some((region, count)) = blocks {
                store.regions[region.index()].blocks.truncate(count);
            }
            (self.cursor, self.operations_left, self.agenda) = (cursor, operations_left, agenda);
            self.symbol_count = symbol_count;
        }
        changed
    }
}
