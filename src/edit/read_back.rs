//! Analyses a changed chunk again, and refuses changes that add errors or alter how the text
//! parses.

use rustc_hash::FxHashSet;

use super::original::Original;
use super::refusal;
use super::splice::{Spliced, Splices};
use crate::analysis::{ChunkAnalysis, LoadOptions};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, Span};
use crate::lexer::Slice;

/// A chunk with its splices applied.
struct Changed {
    spliced: Spliced,
    analysis: ChunkAnalysis,
    refuses_warnings: bool,
}

/// Returns the refusals. If the edit erases operations, `without_erasing` holds the other splices.
pub fn check(
    original: &Original,
    splices: &Splices,
    without_erasing: Option<Splices>,
    is_erased: impl Fn(usize) -> bool,
    refuses_warnings: bool,
) -> Vec<Diagnostic> {
    if !original.parses() {
        return Vec::new();
    }
    let changed = Changed::new(original, splices, refuses_warnings);
    let mut refusals = changed.refusals(&changed.analysis.syntax_findings);
    if refusals.is_empty() {
        refusals.extend(changed.misread_operation(original, is_erased));
    }
    if !refusals.is_empty() || !original.fits_grammars() {
        return refusals;
    }
    refusals = changed.refusals(&changed.analysis.checked().findings);
    if refusals.is_empty() || original.analysis().checked().findings.has_errors() {
        return Vec::new();
    }
    // Erasing may leave names undefined, so report only the errors that also occur without erasing.
    if let Some(unerased) =
        without_erasing.map(|splices| Changed::new(original, &splices, refuses_warnings))
    {
        let others = unerased.refusals(&unerased.analysis.checked().findings);
        let others: FxHashSet<_> = others.iter().map(|it| (it.span(), it.message())).collect();
        refusals.retain(|it| others.contains(&(it.span(), it.message())));
    }
    refusals
}

impl Changed {
    fn new(original: &Original, splices: &Splices, refuses_warnings: bool) -> Self {
        let mut spliced = splices.apply(original.file, original.analysis().range());
        let source = LoadOptions::new().source(std::mem::take(&mut spliced.text));
        let parse = if original.fits_grammars() {
            ChunkAnalysis::new
        } else {
            ChunkAnalysis::without_grammars
        };
        let slice = Slice { range: 0..source.text.len(), ..original.analysis().slice().clone() };
        Changed { spliced, analysis: parse(&source, slice, original.dialects), refuses_warnings }
    }

    /// Refuses the change unless the text parses into the same operations as before, less erased
    /// ones.
    fn misread_operation(
        &self,
        original: &Original,
        is_erased: impl Fn(usize) -> bool,
    ) -> Option<Diagnostic> {
        let mut new =
            self.analysis.root().operations().map(|it| self.spliced.origin(it.name_offset()));
        let mut old =
            original.analysis().root().operations().filter(|it| !is_erased(it.name_offset()));
        if let Some(misread) = old.find(|it| new.next() != Some(it.name_offset())) {
            return Some(refusal(misread, "would be read differently after the change"));
        }
        let message = "after the change, this would be read as an operation";
        new.next().map(|at| Diagnostic::new(Code::InvalidEdit, Span::empty(at), message))
    }

    /// Turns the errors among `findings` into refusals, at their positions in the old text.
    fn refusals(&self, findings: &Findings) -> Vec<Diagnostic> {
        let errors = findings.kept().iter().filter(|it| match it.severity() {
            Severity::Warning => self.refuses_warnings,
            severity => severity == Severity::Error,
        });
        let refusal = |error: &Diagnostic| {
            let message = format!("the change would leave an error: {}", error.message());
            let span = Span::empty(self.spliced.origin(error.span().start()));
            Diagnostic::new(Code::InvalidEdit, span, message)
        };
        errors.map(refusal).collect()
    }
}
