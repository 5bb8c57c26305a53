//! A text gives the same results piece by piece as from its whole tree. Under `cfg(fuzzing)`, the
//! library cuts a piece wherever it can.

#![no_main]

#[path = "../properties/mod.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else { return };
    properties::stream::check(text);
    // In the second copy, every operation is a repeat.
    properties::stream::check(&format!("module {{\n{text}\n}}\n").repeat(2));
});
