//! Formatting any text, at any width and indent, keeps its tokens and tree and is idempotent.

#![no_main]

use mlirkit::{FormatOptions, roundtrip};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else { return };
    // The length picks the layout, so that every input is a plain MLIR file.
    let width = (!text.len().is_multiple_of(3)).then_some(text.len() % 97 + 1);
    let options = FormatOptions::new().indent(text.len() % 5).width(width);
    roundtrip::check_formatting(&mlirkit::parse(text), &options).unwrap();
});
