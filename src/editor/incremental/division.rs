//! The units of a chunk, and which of them must be checked after a change.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::divider::{identities, units_of};
use super::slicer::{Presence, Slicer};
use super::unit::{Opacity, Unit, UnitKind, highest_opacity, is_symbol, neighbours};
use super::{Change, Input};
use crate::analysis::ChunkAnalysis;
use crate::diagnostic::{Code, Diagnostic};
use crate::lexer::Slice;
use crate::limits::MAX_DIAGNOSTICS;
use crate::syntax::Damage;

/// A slice of this many bytes takes about a millisecond.
const ALWAYS_SLICED: usize = 1 << 14;

/// Opaque text hides findings in other units: it may define any symbol, and anywhere in a chunk it
/// makes types compare loosely. So what was opaque when the whole was analysed must stay so, and
/// while anything else is, no suspect is cleared.
#[derive(Clone)]
pub struct Division {
    /// The whole of it.
    chunk: Slice,
    units: Vec<Unit>,
    /// The highest opacity of any unit when the whole was analysed.
    opacity: Opacity,
}

impl Division {
    pub fn of(whole: &ChunkAnalysis) -> Option<Self> {
        let mut units = units_of(whole, false)?;
        units.iter_mut().for_each(|unit| unit.was_opaque = unit.is_opaque);
        let opacity = highest_opacity(&units);
        let mut division = Division { chunk: whole.slice().clone(), units, opacity };
        for index in division.units_with_findings(whole)? {
            division.units[index].is_suspect = true;
        }
        Some(division)
    }

    pub fn slice_around(&self, file: &str, bytes: Range<usize>) -> Option<Slice> {
        let touches = |it: &Unit| it.lines.start <= bytes.end && bytes.start <= it.lines.end;
        worthwhile(Slicer::new(file, &self.chunk, &self.units, &self.find(touches)).slice())
    }

    /// Moves the units to where a change puts them. Returns those that it touches, if they are
    /// neighbours in one table.
    pub fn follow(&mut self, change: &Change) -> Option<Range<usize>> {
        let ends = [change.old.start, change.old.end].map(|offset| self.unit_at(offset));
        self.chunk = change.moved_slice(&self.chunk);
        for unit in &mut self.units {
            for range in [&mut unit.lines, &mut unit.statement, &mut unit.interior] {
                *range = change.moved_range(range);
            }
        }
        Some(ends[0]?..ends[1]? + 1).filter(|edited| self.are_siblings(edited.clone()))
    }

    /// A slice that has all findings of the chunk. `None` if it takes the whole to tell, and the
    /// division is then of no further use.
    pub fn check(&mut self, input: &Input, edited: Range<usize>) -> Option<ChunkAnalysis> {
        let mut old = Vec::new();
        let mut read = self.reread(input, edited.clone(), &mut old);
        // An unfinished statement may run on into the next.
        if read.is_none() && self.are_siblings(edited.start..edited.start + 2) {
            read = self.reread(input, edited.start..edited.start + 2, &mut old);
        }
        let (mut analysis, new) = read?;
        if !identity_hashes(&old).eq(identity_hashes(&new)) {
            return None;
        }
        let edited = self.fill_in(edited.start, new)?;

        let new = &mut self.units[edited.clone()];
        if old.iter().map(|it| it.interface).eq(new.iter().map(|it| it.interface)) {
            new.iter_mut().zip(&old).for_each(|(new, old)| new.was_opaque = old.was_opaque);
        } else {
            analysis = self.check_dependents(input, &old, edited)?;
        }
        self.clear_suspects(&analysis)?;
        Some(analysis)
    }

    /// Puts units in the place of the unread one at `index`, and returns their indices.
    fn fill_in(&mut self, index: usize, mut new: Vec<Unit>) -> Option<Range<usize>> {
        let Unit { lines, parent, .. } = self.units[index].clone();
        new.iter_mut().for_each(|unit| (unit.parent, unit.is_suspect) = (parent, true));
        new.first_mut()?.lines.start = lines.start;
        new.last_mut()?.lines.end = lines.end;
        let indices = index..index + new.len();
        self.replace(index..index + 1, new);
        Some(indices)
    }

    fn are_siblings(&self, indices: Range<usize>) -> bool {
        let units = self.units.get(indices).unwrap_or_default();
        let is_sibling = |it: &Unit| it.kind != UnitKind::Table && it.parent == units[0].parent;
        !units.is_empty() && units.iter().all(is_sibling)
    }

