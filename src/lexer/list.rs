//! The tokens of one chunk, stored as parallel arrays that take six bytes for each token.

use std::ops::Range;

use super::{HasGrammar, Slice, TokenKind, Tokens, scan, trivia};
use crate::pipeline::{self, PIECE};

/// Set in the byte that describes a gap if the gap holds a line break. The other bits hold the
/// gap's length.
pub(super) const BREAKS_LINE: u8 = 0x80;
/// Stands in for the length of a gap that is recorded in `long_gaps`. That is a gap too long for
/// seven bits, or a lone tab or NUL, so that a length of 1 on one line always means a space.
pub(super) const LONG_GAP: u8 = 0x7F;

/// Tokens without their text. The last is always [`TokenKind::End`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TokenList {
    pub(super) kinds: Vec<TokenKind>,
    /// Where the gap before each token starts in the file, and then where the last token ends.
    pub(super) offsets: Vec<u32>,
    /// One byte for the gap before each token. See [`BREAKS_LINE`].
    pub(super) gaps: Vec<u8>,
    /// The start and end of each long gap.
    pub(super) long_gaps: Vec<[u32; 2]>,
    /// The indices of integer types with so many digits that they may exceed the widest integer.
    pub(super) wide_integers: Vec<usize>,
    pub(super) slice: Slice,
}

impl TokenList {
    /// Lexes a slice of a file no longer than [`crate::limits::MAX_FILE_BYTES`]. A hole is part of
    /// the gap around it.
    pub fn new(file: &str, slice: impl Into<Slice>, has_grammar: HasGrammar) -> Self {
        let slice = slice.into();
        let mut list = TokenList::starting_at(slice.range.start);
        for part in slice.parts() {
            let mut lexed = lex_in_pieces(file, part.clone(), has_grammar);
            let follows_head = slice.own.as_ref().is_some_and(|own| part.start <= own.start)
                && list.kinds.last() == Some(&TokenKind::LeftBrace);
            if follows_head {
                list.offsets[list.kinds.len()] = part.start as u32;
            } else if part.start > slice.range.start {
                lexed.extend_first_gap(file, list.end());
            }
            list.append(lexed);
        }
        let last_gap = list.end()..slice.range.end;
        list.gaps.push(pack(file, last_gap, &mut list.long_gaps));
        list.kinds.push(TokenKind::End);
        list.offsets.push(slice.range.end as u32);
        list.gaps[0] |= BREAKS_LINE;
        TokenList { slice, ..list }
    }

    pub fn view<'a>(&'a self, file: &'a str) -> Tokens<'a> {
        Tokens { file, list: self }
    }

    fn starting_at(offset: usize) -> Self {
        TokenList { offsets: vec![offset as u32], ..TokenList::default() }
    }

    /// Where the last token so far ends.
    fn end(&self) -> usize {
        self.offsets[self.kinds.len()] as usize
    }

    /// Lets the gap before the first token begin at `start`, on an earlier line.
    fn extend_first_gap(&mut self, file: &str, start: usize) {
        let Some(&packed) = self.gaps.first() else { return };
        let gap = [start as u32, self.view(file).gap_range(0).end as u32];
        let replaced = usize::from(packed & !BREAKS_LINE == LONG_GAP);
        self.long_gaps.splice(..replaced, [gap]);
        self.gaps[0] = LONG_GAP | BREAKS_LINE;
    }

    fn append(&mut self, next: TokenList) {
        if self.kinds.is_empty() && self.offsets[0] == next.offsets[0] {
            return *self = next;
        }
        self.wide_integers.extend(next.wide_integers.iter().map(|at| self.kinds.len() + at));
        self.kinds.extend(&next.kinds);
        self.offsets.extend(&next.offsets[1..]);
        self.gaps.extend(&next.gaps);
        self.long_gaps.extend(next.long_gaps);
    }

    #[inline(never)]
    fn take(&mut self, batch: &TokenBatch, count: usize) {
        self.kinds.extend(&batch.kinds[..count]);
        self.offsets.extend(&batch.ends[..count]);
        self.gaps.extend(&batch.gaps[..count]);
    }
}

/// A buffer for the latest tokens. It is indexed by a `u8`, so storing a token needs no bounds
/// check.
struct TokenBatch {
    kinds: [TokenKind; BATCH],
    ends: [u32; BATCH],
    gaps: [u8; BATCH],
}

const BATCH: usize = 1 << u8::BITS;

