//! Runs the logos lexer, and switches to another lexer where the meaning of text depends on the
//! previous token: in shapes, in dense literals and in the bodies of dialect types and attributes.

use std::ops::Range;

use logos::Logos;

use super::list::BREAKS_LINE;
use super::{TokenKind, body, numbers, shape};
use crate::simd::Lanes;

/// The only dialect attribute whose body is split into tokens even without a grammar.
pub const LINKAGE_ATTRIBUTE: &str = "#llvm.linkage";

/// After `tensor<`, `0x4xf32` is two dimensions and a type, not a hex number.
#[derive(Logos)]
#[logos(subpattern gap = r"([ \t\r\n\x00]|//[^\r\n]*[\r\n])*")]
#[logos(skip r"[ \t\r\n\x00]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
enum ShapeToken {
    #[regex(r"(([0-9]+|\?|\*|\[(?&gap)[0-9]+(x[0-9]+)*(?&gap)\])(?&gap)x)+", allow_greedy = true)]
    Dimensions,
}

#[derive(Logos)]
#[logos(subpattern number = r"-?(0x[0-9a-fA-F]+|[0-9]+(\.[0-9]*([eE][-+]?[0-9]+)?)?)")]
#[logos(skip r"[ \t\r\n\x00]+")]
enum ElementsToken {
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
    /// The byte that describes the gap, if that is empty, one space, or a line feed and some spaces.
    pub spaces: Option<u8>,
}

/// Tells whether a dialect's type or attribute has a grammar, in which case its body is split into
/// tokens. The arguments are the name and the text from the `<` on.
pub type HasGrammar<'a> = &'a (dyn Fn(&str, &str) -> bool + Sync);

pub const NO_GRAMMARS: HasGrammar = &|_, _| false;

/// Calls `emit` with each token of `text` from `offset` on, in order.
#[inline(always)]
pub fn scan(text: &str, offset: usize, has_grammar: HasGrammar, mut emit: impl FnMut(Lexeme)) {
    use TokenKind::*;
    let (bytes, mut end) = (text.as_bytes(), offset);
    let mut modal = ModalLexer {
        text,
        has_grammar,
        in_dense_literal: false,
        follows_known_name: false,
        closers: Vec::new(),
    };
    while let Some(&first) = bytes.get(end) {
        let (gap_start, mut spaces) = (end, u8::from(first == b' '));
        let mut from = end + usize::from(spaces);
        if first == b'\n' {
            let indentation = Lanes::of(&bytes[end + 1..]).any_of([b' ']).trailing_ones() as usize;
            (from, spaces) = (end + 1 + indentation, BREAKS_LINE | (1 + indentation as u8));
        }
        let Some(&first) = bytes.get(from) else { return };
        if let Some(kind) = LONE_CHARACTERS[usize::from(first)] {
            end = from + 1;
            emit(Lexeme { kind, gap_start, start: from, end, spaces: Some(spaces) });
            continue;
        }
        let Some((kind, span)) = TokenKind::first_in(&text[from..]) else { return };
        end = from + span.end;
        let (start, spaces) = (from + span.start, (span.start == 0).then_some(spaces));
        if modal.follows_known_name
            && (kind, bytes[start], bytes.get(end)) == (Word, b'x', Some(&b'<'))
            && let Some((length, keyword)) = shape::glued_keyword(&text[start..end])
        {
            emit(Lexeme { kind: Dimensions, gap_start, start, end: start + length, spaces });
            emit_at(keyword, start + length, 0..end - start - length, &mut emit);
            end = modal.scan_after(keyword, end, &mut emit);
            continue;
        }
        emit(Lexeme { kind, gap_start, start, end, spaces });
        if matches!(kind, Tensor | Memref | Vector | Dense | AttributeName | TypeName) {
            end = modal.scan_after(kind, end, &mut emit);
        }
    }
}

struct ModalLexer<'a> {
    text: &'a str,
    has_grammar: HasGrammar<'a>,
    in_dense_literal: bool,
    /// Whether the latest type or attribute with a body has a grammar. Only then is the word in
    /// `<4xvector<2xf32>>` split, so that text without grammars is lexed as it always was.
    follows_known_name: bool,
    /// Scratch space for [`body::scan`].
    closers: Vec<u8>,
}

