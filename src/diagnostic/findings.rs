use super::{Diagnostic, Severity};
use crate::limits::MAX_DIAGNOSTICS;

/// The first [`MAX_DIAGNOSTICS`] diagnostics of a text, sorted by position, and a count of the
/// rest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    omitted: usize,
    has_errors: bool,
}

impl Findings {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.has_errors |= diagnostic.severity() == Severity::Error;
        let start = diagnostic.span().start();
        let place = self.kept.partition_point(|kept| kept.span().start() <= start);
        let is_same = |kept: &Diagnostic| {
            (kept.code(), kept.span()) == (diagnostic.code(), diagnostic.span())
        };
        if self.kept[..place].last().is_some_and(is_same) {
            return;
        }
        self.kept.insert(place, diagnostic);
        if self.kept.len() > MAX_DIAGNOSTICS {
            // Warnings must not crowd out the errors.
            let warning = self.kept.iter().rposition(|kept| kept.severity() != Severity::Error);
            self.kept.remove(warning.unwrap_or(MAX_DIAGNOSTICS));
            self.omitted += 1;
        }
    }

    /// Adds the diagnostics of another part of the same text.
    pub fn absorb(&mut self, other: Findings) {
        self.omitted += other.omitted;
        other.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn kept(&self) -> &[Diagnostic] {
        &self.kept
    }

    pub fn omitted(&self) -> usize {
        self.omitted
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<All: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: All) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}
