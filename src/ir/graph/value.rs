use std::borrow::Cow;

use super::store::{OperandId, Owner, ValueData};
use super::{Block, Module, Operation, RawValueId, view};
use crate::diagnostic::Span;
use crate::ir::{Attribute, RawTypeId, Type};

view! {
    /// A block argument or an operation's result. Equality is by identity.
    Value, RawValueId
}

/// What defines a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Definer<'m> {
    /// The value is an argument of a block.
    Block {
        /// The block.
        owner: Block<'m>,
        /// The zero-based index of the argument.
        number: usize,
    },
    /// The value is a result of an operation.
    Operation {
        /// The operation.
        owner: Operation<'m>,
        /// The zero-based index of the result.
        number: usize,
    },
    /// The value may be defined in the text of an [opaque](Operation::is_opaque) operation.
    Opaque,
}

/// One operand of one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use<'m> {
    operation: Operation<'m>,
    number: usize,
}

impl<'m> Use<'m> {
    /// The operation that uses the value.
    pub fn operation(self) -> Operation<'m> {
        self.operation
    }

    /// The zero-based index of the operand.
    pub fn number(self) -> usize {
        self.number
    }
}

impl<'m> Value<'m> {
    #[inline]
    pub(crate) fn data(self) -> &'m ValueData {
        &self.module.store.values[self.id.index()]
    }

    #[inline]
    pub(crate) fn type_id(self) -> Option<RawTypeId> {
        self.data().ty
    }

    /// The span of the value's name in the source. Empty if the value has no name.
    pub(crate) fn span(self) -> Span {
        Span::new(self.data().name.range())
    }

    /// The value's name in the source. Empty if it has none.
    pub(crate) fn spelling(self) -> &'m str {
        &self.module.source()[self.data().name.range()]
    }

    /// The name in the source, as a use would spell it: `%sum`, or `%pair#1` for one of a group.
    pub fn name(self) -> Option<Cow<'m, str>> {
        let name = Some(self.spelling()).filter(|name| !name.is_empty())?;
        let Definer::Operation { owner, number } = self.definer() else { return Some(name.into()) };
        // The names of the results are in the order of the text.
        let all = &self.module.store.values[owner.data().results.range()];
        let start = self.span().start();
        let first = all[..number].partition_point(|it| it.name.range().start < start);
        let is_alone =
            first == number && all.get(number + 1).is_none_or(|it| it.name != self.data().name);
        Some(if is_alone { name.into() } else { format!("{name}#{}", number - first).into() })
    }

    /// The `loc(…)` of a block argument, or that of the operation which has the value as a result.
    pub fn location(self) -> Option<Attribute<'m>> {
        match self.module.argument_locations.get(&self.id) {
            Some(&location) => Some(self.module.attribute_at(location)),
            None => self.defining_operation()?.location(),
        }
    }

    /// The [`location`](Self::location), or else the place in the source, as MLIR has it.
    pub fn location_or_position(self) -> Attribute<'m> {
        let Module { source, context, .. } = self.module;
        let span = self.defining_operation().map_or(self.span(), Operation::span);
        self.location().unwrap_or_else(|| self.module.attribute_at(source.location(span, context)))
    }

    /// The type. `None` if only the dialect's C++ code could infer the type and no use spells it.
    pub fn ty(self) -> Option<Type<'m>> {
        self.type_id().map(|id| self.module.type_at(id))
    }

    /// The operation or block that defines the value.
    #[inline]
    pub fn definer(self) -> Definer<'m> {
        let number = self.data().number as usize;
        match self.data().owner {
            Owner::Operation(id) => {
                Definer::Operation { owner: self.module.operation_at(id), number }
            }
            Owner::Block(id) => Definer::Block { owner: self.module.block_at(id), number },
            Owner::Unknown => Definer::Opaque,
        }
    }

    /// The operation that has this value as a result.
    pub fn defining_operation(self) -> Option<Operation<'m>> {
        if let Definer::Operation { owner, .. } = self.definer() { Some(owner) } else { None }
    }

    /// The uses of the value, most recently added first.
    pub fn uses(self) -> impl Iterator<Item = Use<'m>> {
        let operands = &self.module.store.operands;
        let ids = std::iter::successors(self.data().first_use, |id: &OperandId| {
            operands[id.index()].next_use
        });
        ids.map(move |id| {
            let operation = self.module.operation_at(operands[id.index()].user);
            Use { operation, number: id.index() - operation.data().operands.range().start }
        })
    }
}
