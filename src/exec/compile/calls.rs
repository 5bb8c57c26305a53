//! Calls, and the addresses of functions.

use cranelift_codegen::ir::{Value, types};

use super::emitter::Callee;
use super::{Compiled, Translator};
use crate::exec::layout::{Prototype, RegisterKind};
use crate::exec::runtime;
use crate::exec::symbol::unsupported;
use crate::ir::Attribute;
use crate::ir::constant::AttributeData;

impl Translator<'_, '_, '_, '_> {
    pub fn address_of(&mut self) -> Compiled<Vec<Value>> {
        let name = self.operation.attribute("global_name").or(self.operation.attribute("value"));
        let symbol = self.symbol(self.found(name)?)?;
        Ok(vec![self.emit.read(&self.emit.unit.runtime.symbols[symbol].address)])
    }

    pub fn call(&mut self) -> Compiled<Vec<Value>> {
        let (operation, runtime) = (self.operation, self.emit.unit.runtime);
        if operation.attribute("var_callee_type").is_some() {
            return Err(unsupported(operation, "is variadic"));
        }
        let name =
            operation.attribute("callee").filter(|_| operation.name() != "func.call_indirect");
        let arguments = operation.operands().skip(usize::from(name.is_none()));
        let prototype = Prototype {
            inputs: self.layouts(arguments.clone())?,
            results: self.layouts(operation.results())?,
        };
        let callee = match name {
            Some(name) => {
                let index = self.symbol(name)?;
                let symbol = &runtime.symbols[index];
                self.require(symbol.prototype.registers() == prototype.registers())?;
                if !symbol.is_defined {
                    let address = self.emit.read(&symbol.address);
                    self.trap_unless(
                        address,
                        "calls an `extern_weak` function that nothing defines",
                    );
                }
                Callee::Symbol(index)
            }
            None => self.checked_address(&prototype)?,
        };
        let arguments = self.registers(arguments)?;
        Ok(self.emit.call(callee, &prototype, &arguments))
    }

    fn checked_address(&mut self, prototype: &Prototype) -> Compiled<Callee> {
        let (address, kind) = self.operand(0)?;
        self.require(kind == RegisterKind::Pointer)?;
        let signatures = &mut self.emit.unit.indirect;
        let next = signatures.len();
        let signature = *signatures.entry(prototype.registers()).or_insert(next);
        let arguments = [self.emit.runtime(), self.emit.number(signature as i64), address];
        let class =
            self.emit.call_helper(runtime::classify_callee as *const (), &arguments, &[types::I64])
                [0];
        self.trap_unless(class, "calls a pointer that is no function of its type");
        let signature = self.emit.unit.signature(prototype, self.operation);
        Ok(Callee::Address { address, is_own: self.emit.truncated(class, 1), signature })
    }

    fn symbol(&self, reference: Attribute) -> Compiled<usize> {
        let index = *self.found(match reference.data() {
            AttributeData::SymbolReference(path) if let [name] = &path[..] => {
                self.emit.unit.by_name.get(name)
            }
            _ => None,
        })?;
        self.emit.unit.runtime.symbols[index].is_used.set(true);
        Ok(index)
    }
}
