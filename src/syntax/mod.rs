//! Tokens to a lossless tree, and typed views of that tree.

pub(crate) mod boundary;
mod damage;
pub(crate) mod dictionary;
mod file;
mod fingerprint;
mod function;
mod grammar;
mod ignore;
mod kind;
mod nodes;
mod opaque_names;
mod operation;
mod parser;
mod piece;
pub(crate) mod repeat;
mod rules;
mod statements;
mod symbol;
mod tree;

pub(crate) use damage::Damage;
pub(crate) use file::{Chunk, parse_chunks};
pub use file::{SourceFile, parse};
pub use function::{Function, NamedAttribute, Parameter};
pub(crate) use ignore::{apply_ignore_comments, ignores};
pub(crate) use kind::{NodeKind, NodeKinds};
pub(crate) use opaque_names::NameRole;
pub(crate) use piece::{Ledger, Members, Piece, SharedNames};
pub(crate) use repeat::Repeats;
pub(crate) use rules::{repetition, result_count};
pub(crate) use statements::Statements;
pub use symbol::Symbol;
pub(crate) use symbol::{Evidence, Surroundings};
pub(crate) use tree::{Node, Tree};
