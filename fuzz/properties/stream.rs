use mlirkit::{Analysis, FormatOptions, LoadOptions, PrintOptions, Symbol};

/// Whatever works a piece at a time gives what the whole tree gives.
pub fn check(text: &str) {
    let width = (!text.len().is_multiple_of(3)).then_some(text.len() % 97 + 1);
    check_formatting(text, &FormatOptions::new().indent(text.len() % 5).width(width));
    check_analysis(text, &LoadOptions::new().near_misses(true));
}

pub fn check_formatting(text: &str, options: &FormatOptions) {
    let file = mlirkit::parse(text);
    let (whole, streamed) = (mlirkit::format(&file, options), mlirkit::format_text(text, options));
    assert!(streamed.text() == whole.text(), "the pieces are formatted differently");
    assert_eq!(streamed.diagnostics(), whole.diagnostics());
    assert_eq!(streamed.syntax_diagnostics(), file.diagnostics());
}

pub fn check_analysis(text: &str, options: &LoadOptions) {
    let (whole, loaded) = (Analysis::new(text, options), mlirkit::load(text, options));
    let checked = mlirkit::check(text, options);
    assert_eq!(loaded.diagnostics(), whole.diagnostics());
    assert_eq!(checked.diagnostics(), whole.diagnostics());
    assert!(checked.without_grammar().eq(loaded.without_grammar()));

    let describe = |it: Symbol| (it.span(), it.depth(), it.name().into_owned(), it.signature());
    let symbols = (!whole.has_syntax_errors()).then(|| whole.symbols().map(describe).collect());
    assert!(mlirkit::outline(text, options, describe) == symbols, "the pieces have other symbols");

    if loaded.modules().count() == whole.modules().count() {
        for options in [PrintOptions::new().debuginfo(true), PrintOptions::new().generic(true)] {
            for (streamed, whole) in loaded.modules().zip(whole.modules()) {
                assert!(streamed.print(&options) == whole.print(&options), "the IR differs");
            }
        }
    }
}
