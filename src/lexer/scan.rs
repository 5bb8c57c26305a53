//! Drives logos, and takes over where the meaning of text depends on the token before it.

use std::ops::Range;

use logos::{Lexer, Logos};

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
#[inline]
pub fn scan(text: &str, mut emit: impl FnMut(TokenKind, Range<usize>)) {
    use TokenKind::*;
    let mut lexer = TokenKind::lexer(text);
    let mut previous = End;
    let mut in_dense_literal = false;
    let mut closers = Vec::new();
    loop {
        // logos would take a whole turn of its loop for this space.
        lexer.bump(usize::from(text.as_bytes().get(lexer.span().end) == Some(&b' ')));
        let Some(result) = lexer.next() else { break };
        let kind = result.unwrap_or(Invalid);
        emit(kind, lexer.span());
        match kind {
            Less if matches!(previous, Tensor | Memref | Vector) => {
                while let Some(range) = take::<Shape>(&mut lexer) {
                    emit(Dimensions, range);
                }
            }
            Less => in_dense_literal = previous == Dense,
            // A `(` opens a complex number, whose parts are no elements of their own.
            Greater | LeftParen | LeftBrace | Colon | ValueName => in_dense_literal = false,
            LeftSquare | Comma if in_dense_literal => {
                if let Some(range) = take::<Elements>(&mut lexer) {
                    emit(Numbers, range);
                }
            }
            AttributeName | TypeName if has_raw_body(&lexer) => {
                let start = lexer.span().end;
                let body = body::scan(lexer.remainder().as_bytes(), &mut closers);
                emit(
                    if body.flaw.is_some() { Invalid } else { DialectBody },
                    start..start + body.length,
                );
                lexer.bump(body.length);
            }
            _ => {}
        }
        previous = kind;
    }
}

fn has_raw_body(lexer: &Lexer<TokenKind>) -> bool {
    lexer.remainder().starts_with('<') && lexer.slice() != LINKAGE_ATTRIBUTE
}

/// Moves past the next token if `Mode` has one there.
fn take<'a, Mode>(lexer: &mut Lexer<'a, TokenKind>) -> Option<Range<usize>>
where
    Mode: Logos<'a, Source = str, Extras = ()>,
{
    let mut ahead = Mode::lexer(lexer.remainder());
    ahead.next()?.ok()?;
    let (offset, found) = (lexer.span().end, ahead.span());
    lexer.bump(found.end);
    Some(offset + found.start..offset + found.end)
}
