//! A list of sizes in a dialect's own syntax. Only builtin types have their sizes lexed as such, so
//! here `4x8xf32` is the number `4` and the word `x8xf32`.

use super::TokenKind::*;
use super::Tokens;

#[derive(Default)]
pub struct SizeList<'t> {
    /// The digits, `?` or `*` of each size.
    pub sizes: Vec<&'t str>,
    /// Whether the list is empty or ends in an `x`, so that an element type must follow.
    pub is_open: bool,
    /// What the last token has after the list, such as the `f32` of `x8xf32`.
    pub rest: &'t str,
    /// The index of the token after the list.
    pub end: usize,
}

impl<'t> SizeList<'t> {
    pub fn at(tokens: &Tokens<'t>, at: usize) -> Self {
        let mut list = SizeList { is_open: true, end: at, ..SizeList::default() };
        while list.rest.is_empty() && list.continues(tokens) {
            list.rest = tokens.text(list.end);
            list.end += 1;
            while let Some(length) = list.next_length() {
                let (piece, rest) = list.rest.split_at(length);
                list.sizes.extend(list.is_open.then_some(piece));
                (list.rest, list.is_open) = (rest, !list.is_open);
            }
        }
        list
    }

    fn continues(&self, tokens: &Tokens) -> bool {
        match tokens.kind(self.end) {
            Integer | Question | Star => self.is_open,
            Word | Dimensions => !self.is_open && tokens.text(self.end).starts_with('x'),
            _ => false,
        }
    }

    /// The length of the size or the `x` that `rest` starts with, whichever is due.
    fn next_length(&self) -> Option<usize> {
        match (self.is_open, self.rest.bytes().next()?) {
            (true, b'?' | b'*') | (false, b'x') => Some(1),
            (true, b'0'..=b'9') => Some(self.rest.bytes().take_while(u8::is_ascii_digit).count()),
            _ => None,
        }
    }
}

/// Where the keyword starts in a word such as `x8xvector`.
pub(super) fn glued_keyword(word: &str) -> Option<(usize, super::TokenKind)> {
    let keyword = word.trim_start_matches(|it: char| it == 'x' || it.is_ascii_digit());
    let (start, kind) = (word.len() - keyword.len(), super::TokenKind::of(keyword)?);
    (word[..start].ends_with('x') && matches!(kind, Tensor | Memref | Vector | Complex | Tuple))
        .then_some((start, kind))
}
