//! Turns text into tokens. Whitespace and comments are not tokens: the text between two tokens is
//! called a gap.

pub(crate) mod body;
pub(crate) mod chunk;
mod flaw;
mod list;
pub(crate) mod lit;
pub(crate) mod log;
mod numbers;
pub(crate) mod pretty_locations;
mod scan;
mod shape;
mod slice;
pub(crate) mod string;
mod token;
mod tokens;
pub(crate) mod trivia;

pub(crate) use flaw::explain_invalid;
pub(crate) use list::TokenList;
pub(crate) use scan::{HasGrammar, LINKAGE_ATTRIBUTE, NO_GRAMMARS, scan};
pub(crate) use shape::SizeList;
pub(crate) use slice::Slice;
pub(crate) use token::TokenKind;
pub(crate) use tokens::Tokens;
