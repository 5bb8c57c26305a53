//! Offers what may be written at a place.
//!
//! The text there is mostly unfinished, so the `cursor` reads its surroundings from the tokens. The
//! offers are `names` that the text defines, and `words` from the grammars.

mod cursor;
mod names;
mod words;

use super::{Document, TokenClass};
use crate::diagnostic::Span;
use crate::dialect::template::Snippet;
use crate::lexer::TokenKind;
use cursor::Cursor;

/// One thing that may be written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// What has been typed of it, and is to be replaced.
    pub span: Span,
    /// The name or the word.
    pub label: String,
    /// What it is.
    pub class: TokenClass,
    /// A value's type, a definition, or a syntax. It may be empty.
    pub detail: String,
    /// The label with the syntax that follows it, as runs of text that are placeholders or not. A
    /// tab is one step of indentation. It is empty if the label is all.
    pub snippet: Vec<(String, bool)>,
}

impl Document {
    /// What may be written at an offset, the likeliest first. The offers are not all held to what
    /// has been typed, since editors filter in their own ways, but more typing may bring others.
    ///
    /// ```
    /// # use mlirkit::{LoadOptions, editor::Document};
    /// let text = "%less = arith.cmpi s";
    /// let offers = Document::new(text, &LoadOptions::new()).completions(text.len());
    /// assert!(offers.iter().any(|it| it.label == "slt"));
    /// ```
    pub fn completions(&self, offset: usize) -> Vec<Completion> {
        let Some(slice) = self.slice_at(offset) else { return Vec::new() };
        let Some(cursor) = Cursor::new(&slice, offset) else { return Vec::new() };
        let in_whole = |offers: fn(&Cursor) -> Vec<Completion>| {
            let whole = self.whole_at(offset).and_then(|it| Cursor::new(it, offset));
            whole.as_ref().map(offers).unwrap_or_default()
        };
        match cursor.typed.bytes().next() {
            _ if cursor.is_quoted && !cursor.starts_operation() => Vec::new(),
            Some(b'%') => names::values(&cursor),
            Some(b'^') => names::blocks(&cursor),
            Some(b'@') => in_whole(names::symbols),
            Some(b'#' | b'!') if cursor.typed.contains('.') => words::types_or_attributes(&cursor),
            Some(b'#' | b'!') => {
                [in_whole(names::aliases), words::types_or_attributes(&cursor)].concat()
            }
            _ if cursor.starts_operation() => words::operations(&cursor),
            _ if cursor.starts_key() => words::keys(&cursor),
            _ if cursor.opener_kind() == Some(TokenKind::Less) => words::parameters(&cursor),
            _ if matches!(cursor.previous_kind(), TokenKind::Colon | TokenKind::Arrow) => {
                words::types(&cursor)
            }
            _ if cursor.is_after_colon() => {
                [words::types(&cursor), words::of_operation(&cursor)].concat()
            }
            _ => words::of_operation(&cursor),
        }
    }
}

impl Cursor<'_> {
    fn offer(
        &self,
        class: TokenClass,
        label: impl Into<String>,
        detail: impl Into<String>,
    ) -> Completion {
        let (span, label, detail) = (self.span(), label.into(), detail.into());
        Completion { span, label, class, detail, snippet: Snippet::new() }
    }
}
