//! Drives logos, and takes over where the meaning of text depends on the token before it.

use std::ops::Range;

use logos::Logos;

use super::{TokenKind, body};

/// The one dialect attribute whose body is made of tokens.
pub const LINKAGE_ATTRIBUTE: &str = "#llvm.linkage";

/// After `tensor<`, `0x4xf32` is two dimensions and a type, not a hex number.
#[derive(Logos)]
#[logos(subpattern gap = r"([ \t\r\n\x00]|//[^\r\n]*[\r\n])*")]
#[logos(skip r"[ \t\r\n\x00]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
enum Shape {
    #[regex(r"(([0-9]+|\?|\*|\[(?&gap)[0-9]+(x[0-9]+)*(?&gap)\])(?&gap)x)+", allow_greedy = true)]
    Dimensions,
}

#[derive(Logos)]
#[logos(subpattern number = r"-?(0x[0-9a-fA-F]+|[0-9]+(\.[0-9]*([eE][-+]?[0-9]+)?)?)")]
#[logos(skip r"[ \t\r\n\x00]+")]
enum Elements {
    #[regex(r"(?&number)(,[ \t\x00]*(?&number))*")]
    Numbers,
}

/// Calls `emit` with each token of `text`, in order.
#[inline(always)]
pub fn scan(text: &str, mut emit: impl FnMut(TokenKind, Range<usize>)) {
    use TokenKind::*;
    let (mut end, mut previous) = (0, End);
    let mut in_dense_literal = false;
    let mut closers = Vec::new();
    while let Some((kind, token)) = next_token(text, end) {
        emit(kind, token.clone());
        end = token.end;
        let previous = std::mem::replace(&mut previous, kind);
        if !(in_dense_literal | matches!(kind, Less | AttributeName | TypeName)) {
            continue;
        }
        match kind {
            Less if matches!(previous, Tensor | Memref | Vector) => {
                while let Some(range) = take::<Shape>(text, &mut end) {
                    emit(Dimensions, range);
                }
            }
            Less => in_dense_literal = previous == Dense,
            // A `(` opens a complex number, whose parts are no elements of their own.
            Greater | LeftParen | LeftBrace | Colon | ValueName => in_dense_literal = false,
            LeftSquare | Comma => {
                if let Some(range) = take::<Elements>(text, &mut end) {
                    emit(Numbers, range);
                }
            }
            AttributeName | TypeName if text[end..].starts_with('<') && &text[token.clone()] != LINKAGE_ATTRIBUTE => {
                let body = body::scan(&text.as_bytes()[end..], &mut closers);
                end += body.length;
                emit(if body.flaw.is_some() { Invalid } else { DialectBody }, token.end..end);
            }
            _ => {}
        }
    }
}

/// The tokens that are one character whatever follows. They are most of any file, and finding
/// them here spares logos's mispredicted jump.
const LONE_CHARACTERS: [Option<TokenKind>; 256] = {
    use TokenKind::*;
    let kinds = [LeftParen, RightParen, LeftSquare, RightSquare, RightBrace, Less, Greater, Comma, Colon, Equal];
    let (mut table, mut index) = ([None; 256], 0);
    while index < kinds.len() {
        table[b"()[]}<>,:="[index] as usize] = Some(kinds[index]);
        index += 1;
    }
    table
};

#[inline(always)]
fn next_token(text: &str, end: usize) -> Option<(TokenKind, Range<usize>)> {
    let bytes = text.as_bytes();
    let start = end + usize::from(*bytes.get(end)? == b' ');
    if let Some(kind) = LONE_CHARACTERS[usize::from(*bytes.get(start)?)] {
        return Some((kind, start..start + 1));
    }
    let mut lexer = TokenKind::lexer(&text[start..]);
    let kind = lexer.next()?.unwrap_or(TokenKind::Invalid);
    Some((kind, start + lexer.span().start..start + lexer.span().end))
}

/// Moves `end` past the next token if `Mode` has one there.
fn take<'a, Mode>(text: &'a str, end: &mut usize) -> Option<Range<usize>>
where
    Mode: Logos<'a, Source = str, Extras = ()>,
{
    let mut ahead = Mode::lexer(&text[*end..]);
    ahead.next()?.ok()?;
    let start = *end + ahead.span().start;
    *end += ahead.span().end;
    Some(start..*end)
}
