//! Reads `.ops` files, which docs/notation.md describes.
//!
//! `index` finds where each item (an operation, a type or an attribute) is declared, without
//! parsing its body. On the item's first use, `replacement` chooses its declarations, and `compiler` reads them: the statements
//! (`statement`, `field`, `term`, `condition`, `constraint`), and then the syntax (`syntax`, `directive`, `slot`). `soundness`
//! refuses a syntax that could not be parsed or printed. `ambiguity` and `term_kind` find the
//! faults that are only warnings.
//!
//! logos lexes the notation, but the parser is recursive descent and not chumsky. It builds a
//! definition straight from the tokens of one item, and reads a fragment again at each use. A
//! chumsky grammar would need a syntax tree and a second pass: more code, and a slower start-up.

mod ambiguity;
mod compiler;
mod compound;
mod condition;
mod constraint;
mod cursor;
mod directive;
mod enumeration;
mod field;
mod index;
mod parameters;
mod replacement;
mod slot;
mod soundness;
mod spacing;
mod statement;
mod syntax;
mod term;
mod term_kind;

pub use compiler::NameScope;
pub use enumeration::check_enums;
pub use index::{Index, Section, only_section, sections};
pub use replacement::compile;

type Read<T> = Result<T, super::GrammarError>;
