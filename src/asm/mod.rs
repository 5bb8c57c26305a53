//! Syntax trees to IR, and IR to text.
//!
//! A custom form passes through a `form` in both directions: one cell for each field of its
//! grammar. `read` fills the cells from a tree, and `print` empties them into text. `constant`
//! reads types and attributes.

mod build;
mod constant;
mod data_layout;
mod dialects;
mod form;
mod print;
mod read;

pub use dialects::Dialects;
pub(crate) use form::{Literals, is_of_kind, llvm_types};
pub(crate) use print::brief;
pub use print::{PrintError, PrintOptions};
pub(crate) use read::{Tally, read_chunk};
