//! Walks a function's operations, and keeps the registers of their values.
//!
//! A user's grammar can lift the verifier's rules, so every type is checked here too.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder, types};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Compiled, Emitter};
use crate::diagnostic::{Code, Diagnostic};
use crate::exec::layout::{Prototype, RegisterKind, ValueLayout, members};
use crate::exec::symbol::{layout_of, unsupported};
use crate::ir::constant::AttributeData;
use crate::ir::{Attribute, Operation, RawValueId, Value};
use crate::verify::error;

pub struct Translator<'e, 'f, 'u, 'm> {
    pub emit: &'e mut Emitter<'f, 'u>,
    /// The op that is being translated.
    pub operation: Operation<'m>,
    registers: FxHashMap<RawValueId, SmallVec<[ir::Value; 1]>>,
    /// The size of the memory that each result of an `llvm.alloca` points to.
    pub allocated: FxHashMap<RawValueId, u64>,
    pub allocated_bytes: u64,
}

impl<'e, 'f, 'u, 'm> Translator<'e, 'f, 'u, 'm> {
    pub fn new(emit: &'e mut Emitter<'f, 'u>, operation: Operation<'m>) -> Self {
        let (registers, allocated, allocated_bytes) = Default::default();
        Translator { emit, operation, registers, allocated, allocated_bytes }
    }

    pub fn function(mut self, prototype: &Prototype, parameters: &[ir::Value]) -> Compiled {
        let stack = self.emit.ins().get_stack_pointer(types::I64);
        let limit = self.emit.read(&self.emit.unit.runtime.stack_limit);
        let is_full = self.emit.ins().icmp(IntCC::UnsignedLessThan, stack, limit);
        self.trap_if(is_full, "recurses too deeply for the stack");
        let arguments = self.emit.all_held(parameters, &prototype.inputs);
        self.body(&arguments)
    }

    /// Translates one op, which must not be a terminator.
    pub fn translate(&mut self, operation: Operation<'m>) -> Compiled {
        self.operation = operation;
        let results = match operation.name() {
            _ if operation.is_opaque() => return Err(unsupported(operation, "has no grammar")),
            "scf.for" => self.for_loop()?,
            "scf.if" => self.if_else()?,
            "scf.while" => self.while_loop()?,
            "cf.assert" => self.assert()?,
            "func.call" | "func.call_indirect" | "llvm.call" => self.call()?,
            "func.constant" | "llvm.mlir.addressof" => self.address_of()?,
            "arith.constant" | "llvm.mlir.constant" => self.constant()?,
            "arith.select" => self.select()?,
            "builtin.unrealized_conversion_cast" => self.cast()?,
            "llvm.mlir.poison" | "llvm.mlir.undef" | "llvm.mlir.zero" => self.zeros()?,
            "llvm.extractvalue" => self.extract()?,
            "llvm.insertvalue" => self.insert()?,
            "llvm.alloca" => self.allocate()?,
            "llvm.load" => self.load()?,
            "llvm.store" => self.store()?,
            "arith.cmpi" | "llvm.icmp" => self.compare_integers()?,
            name => match self.integer(name).or_else(|| self.float(name)) {
                Some(results) => results?,
                None => return Err(self.unknown()),
            },
        };
        self.operation = operation;
        self.define(operation.results(), &results)
    }

    pub fn unknown(&self) -> Diagnostic {
        error(Code::Unsupported, self.operation, "is not among the operations that can be run")
    }

    pub fn require(&self, holds: bool) -> Compiled {
        self.found(holds.then_some(()))
    }

    pub fn found<T>(&self, found: Option<T>) -> Compiled<T> {
        found.ok_or_else(|| {
            error(Code::TypeMismatch, self.operation, "has types or attributes that do not fit it")
        })
    }

    pub fn trap_if(&mut self, condition: ir::Value, problem: &str) {
        self.emit.trap(condition, true, error(Code::Trap, self.operation, problem));
    }

    pub fn trap_unless(&mut self, condition: ir::Value, problem: &str) {
        self.emit.trap(condition, false, error(Code::Trap, self.operation, problem));
    }

    pub fn layout(&self, value: Value) -> Compiled<ValueLayout> {
        layout_of(self.found(value.ty())?, self.operation)
    }

    pub fn layouts(&self, values: impl Iterator<Item = Value<'m>>) -> Compiled<Vec<ValueLayout>> {
        values.map(|value| self.layout(value)).collect()
    }

    fn kind(&self, value: Value) -> Compiled<RegisterKind> {
        self.layout(value)?;
        self.found(value.ty().and_then(RegisterKind::of))
    }

