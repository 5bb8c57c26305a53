use super::Diagnostic;
use crate::limits::MAX_DIAGNOSTICS;

/// The first diagnostics of a text by position, and a count of the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    kept: Vec<Diagnostic>,
    omitted: usize,
}

impl Findings {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let start = diagnostic.span().start();
        let place = self.kept.partition_point(|kept| kept.span().start() <= start);
        self.kept.insert(place, diagnostic);
        if self.kept.len() > MAX_DIAGNOSTICS {
            self.kept.pop();
            self.omitted += 1;
        }
    }

    pub fn absorb(&mut self, other: Findings) {
        self.omitted += other.omitted;
        other.kept.into_iter().for_each(|diagnostic| self.push(diagnostic));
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