    /// Moves some units to `old`, puts an unread one in their place, and analyses that.
    fn reread(
        &mut self,
        input: &Input,
        indices: Range<usize>,
        old: &mut Vec<Unit>,
    ) -> Option<(ChunkAnalysis, Vec<Unit>)> {
        let (first, last) = (&self.units[indices.start], &self.units[indices.end - 1]);
        let (lines, parent) = (first.lines.start..last.lines.end, first.parent);
        // After a first attempt, the first of them is itself unread.
        old.extend(self.units[indices.clone()].iter().skip(usize::from(!old.is_empty())).cloned());
        self.replace(indices, vec![Unit::unread(lines.clone(), parent)]);
        self.analyse(input, &lines)
    }

    fn find(&self, is_wanted: impl Fn(&Unit) -> bool) -> Vec<usize> {
        (0..self.units.len()).filter(|&index| is_wanted(&self.units[index])).collect()
    }

    /// The innermost unit whose lines hold an offset. The last one also has the end of the chunk.
    fn unit_at(&self, offset: usize) -> Option<usize> {
        let last = self.units.partition_point(|unit| unit.lines.start <= offset).checked_sub(1);
        let chunk_end = self.chunk.range.end;
        let holds = |end: usize| offset < end || (offset, end) == (chunk_end, chunk_end);
        let mut outwards = std::iter::successors(last, |&it| self.units[it].parent);
        outwards.find(|&it| holds(self.units[it].lines.end))
    }

    fn replace(&mut self, old: Range<usize>, new: Vec<Unit>) {
        for table in self.units[old.end..].iter_mut().filter_map(|it| it.parent.as_mut()) {
            if *table >= old.end {
                *table = *table + new.len() - old.len();
            }
        }
        self.units.splice(old, new);
    }

    /// Analyses the suspects, and also returns the units that the `unread` lines turn out to be.
    /// `None` if the other statements are not where they were, since then they parse differently.
    fn analyse(
        &mut self,
        input: &Input,
        unread: &Range<usize>,
    ) -> Option<(ChunkAnalysis, Vec<Unit>)> {
        let (file, suspects) = (&input.source.text, self.find(|it| it.is_suspect));
        let mut slicer = Slicer::new(file, &self.chunk, &self.units, &suspects);
        let mut analysis = input.analyse(worthwhile(slicer.slice())?);
        if analysis.findings().kept().iter().any(|it| may_be_of_undefined_name(it, file)) {
            slicer.include_candidates();
            analysis = input.analyse(slicer.slice());
        }

        let is_unread = |it: &Unit| unread.contains(&it.statement.start);
        let (new, others): (Vec<_>, Vec<_>) =
            units_of(&analysis, true)?.into_iter().partition(is_unread);
        let (presence, mut others) = (slicer.presence, others.into_iter());
        let present = self.units.iter_mut().zip(presence).filter(|it| it.1 != Presence::Absent);
        for (unit, presence) in present.filter(|it| !is_unread(it.0)) {
            let found = others
                .next()
                .filter(|it| (it.kind, &it.statement) == (unit.kind, &unit.statement))?;
            // A change to an alias can make its users opaque, or readable again.
            if presence == Presence::Checked {
                (unit.is_opaque, unit.opacity) = (found.is_opaque, found.opacity);
                unit.interface = found.interface;
                if (unit.was_opaque && !unit.is_opaque) || unit.name != found.name {
                    return None;
                }
            }
        }
        let fits = |it: &Unit| it.kind != UnitKind::Table && it.statement.end <= unread.end;
        (others.next().is_none() && new.iter().all(fits)).then_some((analysis, new))
    }

    /// Analyses the suspects again, with the neighbours of the `edited` units and whatever uses a
    /// name that they have or had.
    fn check_dependents(
        &mut self,
        input: &Input,
        old: &[Unit],
        edited: Range<usize>,
    ) -> Option<ChunkAnalysis> {
        if old.iter().any(|it| it.was_opaque) {
            return None;
        }
        let (file, changed) = (&input.source.text, old.iter().chain(&self.units[edited.clone()]));
        let mut names = FxHashSet::from_iter(changed.filter_map(|it| it.name));
        let changes_alias = names.iter().any(|&it| !is_symbol(it));
        let users = self.suspect_users(file, &mut names);
        // An alias may be part of a signature, on which the callers depend in turn.
        if changes_alias {
            names.extend(users);
            self.suspect_users(file, &mut names);
        }
        let near = edited.flat_map(|index| neighbours(&self.units, index));
        for index in Vec::from_iter(near) {
            self.units[index].is_suspect = true;
        }
        let (analysis, _) = self.analyse(input, &(0..0))?;
        // An identity may hold the alias, and no longer agree with one outside the slice.
        (!changes_alias || identities(analysis.root()).next().is_none()).then_some(analysis)
    }

