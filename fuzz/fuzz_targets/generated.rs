//! A generated module has no errors, and every round-trip property holds on it.

#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use mlirkit::roundtrip::{self, Generator};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let generator = Generator::new().careless(bytes.len().is_multiple_of(2));
    let text = generator.generate(&mut Unstructured::new(bytes));
    roundtrip::check(&mlirkit::parse(text).into_result().unwrap()).unwrap();
});
