//! Changes to a module. Each keeps the links of the IR consistent, but may leave the IR invalid.

use std::fmt;

use rustc_hash::FxHashSet;

use super::store::{ArenaRange, OperandId};
use super::{
    Block, Definer, Module, Operation, RawBlockId, RawOperationId, RawValueId, Region, Value,
};
use crate::diagnostic::quoted;
use crate::ir::symbol::NAME;
use crate::ir::{
    Attribute, AttributeId, AttributeKind, BlockId, OperationId, RawAttributeId, TypeId, ValueId,
};

pub const EMPTY_KEY: &str = "cannot have an attribute with an empty name";

/// A change that was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError(pub(crate) String);

impl fmt::Display for EditError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for EditError {}

impl<'m> Operation<'m> {
    pub(crate) fn refusal(self, problem: &str) -> EditError {
        EditError(format!("{} {problem}", quoted(self.name())))
    }

    pub(crate) fn refuse_if(self, condition: bool, problem: &str) -> Result<(), EditError> {
        if condition { Err(self.refusal(problem)) } else { Ok(()) }
    }

    pub(crate) fn refuse_if_erased(self) -> Result<(), EditError> {
        self.refuse_if(self.data().is_erased, "has been erased")
    }

    pub(super) fn refuse_unless_changeable(self) -> Result<(), EditError> {
        self.refuse_if_erased()?;
        self.refuse_if(self.is_opaque(), "is opaque, so only an edit of the text can change it")
    }

    pub(crate) fn refuse_if_fixed(self) -> Result<(), EditError> {
        self.refuse_if_erased()?;
        self.refuse_if(self.id == self.module.root, "is the root of its module")
    }

    /// Whether the operation is opaque and its text omits the dialect prefix, so that its meaning
    /// depends on the default dialect of the parent.
    pub(crate) fn omits_dialect_prefix(self) -> bool {
        let first_word = self.opaque_text().first().and_then(|it| {
            it.text.split(|it: char| it.is_whitespace() || "(<[{".contains(it)).next()
        });
        first_word.is_some_and(|word| !word.contains(['.', '"', '%']))
    }

    /// The operation's results, and the arguments of the blocks in its regions.
    pub(crate) fn defined_values(self) -> impl Iterator<Item = Value<'m>> {
        self.results().chain(self.regions().flat_map(Region::blocks).flat_map(Block::arguments))
    }
}

impl<'m> Block<'m> {
    pub(super) fn live_region(self) -> Result<Region<'m>, EditError> {
        let Some(region) = self.region() else {
            let problem = if self.data().is_erased { "has been erased" } else { "is in no region" };
            let name = self.name().map_or_else(String::new, |name| quoted(name) + " ");
            return Err(EditError(format!("the block {name}{problem}")));
        };
        let owner = region.operation();
        owner.refuse_if(owner.data().is_erased, "has been erased, and its blocks with it")?;
        Ok(region)
    }

    pub(crate) fn unless_gone(self) -> Result<RawBlockId, EditError> {
        self.live_region().map(|_| self.id)
    }
}

impl Value<'_> {
    fn owner(&self) -> Option<Operation<'_>> {
        match self.definer() {
            Definer::Operation { owner, .. } => Some(owner),
            Definer::Block { owner, .. } => owner.region().map(Region::operation),
            Definer::Opaque => None,
        }
    }

    pub(super) fn unless_gone(self) -> Result<RawValueId, EditError> {
        if let Some(owner) = self.owner() {
            owner.refuse_if(owner.data().is_erased, "has been erased, and its values with it")?;
        } else if let Definer::Block { owner, .. } = self.definer() {
            owner.unless_gone()?;
        }
        Ok(self.id)
    }
}

impl Module {
    /// Moves an operation to the end of a block.
    pub fn append(&mut self, block: BlockId, operation: OperationId) -> Result<(), EditError> {
        self.place(operation.view(self)?.id, block.view(self)?.id, None)
    }

