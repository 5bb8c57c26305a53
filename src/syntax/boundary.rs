//! Guesses, from the tokens alone, where an operation of an unknown dialect ends and what its
//! braces hold. MLIR itself needs the dialect's parser for both.
//!
//! The formatter uses the same functions, so that its output is split into the same operations as
//! its input.

use crate::lexer::{TokenKind, TokenKind::*, Tokens};
use crate::simd::{self, Lanes};

/// Operations that are commonly written without their dialect.
pub const BARE_OPERATIONS: [&str; 6] =
    ["return", "yield", "module", "func", "call", "call_indirect"];

/// Words that continue an operation even at the start of a line that is not indented further.
const CLAUSE_WORDS: [&str; 16] = [
    "attributes",
    "else",
    "do",
    "cond",
    "case",
    "default",
    "ins",
    "outs",
    "iter_args",
    "shared_outs",
    "to",
    "into",
    "step",
    "init",
    "combiner",
    "reducer",
];

/// How a token is read when it is the first of its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineStart {
    /// An operation, a block label or an alias definition.
    Statement,
    Continuation,
    /// A word without a dialect. It starts an operation, unless it is indented further than the
    /// previous operation.
    DependsOnIndent,
}

pub fn line_start(tokens: &Tokens, at: usize) -> LineStart {
    let (previous, next) = (tokens.kind_before(at), tokens.kind(at + 1));
    let is_statement = match tokens.kind(at) {
        _ if matches!(previous, Comma | Equal) => false,
        ValueName => name_after_results(tokens, at).is_some(),
        String => next == LeftParen,
        BlockName => is_block_label(tokens, at),
        AttributeName | TypeName | HashNumber => next == Equal && !is_dotted(tokens, at),
        Word if next == Equal => false,
        Word if is_dotted(tokens, at) => true,
        Word if matches!(previous, Colon | Arrow) || CLAUSE_WORDS.contains(&tokens.text(at)) => {
            false
        }
        Word if BARE_OPERATIONS.contains(&tokens.text(at)) => true,
        Word => return LineStart::DependsOnIndent,
        _ => false,
    };
    if is_statement { LineStart::Statement } else { LineStart::Continuation }
}

/// Whether `%a, %b = dialect.op` starts here, which is an operation anywhere on a line.
pub fn is_unmistakable_operation(tokens: &Tokens, at: usize) -> bool {
    tokens.kind(at) == ValueName
        && !matches!(tokens.kind_before(at), Comma | Equal | LeftParen | LeftSquare)
        && name_after_results(tokens, at)
            .is_some_and(|name| tokens.kind(name) == String || is_dotted(tokens, name))
}

/// Whether the opaque operation that began at the token `first` ends before the token `at`. If
/// `first` is `None`, indentation is ignored.
#[inline(always)]
pub fn ends_operation(tokens: &Tokens, first: Option<usize>, at: usize) -> bool {
    match tokens.kind(at) {
        RightBrace | MetadataOpen | End => true,
        _ if tokens.starts_line(at) => starts_next_operation(tokens, first, at),
        kind => kind == ValueName && is_unmistakable_operation(tokens, at),
    }
}

/// [`ends_operation`] for the first token of a line.
fn starts_next_operation(tokens: &Tokens, first: Option<usize>, at: usize) -> bool {
    match tokens.kind(at) {
        ValueName | String | BlockName | AttributeName | TypeName | HashNumber | Word => {
            match line_start(tokens, at) {
                // `"name"(%a : i8)` is not a generic operation. It is taken for a mistyped one only
                // if its name has a dialect and its line is not indented.
                LineStart::Statement if is_string_with_arguments(tokens, at) => {
                    is_dotted(tokens, at)
                        && !first.is_some_and(|first| is_indented_under(tokens, first, at))
                }
                LineStart::Statement => true,
                LineStart::Continuation => false,
                LineStart::DependsOnIndent => {
                    first.is_some_and(|first| !is_indented_under(tokens, first, at))
                }
            }
        }
        _ => false,
    }
}

