//! The tokens of one chunk, stored as columns: the parser reads only the one-byte kinds.

use std::ops::Range;

use super::{TokenKind, scan, trivia};
use crate::diagnostic::Span;
use crate::limits::MAX_NESTING;

/// Tokens without their text. The last is always [`TokenKind::End`].
#[derive(Clone, Debug)]
pub struct TokenList {
    kinds: Vec<TokenKind>,
    /// Start and end in the whole file.
    bounds: Vec<[u32; 2]>,
    start: usize,
}

impl TokenList {
    /// Lexes one range of a file no longer than [`crate::limits::MAX_FILE_BYTES`].
    pub fn new(file: &str, range: Range<usize>) -> Self {
        let (mut kinds, mut bounds) = (Vec::new(), Vec::new());
        let mut push = |kind, token: Range<usize>| {
            kinds.push(kind);
            bounds.push([(range.start + token.start) as u32, (range.start + token.end) as u32]);
        };
        scan(&file[range.clone()], &mut push);
        push(TokenKind::End, range.len()..range.len());
        TokenList { kinds, bounds, start: range.start }
    }

    pub fn view<'a>(&'a self, file: &'a str) -> Tokens<'a> {
        Tokens { file, kinds: &self.kinds, bounds: &self.bounds, start: self.start }
    }
}

/// Tokens with their text, addressed by index.
#[derive(Clone, Copy, Debug)]
pub struct Tokens<'a> {
    file: &'a str,
    kinds: &'a [TokenKind],
    bounds: &'a [[u32; 2]],
    start: usize,
}

impl<'a> Tokens<'a> {
    pub fn file(&self) -> &'a str {
        self.file
    }

    pub fn kinds(&self) -> &'a [TokenKind] {
        self.kinds
    }

    /// The index of the closing [`TokenKind::End`].
    pub fn last(&self) -> usize {
        self.kinds.len() - 1
    }

    /// The bytes of the whole chunk.
    pub fn extent(&self) -> Range<usize> {
        self.start..self.range(self.last()).end
    }

    /// Any index past the tokens gives [`TokenKind::End`], so lookahead needs no bounds.
    #[inline]
    pub fn kind(&self, index: usize) -> TokenKind {
        self.kinds.get(index).copied().unwrap_or(TokenKind::End)
    }

    /// The kind of the token before `index`, or [`TokenKind::End`] before the first.
    #[inline]
    pub fn kind_before(&self, index: usize) -> TokenKind {
        self.kind(index.wrapping_sub(1))
    }

    #[inline]
    pub fn range(&self, index: usize) -> Range<usize> {
        let [start, end] = self.bounds[index];
        start as usize..end as usize
    }

    pub fn span(&self, index: usize) -> Span {
        Span::new(self.range(index))
    }

    /// From the start of the first of these tokens to the end of the last.
    pub fn span_of(&self, tokens: Range<usize>) -> Span {
        let start = self.range(tokens.start).start;
        Span::new(start..if tokens.is_empty() { start } else { self.range(tokens.end - 1).end })
    }

    #[inline]
    pub fn text(&self, index: usize) -> &'a str {
        &self.file[self.range(index)]
    }

    pub fn text_of(&self, tokens: Range<usize>) -> &'a str {
        &self.file[self.span_of(tokens).range()]
    }

    pub fn is_keyword(&self, index: usize, keyword: &str) -> bool {
        self.kind(index).is_word() && self.text(index) == keyword
    }

    /// The bytes of the whitespace and comments before a token.
    #[inline]
    pub fn gap_range(&self, index: usize) -> Range<usize> {
        let start = if index == 0 { self.start } else { self.range(index - 1).end };
        start..self.range(index).start
    }

    #[inline]
    pub fn gap(&self, index: usize) -> &'a str {
        &self.file[self.gap_range(index)]
    }

    #[inline]
    pub fn touches_previous(&self, index: usize) -> bool {
        self.gap_range(index).is_empty()
    }

    #[inline]
    pub fn starts_line(&self, index: usize) -> bool {
        index == 0
            || self.file.as_bytes()[self.gap_range(index)]
                .iter()
                .any(|&byte| trivia::is_line_break(byte))
    }

    /// The column of a token that starts its line.
    pub fn indentation(&self, index: usize) -> usize {
        trivia::column_after(0, self.gap(index))
    }

    /// The token that closes the `(`, `[` or `{` at `opener`, or else the end.
    pub fn closer_of(&self, opener: usize) -> usize {
        let mut depth = 0;
        for (index, kind) in self.kinds.iter().enumerate().skip(opener) {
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
