//! The functions of a module, as the engine knows them.

use std::cell::Cell;

use super::layout::{Prototype, ValueLayout};
use crate::asm::brief;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::{Function, Operation, Type};
use crate::keywords::Linkage;
use crate::upstream::llvm::declared_linkage;
use crate::verify::error;

pub struct FunctionEntry {
    pub name: String,
    pub span: Span,
    pub linkage: Linkage,
    pub is_defined: bool,
    pub prototype: Prototype,
    /// Whether compiled code refers to it.
    pub is_used: Cell<bool>,
    /// The address of the function's code, or zero. Compiled code loads this at each call, so a
    /// host function can be registered after compilation.
    pub address: Cell<usize>,
    /// The address of the function's packed wrapper, or zero.
    pub packed_address: Cell<usize>,
}

impl FunctionEntry {
    pub fn new(function: Function) -> Result<FunctionEntry, Diagnostic> {
        let (operation, context) = (function.operation(), function.ty().context);
        let llvm_type = context.as_defined(function.ty().raw_id(), "llvm.func");
        if llvm_type.is_some_and(|it| context.parameter(it, "varArg").is_some())
            || operation.attribute("func.varargs").and_then(|it| it.as_bool()) == Some(true)
        {
            return Err(unsupported(operation, "is variadic"));
        }
        let (inputs, results) = function.ty().signature().unwrap_or_default();
        let mut attributes =
            (0..inputs.len()).flat_map(|number| function.argument_attributes(number));
        if attributes.any(|(key, _)| key == "llvm.byval") {
            return Err(unsupported(operation, "takes memory by value"));
        }
        let layouts = |types: Vec<Type>| -> Result<_, _> {
            types.into_iter().map(|ty| layout_of(ty, operation)).collect()
        };
        Ok(FunctionEntry {
            name: function.name().into(),
            span: operation.span(),
            linkage: declared_linkage(function)?,
            is_defined: !function.is_external(),
            prototype: Prototype { inputs: layouts(inputs)?, results: layouts(results)? },
            is_used: Cell::new(false),
            address: Cell::new(0),
            packed_address: Cell::new(0),
        })
    }

    pub fn is_exported(&self) -> bool {
        !matches!(self.linkage, Linkage::Internal | Linkage::Private)
    }

    pub fn is_unresolved(&self) -> bool {
        self.is_used.get() && self.address.get() == 0 && self.linkage != Linkage::ExternWeak
    }
}

pub fn layout_of(ty: Type, user: Operation) -> Result<ValueLayout, Diagnostic> {
    ValueLayout::of(ty).ok_or_else(|| {
        unsupported(user, &format!("has the type {}", brief(ty)))
            .with_help("integers of up to 64 bits, `index`, `f32`, `f64` and pointers can be")
    })
}

pub fn unsupported(operation: Operation, reason: &str) -> Diagnostic {
    error(Code::Unsupported, operation, format!("{reason}, so it cannot be run"))
}
