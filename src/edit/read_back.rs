//! Reads a changed chunk, and refuses a change that did harm.

use rustc_hash::FxHashSet;

use super::reading::{Reading, operations_in, place};
use super::refusal;
use super::splice::{Spliced, Splices};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, Span};
use crate::ir::Module;
use crate::load::LoadOptions;
use crate::syntax::Tree;

/// `without_erasing` has all splices but those that erase, if some do.
pub fn check(
    reading: &Reading,
    splices: &Splices,
    without_erasing: Option<Splices>,
    is_erased: impl Fn(usize) -> bool,
) -> Vec<Diagnostic> {
    let apply = |splices: &Splices| splices.apply(reading.file, reading.range.clone());
    let changed = apply(splices);
    if let Err(refusals) = check_syntax(reading, &changed, is_erased) {
        return refusals;
    }
    if !reading.fits_grammars {
        return Vec::new();
    }
    let mut refusals = errors_of_meaning(reading, &changed);
    // What erasing leaves undefined was asked for.
    if let Some(splices) = without_erasing.filter(|_| !refusals.is_empty()) {
        let others = errors_of_meaning(reading, &apply(&splices));
        let others: FxHashSet<_> = others.iter().map(|it| (it.span(), it.message())).collect();
        refusals.retain(|it| others.contains(&(it.span(), it.message())));
    }
    let had_errors = || !errors_of_meaning(reading, &apply(&Splices::default())).is_empty();
    if !refusals.is_empty() && had_errors() { Vec::new() } else { refusals }
}

/// The text must parse as well as before, and into the same operations.
fn check_syntax(
    reading: &Reading,
    changed: &Spliced,
    is_erased: impl Fn(usize) -> bool,
) -> Result<(), Vec<Diagnostic>> {
    if !reading.parses() {
        return Ok(());
    }
    let (text, mut findings) = (&changed.text, Findings::default());
    let dialects = reading.fits_grammars.then_some(&*reading.dialects.0);
    let tree = Tree::parse(text, 0..text.len(), dialects, &mut findings);
    if findings.has_errors() {
        return Err(as_refusals(findings.kept(), changed));
    }
    let mut new = operations_in(tree.root(text)).map(|it| changed.origin(place(it)));
    let mut old = operations_in(reading.root()).filter(|&it| !is_erased(place(it)));
    let misread = old.find(|&it| new.next() != Some(place(it)));
    let misread = misread.map(|it| refusal(it, "would be read differently after the change"));
    let added = || {
        let message = "after the change, this would be read as an operation";
        new.next().map(|at| Diagnostic::new(Code::InvalidEdit, Span::empty(at), message))
    };
    misread.or_else(added).map_or(Ok(()), |refusal| Err(vec![refusal]))
}

fn errors_of_meaning(reading: &Reading, changed: &Spliced) -> Vec<Diagnostic> {
    let options = LoadOptions::new().dialects(reading.dialects.clone());
    let failure = Module::parse_with(&*changed.text, &options).err();
    failure.map_or_else(Vec::new, |failure| as_refusals(failure.diagnostics(), changed))
}

/// The errors among the findings, at their places in the old text.
fn as_refusals(findings: &[Diagnostic], changed: &Spliced) -> Vec<Diagnostic> {
    let errors = findings.iter().filter(|it| it.severity() == Severity::Error);
    let refusal = |error: &Diagnostic| {
        let message = format!("the change would leave an error: {}", error.message());
        let span = Span::empty(changed.origin(error.span().start()));
        Diagnostic::new(Code::InvalidEdit, span, message)
    };
    errors.map(refusal).collect()
}
