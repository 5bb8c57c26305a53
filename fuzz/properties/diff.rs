use mlirkit::diff::{DiffOptions, compare};
use mlirkit::{FormatOptions, LoadOptions};

/// A text is the same as itself in any layout. Against itself without a line, the verdict is the
/// same in both directions, and "the same" only if both have the same operations.
pub fn check(text: &str) {
    let options =
        DiffOptions::new().context(text.len() % 3).locations(text.len().is_multiple_of(2));
    let is_same = |old: &str, new: &str| {
        let diff = compare(old, new, &options);
        assert_eq!(diff.is_empty(), diff.to_string().is_empty(), "a difference has a hunk");
        diff.is_empty()
    };
    assert!(is_same(text, text), "a text differs from itself");
    let own = operations(text);
    if own.is_some() {
        let tidy = mlirkit::format(&mlirkit::parse(text), &FormatOptions::new()).into_text();
        assert!(is_same(text, &tidy), "the layout makes a difference");
    }

    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    if !lines.is_empty() {
        lines.remove(text.len() % lines.len());
    }
    let shorter = lines.concat();
    let verdict = is_same(text, &shorter);
    assert_eq!(verdict, is_same(&shorter, text), "the direction makes a difference");
    if let (true, Some(own), Some(other)) = (verdict, own, operations(&shorter)) {
        assert_eq!(own, other, "files with other operations are the same");
    }
}

/// The sorted names of the operations, if the text is valid and all have grammars.
fn operations(text: &str) -> Option<Vec<String>> {
    let loaded = mlirkit::load(text, &LoadOptions::new());
    let all = Vec::from_iter(loaded.modules().flat_map(|it| it.root().descendants().skip(1)));
    let is_plain = loaded.diagnostics().is_empty() && loaded.modules().count() == 1;
    let mut names = Vec::from_iter(all.iter().map(|it| it.name().to_owned()));
    names.sort();
    (is_plain
        && !text.contains("//-")
        && !text.contains("// -")
        && all.iter().all(|it| !it.is_opaque()))
    .then_some(names)
}
