//! What a history says of one dump.

use std::sync::Arc;

use super::Dump;
use super::summary::Member;
use crate::diff::{self, Diff, DiffOptions};

/// How a dump compares with what the log has shown of its operations before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is nothing to compare it with.
    First,
    /// The IR is the same.
    Same,
    /// The IR differs.
    Changed,
    /// The dump is not whole, so it is not compared.
    CutOff,
    /// The dump does not have the [symbol](super::History::symbol) that is asked for, or its pass
    /// runs on another.
    Unrelated,
}

/// What a [`History`](super::History) says of one dump.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) status: Status,
    pub(super) operation: String,
    pub(super) symbol: Option<String>,
    pub(super) operation_count: usize,
    pub(super) changes: Vec<Change>,
    /// The items of the members that earlier dumps had. Each has a change of its own, or none.
    pub(super) settled: Vec<u32>,
}

/// A member that differs from its last dump.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub earlier_dump: usize,
    /// Its item there, and here.
    pub items: [u32; 2],
    /// The pass of the earlier dump, if that was printed before it.
    pub pass: Option<Arc<str>>,
}

impl Entry {
    pub(super) fn of(member: &Member, status: Status) -> Entry {
        Entry {
            status,
            operation: member.operation.to_string(),
            symbol: member.symbol.as_deref().map(Into::into),
            operation_count: member.hashes.operation_count,
            changes: Vec::new(),
            settled: Vec::new(),
        }
    }

    /// Whether the dump changed anything.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The name of the operation that the pass runs on, or that defines the symbol asked for.
    pub fn operation(&self) -> &str {
        &self.operation
    }

    /// The symbol of that operation, without its `@`.
    pub fn symbol(&self) -> Option<&str> {
        self.symbol.as_deref()
    }

    /// How many operations that one has, itself included.
    pub fn operation_count(&self) -> usize {
        self.operation_count
    }

    /// The earlier passes that made the change. They are known only if this dump and theirs were
    /// printed before their passes.
    pub fn changed_by(&self) -> Vec<&str> {
        let mut passes = Vec::from_iter(self.changes.iter().filter_map(|it| it.pass.as_deref()));
        passes.sort_unstable();
        passes.dedup();
        passes
    }

    /// The numbers of the dumps that last showed what has changed, in order. There may be several if
    /// this dump is of a module, and they are of its functions.
    pub fn earlier_dumps(&self) -> Vec<usize> {
        let mut numbers = Vec::from_iter(self.changes.iter().map(|it| it.earlier_dump));
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// What has changed since one of the [`earlier_dumps`](Self::earlier_dumps), in this entry's
    /// `own` dump. The `options` must have the dialects of the history.
    pub fn diff(&self, earlier: &Dump, own: &Dump, options: &DiffOptions) -> Diff {
        let sides = [earlier, own].map(|dump| dump.skeleton(options));
        let changes = self.changes.iter().filter(|it| it.earlier_dump == earlier.number());
        let exists =
            |items: &[u32; 2]| (0..2).all(|side| (items[side] as usize) < sides[side].items.len());
        let roots = Vec::from_iter(changes.map(|it| it.items).filter(exists));
        let (settled, lines) =
            (self.settled.iter().copied().collect(), [earlier, own].map(Dump::line_of_ir));
        diff::compare_items(sides.each_ref(), &roots, &settled, lines, options)
    }
}
