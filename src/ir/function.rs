//! A view of function-like operations, such as `func.func` and `llvm.func`.

use std::borrow::Cow;

use super::{Attribute, Block, Module, Operation, Region, Type};
use crate::dialect::Trait;
use crate::keywords::Visibility;

/// A function-like operation that has a grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Function<'m> {
    operation: Operation<'m>,
    ty: Type<'m>,
}

impl Module {
    /// Every function that has a grammar, at any depth.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        self.root().descendants().filter_map(Operation::as_function)
    }
}

impl<'m> Operation<'m> {
    /// This operation as a function, if it is a function with a grammar.
    pub fn as_function(self) -> Option<Function<'m>> {
        let ty = self.has(Trait::Function).then(|| self.attribute("function_type"))??.as_type()?;
        Some(Function { operation: self, ty })
    }
}

impl<'m> Function<'m> {
    /// The operation.
    pub fn operation(self) -> Operation<'m> {
        self.operation
    }

    /// The symbol's name.
    pub fn name(self) -> Cow<'m, str> {
        self.operation.symbol_name().unwrap_or_default()
    }

    /// The function type, whose [`signature`](Type::signature) lists the inputs and the results.
    pub fn ty(self) -> Type<'m> {
        self.ty
    }

    /// The symbol's visibility.
    pub fn visibility(self) -> Visibility {
        self.operation.visibility()
    }

    /// The first block of the body, or `None` for a declaration.
    pub fn entry_block(self) -> Option<Block<'m>> {
        self.operation.regions().next().and_then(Region::entry_block)
    }

    /// Whether the function is a declaration, without a body.
    pub fn is_external(self) -> bool {
        self.entry_block().is_none()
    }

    /// The attributes of an argument.
    pub fn argument_attributes(
        self,
        number: usize,
    ) -> impl Iterator<Item = (Cow<'m, str>, Attribute<'m>)> {
        self.parameter_attributes("arg_attrs", number)
    }

    /// The attributes of a result.
    pub fn result_attributes(
        self,
        number: usize,
    ) -> impl Iterator<Item = (Cow<'m, str>, Attribute<'m>)> {
        self.parameter_attributes("res_attrs", number)
    }

    fn parameter_attributes(
        self,
        list: &str,
        number: usize,
    ) -> impl Iterator<Item = (Cow<'m, str>, Attribute<'m>)> + use<'m> {
        self.operation
            .attribute(list)
            .and_then(|list| list.as_array()?.nth(number)?.as_dictionary())
            .into_iter()
            .flatten()
    }
}