impl ModalLexer<'_> {
    #[inline(never)]
    fn is_tokenised(&mut self, before: &str, body: &str) -> bool {
        let name = &before[before.rfind(['#', '!']).unwrap_or(0)..];
        self.follows_known_name = (self.has_grammar)(name, body);
        name == LINKAGE_ATTRIBUTE || self.follows_known_name
    }

    /// Lexes on from a token such as `tensor` or `dense`, for as long as that token affects how the
    /// text is read. Returns the offset at which ordinary lexing resumes.
    #[inline(always)]
    fn scan_after(
        &mut self,
        mut kind: TokenKind,
        mut end: usize,
        emit: &mut impl FnMut(Lexeme),
    ) -> usize {
        use TokenKind::*;
        let (bytes, mut previous) = (self.text.as_bytes(), End);
        loop {
            while let Some((follower, span)) = self.follower(previous, kind, end) {
                end = emit_at(follower, end, span, emit);
                // `4x 8x` is two `Dimensions` tokens, so another may follow.
                if follower != Dimensions || bytes.get(end).is_some_and(u8::is_ascii_alphabetic) {
                    break;
                }
            }
            if !self.in_dense_literal && !matches!(kind, Tensor | Memref | Vector | Dense) {
                return end;
            }
            let lone = bytes.get(end).and_then(|&first| LONE_CHARACTERS[usize::from(first)]);
            let next = lone.map(|kind| (kind, 0..1)).or_else(|| first_token(&self.text[end..]));
            let Some((next, span)) = next else { return end };
            (previous, kind, end) = (kind, next, emit_at(next, end, span, emit));
        }
    }

    /// The context-dependent token that follows the tokens `previous` and `kind`, if there is one,
    /// with its span relative to `end`.
    #[inline(always)]
    fn follower(
        &mut self,
        previous: TokenKind,
        kind: TokenKind,
        end: usize,
    ) -> Option<(TokenKind, Range<usize>)> {
        use TokenKind::*;
        let (before, rest) = self.text.split_at(end);
        match kind {
            Less if matches!(previous, Tensor | Memref | Vector) => {
                Some((Dimensions, first_span::<ShapeToken>(rest)?))
            }
            // Only `dense<` starts a dense literal. A `(` ends the mode too, because the two parts
            // of a complex number must not become one `Numbers` token.
            Less | Greater | LeftParen | LeftBrace | Colon | ValueName => {
                self.in_dense_literal = (previous, kind) == (Dense, Less);
                None
            }
            LeftSquare | Comma if self.in_dense_literal => Some((Numbers, numbers_span(rest)?)),
            AttributeName | TypeName
                if rest.starts_with('<') && !self.is_tokenised(before, rest) =>
            {
                let body = body::scan(rest.as_bytes(), &mut self.closers);
                Some((if body.flaw.is_some() { Invalid } else { DialectBody }, 0..body.length))
            }
            _ => None,
        }
    }
}

/// Emits a token whose `span` is relative to `gap_start`, and returns the offset of its end.
#[inline(always)]
fn emit_at(
    kind: TokenKind,
    gap_start: usize,
    span: Range<usize>,
    emit: &mut impl FnMut(Lexeme),
) -> usize {
    let (start, end) = (gap_start + span.start, gap_start + span.end);
    emit(Lexeme { kind, gap_start, start, end, spaces: (span.start == 0).then_some(0) });
    end
}

#[inline(never)]
fn first_token(text: &str) -> Option<(TokenKind, Range<usize>)> {
    TokenKind::first_in(text)
}

/// The one-character tokens that never start a longer token. They make up most of any file, and
/// looking them up here avoids a mispredicted jump in logos.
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

#[inline(never)]
fn numbers_span(text: &str) -> Option<Range<usize>> {
    let Some(comma) = numbers::plain_prefix(text.as_bytes()) else {
        return first_span::<ElementsToken>(text);
    };
    let rest = text[comma + 1..].trim_start_matches([' ', '\t', '\0']);
    let later = first_span::<ElementsToken>(rest).filter(|it| it.start == 0);
    let start = text.len() - text.trim_start_matches(' ').len();
    Some(start..later.map_or(comma, |it| text.len() - rest.len() + it.end))
}

#[inline(never)]
fn first_span<'a, Mode>(text: &'a str) -> Option<Range<usize>>
where
    Mode: Logos<'a, Source = str, Extras = ()>,
{
    let mut lexer = Mode::lexer(text);
    lexer.next()?.ok()?;
    Some(lexer.span())
}
