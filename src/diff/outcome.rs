//! What a comparison gives.

use std::collections::BTreeMap;
use std::fmt;

use super::matching::Matching;
use super::skeleton::ItemKind;
use super::{NEW, OLD};

/// The differences between two texts. It displays as the hunks of a unified diff.
#[derive(Clone, Debug, Default)]
pub struct Diff {
    pub(super) differs: bool,
    pub(super) hunks: Vec<Hunk>,
    pub(super) operations: BTreeMap<String, Counts>,
}

/// Changes that stand together in one symbol, with the operations around them.
/// It displays as its `@@` line.
#[derive(Clone, Debug)]
pub struct Hunk {
    pub(super) symbol: Option<String>,
    pub(super) starts: [usize; 2],
    pub(super) lines: Vec<Line>,
}

/// One line of a [`Hunk`]. It displays with its ` `, `-` or `+`.
#[derive(Clone, Debug)]
pub struct Line {
    pub(super) kind: LineKind,
    pub(super) number: usize,
    pub(super) text: String,
}

/// Which text a [`Line`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// Both, in the words of the new one.
    Context,
    /// Only the old one.
    Removed,
    /// Only the new one.
    Added,
}

/// What happened to the operations of one name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How many only the new text has.
    pub added: usize,
    /// How many only the old text has.
    pub removed: usize,
    /// How many have other operands, attributes, types or arguments.
    pub changed: usize,
}

impl Diff {
    /// Whether the texts hold the same IR.
    pub fn is_empty(&self) -> bool {
        !self.differs
    }

    /// The definitions of the aliases that differ, and then the changes in the order of the new text.
    pub fn hunks(&self) -> &[Hunk] {
        &self.hunks
    }

    /// The name of each operation that differs, in alphabetical order, with its counts.
    pub fn operations(&self) -> impl Iterator<Item = (&str, Counts)> {
        self.operations.iter().map(|(name, &counts)| (name.as_str(), counts))
    }

    /// Counts the written operations that differ in a pair of partners.
    pub(super) fn count(&mut self, matching: &Matching, root: [u32; 2]) {
        let sides = matching.sides;
        let mut add = |side: usize, index: u32, count: fn(&mut Counts) -> &mut usize| {
            let (item, name) = (sides[side].item(index), sides[side].name(index));
            if item.kind == ItemKind::Operation && sides[side].is_written(index) {
                *count(self.operations.entry(name.into()).or_default()) += 1;
            }
        };
        let mut pending = vec![root];
        while let Some(pair @ [old, new]) = pending.pop() {
            let blocks = sides[NEW].children(new).flat_map(|region| sides[NEW].children(region));
            if sides[OLD].name(old) != sides[NEW].name(new) {
                add(OLD, old, |it| &mut it.removed);
                add(NEW, new, |it| &mut it.added);
            } else if [new].into_iter().chain(blocks).any(|it| matching.is_changed(it)) {
                add(NEW, new, |it| &mut it.changed);
            }
            for side in [OLD, NEW] {
                for child in sides[side].children(pair[side]) {
                    match matching.partner(side, child) {
                        Some(old) if side == NEW && matching.has_changes(child) => {
                            pending.push([old, child])
                        }
                        Some(_) => {}
                        None if side == OLD => (child..sides[OLD].item(child).end)
                            .for_each(|it| add(OLD, it, |it| &mut it.removed)),
                        None => (child..sides[NEW].item(child).end)
                            .for_each(|it| add(NEW, it, |it| &mut it.added)),
                    }
                }
            }
        }
    }
}

impl LineKind {
    /// `context`, `removed` or `added`.
    pub fn as_str(self) -> &'static str {
        match self {
            LineKind::Context => "context",
            LineKind::Removed => "removed",
            LineKind::Added => "added",
        }
    }
}

impl Hunk {
    /// The symbol that the changes are in, such as `@model::@main`.
    pub fn symbol(&self) -> Option<&str> {
        self.symbol.as_deref()
    }

    /// Its lines, in order.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }
}

impl Line {
    /// Whether it is removed, added or neither.
    pub fn kind(&self) -> LineKind {
        self.kind
    }

    /// Its number from 1: in the old text if it is removed, and else in the new.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its text, indented by its nesting. A big literal is given as its size and its hash.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hunks.iter().try_for_each(|hunk| {
            writeln!(formatter, "{hunk}")?;
            hunk.lines.iter().try_for_each(|line| writeln!(formatter, "{line}"))
        })
    }
}

impl fmt::Display for Hunk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let without = |kind| self.lines.iter().filter(|line| line.kind != kind).count();
        let ([old, new], lengths) =
            (self.starts, [LineKind::Added, LineKind::Removed].map(without));
        write!(formatter, "@@ -{old},{} +{new},{} @@", lengths[OLD], lengths[NEW])?;
        self.symbol.iter().try_for_each(|symbol| write!(formatter, " {symbol}"))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.kind {
            LineKind::Context => ' ',
            LineKind::Removed => '-',
            LineKind::Added => '+',
        };
        write!(formatter, "{mark}{}", self.text)
    }
}
