//! Reads `.ops` files, which docs/notation.md describes.
//!
//! `index` finds where each item is declared. `compile` then reads the declarations of one item:
//! its `statement`s, with their `field`s and `term`s, and its `syntax` with its `directive`s.
//! `soundness` refuses what could not be parsed or printed. `ambiguity` and `term_kind` find the
//! faults that are only warnings.

mod ambiguity;
mod compiler;
mod cursor;
mod directive;
mod enumeration;
mod field;
mod index;
mod parameters;
mod slot;
mod soundness;
mod spacing;
mod statement;
mod syntax;
mod term;
mod term_kind;

pub use compiler::{Scope, compile};
pub use enumeration::check_enums;
pub use index::{Index, Section, only_section, sections};

type Read<T> = Result<T, super::GrammarError>;
