//! Drives logos, and takes over where the meaning of text depends on the token before it.

use std::ops::Range;

use logos::Logos;

use super::{TokenKind, body};

/// The one dialect attribute whose body is made of tokens even without a grammar.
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

/// A token and the gap before it.
#[derive(Clone, Copy)]
pub struct Lexeme {
    pub kind: TokenKind,
    pub gap_start: usize,
    pub start: usize,
    pub end: usize,
    /// The length of the gap, if that is known to be empty or one space.
    pub spaces: Option<u8>,
}

/// Whether the body after a dialect's type or attribute name is made of tokens. It is given that
/// name and the text from the `<` on.
pub type HasGrammar<'a> = &'a (dyn Fn(&str, &str) -> bool + Sync);

pub const NO_GRAMMARS: HasGrammar = &|_, _| false;

/// Calls `emit` with each token of `text`, in order.
#[inline(always)]
pub fn scan(text: &str, has_grammar: HasGrammar, mut emit: impl FnMut(Lexeme)) {
    use TokenKind::*;
    let bytes = text.as_bytes();
    let (mut end, mut previous) = (0, End);
    let mut context = Context { text, has_grammar, in_dense_literal: false, closers: Vec::new() };
    while let Some(&first) = bytes.get(end) {
        let spaces = u8::from(first == b' ');
        let (gap_start, start) = (end, end + usize::from(spaces));
        let Some(&first) = bytes.get(start) else { break };
        let kind = if let Some(kind) = LONE_CHARACTERS[usize::from(first)] {
            end = start + 1;
            emit(Lexeme { kind, gap_start, start, end, spaces: Some(spaces) });
            kind
        } else {
            let mut lexer = TokenKind::lexer(&text[start..]);
            let Some(found) = lexer.next() else { break };
            let (kind, span) = (found.unwrap_or(Invalid), lexer.span());
            end = start + span.end;
            emit(Lexeme {
                kind,
                gap_start,
                start: start + span.start,
                end,
                spaces: (span.start == 0).then_some(spaces),
            });
            kind
        };
        if context.in_dense_literal | matches!(kind, Less | AttributeName | TypeName) {
            while let Some(follower) = context.follower(previous, kind, end) {
                emit(follower);
                end = follower.end;
                if follower.kind != Dimensions {
                    break;
                }
            }
        }
        previous = kind;
    }
}

struct Context<'a> {
    text: &'a str,
    has_grammar: HasGrammar<'a>,
    in_dense_literal: bool,
    /// Scratch space for bodies.
    closers: Vec<u8>,
}

impl Context<'_> {
    fn is_tokenised(&self, before: &str, body: &str) -> bool {
        let name = &before[before.rfind(['#', '!']).unwrap_or(0)..];
        name == LINKAGE_ATTRIBUTE || (self.has_grammar)(name, body)
    }

    /// The token at `end` that only the two kinds before it make one.
    #[inline(never)]
    fn follower(&mut self, previous: TokenKind, kind: TokenKind, end: usize) -> Option<Lexeme> {
        use TokenKind::*;
        let (before, rest) = self.text.split_at(end);
        let (kind, span) = match kind {
            Less if matches!(previous, Tensor | Memref | Vector) => {
                (Dimensions, first_span::<Shape>(rest)?)
            }
            // A `(` opens a complex number, whose parts are no elements of their own.
            Less | Greater | LeftParen | LeftBrace | Colon | ValueName => {
                self.in_dense_literal = (previous, kind) == (Dense, Less);
                return None;
            }
            LeftSquare | Comma => (Numbers, first_span::<Elements>(rest)?),
            AttributeName | TypeName
                if rest.starts_with('<') && !self.is_tokenised(before, rest) =>
            {
                let body = body::scan(rest.as_bytes(), &mut self.closers);
                (if body.flaw.is_some() { Invalid } else { DialectBody }, 0..body.length)
            }
            _ => return None,
        };
        let spaces = (span.start == 0).then_some(0);
        Some(Lexeme { kind, gap_start: end, start: end + span.start, end: end + span.end, spaces })
    }
}

/// The tokens that are one character whatever follows. They are most of any file, and finding
/// them here spares logos's mispredicted jump.
const LONE_CHARACTERS: [Option<TokenKind>; 256] = {
    use TokenKind::*;
    let kinds = [
        LeftParen,
        RightParen,
        LeftSquare,
        RightSquare,
        RightBrace,
        Less,
        Greater,
        Comma,
        Colon,
        Equal,
    ];
    let (mut table, mut index) = ([None; 256], 0);
    while index < kinds.len() {
        table[b"()[]}<>,:="[index] as usize] = Some(kinds[index]);
        index += 1;
    }
    table
};

fn first_span<'a, Mode>(text: &'a str) -> Option<Range<usize>>
where
    Mode: Logos<'a, Source = str, Extras = ()>,
{
    let mut lexer = Mode::lexer(text);
    lexer.next()?.ok()?;
    Some(lexer.span())
}
