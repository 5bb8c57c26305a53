//! Structs, and memory on the stack or behind a pointer.

use std::ops::Range;

use cranelift_codegen::ir::{InstBuilder, StackSlotData, StackSlotKind, Value, types};

use super::{Compiled, Translator};
use crate::exec::shape::{Kind, Shape, members};
use crate::exec::symbol::{shape_of, unsupported};
use crate::ir;
use crate::limits::MAX_ALLOCA_BYTES;

impl Translator<'_, '_, '_, '_> {
    pub fn zeros(&mut self) -> Compiled<Vec<Value>> {
        Ok(self.shape(self.result()?)?.kinds().map(|kind| self.emit.zero(kind.held())).collect())
    }

    pub fn extract(&mut self) -> Compiled<Vec<Value>> {
        let (registers, member) = self.member(self.result()?)?;
        Ok(registers[member].into())
    }

    pub fn insert(&mut self) -> Compiled<Vec<Value>> {
        let value = self.found(self.operation.operands().nth(1))?;
        let (mut registers, member) = self.member(value)?;
        self.require(
            self.result()?.ty() == self.operation.operands().next().and_then(|it| it.ty()),
        )?;
        registers.splice(member, self.registers([value])?);
        Ok(registers)
    }

    /// The registers of the first operand, and those of its member at `position`, which is like `value`.
    fn member(&self, value: ir::Value) -> Compiled<(Vec<Value>, Range<usize>)> {
        let container = self.found(self.operation.operands().next())?;
        let (mut ty, mut start) = (self.found(container.ty())?, 0);
        for index in
            self.found(self.operation.attribute("position").and_then(|it| it.as_integers()))?
        {
            let members = self.found(members(ty))?;
            ty = *self.found(members.get(index as usize))?;
            for &earlier in &members[..index as usize] {
                start += shape_of(earlier, self.operation)?.parts.len();
            }
        }
        self.require(value.ty() == Some(ty))?;
        Ok((self.registers([container])?, start..start + self.shape(value)?.parts.len()))
    }

    pub fn allocate(&mut self) -> Compiled<Vec<Value>> {
        let operation = self.operation;
        // It gets one slot of the frame, so it must run only once in a call.
        let function = operation.parent().and_then(ir::Operation::as_function);
        if function.and_then(ir::Function::entry_block) != operation.block() {
            return Err(unsupported(operation, "is not in the entry block of its function"));
        }
        if operation.attribute("alignment").and_then(|it| it.as_integer()) > Some(16) {
            return Err(unsupported(operation, "is aligned to more than 16 bytes"));
        }
        let element = self.found(operation.attribute("elem_type").and_then(|it| it.as_type()))?;
        let count = operation.operands().next().and_then(|it| it.defining_operation());
        let count = count.filter(|it| it.name().ends_with(".constant"));
        let count = count.and_then(|it| u32::try_from(it.attribute("value")?.as_integer()?).ok());
        let count =
            count.ok_or_else(|| unsupported(operation, "has a size that is no constant"))?;
        let size = u64::from(shape_of(element, operation)?.size) * u64::from(count);
        self.allocated_bytes += size.next_multiple_of(16);
        if self.allocated_bytes > MAX_ALLOCA_BYTES as u64 {
            return Err(unsupported(
                operation,
                &format!("takes its function past {MAX_ALLOCA_BYTES} bytes of stack"),
            ));
        }
        self.allocated.insert(self.result()?.id(), size);
        let slot = StackSlotData::new(StackSlotKind::ExplicitSlot, size as u32, 4);
        let slot = self.emit.builder.create_sized_stack_slot(slot);
        Ok(vec![self.emit.ins().stack_addr(types::I64, slot, 0)])
    }

    pub fn load(&mut self) -> Compiled<Vec<Value>> {
        let shape = self.shape(self.result()?)?;
        let pointer = self.pointer(0, &shape)?;
        Ok(self.emit.load(pointer, &shape))
    }

    pub fn store(&mut self) -> Compiled<Vec<Value>> {
        let value = self.found(self.operation.operands().next())?;
        let (shape, registers) = (self.shape(value)?, self.registers([value])?);
        let pointer = self.pointer(1, &shape)?;
        self.emit.store(pointer, &shape, &registers);
        Ok(Vec::new())
    }

    /// An operand that is about to be followed. Safe callers trust only a big enough `llvm.alloca`.
    fn pointer(&mut self, number: usize, shape: &Shape) -> Compiled<Value> {
        let (pointer, kind) = self.operand(number)?;
        self.require(kind == Kind::Pointer)?;
        if self
            .operation
            .attribute("ordering")
            .and_then(|it| it.as_integer())
            .is_some_and(|it| it != 0)
        {
            return Err(unsupported(self.operation, "is atomic"));
        }
        let size =
            self.operation.operands().nth(number).and_then(|it| self.allocated.get(&it.id()));
        if size.is_none_or(|&size| size < shape.size.into()) {
            let is_guarded = self.emit.read(&self.emit.unit.runtime.stack_limit);
            self.trap_if(is_guarded, "follows a pointer that is not known to be valid");
            self.trap_unless(pointer, "follows a null pointer");
        }
        Ok(pointer)
    }
}
