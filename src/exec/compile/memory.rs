//! Structs, and memory on the stack or behind a pointer.

use std::ops::Range;

use cranelift_codegen::ir::{InstBuilder, StackSlotData, StackSlotKind, Value, types};

use super::{Compiled, Translator};
use crate::exec::layout::{RegisterKind, ValueLayout, members};
use crate::exec::symbol::{layout_of, unsupported};
use crate::ir;
use crate::limits::MAX_ALLOCA_BYTES;

impl Translator<'_, '_, '_, '_> {
    pub fn zeros(&mut self) -> Compiled<Vec<Value>> {
        Ok(self.layout(self.result()?)?.kinds().map(|kind| self.emit.zero(kind.held())).collect())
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

    /// The registers of the op's struct operand, and the range of them that the member at the op's
    /// `position` takes. That member must have the type of `value`.
    fn member(&self, value: ir::Value) -> Compiled<(Vec<Value>, Range<usize>)> {
        let container = self.found(self.operation.operands().next())?;
        let (mut ty, mut start) = (self.found(container.ty())?, 0);
        for index in
            self.found(self.operation.attribute("position").and_then(|it| it.as_integers()))?
        {
            let members = self.found(members(ty))?;
            ty = *self.found(members.get(index as usize))?;
            for &earlier in &members[..index as usize] {
                start += layout_of(earlier, self.operation)?.parts.len();
            }
        }
        self.require(value.ty() == Some(ty))?;
        Ok((self.registers([container])?, start..start + self.layout(value)?.parts.len()))
    }

    pub fn allocate(&mut self) -> Compiled<Vec<Value>> {
        let operation = self.operation;
        // An `llvm.alloca` gets one fixed stack slot, so it must run only once in each call.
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
        let size = u64::from(layout_of(element, operation)?.size) * u64::from(count);
        self.allocated_bytes += size.next_multiple_of(16);
        if self.allocated_bytes > MAX_ALLOCA_BYTES as u64 {
            return Err(unsupported(
                operation,
                &format!("takes its function past {MAX_ALLOCA_BYTES} bytes of stack"),
            ));
        }
        self.allocated.insert(self.result()?.raw_id(), size);
        let slot = StackSlotData::new(StackSlotKind::ExplicitSlot, size as u32, 4);
        let slot = self.emit.builder.create_sized_stack_slot(slot);
        Ok(vec![self.emit.ins().stack_addr(types::I64, slot, 0)])
    }

    pub fn load(&mut self) -> Compiled<Vec<Value>> {
        let layout = self.layout(self.result()?)?;
        let pointer = self.pointer(0, &layout)?;
        Ok(self.emit.load(pointer, &layout))
    }

    pub fn store(&mut self) -> Compiled<Vec<Value>> {
        let value = self.found(self.operation.operands().next())?;
        let (layout, registers) = (self.layout(value)?, self.registers([value])?);
        let pointer = self.pointer(1, &layout)?;
        self.emit.store(pointer, &layout, &registers);
        Ok(Vec::new())
    }

    /// The pointer operand of a load or a store. Under `Engine::call`, which is safe, this traps
    /// unless the pointer is the result of an `llvm.alloca` that is large enough.
    fn pointer(&mut self, number: usize, layout: &ValueLayout) -> Compiled<Value> {
        let (pointer, kind) = self.operand(number)?;
        self.require(kind == RegisterKind::Pointer)?;
        if self
            .operation
            .attribute("ordering")
            .and_then(|it| it.as_integer())
            .is_some_and(|it| it != 0)
        {
            return Err(unsupported(self.operation, "is atomic"));
        }
        let size =
            self.operation.operands().nth(number).and_then(|it| self.allocated.get(&it.raw_id()));
        if size.is_none_or(|&size| size < layout.size.into()) {
            let is_guarded = self.emit.read(&self.emit.unit.runtime.stack_limit);
            self.trap_if(is_guarded, "follows a pointer that is not known to be valid");
            self.trap_unless(pointer, "follows a null pointer");
        }
        Ok(pointer)
    }
}
