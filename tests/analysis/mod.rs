//! `Analysis`, and the verdicts that `check` takes from it.

mod lenient;
mod names;
mod opaque;
mod recovery;
mod verdicts;

use mlirkit::{Analysis, Code, LoadOptions, Severity};

fn analyse(text: &str) -> Analysis {
    Analysis::new(text, &LoadOptions::new())
}

/// The code of each error, with the text that it points at.
fn errors(text: &str) -> Vec<(Code, &str)> {
    let analysis = analyse(text);
    let errors = analysis.diagnostics().iter().filter(|it| it.severity() == Severity::Error);
    errors.map(|it| (it.code(), &text[it.span().range()])).collect()
}
