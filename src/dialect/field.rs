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
    /// A list of lists. The lengths of the inner lists are in the attribute
    /// [`sizes`](Field::sizes).
    Nested,
}

/// How many blocks a region has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Any,
    One,
    /// At least one.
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
    /// What the field holds, if it is an attribute.
    pub kind: Kind,
    pub default: Option<LiteralId>,
    /// The constraint on the types, if the field holds values.
    pub class: TypeClass,
    /// For [`Arity::Nested`], the attribute that holds the length of each inner list.
    pub sizes: Option<FieldId>,
    /// The constraint on the number of blocks, if the field is a region.
    pub blocks: Blocks,
    /// The `count` rule: how many values the field has, where the arities alone cannot tell.
    pub count: Option<Term>,
    /// The `name` rule: what the printer calls the field's values.
    pub value_name: Option<Term>,
    /// Whether the field exists only in the syntax, and is not stored in the operation.
    pub is_local: bool,
    /// Whether the field is a discardable attribute, which stays out of the operation's properties.
    pub is_discardable: bool,
    /// Whether the field is a native property, which the operation's attribute dictionary cannot
    /// set.
    pub is_native: bool,
    /// Whether the syntax has a place for the field's value, and for its types. Indexed by
    /// [`SlotPart`](super::Part).
    pub is_written: [bool; 2],
    /// Whether the field is an array whose elements the syntax reads one by one.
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

    /// The kind of attribute that the syntax reads for this field: the element kind if the field is
    /// itemised.
    #[inline]
    pub fn written_kind(&self) -> &Kind {
        self.kind.element().filter(|_| self.is_itemised).unwrap_or(&self.kind)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.arity, Arity::Many | Arity::Nested)
    }
}
