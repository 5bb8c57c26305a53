//! Any text can be checked and printed, and IR that is printed reads as equal IR.

#![no_main]

use mlirkit::{LoadOptions, PrintOptions, roundtrip};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let loaded = mlirkit::load(text, &LoadOptions::new());
    std::hint::black_box(loaded.print(&PrintOptions::new().debuginfo(true))).ok();
    roundtrip::check_meaning(&loaded).unwrap();
});
