//! Token-level access to opaque text.

use std::borrow::Cow;

use super::OpaqueText;
use crate::lexer::{TokenKind, scan, string};

#[derive(Clone, Copy)]
pub struct TextToken<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> TextToken<'a> {
    /// The contents of a word, a string or a symbol name, without `@`, quotes or escapes.
    pub fn spelled(self) -> Cow<'a, str> {
        string::spelled(self.text.trim_start_matches('@'))
    }
}

impl OpaqueText {
    /// Marks a line break between tokens, after which the printer indents. A line break within a
    /// token has no mark and is printed verbatim.
    pub const LINE_BREAK: &str = "\u{c}\n";

    /// The offset and text of each `#name` and `!name`, whether or not it is an alias.
    pub fn possible_aliases(text: &str) -> impl Iterator<Item = (usize, &str)> {
        let is_in_name =
            |character: char| character.is_ascii_alphanumeric() || "$._-".contains(character);
        memchr::memchr2_iter(b'#', b'!', text.as_bytes()).map(move |at| {
            (at, &text[at..text.len() - text[at + 1..].trim_start_matches(is_in_name).len()])
        })
    }

    /// All tokens of the text, including those inside the bodies of dialect types and attributes.
    pub fn tokens(&self) -> Vec<TextToken<'_>> {
        let mut tokens = Vec::new();
        scan(&self.text, 0, &|_, _| true, |it| {
            tokens.push(TextToken {
                kind: it.kind,
                text: &self.text[it.start..it.end],
                start: it.start,
            })
        });
        tokens
    }

    /// Calls `replace` with the preceding tokens and each token, and substitutes any text returned.
    pub fn replace_tokens(
        &mut self,
        mut replace: impl FnMut(&[TextToken], TextToken) -> Option<String>,
    ) {
        let (tokens, mut text, mut done) = (self.tokens(), String::new(), 0);
        for (index, &token) in tokens.iter().enumerate() {
            if let Some(new) = replace(&tokens[..index], token) {
                text.extend([&self.text[done..token.start], &new]);
                done = token.start + token.text.len();
            }
        }
        self.text = text + &self.text[done..];
    }
}

/// Whether `tokens` ends with tokens that have exactly these `texts`.
pub fn ends_with(tokens: &[TextToken], texts: &[&str]) -> bool {
    let last = &tokens[tokens.len().saturating_sub(texts.len())..];
    last.iter().map(|token| token.text).eq(texts.iter().copied())
}
