//! What an attribute field may hold, and what sort of type a value has.

use std::fmt;
use std::sync::Arc;

use super::{DefinitionId, Enumeration};

#[derive(Clone, Debug)]
pub enum Kind {
    Any,
    /// An attribute that is parsed in C++. A definition whose syntax uses it is opaque.
    Unknown,
    /// An attribute of a C++ class that may have a parser of its own. Only `#name` is sure.
    ForeignAttribute,
    /// The same for a type, of which only `!name` is sure.
    ForeignType,
    Unit,
    Bool,
    /// A number of this type, which is not written.
    Number(String),
    /// An integer with its type.
    Integer,
    Float,
    String,
    /// A string that is written as a bare word.
    Word,
    /// A string that is written as `@name`.
    Symbol,
    SymbolReference,
    /// A symbol reference without `::`.
    FlatReference,
    Type,
    Dictionary,
    Elements,
    AffineMap,
    AffineSet,
    /// An integer that is written as the name of an enum case.
    Enum(Arc<Enumeration>),
    /// A dialect's attribute, with its full name. The name may be left out of the text.
    Defined(DefinitionId, String),
    /// A dialect's type, with its full name. The name may be left out of the text.
    DefinedType(DefinitionId, String),
    Array(Box<Kind>),
    /// An array that is written without brackets.
    List(Box<Kind>),
    /// `array<i64: …>`, with the kind of its elements.
    Dense(Box<Kind>),
}

impl Kind {
    pub const PLAIN: [(&str, Kind); 18] = [
        ("any", Kind::Any),
        ("unknown", Kind::Unknown),
        ("foreign_attribute", Kind::ForeignAttribute),
        ("foreign_type", Kind::ForeignType),
        ("unit", Kind::Unit),
        ("bool", Kind::Bool),
        ("integer", Kind::Integer),
        ("float", Kind::Float),
        ("string", Kind::String),
        ("word", Kind::Word),
        ("symbol", Kind::Symbol),
        ("reference", Kind::SymbolReference),
        ("flat_reference", Kind::FlatReference),
        ("type", Kind::Type),
        ("dictionary", Kind::Dictionary),
        ("elements", Kind::Elements),
        ("affine_map", Kind::AffineMap),
        ("affine_set", Kind::AffineSet),
    ];

    pub fn element(&self) -> Option<&Kind> {
        match self {
            Kind::Array(element) | Kind::List(element) | Kind::Dense(element) => Some(element),
            _ => None,
        }
    }
}

/// Describes the kind for an error message.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Kind::Any | Kind::Unknown | Kind::ForeignAttribute => "an attribute",
            Kind::Unit => "`unit`",
            Kind::Bool => "`true` or `false`",
            Kind::Number(ty) => return write!(formatter, "a number of type `{ty}`"),
            Kind::Integer => "an integer",
            Kind::Float => "a float",
            Kind::String => "a string",
            Kind::Word => "a name",
            Kind::Symbol => "a symbol name",
            Kind::SymbolReference => "a symbol reference",
            Kind::FlatReference => "a symbol reference without `::`",
            Kind::Type | Kind::ForeignType => "a type",
            Kind::Dictionary => "a dictionary",
            Kind::Elements => "an elements attribute",
            Kind::AffineMap => "an affine map",
            Kind::AffineSet => "an integer set",
            Kind::Enum(enumeration) => return enumeration.fmt(formatter),
            Kind::Defined(_, name) => return write!(formatter, "a `#{name}`"),
            Kind::DefinedType(_, name) => return write!(formatter, "a `!{name}`"),
            Kind::Array(element) | Kind::List(element) => match **element {
                Kind::Any => "an array",
                _ => return write!(formatter, "an array in which each element is {element}"),
            },
            Kind::Dense(element) => {
                return write!(formatter, "a dense array in which each element is {element}");
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeClass {
    Any,
    Tensor,
    RankedTensor,
    MemRef,
    RankedMemRef,
    Vector,
    Complex,
    Function,
    /// Any type, but see [`Kind::ForeignType`].
    Foreign,
    /// A type of this definition, whose name may be left out.
    Defined(DefinitionId),
}

impl TypeClass {
    pub const NAMES: [(&str, TypeClass); 8] = [
        ("tensor", TypeClass::Tensor),
        ("ranked_tensor", TypeClass::RankedTensor),
        ("memref", TypeClass::MemRef),
        ("ranked_memref", TypeClass::RankedMemRef),
        ("vector", TypeClass::Vector),
        ("complex", TypeClass::Complex),
        ("function", TypeClass::Function),
        ("foreign", TypeClass::Foreign),
    ];
}
