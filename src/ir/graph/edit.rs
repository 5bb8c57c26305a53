//! Changes to a module. Each leaves it whole, though not always valid.

use std::fmt;

use rustc_hash::FxHashSet;

use super::store::{OperandId, Run};
use super::{Block, BlockId, Module, Operation, OperationId, Region, Value, ValueId};
use crate::diagnostic::quoted;
use crate::ir::{AttributeId, TypeId};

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
    pub(crate) fn refuse_if(self, condition: bool, problem: &str) -> Result<(), EditError> {
        if condition {
            Err(EditError(format!("{} {problem}", quoted(self.name()))))
        } else {
            Ok(())
        }
    }

    fn refuse_if_opaque(self) -> Result<(), EditError> {
        self.refuse_if(
            self.is_opaque(),
            "is kept as written, so only an edit of the text can change it",
        )
    }

    pub(crate) fn refuse_if_fixed(self) -> Result<(), EditError> {
        self.refuse_if(self.data().is_erased, "has been erased")?;
        self.refuse_if(self.id == self.module.root, "is the root of its module")
    }

    /// Its results, and the arguments of its blocks.
    pub(crate) fn defined_values(self) -> impl Iterator<Item = Value<'m>> {
        self.results().chain(self.regions().flat_map(Region::blocks).flat_map(Block::arguments))
    }
}

impl Module {
    /// Moves an operation to the end of a block.
    pub fn append(&mut self, block: BlockId, operation: OperationId) -> Result<(), EditError> {
        self.place(operation, block, None)
    }

    /// Moves an operation to just before another.
    pub fn insert_before(
        &mut self,
        next: OperationId,
        operation: OperationId,
    ) -> Result<(), EditError> {
        let block = self.operation(next).data().parent;
        self.operation(next).refuse_if(block.is_none(), "is in no block")?;
        block
            .filter(|_| next != operation)
            .map_or(Ok(()), |block| self.place(operation, block, Some(next)))
    }

    fn place(
        &mut self,
        id: OperationId,
        block: BlockId,
        next: Option<OperationId>,
    ) -> Result<(), EditError> {
        let operation = self.operation(id);
        operation.refuse_if_fixed()?;
        let holds = |region: Region| region.operation().ancestors().any(|outer| outer.id == id);
        operation.refuse_if(
            self.block(block).region().is_some_and(holds),
            "cannot be moved into itself",
        )?;
        self.store.detach(id);
        self.store.insert(id, block, next);
        Ok(())
    }

    /// Erases an operation with all in it, unless one of its values is used elsewhere.
    pub fn erase(&mut self, id: OperationId) -> Result<(), EditError> {
        for erased in self.erasable(id)? {
            self.store.operation(erased).is_erased = true;
            for operand in self.store.operation(erased).operands.range() {
                self.store.unlink(OperandId::new(operand));
            }
            self.store.operation(erased).operands = Run::default();
            self.written.operations.remove(&erased);
        }
        self.store.detach(id);
        Ok(())
    }

    /// The operation and all in it, if nothing else needs them.
    pub(crate) fn erasable(&self, id: OperationId) -> Result<FxHashSet<OperationId>, EditError> {
        let operation = self.operation(id);
        operation.refuse_if_fixed()?;
        let inside: FxHashSet<_> = operation.descendants().map(Operation::id).collect();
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
        self.change_attribute(operation, name, Some(value))
    }

    /// Removes an attribute or a property, if it is there.
    pub fn remove_attribute(
        &mut self,
        operation: OperationId,
        name: &str,
    ) -> Result<(), EditError> {
        self.change_attribute(operation, name, None)
    }

    fn change_attribute(
        &mut self,
        id: OperationId,
        name: &str,
        value: Option<AttributeId>,
    ) -> Result<(), EditError> {
        let (operation, key) = (self.operation(id), self.string(name));
        operation.refuse_if_opaque()?;
        let changed = |entries: &[(AttributeId, AttributeId)]| {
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
                Run::appended(&mut self.store.attributes, entries);
        }
        Ok(())
    }

    /// Sets the type of a block argument or a result. Its uses and its function's type stay.
    pub fn set_type(&mut self, value: ValueId, ty: TypeId) {
        self.store.values[value.index()].ty = Some(ty);
    }

    /// Replaces one operand.
    pub fn set_operand(
        &mut self,
        id: OperationId,
        number: usize,
        value: ValueId,
    ) -> Result<(), EditError> {
        let operation = self.operation(id);
        operation.refuse_if_opaque()?;
        operation
            .refuse_if(number >= operation.operands().len(), &format!("has no operand {number}"))?;
        self.store
            .set_operand(OperandId::new(operation.data().operands.range().start + number), value);
        Ok(())
    }

    /// Makes every use of one value a use of another.
    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) -> Result<(), EditError> {
        self.value(old).uses().try_for_each(|it| it.operation().refuse_if_opaque())?;
        self.store.replace_uses(old, new);
        Ok(())
    }
}
