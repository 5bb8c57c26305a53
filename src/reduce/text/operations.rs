//! Drops operations, and lifts the contents of regions out of them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::replacement::{Orphan, Replacer};
use super::spliced;
use crate::analysis::{ChunkAnalysis, NameKind};
use crate::dialect::Trait;
use crate::edit::Splices;
use crate::ir::{Operation, RawOperationId, Region};
use crate::reduce::candidate::Candidate;
use crate::reduce::search::Choices;

/// What becomes of the uses of a value whose definition goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Repair {
    /// They get a new argument of the function, which keeps most failures alive.
    Argument,
    /// They get another value that is in scope.
    Neighbour,
    /// Their operations go too.
    Removal,
}

const REPAIRS: [Repair; 3] = [Repair::Argument, Repair::Neighbour, Repair::Removal];

type Selected<'a> = Vec<(&'a ChunkAnalysis, Operation<'a>)>;

/// The `wanted` operations that are in the text, each with its chunk.
fn select(best: &Candidate, wanted: impl Fn(Operation) -> bool) -> Selected<'_> {
    let all = best
        .chunks()
        .flat_map(|chunk| chunk.module().root().descendants().map(move |it| (chunk, it)));
    all.filter(|&(_, it)| it.whole_span().is_some() && wanted(it)).collect()
}

/// Whether an operation is a terminator, or stands where one would and has no grammar.
fn may_end_block(operation: Operation) -> bool {
    let needs_none = operation.parent().is_none_or(|parent| parent.has(Trait::NoTerminator));
    match operation.definition() {
        Some(definition) => definition.has(Trait::Terminator),
        None => operation.next().is_none_or(|next| next.whole_span().is_none()) && !needs_none,
    }
}

/// The operations with `depth` ancestors. Outer ones go first, since each takes many with it.
pub fn operations(best: &Candidate, depth: usize) -> Choices<'_> {
    let is_at_depth = |it: Operation| it.ancestors().take(depth + 2).count() == depth + 1;
    removals(best, select(best, |it| is_at_depth(it) && !may_end_block(it)))
}

/// The most ancestors that an operation has.
pub fn depth(best: &Candidate) -> usize {
    let all = best.chunks().flat_map(|chunk| chunk.module().root().descendants());
    all.map(|it| it.ancestors().count() - 1).max().unwrap_or(0)
}

pub fn last_operations(best: &Candidate) -> Choices<'_> {
    removals(best, select(best, may_end_block)).one_by_one()
}

fn removals<'a>(best: &'a Candidate, selected: Selected<'a>) -> Choices<'a> {
    let selected = Rc::new(selected);
    Choices::new(selected.len(), move |run| {
        let selected = selected.clone();
        REPAIRS.into_iter().filter_map(move |repair| {
            let mut splices = Splices::default();
            for group in selected[run.clone()].chunk_by(|left, right| std::ptr::eq(left.0, right.0))
            {
                let mut removal = Removal::new(group[0].0, repair);
                removal.remove(group.iter().map(|it| it.1).collect());
                splices.append(removal.into_splices(best.text())?);
            }
            Some(spliced(best, &splices))
        })
    })
}

/// Puts the operations of a region of one block, but for its terminator, in the place of its owner.
pub fn lifts(best: &Candidate) -> Choices<'_> {
    let owners = select(best, |it| it.regions().len() > 0);
    let regions = owners.into_iter().flat_map(|(chunk, owner)| {
        owner.regions().filter_map(move |region| Some((chunk, owner, contents(region)?)))
    });
    let regions = Vec::from_iter(regions);
    let count = regions.len();
    let lift = move |run: Range<usize>| {
        let (chunk, owner, kept) = regions[run.start].clone();
        REPAIRS[..2].iter().filter_map(move |&repair| {
            let (whole, mut removal) = (owner.whole_span()?.range(), Removal::new(chunk, repair));
            removal.cut(whole.start..kept.start, Some(&kept));
            removal.cut(kept.end..whole.end, Some(&kept));
            removal.lifted = Some(owner);
            let mut splices = removal.into_splices(best.text())?;
            splices.replace(whole.start..kept.start, "");
            splices.replace(kept.end..whole.end, "");
            Some(spliced(best, &splices))
        })
    };
    Choices::new(count, lift).one_by_one()
}