    pub fn registers(
        &self,
        values: impl IntoIterator<Item = Value<'m>>,
    ) -> Compiled<Vec<ir::Value>> {
        let mut all = Vec::new();
        for value in values {
            all.extend(self.found(self.registers.get(&value.raw_id()))?);
        }
        Ok(all)
    }

    /// The register and kind of an operand of the current op. A struct is an error.
    pub fn operand(&self, number: usize) -> Compiled<(ir::Value, RegisterKind)> {
        let value = self.found(self.operation.operands().nth(number))?;
        let kind = self.kind(value)?;
        Ok((self.registers([value])?[0], kind))
    }

    /// The registers of the first two operands, and their kind, which must be the same.
    pub fn pair(&self) -> Compiled<(ir::Value, ir::Value, RegisterKind)> {
        let ((left, kind), (right, other)) = (self.operand(0)?, self.operand(1)?);
        self.require(kind == other).map(|()| (left, right, kind))
    }

    pub fn condition(&self) -> Compiled<ir::Value> {
        let (condition, kind) = self.operand(0)?;
        self.require(kind.width() == Some(1)).map(|()| condition)
    }

    pub fn result(&self) -> Compiled<Value<'m>> {
        self.found(self.operation.results().next())
    }

    pub fn result_kind(&self) -> Compiled<RegisterKind> {
        self.kind(self.result()?)
    }

    /// The enum value of the current op's `predicate` attribute.
    pub fn predicate(&self) -> Compiled<usize> {
        let number =
            self.operation.attribute("predicate").and_then(|it| it.context.enum_value(it.id));
        self.found(number.map(|number| number as usize))
    }

    /// Binds each value to as many of `registers` as its layout takes. None may be left over.
    pub fn define(
        &mut self,
        values: impl Iterator<Item = Value<'m>>,
        mut registers: &[ir::Value],
    ) -> Compiled {
        for value in values {
            let layout = self.layout(value)?;
            let own = self.found(registers.split_off(..layout.parts.len()))?;
            let types = own.iter().map(|&it| self.emit.builder.func.dfg.value_type(it));
            self.require(types.eq(layout.kinds().map(RegisterKind::held)))?;
            self.registers.insert(value.raw_id(), own.into());
        }
        self.require(registers.is_empty())
    }

    fn constant(&mut self) -> Compiled<Vec<ir::Value>> {
        if self.result()?.ty().and_then(members).is_some() {
            return Err(unsupported(self.operation, "is a struct"));
        }
        let (kind, value) = (self.result_kind()?, self.found(self.operation.attribute("value"))?);
        Ok(vec![match (kind, value.as_integer(), float_bits(value)) {
            (RegisterKind::Integer { width, .. }, Some(number), _) => {
                self.emit.number((number as u64 & u64::MAX >> (64 - width)) as i64)
            }
            (RegisterKind::F32, _, Some(bits))
                if value.ty().and_then(RegisterKind::of) == Some(kind) =>
            {
                self.emit.ins().f32const(f32::from_bits(bits as u32))
            }
            (RegisterKind::F64, _, Some(bits))
                if value.ty().and_then(RegisterKind::of) == Some(kind) =>
            {
                self.emit.ins().f64const(f64::from_bits(bits as u64))
            }
            _ => self.found(None)?,
        }])
    }

    fn select(&mut self) -> Compiled<Vec<ir::Value>> {
        let (condition, choices) = (self.condition()?, self.operation.operands().skip(1));
        let layout = self.layout(self.result()?)?;
        self.require(self.layouts(choices.clone())? == [layout.clone(), layout])?;
        let registers = self.registers(choices)?;
        let (first, second) = registers.split_at(registers.len() / 2);
        Ok(first
            .iter()
            .zip(second)
            .map(|(&first, &second)| self.emit.ins().select(condition, first, second))
            .collect())
    }

    /// A cast that needs no instruction, since both types have one layout, such as `index` and
    /// `i64`.
    fn cast(&mut self) -> Compiled<Vec<ir::Value>> {
        let kinds = |layouts: Vec<ValueLayout>| -> Vec<_> {
            layouts.iter().flat_map(ValueLayout::kinds).map(RegisterKind::signless).collect()
        };
        if kinds(self.layouts(self.operation.operands())?)
            != kinds(self.layouts(self.operation.results())?)
        {
            return Err(unsupported(
                self.operation,
                "casts between types that are stored differently",
            ));
        }
        self.registers(self.operation.operands())
    }
}

fn float_bits(value: Attribute) -> Option<u128> {
    if let AttributeData::Float(_, bits) = value.data() { Some(*bits) } else { None }
}
