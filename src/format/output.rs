//! Collects the formatted text. While the output equals the input, it borrows the input and
//! allocates nothing.

use std::borrow::Cow;

use crate::diagnostic::{Diagnostic, Findings};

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
            Cow::Borrowed(same) => {
                // Room that is never written takes no memory, and growing would copy.
                let mut text = String::with_capacity(self.input.len() + self.input.len() / 4);
                text.extend([same, piece]);
                self.text = Cow::Owned(text);
            }
            Cow::Owned(text) => text.push_str(piece),
        }
    }

    pub fn finish(self) -> Cow<'a, str> {
        self.text
    }
}

/// The result of [`format`](fn@crate::format) or [`format_text`](crate::format_text).
#[derive(Clone, Debug)]
#[must_use]
pub struct Formatted<'a> {
    text: Cow<'a, str>,
    diagnostics: Vec<Diagnostic>,
    syntax_findings: Findings,
}

impl<'a> Formatted<'a> {
    pub(super) fn new(
        input: &'a str,
        output: Result<Cow<'a, str>, Diagnostic>,
        syntax_findings: Findings,
    ) -> Self {
        let (text, diagnostics) = match output {
            Ok(text) => (text, Vec::new()),
            Err(reason) => (Cow::Borrowed(input), vec![reason]),
        };
        Formatted { text, diagnostics, syntax_findings }
    }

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

    /// After [`format_text`](crate::format_text), what
    /// [`SourceFile::diagnostics`](crate::SourceFile::diagnostics) would give. Otherwise empty.
    pub fn syntax_diagnostics(&self) -> &[Diagnostic] {
        self.syntax_findings.kept()
    }

    /// How many there are beyond [`syntax_diagnostics`](Self::syntax_diagnostics).
    pub fn omitted_syntax_diagnostics(&self) -> usize {
        self.syntax_findings.omitted()
    }
}