/// Whether `"text"(…)` starts at `at`, and does not go on as a generic operation does.
pub fn is_string_with_arguments(tokens: &Tokens, at: usize) -> bool {
    if (tokens.kind(at), tokens.kind(at + 1)) != (String, LeftParen) {
        return false;
    }
    let is_in_operands = |&at: &usize| matches!(tokens.kind(at), ValueName | HashNumber | Comma);
    let closer = at + 2 + (at + 2..).take_while(is_in_operands).count();
    !matches!(
        [closer, closer + 1, closer + 2].map(|at| tokens.kind(at)),
        [RightParen, LeftSquare | Less | LeftParen | LeftBrace, _]
            | [RightParen, Colon, LeftParen | TypeName]
    )
}

pub fn is_indented_under(tokens: &Tokens, first: usize, at: usize) -> bool {
    tokens.slice().ignores_indentation
        || (tokens.starts_line(first) && tokens.indentation(at) > tokens.indentation(first))
}

/// Whether `<<<<<<<`, `|||||||`, `=======` or `>>>>>>>` starts at the token, in any column.
pub fn looks_like_conflict_marker(tokens: &Tokens, at: usize) -> bool {
    let rest = &tokens.file()[tokens.range(at).start..];
    ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Braces {
    Region,
    Dictionary,
    /// Anything else, such as `{%n}`. This includes `{ a.b }`, which could be a region or a
    /// dictionary.
    Other,
}

/// What the `{` at `opener` holds.
pub fn braces(tokens: &Tokens, opener: usize) -> Braces {
    let first = opener + 1;
    let (kind, next) = (tokens.kind(first), tokens.kind(first + 1));
    let region_if = |condition| if condition { Braces::Region } else { Braces::Other };
    match (kind, next) {
        (RightBrace, _) if tokens.starts_line(first) => Braces::Region,
        (RightBrace, _) | (Word, Comma) => Braces::Dictionary,
        (_, Equal) if kind.is_word() || kind == String => Braces::Dictionary,
        (Word, RightBrace) if tokens.starts_line(first) || tokens.starts_line(first + 1) => {
            Braces::Region
        }
        (Word, RightBrace) if BARE_OPERATIONS.contains(&tokens.text(first)) => Braces::Region,
        (Word, RightBrace) if is_dotted(tokens, first) => Braces::Other,
        (Word, RightBrace) => Braces::Dictionary,
        (Word, Colon) => region_if(is_dotted(tokens, first)),
        (Word, _) | (String, LeftParen) => Braces::Region,
        (ValueName, _) => region_if(name_after_results(tokens, first).is_some()),
        (BlockName, _) => region_if(is_block_label(tokens, first)),
        _ => Braces::Other,
    }
}

/// If `%a, %b:2 = name` starts at `at`, the index of the name.
pub fn name_after_results(tokens: &Tokens, at: usize) -> Option<usize> {
    let name = results_end(tokens, at)? + 1;
    matches!((tokens.kind(name), tokens.kind(name + 1)), (Word, _) | (String, LeftParen))
        .then_some(name)
}

/// The token of the `=`, if `%a, %pair:2 =` starts here.
#[inline]
pub fn results_end(tokens: &Tokens, mut at: usize) -> Option<usize> {
    while tokens.kind(at) == ValueName {
        at += if (tokens.kind(at + 1), tokens.kind(at + 2)) == (Colon, Integer) { 3 } else { 1 };
        match tokens.kind(at) {
            Comma => at += 1,
            Equal => return Some(at),
            _ => break,
        }
    }
    None
}

fn is_block_label(tokens: &Tokens, at: usize) -> bool {
    let last =
        if tokens.kind(at + 1) == TokenKind::LeftParen { tokens.closer_of(at + 1) } else { at };
    tokens.kind(last + 1) == Colon
}

#[inline]
pub fn is_dotted(tokens: &Tokens, at: usize) -> bool {
    let bytes = tokens.file().as_bytes();
    simd::indices(tokens.range(at), |at| Lanes::of(&bytes[at..]).any_of([b'.'])).next().is_some()
}
