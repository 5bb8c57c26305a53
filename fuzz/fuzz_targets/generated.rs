//! A generated module has no errors, and every round-trip property holds on it. The first byte
//! selects the dialects.

#![no_main]

#[path = "../properties/mod.rs"]
mod properties;

use libfuzzer_sys::arbitrary::Unstructured;
use mlirkit::roundtrip::{self, Generator};
use properties::programs::{self, GENERATORS};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, choices)) = bytes.split_first() else { return };
    let mut choices = Unstructured::new(choices);
    if let Some(generator) = GENERATORS.get(usize::from(first) % (GENERATORS.len() + 2)) {
        return programs::check(&generator.generate(&mut choices));
    }
    let text = Generator::new().careless(bytes.len().is_multiple_of(2)).generate(&mut choices);
    roundtrip::check(&mlirkit::parse(text).into_result().unwrap()).unwrap();
});
