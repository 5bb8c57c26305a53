//! Sequences of instructions that know nothing of MLIR's operations.

use std::cell::Cell;

use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, Value, types};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder};
use cranelift_module::Module as _;

use super::Unit;
use crate::diagnostic::Diagnostic;
use crate::exec::layout::{Prototype, RegisterKind, ValueLayout};
use crate::exec::runtime;

pub struct Emitter<'f, 'u> {
    pub builder: FunctionBuilder<'f>,
    pub(super) unit: &'f mut Unit<'u>,
    /// The block that returns from the function after a trap.
    pub bail_out: Block,
}

/// The target of a call: an index into the runtime's symbols, or a computed address.
pub enum Callee {
    Symbol(usize),
    /// `is_own` is 1 for the address of compiled code, and 0 for a host function.
    Address {
        address: Value,
        is_own: Value,
        signature: ir::Signature,
    },
}

impl<'f> Emitter<'f, '_> {
    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'f> {
        self.builder.ins()
    }

    pub fn number(&mut self, number: i64) -> Value {
        self.ins().iconst(types::I64, number)
    }

    pub fn zero(&mut self, ty: ir::Type) -> Value {
        match ty {
            types::F32 => self.ins().f32const(0.0),
            types::F64 => self.ins().f64const(0.0),
            _ => self.ins().iconst(ty, 0),
        }
    }

    /// Clears all bits above `width`, which gives the [held](RegisterKind::held) form of an
    /// integer.
    pub fn truncated(&mut self, value: Value, width: u32) -> Value {
        let mask = self.number((u64::MAX >> (64 - width)) as i64);
        self.ins().band(value, mask)
    }

    pub fn sign_extended(&mut self, value: Value, width: u32) -> Value {
        let spare = self.number((64 - width).into());
        let high = self.ins().ishl(value, spare);
        self.ins().sshr(high, spare)
    }

    /// Zero-extends an integer, such as a comparison's result, to 64 bits.
    pub fn widened(&mut self, value: Value) -> Value {
        match self.builder.func.dfg.value_type(value) {
            types::I64 => value,
            _ => self.ins().uextend(types::I64, value),
        }
    }

    pub fn held(&mut self, stored: Value, kind: RegisterKind) -> Value {
        let Some(width) = kind.width() else { return stored };
        let wide = self.widened(stored);
        self.truncated(wide, width)
    }

    pub fn stored(&mut self, held: Value, kind: RegisterKind) -> Value {
        if kind.stored() == kind.held() { held } else { self.ins().ireduce(kind.stored(), held) }
    }

    pub fn all_held(&mut self, stored: &[Value], layouts: &[ValueLayout]) -> Vec<Value> {
        stored
            .iter()
            .zip(layouts.iter().flat_map(ValueLayout::kinds))
            .map(|(&it, kind)| self.held(it, kind))
            .collect()
    }

    pub fn all_stored(&mut self, held: &[Value], layouts: &[ValueLayout]) -> Vec<Value> {
        held.iter()
            .zip(layouts.iter().flat_map(ValueLayout::kinds))
            .map(|(&it, kind)| self.stored(it, kind))
            .collect()
    }

    pub fn load(&mut self, pointer: Value, layout: &ValueLayout) -> Vec<Value> {
        let mut load = |&(kind, offset): &(RegisterKind, u32)| {
            let stored =
                self.ins().load(kind.stored(), MemFlagsData::new(), pointer, offset as i32);
            self.held(stored, kind)
        };
        layout.parts.iter().map(&mut load).collect()
    }

    pub fn store(&mut self, pointer: Value, layout: &ValueLayout, values: &[Value]) {
        for (&(kind, offset), &held) in layout.parts.iter().zip(values) {
            let stored = self.stored(held, kind);
            self.ins().store(MemFlagsData::new(), stored, pointer, offset as i32);
        }
    }

    /// Emits a load of a field of the runtime, so the code sees its value at run time.
    pub fn read(&mut self, cell: &Cell<usize>) -> Value {
        let address = self.number(cell.as_ptr().expose_provenance() as i64);
        self.ins().load(types::I64, MemFlagsData::trusted(), address, 0)
    }

    fn write(&mut self, cell: &Cell<usize>, value: Value) {
        let address = self.number(cell.as_ptr().expose_provenance() as i64);
        self.ins().store(MemFlagsData::trusted(), value, address, 0);
    }

    pub fn runtime(&mut self) -> Value {
        self.number(std::ptr::from_ref(self.unit.runtime).expose_provenance() as i64)
    }

    /// Calls a function of the runtime.
    pub fn call_helper(
        &mut self,
        helper: *const (),
        arguments: &[Value],
        results: &[ir::Type],
    ) -> Vec<Value> {
        let mut signature = self.unit.jit.make_signature();
        let types = arguments.iter().map(|&it| self.builder.func.dfg.value_type(it));
        signature.params.extend(types.map(AbiParam::new));
        signature.returns.extend(results.iter().copied().map(AbiParam::new));
        let (signature, address) = (
            self.builder.import_signature(signature),
            self.number(helper.expose_provenance() as i64),
        );
        let call = self.ins().call_indirect(signature, address, arguments);
        self.builder.inst_results(call).into()
    }

    /// Traps if `condition` is nonzero and `when` is true, or if it is zero and `when` is false.
    pub fn trap(&mut self, condition: Value, when: bool, report: Diagnostic) {
        let (failed, passed) = (self.builder.create_block(), self.builder.create_block());
        let (if_set, if_clear) = if when { (failed, passed) } else { (passed, failed) };
        self.ins().brif(condition, if_set, &[], if_clear, &[]);
        self.builder.set_cold_block(failed);
        self.builder.switch_to_block(failed);
        let arguments = [self.runtime(), self.number(self.unit.traps.len() as i64)];
        self.unit.traps.push(report);
        self.call_helper(runtime::note_trap as *const (), &arguments, &[]);
        self.builder.ins().jump(self.bail_out, &[]);
        self.builder.switch_to_block(passed);
    }

    /// Emits a call, with arguments and results in [held](RegisterKind::held) form. If the callee
    /// traps, the caller returns too.
    pub fn call(
        &mut self,
        callee: Callee,
        prototype: &Prototype,
        arguments: &[Value],
    ) -> Vec<Value> {
        let (runtime, arguments) =
            (self.unit.runtime, self.all_stored(arguments, &prototype.inputs));
        let (signature, address, is_own) = match callee {
            Callee::Symbol(index) if let (_, Some(id)) = self.unit.declared[index] => {
                let function = self.unit.jit.declare_func_in_func(id, self.builder.func);
                let call = self.ins().call(function, &arguments);
                return self.returned(call, prototype);
            }
            Callee::Symbol(index) => {
                let address = self.read(&runtime.symbols[index].address);
                (self.unit.declared[index].0.clone(), address, self.number(0))
            }
            Callee::Address { address, is_own, signature } => (signature, address, is_own),
        };
        // A host function cannot propagate a trap, so one in compiled code that it calls must
        // abort.
        let was_watched = self.read(&runtime.is_watched);
        let is_watched = self.ins().band(was_watched, is_own);
        self.write(&runtime.is_watched, is_watched);
        let signature = self.builder.import_signature(signature);
        let call = self.ins().call_indirect(signature, address, &arguments);
        self.write(&runtime.is_watched, was_watched);
        self.returned(call, prototype)
    }

    fn returned(&mut self, call: ir::Inst, prototype: &Prototype) -> Vec<Value> {
        let results = self.builder.inst_results(call).to_vec();
        let (trapped, next) = (self.read(&self.unit.runtime.trapped), self.builder.create_block());
        self.builder.ins().brif(trapped, self.bail_out, &[], next, &[]);
        self.builder.switch_to_block(next);
        self.all_held(&results, &prototype.results)
    }

    /// The body of `void wrapper(void **pointers)`.
    pub fn packed_wrapper(&mut self, symbol: usize, pointers: Value) {
        let prototype = &self.unit.runtime.symbols[symbol].prototype;
        let pointer = |emitter: &mut Self, number: usize| {
            emitter.ins().load(types::I64, MemFlagsData::trusted(), pointers, 8 * number as i32)
        };
        let mut arguments = Vec::new();
        for (number, layout) in prototype.inputs.iter().enumerate() {
            let pointer = pointer(self, number);
            arguments.extend(self.load(pointer, layout));
        }
        let results = self.call(Callee::Symbol(symbol), prototype, &arguments);
        let mut rest = &results[..];
        for (number, layout) in (prototype.inputs.len()..).zip(&prototype.results) {
            let pointer = pointer(self, number);
            self.store(pointer, layout, rest);
            rest = &rest[layout.parts.len()..];
        }
        self.ins().return_(&[]);
    }
}
