use mlirkit::ir::Module;
use mlirkit::{Analysis, LoadOptions};

/// Reducing a text while it has its middle word ends, and keeps the word. If the text is valid, so
/// is each that is tested.
pub fn check(text: &str) {
    let words = Vec::from_iter(text.split_whitespace());
    let Some(&word) = words.get(words.len() / 2) else { return };
    let options = LoadOptions::new();
    let is_one_chunk = |text: &str| Analysis::new(text, &options).modules().count() == 1;
    let is_valid = !text.contains("//") && is_one_chunk(text) && Module::parse(text).is_ok();
    let small = mlirkit::reduce(text, &options, &|candidate: &str| {
        assert!(!is_valid || Module::parse(candidate).is_ok(), "{candidate}");
        candidate.contains(word)
    });
    assert!(small.contains(word));
}
