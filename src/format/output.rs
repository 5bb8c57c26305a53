//! Collects the formatted text. While the output equals the input, it borrows the input and
//! allocates nothing.

use std::borrow::Cow;

use crate::diagnostic::Diagnostic;

pub struct Output<'a> {
    input: &'a str,
    text: Cow<'a, str>,
}

impl<'a> Output<'a> {
    pub fn new(input: &'a str) -> Self {
        Output { input, text: Cow::Borrowed("") }
    }

    pub fn push(&mut self, piece: &str) {
        match &mut self.text {
            Cow::Borrowed(same) if self.input[same.len()..].starts_with(piece) => {
                *same = &self.input[..same.len() + piece.len()];
            }
            text => text.to_mut().push_str(piece),
        }
    }

    pub fn finish(self) -> Cow<'a, str> {
        self.text
    }
}

/// The result of [`format`](fn@crate::format).
#[derive(Clone, Debug)]
#[must_use]
pub struct Formatted<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Formatted<'_> {
    /// The formatted text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The formatted text.
    pub fn into_text(self) -> String {
        self.text.into_owned()
    }

    /// Why the whole file was left as it is, if it was. The spans are in the input.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}