fn lex_in_pieces(file: &str, range: Range<usize>, has_grammar: HasGrammar) -> TokenList {
    let (pieces, mut list) = (cut(file, range.clone()), TokenList::starting_at(range.start));
    pipeline::run(
        &pieces,
        |piece| lex(file, piece.clone(), has_grammar),
        |lists| {
            for (piece, lexed) in pieces.iter().zip(lists) {
                // The piece may end inside a dialect's `<…>` body, so the rest is lexed in one go.
                if lexed.kinds.last() == Some(&TokenKind::Invalid) && piece.end < range.end {
                    return list.append(lex(file, piece.start..range.end, has_grammar));
                }
                list.append(lexed);
            }
        },
    );
    list
}

fn lex(file: &str, range: Range<usize>, has_grammar: HasGrammar) -> TokenList {
    let mut list = TokenList::starting_at(range.start);
    let expected = range.len().min(4 * PIECE) / 3 + 2;
    list.kinds.reserve(expected);
    list.offsets.reserve(expected);
    list.gaps.reserve(expected);
    let mut batch =
        TokenBatch { kinds: [TokenKind::End; BATCH], ends: [0; BATCH], gaps: [0; BATCH] };
    let mut count = 0u8;
    scan(
        &file[..range.end],
        range.start,
        has_grammar,
        #[inline(always)]
        |token| {
            let at = usize::from(count);
            (batch.kinds[at], batch.ends[at]) = (token.kind, token.end as u32);
            batch.gaps[at] = match token.spaces {
                Some(spaces) => spaces,
                None => pack(file, token.gap_start..token.start, &mut list.long_gaps),
            };
            if (token.kind == TokenKind::IntegerType) & (token.end - token.start > "i1000000".len())
            {
                list.wide_integers.push(list.kinds.len() + at);
            }
            count = count.wrapping_add(1);
            if count == 0 {
                list.take(&batch, BATCH);
            }
        },
    );
    list.take(&batch, count.into());
    list
}

/// The byte that describes a gap.
#[inline(never)]
fn pack(file: &str, gap: Range<usize>, long_gaps: &mut Vec<[u32; 2]>) -> u8 {
    let bytes = &file.as_bytes()[gap.clone()];
    let flag = if bytes.iter().any(|&byte| trivia::is_line_break(byte)) { BREAKS_LINE } else { 0 };
    if bytes.len() >= usize::from(LONG_GAP) || matches!(bytes, b"\t" | b"\0") {
        long_gaps.push([gap.start as u32, gap.end as u32]);
        return LONG_GAP | flag;
    }
    bytes.len() as u8 | flag
}

/// Cuts a range into pieces that can be lexed independently. Each cut lies after the last token of
/// a line, and before a line that starts with a `%`.
fn cut(file: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let bytes = &file.as_bytes()[..range.end];
    let next_cut = |from: usize| {
        let breaks = memchr::memchr_iter(b'\n', bytes.get(from..)?).map(|found| from + found);
        let mut breaks = breaks.peekable();
        let mut line_start = breaks.next()? + 1;
        breaks.find_map(|newline| {
            let line =
                bytes[std::mem::replace(&mut line_start, newline + 1)..newline].trim_ascii_end();
            let ends_in_token =
                line.last().is_some_and(u8::is_ascii_graphic) && !line.contains(&b'/');
            let is_cut = ends_in_token && bytes[newline..].trim_ascii_start().starts_with(b"%");
            is_cut.then(|| bytes[..newline].trim_ascii_end().len())
        })
    };
    let starts = std::iter::successors(Some(range.start), |&start| next_cut(start + 4 * PIECE));
    let cuts: Vec<usize> = starts.chain([range.end]).collect();
    cuts.windows(2).map(|cut| cut[0]..cut[1]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexer::NO_GRAMMARS;

    #[test]
    fn pieces_give_the_tokens_of_the_whole() {
        let plain =
            "  %a = demo.op %b : tensor<4x?xf32> \r\n  // note\n  %c = demo.op dense<[1, 2]>\n";
        let in_body = format!("demo.op #demo.list<\n{}>\n", "%a,\n".repeat(2 * PIECE));
        for text in [plain.repeat(PIECE / 2), plain.repeat(PIECE / 4) + &in_body + plain] {
            assert!(cut(&text, 0..text.len()).len() > 4);
            let pieced = TokenList::new(&text, 0..text.len(), NO_GRAMMARS);
            let whole = lex(&text, 0..text.len(), NO_GRAMMARS);
            let count = whole.kinds.len();
            assert!(
                pieced.kinds[..count] == whole.kinds && pieced.gaps[1..count] == whole.gaps[1..]
            );
            assert!(pieced.offsets[..=count] == whole.offsets);
        }
    }
}
