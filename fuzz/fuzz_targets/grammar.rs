//! Any `.ops` text loads or gives an error that can be shown. What loads can check and print the
//! MLIR that follows a `// -----` line.

#![no_main]

use std::hint::black_box;

use mlirkit::{Dialects, LoadOptions, PrintOptions, Reporter};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let (grammar, uses) = text.split_once("// -----").unwrap_or((text, ""));
    match Dialects::upstream().with_grammar("fuzz.ops", grammar) {
        Ok(dialects) => {
            let loaded = mlirkit::load(uses, &LoadOptions::new().dialects(dialects));
            black_box(loaded.print(&PrintOptions::new())).ok();
        }
        Err(error) => {
            drop(black_box(Reporter::new(error.name(), error.text()).full(error.diagnostic())))
        }
    }
});
