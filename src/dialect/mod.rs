//! The grammars of operations, types and attributes, as plain data.
//!
//! `notation` reads the grammars from `.ops` files, and `registry` finds a definition by name. The
//! parser and the printer interpret the definitions.

mod definition;
mod embedded;
mod enumeration;
mod error;
mod field;
mod file;
mod kind;
mod notation;
mod registry;
mod requirement;
mod syntax;
pub(crate) mod template;
mod term;
mod traits;
mod view;

pub(crate) use definition::{Definition, DefinitionId, Origin, Sort, Support, split_at_dot};
pub(crate) use enumeration::Enumeration;
pub use error::GrammarError;
pub(crate) use field::{Arity, Blocks, Field, FieldId, Role};
pub(crate) use file::GrammarFile;
pub(crate) use kind::{Kind, TypeClass};
pub(crate) use registry::{Lookup, Registry, leading_name, split_reference};
pub(crate) use requirement::{Class, Constraint, Formula, FormulaFunction, Requirement};
pub(crate) use syntax::{
    Alternative, Ambiguity, Binding, Blank, Condition, Constant, Element, ElementKind, Punctuation,
    Slot, SlotPart, Style, Tag,
};
pub(crate) use term::{Codec, Conversion, LiteralId, Term, TermFunction, TypeRule};
pub(crate) use traits::Trait;
pub use view::{FieldRole, Grammar, GrammarField};
