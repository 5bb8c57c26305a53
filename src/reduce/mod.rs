//! Shrinks a text while it keeps failing a test.
//!
//! Each pass lists the things that it could remove, and `search` tries ever shorter runs of them. The
//! passes in `text` splice the source, so they work in any dialect and around errors. Those in `graph`
//! change several places at once, such as a signature and its returns, so they edit and print the IR.

mod candidate;
mod graph;
mod search;
mod text;

use crate::analysis::LoadOptions;
use crate::format::{FormatOptions, format};
use crate::syntax::parse;
use search::Search;

/// What [`reduce`] asks about each candidate. A closure from the text to a `bool` is one.
pub trait FailureTest: Sync {
    /// Whether the text shows the failure. This is called on several threads at once.
    fn fails(&self, text: &str) -> bool;

    /// Hears of each failing text that is smaller than all before it.
    fn improved(&self, _text: &str) {}

    /// Whether to end early, with the smallest text so far.
    fn should_stop(&self) -> bool {
        false
    }
}

impl<Test: Fn(&str) -> bool + Sync> FailureTest for Test {
    fn fails(&self, text: &str) -> bool {
        self(text)
    }
}

/// Shrinks a text that fails `test` to a small one that still does.
///
/// The text may be in any dialect, or no valid MLIR at all. Once a text has no errors by the grammars
/// of `options`, only candidates without errors are tested. They are tested on rayon's current pool,
/// and the result is the same for any number of threads.
///
/// ```
/// let text = "
///     func.func @f(%x: i32) -> i32 {
///       %sum = arith.addi %x, %x : i32
///       %quotient = arith.divsi %sum, %x : i32
///       return %quotient : i32
///     }";
/// let small = mlirkit::reduce(text, &mlirkit::LoadOptions::new(), &|it: &str| it.contains("divsi"));
/// assert!(small.contains("divsi") && !small.contains("addi"));
/// ```
pub fn reduce(text: impl Into<String>, options: &LoadOptions, test: &impl FailureTest) -> String {
    let mut search = Search::new(text.into(), options, test);
    // The passes that know no structure make many candidates, so they wait for a small text.
    while shrink_structure(&mut search) || shrink_blindly(&mut search) {}
    let text = search.into_text();
    let tidy = format(&parse(&text), &FormatOptions::new()).into_text();
    if tidy != text && !test.should_stop() && test.fails(&tidy) { tidy } else { text }
}

/// Returns whether any pass had success.
fn shrink_structure(search: &mut Search) -> bool {
    let before = search.successes();
    for pass in [text::chunks, text::comments, text::locations] {
        search.run(&pass);
    }
    search.run(&graph::reprint);
    let mut depth = 0;
    while depth < text::depth(search.best()) && !search.should_stop() {
        depth += 1;
        search.run(&|best| text::operations(best, depth));
    }
    for pass in [text::aliases, text::lifts, text::last_operations] {
        search.run(&pass);
    }
    // The failure may depend on spelling, which printing does not keep.
    let survives = |is_generic: &bool| search.survives(|best| graph::printed(best, *is_generic));
    if let Some(is_generic) = [false, true].into_iter().find(survives) {
        for pass in graph::PASSES {
            search.run(&|best| graph::choices(best, pass, is_generic));
        }
    }
    for pass in [text::list_items, text::literals, text::dimensions] {
        search.run(&pass);
    }
    search.successes() > before
}

fn shrink_blindly(search: &mut Search) -> bool {
    let before = search.successes();
    search.run(&text::lines);
    search.run(&text::words);
    search.successes() > before
}