    /// Moves an operation to just before another.
    pub fn insert_before(
        &mut self,
        next: OperationId,
        operation: OperationId,
    ) -> Result<(), EditError> {
        let (next, operation) = (next.view(self)?, operation.view(self)?);
        let block = next.block().ok_or_else(|| next.refusal("is in no block"))?;
        if next == operation { Ok(()) } else { self.place(operation.id, block.id, Some(next.id)) }
    }

    pub(crate) fn place(
        &mut self,
        id: RawOperationId,
        block: RawBlockId,
        next: Option<RawOperationId>,
    ) -> Result<(), EditError> {
        let operation = self.operation_at(id);
        operation.refuse_if_fixed()?;
        self.block_at(block).unless_gone()?;
        let owner = self.block_at(block).region().map(Region::operation);
        // Only an operation with children needs the ancestor walk. Skipping the walk otherwise
        // keeps the building of deeply nested IR linear.
        let is_around = |owner: Operation| {
            owner == operation
                || (operation.children().next().is_some()
                    && owner.ancestors().any(|it| it == operation))
        };
        operation.refuse_if(owner.is_some_and(is_around), "cannot be moved into itself")?;
        operation.refuse_if(
            operation.omits_dialect_prefix()
                && owner.map(Operation::name) != operation.parent().map(Operation::name),
            "is opaque without its dialect, so it could mean another operation there",
        )?;
        if operation.is_opaque() || operation.attribute(NAME).is_some() {
            self.symbol_log.push(id);
        }
        self.start_changing();
        self.store.detach(id);
        self.store.insert(id, block, next);
        Ok(())
    }

    /// Erases an operation and everything nested in it. Fails if a value it defines is used
    /// outside.
    pub fn erase(&mut self, id: OperationId) -> Result<(), EditError> {
        let id = id.view(self)?.id;
        let inside = self.erasable(id)?;
        self.mark_erased(inside);
        self.store.detach(id);
        Ok(())
    }

    pub(super) fn mark_erased(&mut self, operations: FxHashSet<RawOperationId>) {
        self.start_changing();
        for erased in operations {
            self.store.mark_erased(erased);
            self.opaque_operations.remove(&erased);
        }
    }

    /// The operations that `erase` would remove, or the reason for refusing.
    pub(crate) fn erasable(
        &self,
        id: RawOperationId,
    ) -> Result<FxHashSet<RawOperationId>, EditError> {
        let operation = self.operation_at(id);
        operation.refuse_if_fixed()?;
        let inside: FxHashSet<_> = operation.descendants().map(Operation::raw_id).collect();
        let mut uses =
            operation.descendants().flat_map(Operation::defined_values).flat_map(Value::uses);
        operation.refuse_if(
            uses.any(|it| !inside.contains(&it.operation().id)),
            "defines a value that is still used",
        )?;
        Ok(inside)
    }

    /// Sets an attribute or a property.
    pub fn set_attribute(
        &mut self,
        operation: OperationId,
        name: &str,
        value: AttributeId,
    ) -> Result<(), EditError> {
        self.change_attribute(operation.view(self)?.id, name, Some(value.view(self)?.id))
    }

    /// Removes an attribute or a property, if it is there.
    pub fn remove_attribute(
        &mut self,
        operation: OperationId,
        name: &str,
    ) -> Result<(), EditError> {
        self.change_attribute(operation.view(self)?.id, name, None)
    }

    fn change_attribute(
        &mut self,
        id: RawOperationId,
        name: &str,
        value: Option<RawAttributeId>,
    ) -> Result<(), EditError> {
        let (operation, key) = (self.operation_at(id), self.context.string(name));
        operation.refuse_unless_changeable()?;
        operation.refuse_if(name.is_empty() && value.is_some(), EMPTY_KEY)?;
        let changed = |entries: &[(RawAttributeId, RawAttributeId)]| {
            let others = entries.iter().copied().filter(|entry| entry.0 != key);
            let mut entries: Vec<_> = others.chain(value.map(|value| (key, value))).collect();
            self.context.sort_entries(&mut entries);
            entries
        };
        let properties = operation
            .data()
            .properties
            .and_then(|properties| self.context.as_dictionary(properties));
        if let Some(properties) =
            properties.filter(|entries| entries.iter().any(|entry| entry.0 == key))
        {
            self.store.operation(id).properties =
                Some(self.context.dictionary(changed(properties)));
        } else {
            let entries = changed(operation.entries());
            self.store.operation(id).attributes =
                ArenaRange::appended(&mut self.store.attributes, entries);
        }
        self.has_new_constants = true;
        self.symbol_log.extend((name == NAME).then_some(id));
        Ok(())
    }

