use super::store::{OperandId, Owner, ValueData};
use super::{Block, Module, Operation, ValueId, view};
use crate::diagnostic::Span;
use crate::ir::{Type, TypeId};

view! {
    /// A block argument or an operation's result. Two are equal if they are the same one.
    Value, ValueId
}

/// What defines a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Definer<'m> {
    /// It is an argument of a block.
    Block {
        /// The block.
        owner: Block<'m>,
        /// Its place among the arguments, from zero.
        number: usize,
    },
    /// It is a result of an operation.
    Operation {
        /// The operation.
        owner: Operation<'m>,
        /// Its place among the results, from zero.
        number: usize,
    },
    /// The text of an [opaque](Operation::is_opaque) operation may define it.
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

    /// Its place among the operands, from zero.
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
    pub(crate) fn type_id(self) -> Option<TypeId> {
        self.data().ty
    }

    /// Where it is named in the source. Empty if it is not.
    pub(crate) fn span(self) -> Span {
        Span::new(self.data().name.range())
    }

    /// Its name in the source, or nothing.
    pub(crate) fn spelling(self) -> &'m str {
        &self.module.source()[self.data().name.range()]
    }

    /// Its type. That is unknown if only C++ could work it out and no use names it.
    pub fn ty(self) -> Option<Type<'m>> {
        self.type_id().map(|id| self.module.ty(id))
    }

    /// What defines it.
    #[inline]
    pub fn definer(self) -> Definer<'m> {
        let number = self.data().number as usize;
        match self.data().owner {
            Owner::Operation(id) => Definer::Operation { owner: self.module.operation(id), number },
            Owner::Block(id) => Definer::Block { owner: self.module.block(id), number },
            Owner::Unknown => Definer::Opaque,
        }
    }

    /// The operation whose result it is.
    pub fn defining_operation(self) -> Option<Operation<'m>> {
        if let Definer::Operation { owner, .. } = self.definer() { Some(owner) } else { None }
    }

    /// Its uses, the latest first.
    pub fn uses(self) -> impl Iterator<Item = Use<'m>> {
        let operands = &self.module.store.operands;
        let ids = std::iter::successors(self.data().first_use, |id: &OperandId| {
            operands[id.index()].next_use
        });
        ids.map(move |id| {
            let operation = self.module.operation(operands[id.index()].user);
            Use { operation, number: id.index() - operation.data().operands.range().start }
        })
    }
}
