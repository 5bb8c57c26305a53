//! A comparison for people and for programs.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use clap::ColorChoice;
use mlirkit::diff::{Diff, LineKind};
use serde::Serialize;

use super::console::{self, printable};

const BOLD: &str = "\x1b[1m";
const CYAN: &str = "\x1b[36m";
const RED: &str = "\x1b[31m";
const GREEN: &str = "\x1b[32m";
const RESET: &str = "\x1b[0m";

/// A unified diff under the names of its two sides. Empty if they are the same.
pub fn unified(diff: &Diff, [old, new]: [&str; 2], color: ColorChoice) -> String {
    let is_colored = match color {
        ColorChoice::Auto => io::stdout().is_terminal() && console::allows_color(),
        choice => choice == ColorChoice::Always,
    };
    let mut text = String::new();
    let mut write = |style: &str, line: &str| {
        let (style, reset) =
            if is_colored && !style.is_empty() { (style, RESET) } else { ("", "") };
        text.extend([style, &printable(line), reset, "\n"]);
    };
    if !diff.is_empty() {
        write(BOLD, &format!("--- {old}"));
        write(BOLD, &format!("+++ {new}"));
    }
    for hunk in diff.hunks() {
        write(CYAN, &hunk.to_string());
        for line in hunk.lines() {
            let style = match line.kind() {
                LineKind::Removed => RED,
                LineKind::Added => GREEN,
                _ => "",
            };
            write(style, &line.to_string());
        }
    }
    text
}

/// One line for each name of an operation that differs.
pub fn summary(diff: &Diff) -> String {
    let mut text = String::new();
    for (name, it) in diff.operations() {
        let counts = [(it.added, "added"), (it.removed, "removed"), (it.changed, "changed")];
        let counts =
            counts.iter().filter(|it| it.0 > 0).map(|(count, word)| format!("{count} {word}"));
        writeln!(text, "{}: {}", printable(name), Vec::from_iter(counts).join(", ")).ok();
    }
    if text.is_empty() && !diff.is_empty() {
        "No op differs, but other text does.\n".into()
    } else {
        text
    }
}

#[derive(Serialize)]
pub struct Comparison<'a> {
    old: &'a str,
    new: &'a str,
    same: bool,
    operations: Vec<Operation<'a>>,
    hunks: Vec<Hunk<'a>>,
}

#[derive(Serialize)]
struct Operation<'a> {
    name: &'a str,
    added: usize,
    removed: usize,
    changed: usize,
}

#[derive(Serialize)]
struct Hunk<'a> {
    symbol: Option<&'a str>,
    lines: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    kind: &'static str,
    line: usize,
    text: &'a str,
}

impl<'a> Comparison<'a> {
    pub fn new(diff: &'a Diff, [old, new]: [&'a str; 2]) -> Self {
        let operations = diff.operations().map(|(name, it)| Operation {
            name,
            added: it.added,
            removed: it.removed,
            changed: it.changed,
        });
        let hunks = diff.hunks().iter().map(|hunk| {
            let lines = hunk.lines().iter().map(|it| Line {
                kind: it.kind().as_str(),
                line: it.number(),
                text: it.text(),
            });
            Hunk { symbol: hunk.symbol(), lines: lines.collect() }
        });
        Comparison {
            old,
            new,
            same: diff.is_empty(),
            operations: operations.collect(),
            hunks: hunks.collect(),
        }
    }
}
