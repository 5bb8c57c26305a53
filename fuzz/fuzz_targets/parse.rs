//! Any bytes parse to a lossless tree with sound spans, and their errors can be shown.

#![no_main]

use mlirkit::{Reporter, roundtrip};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = mlirkit::parse(String::from_utf8_lossy(bytes));
    roundtrip::check_parsing(&file).unwrap();
    for function in file.functions() {
        let types =
            function.arguments().chain(function.results()).map(|parameter| parameter.ty().len());
        std::hint::black_box((
            function.name(),
            function.linkage(),
            function.visibility(),
            types.sum::<usize>(),
        ));
    }
    let reporter = Reporter::new("fuzz.mlir", file.text());
    for diagnostic in file.diagnostics().iter().take(2) {
        std::hint::black_box(reporter.full(diagnostic));
    }
});
