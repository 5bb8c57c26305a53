//! Syntax trees to IR, and IR to text.
//!
//! A custom form passes through a [`Form`](crate::ir::form::Form) in both directions: `read` fills
//! its cells from a tree, and `print` writes them as text. `constant` reads types and attributes.

mod build;
mod constant;

mod print;
mod read;

pub(crate) use constant::read_text;
pub use print::{PrintError, PrintOptions};
pub(crate) use print::{abridged_generic_form, abridged_type, brief, brief_attribute, spell_item};
pub(crate) use read::{MemberReader, ReadMembers, Shell, Tally, Templates, read_chunk, read_shell};
