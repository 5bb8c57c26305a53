//! Keeps the table in docs/upstream.md current. `UPDATE=1` rewrites it.

use std::collections::BTreeMap;

use super::Dialects;
use crate::dialect::{Registry, Sort, Support};

const HEADER: &str =
    "| Dialect | Ops | Syntax | Meaning | Verification |\n| --- | ---: | ---: | ---: | ---: |";

#[test]
fn the_table_of_upstream_is_current() {
    let dialects = Dialects(Registry::upstream().clone());
    let (module, exact) =
        (dialects.empty_module(Default::default()), BTreeMap::from_iter(dialects.operations()));
    let mut rows = BTreeMap::<_, [usize; 4]>::new();
    for definition in dialects.0.definitions().filter(|it| it.sort == Sort::Operation) {
        let name = module.context.intern_name(&definition.name);
        let is_verified =
            !definition.has_unseen_verifier() || module.context.name(name).1.verifier.is_some();
        let counts =
            [true, definition.support != Support::Opaque, exact[&*definition.name], is_verified];
        for row in [(false, definition.split_name().0), (true, "**All**")] {
            let totals = rows.entry(row).or_default().iter_mut();
            totals.zip(counts).for_each(|(total, counts)| *total += usize::from(counts));
        }
    }
    let row = |((_, name), counts): (_, [usize; 4])| {
        format!("| {name} | {} |\n", counts.map(|it| it.to_string()).join(" | "))
    };
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/upstream.md");
    let text = std::fs::read_to_string(page).unwrap();
    let prose = text.split_once("-->\n").unwrap().0;
    let expected =
        format!("{prose}-->\n{HEADER}\n{}", String::from_iter(rows.into_iter().map(row)));
    if std::env::var_os("UPDATE").is_some() {
        return std::fs::write(page, expected).unwrap();
    }
    assert_eq!(text, expected, "docs/upstream.md is stale");
}
