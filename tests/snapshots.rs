//! Each input in `snapshots/` has its expected result beside it. Review with `cargo insta review`.

use std::path::Path;

use mlirkit::{Dialects, FormatOptions, LoadOptions, PrintOptions, Reporter, Severity, SourceFile};

use crate::support::{file_name, files, read};

/// How an invalid chunk of `snapshots/verify` starts.
pub const BAD: &str = "// bad: ";

pub fn assert_beside(input: &Path, result: &str) {
    let name = input.file_stem().unwrap().to_str().unwrap();
    insta::with_settings!({
        snapshot_path => input.parent().unwrap(),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, result) });
}

fn for_each_input(folder: &str, result: impl Fn(&str, SourceFile) -> String) {
    let inputs = files(Path::new("snapshots").join(folder), "mlir");
    assert!(!inputs.is_empty());
    for input in inputs {
        assert_beside(&input, &result(file_name(&input), mlirkit::parse(read(&input))));
    }
}

#[test]
fn trees() {
    for_each_input("trees", |_, file| format!("{file:?}"));
}

#[test]
fn layouts() {
    for_each_input("layouts", |name, file| {
        assert_eq!(file.diagnostics(), []);
        let plain = mlirkit::format(&file, &FormatOptions::new());
        let wrapped = mlirkit::format(&file, &FormatOptions::new().width(60));
        let reporter = Reporter::new(name, file.text());
        let mut result: String =
            plain.diagnostics().iter().map(|note| reporter.concise(note)).collect();
        result += plain.text();
        if wrapped.text() != plain.text() {
            result += &format!("\n======== --width 60 ========\n{}", wrapped.text());
        }
        result
    });
}

#[test]
fn errors() {
    for_each_input("errors", |name, file| {
        let reporter = Reporter::new(name, file.text());
        file.diagnostics().iter().map(|error| reporter.full(error)).collect()
    });
}

#[test]
fn check() {
    for_each_input("check", |name, file| {
        let (loaded, reporter) =
            (mlirkit::load(file.text(), &LoadOptions::new()), Reporter::new(name, file.text()));
        loaded.diagnostics().iter().map(|finding| reporter.full(finding)).collect()
    });
}

/// A chunk that starts with `// bad: ` and the rule that it breaks has an error, and no other has.
#[test]
fn verify() {
    for_each_input("verify", |name, file| {
        let mut listing = String::new();
        for chunk in file.text().split("\n// -----\n") {
            let loaded = mlirkit::load(chunk, &LoadOptions::new());
            let rule = chunk.trim_start().strip_prefix(BAD).and_then(|it| it.lines().next());
            let findings = loaded.diagnostics();
            let is_refused = findings.iter().any(|it| it.severity() == Severity::Error);
            assert_eq!(is_refused, rule.is_some(), "{name}: {chunk}\n{findings:?}");
            listing.extend(rule.map(|rule| format!("{rule}\n")));
            for finding in findings {
                let help = finding.help().map(|help| format!("; {help}")).unwrap_or_default();
                listing += &format!("    [{}] {}{help}\n", finding.code(), finding.message());
            }
        }
        listing
    });
}

#[test]
fn print() {
    print_both_forms("print");
}

#[test]
fn frameworks() {
    print_both_forms("frameworks");
}

fn print_both_forms(folder: &str) {
    for_each_input(folder, |name, file| {
        let (loaded, reporter) =
            (mlirkit::load(file.text(), &LoadOptions::new()), Reporter::new(name, file.text()));
        assert_eq!(loaded.diagnostics(), []);
        let printed = [false, true].map(|is_generic| {
            loaded
                .print(&PrintOptions::new().generic(is_generic))
                .unwrap_or_else(|error| reporter.concise(error.diagnostic()))
        });
        printed.join("======== --generic ========\n")
    });
}

#[test]
fn lower() {
    for_each_input("lower", |_, file| {
        let mut loaded = mlirkit::load(file.text(), &LoadOptions::new());
        loaded.lower().unwrap();
        loaded.print(&PrintOptions::new()).unwrap()
    });
}

#[test]
fn grammars() {
    for input in files("snapshots/grammars", "ops") {
        let error = Dialects::upstream().with_grammar(file_name(&input), read(&input)).unwrap_err();
        assert_beside(&input, &Reporter::new(error.name(), error.text()).full(error.diagnostic()));
    }
}

#[test]
fn notation() {
    for input in files("snapshots/notation", "txt") {
        let text = read(&input);
        let (grammar, uses) = text.split_once("// -----\n").unwrap();
        let dialects = Dialects::upstream().with_grammar(file_name(&input), grammar).unwrap();
        let warnings: String = dialects.warnings().map(|warning| format!("{warning}\n")).collect();
        let loaded = mlirkit::load(uses, &LoadOptions::new().dialects(dialects));
        assert_eq!(loaded.diagnostics(), []);
        assert_eq!(mlirkit::roundtrip::check_meaning(&loaded).unwrap().by_meaning, 1);
        let printed = [false, true]
            .map(|is_generic| loaded.print(&PrintOptions::new().generic(is_generic)).unwrap());
        assert_beside(&input, &(warnings + &printed.concat()));
    }
}

#[test]
fn a_full_check_refuses_exactly_the_bad_cases() {
    for input in files("snapshots/cases", "mlir") {
        let loaded = mlirkit::load(read(&input), &LoadOptions::new());
        let is_refused = loaded.diagnostics().iter().any(|it| it.severity() == Severity::Error);
        assert_eq!(is_refused, file_name(&input).starts_with("bad-"), "{}", input.display());
    }
}

/// Only a case named `bad-*` may have errors. One snapshot lists them all.
#[test]
fn cases() {
    let mut listing = String::new();
    for input in files("snapshots/cases", "mlir") {
        let (name, file) = (file_name(&input), mlirkit::parse(read(&input)));
        let reporter = Reporter::new(name, file.text());
        match file.diagnostics().first() {
            Some(error) if name.starts_with("bad-") => listing += &reporter.concise(error),
            Some(error) => panic!("{}", reporter.full(error)),
            None if name.starts_with("bad-") => {
                listing += &format!("{name}: passes --syntax-only\n")
            }
            None => {}
        }
    }
    assert_beside(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots/cases/syntax-errors"),
        &listing,
    );
}

/// The round trip passes over a chunk that has no generic form, so a fixture that lost its generic
/// form would go unnoticed without this list.
#[test]
fn fixtures_that_are_tested_as_text_only() {
    let (folder, mut listing) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots"), String::new());
    let is_bad = |path: &Path| {
        file_name(path).starts_with("bad-") || path.starts_with(folder.join("verify"))
    };
    for input in files(&folder, "mlir").iter().filter(|it| !is_bad(it)) {
        let loaded = mlirkit::load(read(input), &LoadOptions::new());
        let tested = mlirkit::roundtrip::check_meaning(&loaded).unwrap();
        if tested.text_only > 0 {
            let (name, all) =
                (input.strip_prefix(&folder).unwrap(), tested.text_only + tested.by_meaning);
            listing += &format!("{}: {} of {all}\n", name.display(), tested.text_only);
        }
    }
    assert_beside(&folder.join("text-only"), &listing);
}
