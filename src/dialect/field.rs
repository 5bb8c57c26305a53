//! One operand, result, attribute, region, successor or argument of a definition.

use super::{Kind, LiteralId, Term, TypeClass};

pub type FieldId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Operand,
    Result,
    /// Also a parameter of a type or an attribute.
    Attribute,
    Region,
    Successor,
    /// An argument of the entry block of this region.
    Argument(FieldId),
}

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Role::Operand => "operand",
            Role::Result => "result",
            Role::Attribute => "attribute",
            Role::Region => "region",
            Role::Successor => "successor",
            Role::Argument(_) => "region argument",
        }
    }

    pub fn has_types(self) -> bool {
        matches!(self, Role::Operand | Role::Result | Role::Argument(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Many,
    /// A list of lists, whose lengths are in the field's [`sizes`](Field::sizes).
    Nested,
}

/// How many blocks a region has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Any,
    One,
    Some,
}

impl Blocks {
    pub const NAMES: [(&str, Blocks); 2] = [("block", Blocks::One), ("blocks", Blocks::Some)];
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub role: Role,
    pub arity: Arity,
    /// Of an attribute.
    pub kind: Kind,
    pub default: Option<LiteralId>,
    /// Of the types of a value.
    pub class: TypeClass,
    pub sizes: Option<FieldId>,
    /// Of a region.
    pub blocks: Blocks,
    /// How many values it has, where the arities alone cannot tell.
    pub count: Option<Term>,
    /// What its values are called in print.
    pub value_name: Option<Term>,
    /// It exists only in the syntax, and is no part of the operation.
    pub is_local: bool,
    /// It is an attribute, but stays out of the operation's properties.
    pub is_discardable: bool,
    /// It is a property that the operation's attribute dictionary cannot set.
    pub is_native: bool,
    /// Whether the syntax spells its value, and whether it spells its types.
    pub is_written: [bool; 2],
    /// Whether the syntax spells its elements one by one.
    pub is_itemised: bool,
}

impl Field {
    pub fn new(name: impl Into<String>, role: Role, arity: Arity) -> Field {
        Field {
            name: name.into(),
            role,
            arity,
            kind: Kind::Any,
            default: None,
            class: TypeClass::Any,
            sizes: None,
            blocks: Blocks::Any,
            count: None,
            value_name: None,
            is_local: false,
            is_discardable: false,
            is_native: false,
            is_written: [false; 2],
            is_itemised: false,
        }
    }

    /// The kind of each value that the syntax spells.
    #[inline]
    pub fn written_kind(&self) -> &Kind {
        self.kind.element().filter(|_| self.is_itemised).unwrap_or(&self.kind)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.arity, Arity::Many | Arity::Nested)
    }
}