    /// Sets an operation's location, which [`parse_attribute`](Self::parse_attribute) can make.
    pub fn set_location(
        &mut self,
        operation: OperationId,
        location: AttributeId,
    ) -> Result<(), EditError> {
        let (operation, location) = (operation.view(self)?, as_location(location.view(self)?)?);
        operation.refuse_if_erased()?;
        // The end of an opaque operation is a guess, so a first location might not be read as one.
        if operation.location().is_none() {
            operation.refuse_unless_changeable()?;
        }
        let id = operation.id;
        self.has_new_constants = true;
        self.store.operation(id).location = Some(location);
        Ok(())
    }

    /// Sets the location of a block argument.
    pub fn set_argument_location(
        &mut self,
        argument: ValueId,
        location: AttributeId,
    ) -> Result<(), EditError> {
        let (argument, location) = (argument.view(self)?, as_location(location.view(self)?)?);
        let Definer::Block { owner, .. } = argument.definer() else {
            return Err(EditError("this value is no argument of a block".into()));
        };
        owner.changeable_owner()?;
        let id = argument.id;
        self.has_new_constants = true;
        self.argument_locations.insert(id, location);
        Ok(())
    }

    /// Sets the type of a block argument or a result. The function type of the parent is not
    /// updated.
    ///
    /// Opaque text may spell the type, so a value that an opaque operation defines or uses can be
    /// given a type only if its type is unknown.
    pub fn set_type(&mut self, id: ValueId, ty: TypeId) -> Result<(), EditError> {
        let (value, ty) = (id.view(self)?, ty.view(self)?.id);
        let id = value.id;
        value.unless_gone()?;
        if value.type_id().is_some_and(|old| old != ty) {
            if value.definer() == Definer::Opaque {
                let name = quoted(value.spelling());
                return Err(EditError(format!("{name} is defined by opaque text")));
            }
            let mut concerned = value.uses().map(|it| it.operation()).chain(value.owner());
            concerned.try_for_each(Operation::refuse_unless_changeable)?;
        }
        self.has_new_constants = true;
        self.store.values[id.index()].ty = Some(ty);
        Ok(())
    }

    /// Replaces one operand. `value` may be a result of an operation that is in no block yet.
    pub fn set_operand(
        &mut self,
        id: OperationId,
        number: usize,
        value: ValueId,
    ) -> Result<(), EditError> {
        let (operation, value) = (id.view(self)?, value.view(self)?.unless_gone()?);
        operation.refuse_unless_changeable()?;
        operation
            .refuse_if(number >= operation.operands().len(), &format!("has no operand {number}"))?;
        let operand = OperandId::new(operation.data().operands.range().start + number);
        self.start_changing();
        self.store.set_operand(operand, value);
        Ok(())
    }

    /// Makes every use of one value a use of another.
    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) -> Result<(), EditError> {
        let (old, new) = (old.view(self)?.id, new.view(self)?.unless_gone()?);
        self.value_at(old).uses().try_for_each(|it| it.operation().refuse_unless_changeable())?;
        self.start_changing();
        self.store.replace_uses(old, new);
        Ok(())
    }
}

fn as_location(attribute: Attribute) -> Result<RawAttributeId, EditError> {
    let refusal = || EditError("expected a location, `loc(…)`, found another attribute".into());
    (attribute.kind() == AttributeKind::Location).then_some(attribute.id).ok_or_else(refusal)
}
