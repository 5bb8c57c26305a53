//! After any edits, a `Document` says what a new `Analysis` of its text says.

use std::ops::Range;

use fastrand::Rng;
use mlirkit::editor::Document;
use mlirkit::{Analysis, LoadOptions, Name, NameKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{files, read};

const FRAGMENTS: &[&str] = &[
    " ",
    "\n",
    "\r\n",
    "{",
    "}",
    "(",
    ")",
    "<",
    ">",
    "[",
    "\"",
    ",",
    ":",
    "=",
    "%",
    "@",
    "#",
    "^",
    "!",
    "x",
    "0",
    "é",
    "// ",
    "\n// -----\n",
    "// expected-error {{a}}",
    "%lost",
    "@lost",
    "#lost",
    "shop.browse\n",
    "%new = shop.pick\n",
    "return\n",
    "func.func private @lost()\n",
    "i64",
    "// mlirkit: ignore[type-mismatch]\n",
];

fn stretch(text: &str, at: usize, is_inside: impl Fn(char) -> bool) -> Range<usize> {
    text[..at].trim_end_matches(&is_inside).len()
        ..text.len() - text[at..].trim_start_matches(&is_inside).len()
}

fn edited(text: &str, random: &mut Rng) -> String {
    let mut place = || text.floor_char_boundary(random.usize(..=text.len()));
    let (at, other) = (place(), place());
    let word = |at| stretch(text, at, |it| it.is_alphanumeric() || "%@#!^._".contains(it));
    let line = |at| stretch(text, at, |it| it != '\n');
    let (bytes, new) = match random.u8(..8) {
        0 | 1 => (at..at, FRAGMENTS[random.usize(..FRAGMENTS.len())].to_owned()),
        2 => (at..text.ceil_char_boundary(at + 1), String::new()),
        3 => (at..text.ceil_char_boundary(at + random.usize(..40)), String::new()),
        4 | 5 => (word(at), text[word(other)].into()),
        6 => (line(at), String::new()),
        _ => (line(at).start..line(at).start, format!("{}\n", &text[line(other)])),
    };
    [&text[..bytes.start], &new, &text[bytes.end..]].concat()
}

/// Also asks every question, at some places. None may panic.
fn assert_agrees(document: &Document, fresh: &Analysis, random: &mut Rng, context: &str) {
    let text = document.text();
    let (found, expected) =
        (Vec::from_iter(document.diagnostics()), Vec::from_iter(fresh.all_diagnostics()));
    assert_eq!(found, expected, "{context}");
    for _ in 0..2 {
        let at = random.usize(..text.len() + 2);
        // A broken statement may be guessed to define a value for functions that a slice lacks.
        let is_sure = |name: &Name| name.kind() != NameKind::Value || !fresh.has_syntax_errors();
        if let Some(name) = fresh.name_at(at).filter(|it| text.is_char_boundary(at) && is_sure(it))
        {
            let found = document.name_at(at).unwrap_or_else(|| panic!("at {at} in {context}"));
            // A document also counts the references to a symbol that no table resolves.
            let uses = found.uses.into_iter().filter(|it| fresh.name_at(it.start()).is_some());
            let expected = (name.definition(), Vec::from_iter(name.uses()));
            assert_eq!((found.definition, uses.collect()), expected, "at {at} in {context}");
        }
        let around = at..at + random.usize(..300);
        drop((document.hover(at), document.completions(at), document.enclosing(at)));
        drop((document.tokens(around.clone()), document.omitted_types(around.clone())));
        drop((document.file_locations(around), document.rename(at, "fresh")));
    }
}

fn edit_at_random(text: &str, seed: u64, edits: usize) {
    let (mut random, options) = (Rng::with_seed(seed), LoadOptions::new().near_misses(true));
    let is_syntax_only = random.u8(..8) == 0;
    let open = if is_syntax_only { Document::syntax_only } else { Document::new };
    let analyse = if is_syntax_only { Analysis::syntax_only } else { Analysis::new };
    let (mut document, mut history) = (open(text.to_owned(), &options), Vec::new());
    for _ in 0..edits {
        let old = document.text().to_owned();
        // Undoing keeps the text near a valid one, as a user does.
        let undone = history.pop_if(|_| random.bool());
        let new = undone.unwrap_or_else(|| {
            history.push(old.clone());
            edited(&old, &mut random)
        });
        document.set_text(&new);
        let context = format!("seed {seed}, from\n{old}\nto\n{new}");
        assert_agrees(&document, &analyse(new, &options), &mut random, &context);
    }
    drop(document.folds());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(14), ..Default::default() })]

    #[test]
    fn in_a_program_whose_parts_depend_on_each_other(seed: u64) {
        edit_at_random(&read("snapshots/editor/program.mlir"), seed, 25);
    }
}

#[test]
fn in_every_fixture() {
    for (seed, path) in
        (0..).zip(files("snapshots/check", "mlir").iter().chain(&files("examples", "mlir")))
    {
        edit_at_random(&read(path), seed, 6);
    }
}
