//! Shortens long literals. It works on tokens alone, so that the weights in a model's dump are
//! never parsed.

use std::borrow::Cow;
use std::ops::Range;

use xxhash_rust::xxh3::Xxh3Default;

use crate::lexer::chunk::{self, Part};
use crate::lexer::{NO_GRAMMARS, TokenKind, TokenList, Tokens};
use crate::pipeline;
use crate::syntax::Piece;

/// How deep the bodies of dialects' attributes are searched. Each level is lexed anew.
const MAX_BODY_DEPTH: usize = 4;

/// Replaces each string, resource, `array<…>`, and list in a `dense<…>` or `sparse<…>`, that has
/// more than `limit` bytes by a string with its size and a hash. The result is for people to read:
/// it parses, but is not valid IR.
///
/// The blanks and line breaks in a list change neither its size nor its hash.
///
/// ```
/// let short = mlirkit::elide("demo.op dense<[1, 2, 3, 4]> : tensor<4xi8>", 8);
/// assert!(short.starts_with(r#"demo.op dense<"elided: 9 bytes, xxh3 "#));
/// ```
pub fn elide(text: &str, limit: usize) -> Cow<'_, str> {
    let chunks = chunk::split(text).0.into_iter().filter(Part::is_mlir);
    let pieces = Vec::from_iter(chunks.clone().flat_map(|chunk| Piece::all_of(text, &chunk)));
    let pieces = Vec::from_iter(pieces.into_iter().map(|piece| piece.bytes));
    // A piece with an invalid token may have been cut inside a dialect's `<…>`.
    let replacements = replacements(text, limit, &pieces, true)
        .or_else(|| replacements(text, limit, &Vec::from_iter(chunks.map(|it| it.range)), false));
    let Some(replacements) = replacements.filter(|it| !it.is_empty()) else { return text.into() };
    let (mut shortened, mut copied) = (String::new(), 0);
    for (bytes, summary) in replacements {
        shortened.extend([&text[std::mem::replace(&mut copied, bytes.end)..bytes.start], &summary]);
    }
    Cow::Owned(shortened + &text[copied..])
}

type Replacement = (Range<usize>, String);

fn replacements(
    text: &str,
    limit: usize,
    pieces: &[Range<usize>],
    must_lex: bool,
) -> Option<Vec<Replacement>> {
    let mut all = Vec::new();
    let search = |(): &mut (), piece: &Range<usize>| {
        let mut elider = Elider { text, limit, found: Vec::new() };
        let list = TokenList::new(text, piece.clone(), NO_GRAMMARS);
        elider.search(list.view(text), 0);
        (!must_lex || !list.view(text).kinds().contains(&TokenKind::Invalid))
            .then_some(elider.found)
    };
    pipeline::in_order(
        pieces,
        || (),
        search,
        |_, found| {
            all.extend(found);
            Some(())
        },
    )?;
    Some(all)
}

struct Elider<'a> {
    text: &'a str,
    limit: usize,
    found: Vec<Replacement>,
}

impl Elider<'_> {
    fn search(&mut self, tokens: Tokens, depth: usize) {
        use TokenKind::*;
        let starts_literal =
            |kind| matches!(kind, String | Dense | Sparse | Array | DialectBody | Loc);
        let mut location_end = 0;
        for at in tokens.find_all(starts_literal) {
            let (own, opener) = (tokens.range(at), at + 1);
            let (has_angle, contents) = (tokens.kind(opener) == Less, opener + 1);
            // In `array<i8: …>`, the element type is one token.
            let array_colon = contents + 1;
            match tokens.kind(at) {
                _ if self.found.last().is_some_and(|it| own.start < it.0.end)
                    || at < location_end => {}
                Loc if tokens.kind(opener) == LeftParen => location_end = tokens.closer_of(opener),
                String if !is_name(tokens, at) => self.replace(own),
                DialectBody if own.len() > self.limit && depth < MAX_BODY_DEPTH => self
                    .search(TokenList::new(self.text, own, NO_GRAMMARS).view(self.text), depth + 1),
                Dense | Sparse if has_angle => {
                    let mut start = contents;
                    while let Some(end) = list_end(tokens, start) {
                        self.replace(tokens.span_of(start..end).range());
                        start = end + usize::from(tokens.kind(end) == Comma);
                    }
                }
                Array if has_angle && tokens.kind(array_colon) == Colon => {
                    let end = (array_colon + 1..).find(|&at| !is_element_part(tokens.kind(at)));
                    if let Some(end) = end.filter(|&end| tokens.kind(end) == Greater) {
                        self.replace(tokens.span_of(at..end + 1).range());
                    }
                }
                _ => {}
            }
        }
    }

    fn replace(&mut self, bytes: Range<usize>) {
        if bytes.len() <= self.limit {
            return;
        }
        let literal = &self.text.as_bytes()[bytes.clone()];
        let (mut hash, mut size, mut kept) = (Xxh3Default::new(), 0, [0; 4096]);
        for piece in literal.chunks(kept.len()) {
            let piece = if literal[0] == b'"' { piece } else { without_blanks(piece, &mut kept) };
            hash.update(piece);
            size += piece.len();
        }
        if size > self.limit {
            let summary = format!("\"elided: {size} bytes, xxh3 {:016x}\"", hash.digest());
            self.found.push((bytes, summary));
        }
    }
}

fn without_blanks<'a>(bytes: &[u8], kept: &'a mut [u8]) -> &'a [u8] {
    let mut length = 0;
    for &byte in bytes {
        kept[length] = byte;
        length += usize::from(byte > b' ');
    }
    &kept[..length]
}

/// Whether a string names an operation, a symbol, or a key that has a value.
fn is_name(tokens: Tokens, at: usize) -> bool {
    (tokens.kind(at + 1) == TokenKind::LeftParen && tokens.touches_previous(at + 1))
        || tokens.kind(at + 1) == TokenKind::Equal
        || tokens.is_keyword(at.wrapping_sub(2), "sym_name")
}

fn is_element_part(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(
        kind,
        Numbers | Integer | Float | Minus | Boolean | String | Comma | LeftParen | RightParen
    )
}

/// The token after the `[…]` of elements that starts at `start`, if one does.
fn list_end(tokens: Tokens, start: usize) -> Option<usize> {
    let mut depth = 0;
    (start..).find_map(|at| {
        match tokens.kind(at) {
            TokenKind::LeftSquare => depth += 1,
            TokenKind::RightSquare if depth > 0 => depth -= 1,
            kind if depth > 0 && is_element_part(kind) => {}
            _ => return Some(None),
        }
        (depth == 0).then_some(Some(at + 1))
    })?
}
