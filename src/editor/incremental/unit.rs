//! A statement at the top level of a chunk or in a symbol table, and what others can see of it.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::ir::constant::OpaqueText;
use crate::lexer::{body, string};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum UnitKind {
    Alias,
    Metadata,
    /// A symbol table whose members are units too. They follow it in the list.
    Table,
    /// Any other operation, or a statement with an error.
    #[default]
    Member,
}

/// Why some operation in a unit is opaque. Each step makes types compare more loosely in the whole
/// chunk: first in the verifier, and then in the reader too.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Opacity {
    #[default]
    None,
    Error,
    NoGrammar,
}

#[derive(Clone, Default)]
pub struct Unit {
    pub kind: UnitKind,
    /// Its lines, with the comments above it.
    pub lines: Range<usize>,
    /// From its first token to its last.
    pub statement: Range<usize>,
    /// The lines that others can do without: a table's members, or most of a member's body.
    pub interior: Range<usize>,
    /// The index of its table.
    pub parent: Option<usize>,
    /// The [`key`] of the alias or symbol that it may define.
    pub name: Option<u64>,
    /// A hash of all that the findings of other units depend on.
    pub interface: u64,
    /// A hash of its [`identities`](super::divider::identities), or zero if it has none.
    pub identities: u64,
    /// Whether it has a syntax error outside its regions.
    pub is_broken: bool,
    pub is_opaque: bool,
    /// Whether it has been opaque since the whole chunk was analysed.
    pub was_opaque: bool,
    pub opacity: Opacity,
    /// Whether it has findings, or may have. The next analysis checks it.
    pub is_suspect: bool,
}

impl Unit {
    /// Stands for lines that are yet to be parsed.
    pub fn unread(lines: Range<usize>, parent: Option<usize>) -> Unit {
        Unit { statement: lines.clone(), lines, parent, is_suspect: true, ..Unit::default() }
    }

    /// The [`key`] of each alias and symbol that its text may name.
    pub fn mentions<'a>(
        &self,
        file: &'a str,
        with_interior: bool,
    ) -> impl Iterator<Item = u64> + use<'a> {
        let Range { start, end } = self.statement;
        let skipped = if with_interior || self.interior.is_empty() {
            end..end
        } else {
            self.interior.clone()
        };
        [&file[start..skipped.start], &file[skipped.end..end]].into_iter().flat_map(|text| {
            let aliases = OpaqueText::possible_aliases(text).map(|(_, name)| name);
            let symbols = body::symbol_names(text).map(|it| &text[it]);
            aliases.chain(symbols).map(|it| key(it.as_bytes()[0], &it[1..]))
        })
    }
}

/// Stands for `#name`, `!name` or `@name`, however that is quoted. Its lowest byte is the sigil.
pub fn key(sigil: u8, written: &str) -> u64 {
    xxh3_64(&string::spelled_bytes(written)) << 8 | u64::from(sigil)
}

pub fn is_symbol(key: u64) -> bool {
    key as u8 == b'@'
}

pub fn highest_opacity(units: &[Unit]) -> Opacity {
    units.iter().map(|it| it.opacity).max().unwrap_or_default()
}

/// The indices of the units in a table or in the chunk, at any depth.
pub fn inside(units: &[Unit], table: Option<usize>) -> Range<usize> {
    table.map_or(0..units.len(), |table| {
        table + 1..units.partition_point(|it| it.lines.start < units[table].lines.end)
    })
}

/// The statements before and after a unit, and the nearest operations of its table. Where an opaque
/// operation ends is guessed from these, and a terminator must have no operation after it.
pub fn neighbours(units: &[Unit], index: usize) -> impl Iterator<Item = usize> {
    let is_operation =
        move |&it: &usize| matches!(units[it].kind, UnitKind::Member | UnitKind::Table);
    let parent = units[index].parent;
    let is_sibling = move |it: &usize| is_operation(it) && units[*it].parent == parent;
    let table = inside(units, parent);
    let operations = is_operation(&index)
        .then(|| [(table.start..index).rfind(is_sibling), (index + 1..table.end).find(is_sibling)]);
    let adjacent = [index.wrapping_sub(1), index + 1].into_iter().filter(|&it| it < units.len());
    adjacent.chain(operations.into_iter().flatten().flatten())
}
