//! A view of a token list together with its text. Tokens are addressed by index.

use std::ops::Range;

use super::list::{BREAKS_LINE, LONG_GAP};
use super::{Slice, TokenKind, TokenList, trivia};
use crate::diagnostic::Span;
use crate::limits::MAX_NESTING;
use crate::simd::{self, Lanes};

/// Tokens with their text.
#[derive(Clone, Copy, Debug)]
pub struct Tokens<'a> {
    pub(super) file: &'a str,
    pub(super) list: &'a TokenList,
}

impl<'a> Tokens<'a> {
    pub fn file(&self) -> &'a str {
        self.file
    }

    pub fn kinds(&self) -> &'a [TokenKind] {
        &self.list.kinds
    }

    /// The index of the closing [`TokenKind::End`].
    pub fn last(&self) -> usize {
        self.list.kinds.len() - 1
    }

    /// The bytes of the whole chunk.
    pub fn extent(&self) -> Range<usize> {
        self.end_before(0)..self.end_before(self.last() + 1)
    }

    pub fn slice(&self) -> &'a Slice {
        &self.list.slice
    }

    /// An index past the last token gives [`TokenKind::End`], so lookahead needs no bounds check.
    #[inline]
    pub fn kind(&self, index: usize) -> TokenKind {
        self.list.kinds.get(index).copied().unwrap_or(TokenKind::End)
    }

    /// The kind of the token before `index`, or [`TokenKind::End`] before the first.
    #[inline]
    pub fn kind_before(&self, index: usize) -> TokenKind {
        self.kind(index.wrapping_sub(1))
    }

    #[inline]
    pub fn range(&self, index: usize) -> Range<usize> {
        self.gap_range(index).end..self.end_before(index + 1)
    }

    /// Where the token before `index` ends.
    #[inline]
    pub fn end_before(&self, index: usize) -> usize {
        self.list.offsets[index] as usize
    }

    /// The first token that ends after `offset`, or else the last.
    pub fn at_or_after(&self, offset: usize) -> usize {
        let (mut low, mut high) = (0, self.last());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.end_before(middle + 1) <= offset {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        low
    }

    #[inline]
    pub fn span(&self, index: usize) -> Span {
        Span::new(self.range(index))
    }

    /// From the start of the first of these tokens to the end of the last.
    #[inline]
    pub fn span_of(&self, tokens: Range<usize>) -> Span {
        let start = self.range(tokens.start).start;
        Span::new(start..if tokens.is_empty() { start } else { self.range(tokens.end - 1).end })
    }

    #[inline(always)]
    pub fn text(&self, index: usize) -> &'a str {
        &self.file[self.range(index)]
    }

    /// Like [`text`](Self::text), without the check for character boundaries.
    #[inline(always)]
    pub fn bytes(&self, index: usize) -> &'a [u8] {
        &self.file.as_bytes()[self.range(index)]
    }

    /// The indices of the tokens whose kind passes `is_wanted`. This is fast where such tokens are
    /// rare.
    #[inline]
    pub fn find_all(
        self,
        is_wanted: impl Fn(TokenKind) -> bool + Copy,
    ) -> impl Iterator<Item = usize> {
        self.find_in(0..self.kinds().len(), is_wanted)
    }

    /// Like [`find_all`](Self::find_all), among these tokens. If `is_wanted` has no branch, the
    /// compiler applies it to many tokens at once.
    #[inline(always)]
    pub fn find_in(
        self,
        range: Range<usize>,
        is_wanted: impl Fn(TokenKind) -> bool + Copy,
    ) -> impl Iterator<Item = usize> {
        let flag = move |kind| u8::from(is_wanted(kind)).wrapping_neg();
        simd::indices(
            range,
            #[inline(always)]
            move |at| Lanes::mapped(&self.kinds()[at..], flag).any_of([u8::MAX]),
        )
    }

    /// The indices of the integer types that may be too wide.
    pub fn wide_integers(self) -> &'a [usize] {
        &self.list.wide_integers
    }

    pub fn text_of(&self, tokens: Range<usize>) -> &'a str {
        &self.file[self.span_of(tokens).range()]
    }

    /// Whether the token at `index` is the `#1` of `%pair#1`.
    #[inline]
    pub fn is_result_number(&self, index: usize) -> bool {
        (self.kind_before(index), self.kind(index)) == (TokenKind::ValueName, TokenKind::HashNumber)
    }

    /// Whether the token at `index` is a `<` with no gap before it.
    pub fn is_touching_angle(&self, index: usize) -> bool {
        self.kind(index) == TokenKind::Less && self.touches_previous(index)
    }

    /// Whether the body of MLIR 14's `!dialect <"text">` starts at `index`.
    pub fn is_spaced_body(&self, index: usize) -> bool {
        use TokenKind::*;
        self.kinds()[index..].starts_with(&[Less, String, Greater])
            && matches!(self.kind_before(index), TypeName | AttributeName)
            && !self.touches_previous(index)
            && !self.bytes(index - 1).contains(&b'.')
    }

    /// The text from the end of a token to the end of the file.
    pub fn rest_after(&self, index: usize) -> &'a str {
        &self.file[self.end_before(index + 1)..]
    }

    #[inline(always)]
    pub fn is_keyword(&self, index: usize, keyword: &str) -> bool {
        self.kind(index).is_word() && self.bytes(index) == keyword.as_bytes()
    }

    /// The bytes of the whitespace and comments before a token.
    #[inline]
    pub fn gap_range(&self, index: usize) -> Range<usize> {
        let start = self.end_before(index);
        match self.list.gaps[index] & !BREAKS_LINE {
            LONG_GAP => start..self.end_of_long_gap(start),
            length => start..start + usize::from(length),
        }
    }

    #[cold]
    fn end_of_long_gap(&self, start: usize) -> usize {
        let gaps = &self.list.long_gaps;
        gaps[gaps.partition_point(|gap| (gap[0] as usize) < start)][1] as usize
    }

    #[inline]
    pub fn gap(&self, index: usize) -> &'a str {
        &self.file[self.gap_range(index)]
    }

    /// Like [`gap`](Self::gap), but empty if it holds a hole, whose text is more than blanks and
    /// comments.
    pub fn plain_gap(&self, index: usize) -> &'a str {
        if self.slice().has_hole_in(self.gap_range(index)) { "" } else { self.gap(index) }
    }

    #[inline]
    pub fn touches_previous(&self, index: usize) -> bool {
        self.list.gaps[index] & !BREAKS_LINE == 0
    }

    #[inline]
    pub fn starts_line(&self, index: usize) -> bool {
        self.list.gaps[index] & BREAKS_LINE != 0
    }

    /// The first token after `index` that starts a line, if that is within `reach` tokens.
    #[inline]
    pub fn line_end(&self, index: usize, reach: usize) -> Option<usize> {
        let gaps = &self.list.gaps;
        let later = index + 1..gaps.len().min(index + 1 + reach);
        simd::indices(later, |at| Lanes::of(&gaps[at..]).at_least(BREAKS_LINE)).next()
    }

    /// For each of these tokens: 0 if no gap precedes it, 1 if one space does, and a larger number
    /// otherwise.
    #[inline]
    pub fn spaces(&self, range: Range<usize>) -> &'a [u8] {
        &self.list.gaps[range]
    }

    /// The number of spaces, if the gap before a token is one line feed and then only spaces.
    #[inline(always)]
    pub fn plain_indentation(&self, index: usize) -> Option<usize> {
        let gap = self.gap_range(index);
        let spaces = simd::leading_spaces(self.file.as_bytes()[gap.start..].strip_prefix(b"\n")?);
        (1 + spaces == gap.len()).then_some(spaces)
    }

    /// The column of a token that starts its line.
    pub fn indentation(&self, index: usize) -> usize {
        if let Some(spaces) = self.plain_indentation(index) {
            return spaces;
        }
        let gap = self.gap(index);
        let last_line = gap.bytes().rposition(trivia::is_line_break).map_or(0, |found| found + 1);
        trivia::column_after(0, &gap[last_line..])
    }

    /// The `}` of the `{` at `opener`, if it is within `reach` tokens. Other brackets do not count.
    #[inline]
    pub fn closing_brace(&self, opener: usize, reach: usize) -> Option<usize> {
        let is_brace = |kind| (kind == TokenKind::LeftBrace) | (kind == TokenKind::RightBrace);
        let (later, mut depth) = (opener + 1..self.kinds().len().min(opener + 1 + reach), 1);
        self.find_in(later, is_brace).find(|&at| {
            depth += if self.kind(at) == TokenKind::LeftBrace { 1 } else { -1 };
            depth == 0
        })
    }

    /// The index of the token that closes the `(`, `[` or `{` at `opener`, or of the last token if
    /// none does.
    pub fn closer_of(&self, opener: usize) -> usize {
        let mut depth = 0;
        for (index, kind) in self.list.kinds.iter().enumerate().skip(opener) {
            depth = depth + usize::from(kind.is_opener()) - usize::from(kind.is_closer());
            match depth {
                0 => return index,
                // Giving up keeps a file of unclosed brackets from taking quadratic time.
                MAX_NESTING.. => break,
                _ => {}
            }
        }
        self.last()
    }
}