    /// Suspects each unit that has or uses one of the names. The aliases among those join the names,
    /// and the symbols are returned.
    fn suspect_users(&mut self, file: &str, names: &mut FxHashSet<u64>) -> Vec<u64> {
        let mut search = |kinds: &[UnitKind], found: &mut dyn FnMut(&mut FxHashSet<u64>, u64)| {
            for unit in self.units.iter_mut().filter(|it| kinds.contains(&it.kind)) {
                let mut mentions =
                    unit.mentions(file, unit.kind != UnitKind::Table).chain(unit.name);
                if mentions.any(|it| names.contains(&it)) {
                    unit.is_suspect = true;
                    unit.name.into_iter().for_each(|name| found(names, name));
                }
            }
        };
        let (mut has_grown, mut symbols) = (true, Vec::new());
        while std::mem::take(&mut has_grown) {
            search(&[UnitKind::Alias], &mut |names, alias| has_grown |= names.insert(alias));
        }
        search(&[UnitKind::Member, UnitKind::Table], &mut |_, symbol| symbols.push(symbol));
        symbols
    }

    /// Leaves only the units with findings under suspicion, unless opaque text may hide others.
    fn clear_suspects(&mut self, analysis: &ChunkAnalysis) -> Option<()> {
        let with_findings = self.units_with_findings(analysis)?;
        let opacity = highest_opacity(&self.units);
        if opacity < self.opacity || with_findings.iter().any(|&it| !self.units[it].is_suspect) {
            return None;
        }
        if opacity == self.opacity && self.units.iter().all(|it| it.was_opaque || !it.is_opaque) {
            for (index, unit) in self.units.iter_mut().enumerate().filter(|it| it.1.is_suspect) {
                unit.is_suspect = unit.is_broken || with_findings.contains(&index);
            }
        }
        Some(())
    }

    /// `None` if a finding concerns more than its unit and the definitions of that, or if there are
    /// so many findings that they crowd each other out.
    fn units_with_findings(&self, analysis: &ChunkAnalysis) -> Option<Vec<usize>> {
        let (findings, root) = (analysis.findings(), analysis.root());
        let starts = Vec::from_iter(findings.kept().iter().map(|it| it.span().start()));
        let has_finding = |bytes: Range<usize>| starts.iter().any(|start| bytes.contains(start));
        let has = |code| findings.kept().iter().any(|it| it.code() == code);
        let reaches_far = || {
            starts.len() == MAX_DIAGNOSTICS
                || has(Code::LimitExceeded)
                // In a dump, one warning stands for all misfits.
                || (self.chunk.is_fragment && has(Code::DialectMismatch))
                || Damage::new(root, &analysis.dialects.0, findings).is_unbounded()
                || identities(root).any(|it| has_finding(it.span().range()))
        };
        if !starts.is_empty() && reaches_far() {
            return None;
        }
        let is_member = |it: &usize| self.units[*it].kind != UnitKind::Table;
        starts.iter().map(|&start| self.unit_at(start).filter(is_member)).collect()
    }
}

fn identity_hashes(units: &[Unit]) -> impl Iterator<Item = u64> {
    units.iter().map(|it| it.identities).filter(|&hash| hash != 0)
}

/// `None` for most of a large chunk. The whole costs little more, needs no second attempt, and is
/// kept for later questions.
fn worthwhile(slice: Slice) -> Option<Slice> {
    let length: usize = slice.parts().map(|part| part.len()).sum();
    (length <= ALWAYS_SLICED.max(slice.range.len() / 2)).then_some(slice)
}

/// Whether it may say that an alias or a symbol is not defined.
fn may_be_of_undefined_name(finding: &Diagnostic, file: &str) -> bool {
    match finding.code() {
        Code::UndefinedName => file[finding.span().start()..].starts_with(['#', '!']),
        code => code == Code::InvalidSymbol || code == Code::DialectMismatch,
    }
}
