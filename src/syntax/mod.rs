//! Tokens to a lossless tree, and typed views of that tree.

pub(crate) mod boundary;
mod error;
mod file;
mod function;
mod grammar;
mod kind;
mod rules;
mod tree;

pub use error::ParseError;
pub use file::{SourceFile, parse};
pub use function::{Function, Linkage, NamedAttribute, Parameter, Visibility};
pub(crate) use kind::NodeKind;
pub(crate) use tree::{Node, Tree};
