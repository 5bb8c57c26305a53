//! Any two texts can be compared, and the verdict does not depend on layout or direction.

#![no_main]

#[path = "../properties/mod.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = str::from_utf8(bytes) else { return };
    properties::diff::check(text);
});