fn contents(region: Region) -> Option<Range<usize>> {
    let block = region.entry_block().filter(|_| region.blocks().len() == 1)?;
    // Without a grammar, a last operation with regions is more likely a function than a terminator.
    let kept = block
        .operations()
        .filter(|&it| !may_end_block(it) || (it.is_opaque() && it.regions().len() > 0));
    let spans = kept.filter_map(Operation::whole_span);
    Some(spans.clone().next()?.start()..spans.last()?.end())
}

/// Operations that go, and the uses that they leave without a definition.
struct Removal<'a> {
    chunk: &'a ChunkAnalysis,
    repair: Repair,
    removed: FxHashSet<RawOperationId>,
    /// An operation that goes, though some in its regions stay.
    lifted: Option<Operation<'a>>,
    orphans: Vec<Orphan<'a>>,
}

impl<'a> Removal<'a> {
    fn new(chunk: &'a ChunkAnalysis, repair: Repair) -> Self {
        Removal { chunk, repair, removed: FxHashSet::default(), lifted: None, orphans: Vec::new() }
    }

    fn is_gone(&self, operation: Operation) -> bool {
        operation.ancestors().any(|it| self.removed.contains(&it.raw_id()))
    }

    fn remove(&mut self, mut pending: Vec<Operation<'a>>) {
        self.removed.extend(pending.iter().map(|it| it.raw_id()));
        while let Some(operation) = pending.pop() {
            let users = operation.whole_span().map(|it| self.cut(it.range(), None));
            pending
                .extend(users.into_iter().flatten().filter(|it| self.removed.insert(it.raw_id())));
        }
    }

    /// Notes the uses of the names that these bytes define, and returns the users that must go too.
    /// `kept` is what stays of a lifted operation.
    fn cut(&mut self, bytes: Range<usize>, kept: Option<&Range<usize>>) -> Vec<Operation<'a>> {
        let (chunk, mut users) = (self.chunk, Vec::new());
        let names =
            chunk.names().within(bytes.clone()).filter(|(at, name)| *at == name.definition());
        for (definition, name) in names {
            let Some(definer) = chunk.operation_at(definition.start()) else { continue };
            let whole = definer.whole_span().map_or(0..0, |it| it.range());
            let stays = |offset| {
                kept.is_some_and(|it| it.contains(&offset))
                    || !(whole.contains(&offset) || bytes.contains(&offset))
            };
            for place in name.uses().filter(|it| stays(it.start())) {
                let Some(user) = chunk.operation_at(place.start()).filter(|&it| !self.is_gone(it))
                else {
                    continue;
                };
                match name.kind() {
                    NameKind::Value if self.repair != Repair::Removal || may_end_block(user) => {
                        self.orphans.push(Orphan { definer, definition, user, place })
                    }
                    NameKind::Value | NameKind::Symbol => users.push(user),
                    _ => {}
                }
            }
        }
        users
    }

    fn into_splices(self, text: &str) -> Option<Splices> {
        let is_gone = |it: Operation| self.is_gone(it) || Some(it) == self.lifted;
        let mut replacer = Replacer::new(self.chunk, &is_gone, self.repair == Repair::Argument);
        for orphan in self.orphans.iter().filter(|it| !self.is_gone(it.user)) {
            replacer.replace(orphan)?;
        }
        let removed = self.removed.iter().map(|&it| self.chunk.module().operation_at(it));
        let outermost = removed.filter(|it| !it.parent().is_some_and(|it| self.is_gone(it)));
        let mut stretches =
            Vec::from_iter(outermost.filter_map(|it| Some(it.whole_span()?.range())));
        stretches.sort_by_key(|bytes| bytes.start);
        let mut splices = replacer.into_splices();
        splices.remove_lines(text, &stretches);
        Some(splices)
    }
}
