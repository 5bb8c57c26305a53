//! `Analysis`, and the verdicts that `check` takes from it.

mod constraints;
mod guesses;
mod hints;
mod lenient;
mod names;
mod opaque;
mod recovery;
mod replacement;
mod verdicts;
mod verifiers;

use mlirkit::{Analysis, Code, Dialects, LoadOptions, PrintOptions, Severity};

fn analyse(text: &str) -> Analysis {
    Analysis::new(text, &LoadOptions::new())
}

/// The code of each error, with the text that it points at.
fn errors(text: &str) -> Vec<(Code, &str)> {
    let analysis = analyse(text);
    let errors = analysis.diagnostics().iter().filter(|it| it.severity() == Severity::Error);
    errors.map(|it| (it.code(), &text[it.span().range()])).collect()
}

/// What a grammar makes of a text: its first finding, or else `exact` or `opaque`.
fn verdict(grammar: &str, text: &str) -> String {
    let dialects = Dialects::upstream().with_grammar("d.ops", format!("ops 1; {grammar}")).unwrap();
    let loaded = mlirkit::load(text, &LoadOptions::new().dialects(dialects));
    match (loaded.diagnostics().first(), loaded.print(&PrintOptions::new().generic(true))) {
        (Some(finding), _) => finding.message().into(),
        (None, Ok(_)) => "exact".into(),
        (None, Err(_)) => "opaque".into(),
    }
}

fn assert_verdicts(grammar: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let actual = verdict(grammar, &format!("%a = \"t.make\"() : () -> i8\n{text}"));
        assert!(actual.contains(expected), "{text}: {actual}");
    }
}
