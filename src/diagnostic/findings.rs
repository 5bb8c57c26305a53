use super::{Diagnostic, Severity};
use crate::limits::{MAX_DIAGNOSTICS, MAX_RECORDED_DIAGNOSTICS};

/// The diagnostics of a text. The first [`MAX_DIAGNOSTICS`] are kept for display, and the rest are
/// omitted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    /// Sorted by position.
    kept: Vec<Diagnostic>,
    /// The omitted diagnostics, in no order, up to [`MAX_RECORDED_DIAGNOSTICS`] with the kept ones.
    overflow: Vec<Diagnostic>,
    /// How many omitted diagnostics did not fit in `overflow`.
    unrecorded: usize,
    /// The first errors that a comment hides. They still make the text invalid.
    ignored_errors: Vec<Diagnostic>,
    has_errors: bool,
    pushed: usize,
}

impl Findings {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.pushed += 1;
        self.has_errors |= diagnostic.severity() == Severity::Error;
        let start = diagnostic.span().start();
        let place = self.kept.partition_point(|kept| kept.span().start() <= start);
        let is_same = |kept: &Diagnostic| {
            (kept.code(), kept.span()) == (diagnostic.code(), diagnostic.span())
        };
        if self.kept[..place].last().is_some_and(is_same)
            || self.overflow.last().is_some_and(is_same)
        {
            return;
        }
        self.kept.insert(place, diagnostic);
        if self.kept.len() > MAX_DIAGNOSTICS {
            // Notes must not crowd out the warnings, nor warnings the errors.
            let last = |severity| self.kept.iter().rposition(|kept| kept.severity() == severity);
            let mildest = last(Severity::Note).or_else(|| last(Severity::Warning));
            let omitted = self.kept.remove(mildest.unwrap_or(MAX_DIAGNOSTICS));
            if omitted.severity() != Severity::Note {
                self.omit(omitted);
            }
        }
    }

    fn omit(&mut self, diagnostic: Diagnostic) {
        if MAX_DIAGNOSTICS + self.overflow.len() < MAX_RECORDED_DIAGNOSTICS {
            self.overflow.push(diagnostic);
        } else {
            self.unrecorded += 1;
        }
    }

    /// Notes a diagnostic that a comment hides.
    pub fn ignore(&mut self, diagnostic: Diagnostic) {
        if diagnostic.severity() == Severity::Error && self.ignored_errors.len() < MAX_DIAGNOSTICS {
            self.has_errors = true;
            self.ignored_errors.push(diagnostic);
        }
    }

    /// Adds the diagnostics of another part of the same text.
    pub fn absorb(&mut self, other: Findings) {
        self.unrecorded += other.unrecorded;
        self.extend(other.kept);
        other.overflow.into_iter().for_each(|diagnostic| self.omit(diagnostic));
        other.ignored_errors.into_iter().for_each(|diagnostic| self.ignore(diagnostic));
    }

    /// Removes and returns what [`recorded`](Self::recorded) lists.
    pub fn take_recorded(&mut self) -> Vec<Diagnostic> {
        let recorded = self.recorded().into_iter().cloned().collect();
        self.kept.clear();
        self.overflow.clear();
        recorded
    }

    /// These findings after an edit of the text. `moved` maps an old offset to its new one.
    pub fn moved(self, moved: impl Fn(usize) -> usize) -> Findings {
        self.map(|it| it.moved(&moved))
    }

    /// `change` must keep the order of their positions.
    pub fn map(mut self, change: impl Fn(Diagnostic) -> Diagnostic) -> Findings {
        for list in [&mut self.kept, &mut self.overflow, &mut self.ignored_errors] {
            *list = list.drain(..).map(&change).collect();
        }
        self
    }

    /// Whether one has the same code and place.
    pub fn contains(&self, other: &Diagnostic) -> bool {
        self.kept.iter().any(|it| (it.code(), it.span()) == (other.code(), other.span()))
    }

    /// Whether the text is invalid, even if only by errors that are ignored.
    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// How many diagnostics were given, even those that were dropped.
    pub fn pushed(&self) -> usize {
        self.pushed
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn kept(&self) -> &[Diagnostic] {
        &self.kept
    }

    /// The kept and the omitted diagnostics, sorted by position.
    pub fn recorded(&self) -> Vec<&Diagnostic> {
        let mut recorded = Vec::from_iter(self.kept.iter().chain(&self.overflow));
        recorded.sort_by_key(|diagnostic| diagnostic.span().start());
        recorded
    }

    pub fn omitted(&self) -> usize {
        self.overflow.len() + self.unrecorded
    }

    pub fn unrecorded(&self) -> usize {
        self.unrecorded
    }

    pub fn ignored_errors(&self) -> &[Diagnostic] {
        &self.ignored_errors
    }

    /// These findings as if no comment hid an error.
    pub fn with_ignored_errors(mut self) -> Findings {
        let ignored = std::mem::take(&mut self.ignored_errors);
        self.extend(ignored);
        self
    }
}

impl Extend<Diagnostic> for Findings {
    fn extend<All: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: All) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}
