//! Any JSON is refused by the importer, or gives a grammar that loads.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzzer_mutate};
use mlirkit::{Dialects, Importer};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut importer = Importer::new();
    if str::from_utf8(bytes).is_ok_and(|json| importer.add(json).is_ok()) {
        let grammar = importer.finish().text();
        let loaded = Dialects::upstream().with_grammar("fuzz.ops", &grammar);
        loaded.unwrap_or_else(|error| panic!("{error}\n{grammar}"));
    }
});

// Nearly every change of bytes would end in the JSON parser, so most changes are of one value.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let dump = serde_json::from_slice(&data[..size]).ok().filter(|_| random.u8(..20) > 0);
    let changed = dump.and_then(|dump| serde_json::to_vec(&change(dump, &mut random)?).ok());
    match changed.filter(|json| json.len() <= max_size) {
        Some(json) => {
            data[..json.len()].copy_from_slice(&json);
            json.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});

/// Changes the text of one string, or puts another value of the dump in the place of one.
fn change(mut dump: Value, random: &mut fastrand::Rng) -> Option<Value> {
    let mut pointers = Vec::new();
    list_pointers(&dump, String::new(), &mut pointers);
    let other = dump.pointer(random.choice(&pointers)?)?.clone();
    match (dump.pointer_mut(random.choice(&pointers)?)?, random.u8(..8)) {
        (Value::String(text), 0..=5) => {
            let (mut bytes, size) = (text.clone().into_bytes(), text.len());
            bytes.resize(size + 32, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 32);
            *text = String::from_utf8_lossy(&bytes[..size]).into();
        }
        (Value::Number(number), 0..=5) => {
            *number = random.choice([0, 1, -1, 64, i64::MAX, i64::MIN])?.into()
        }
        (Value::Array(items), 0..=2) => {
            items.push(random.choice(items.iter()).cloned().unwrap_or(other))
        }
        (value, 7) => *value = Value::Null,
        (value, _) => *value = other,
    }
    Some(dump)
}

fn list_pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    let items = value.as_array().into_iter().flatten().enumerate();
    let fields = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
    for (key, inner) in items.map(|(index, it)| (index.to_string(), it)).chain(fields) {
        list_pointers(inner, format!("{pointer}/{key}"), all);
    }
    all.push(pointer);
}
