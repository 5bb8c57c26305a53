//! Chooses the slice of a chunk in which some units mean what they mean in the whole.

use rustc_hash::FxHashSet;

use super::unit::{Opacity, Unit, UnitKind, highest_opacity, inside, is_symbol, neighbours};
use crate::diagnostic::MOST_CANDIDATES;
use crate::lexer::Slice;

/// How much of a unit is in a slice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    Absent,
    /// Without its interior, as context.
    Hollow,
    /// Whole, as context.
    Whole,
    /// Whole, and checked.
    Checked,
}

pub struct Slicer<'a> {
    file: &'a str,
    chunk: &'a Slice,
    units: &'a [Unit],
    pub presence: Vec<Presence>,
    /// The keys of the names that the slice needs a definition of.
    mentioned: FxHashSet<u64>,
}

impl<'a> Slicer<'a> {
    /// The `checked` units, with what they depend on.
    pub fn new(file: &'a str, chunk: &'a Slice, units: &'a [Unit], checked: &[usize]) -> Self {
        let presence = vec![Presence::Absent; units.len()];
        let mut slicer = Slicer { file, chunk, units, presence, mentioned: FxHashSet::default() };
        for &index in checked {
            slicer.include(index, Presence::Checked);
        }
        for index in checked.iter().flat_map(|&index| neighbours(units, index)) {
            slicer.include(index, Presence::Hollow);
        }
        let most = Some(highest_opacity(units)).filter(|&it| it != Opacity::None);
        let witnesses = (0..units.len()).filter(|&index| Some(units[index].opacity) == most);
        if let Some(smallest) = witnesses.min_by_key(|&index| units[index].lines.len()) {
            slicer.include(smallest, Presence::Whole);
        }
        slicer.include_ends(None);
        slicer.include_definitions();
        slicer
    }

    /// Adds what decides how an undefined name is reported: the aliases and symbols that it may be a
    /// misspelling of, and the opaque operations that may define it.
    pub fn include_candidates(&mut self) {
        let mut counts = vec![[0; 3]; self.units.len() + 1];
        let is_wanted = |&index: &usize| {
            let unit = &self.units[index];
            let group = match unit.kind {
                UnitKind::Alias => 0,
                _ if unit.is_opaque => 1,
                _ if unit.name.is_some() => 2,
                _ => return false,
            };
            let count = &mut counts[unit.parent.unwrap_or(self.units.len())][group];
            *count += 1;
            *count <= MOST_CANDIDATES + 1 && self.is_in_sight(unit)
        };
        for index in Vec::from_iter((0..self.units.len()).filter(is_wanted)) {
            self.include(index, Presence::Hollow);
        }
        self.include_definitions();
    }

    pub fn slice(&self) -> Slice {
        let mut slice = self.chunk.clone();
        for (unit, &presence) in self.units.iter().zip(&self.presence) {
            let hole = match (presence, unit.kind) {
                (Presence::Absent, _) if self.is_in_sight(unit) => unit.lines.clone(),
                (Presence::Absent | Presence::Checked, _) | (_, UnitKind::Table) => continue,
                (presence, _) => {
                    slice.context.push(unit.lines.clone());
                    if presence == Presence::Hollow { unit.interior.clone() } else { continue }
                }
            };
            match slice.holes.last_mut() {
                Some(last) if last.end == hole.start => last.end = hole.end,
                _ => slice.holes.extend(Some(hole).filter(|it| !it.is_empty())),
            }
        }
        slice
    }

    fn is_in_sight(&self, unit: &Unit) -> bool {
        unit.parent.is_none_or(|table| self.presence[table] != Presence::Absent)
    }

    fn include(&mut self, index: usize, presence: Presence) {
        let (unit, before) = (&self.units[index], self.presence[index]);
        if presence <= before {
            return;
        }
        self.presence[index] = presence;
        if unit.kind != UnitKind::Metadata {
            let with_interior = unit.kind != UnitKind::Table && presence != Presence::Hollow;
            // The symbols that mere context refers to may be missing, since it is not checked.
            let is_context = presence != Presence::Checked && unit.kind == UnitKind::Member;
            let names = unit.mentions(self.file, with_interior).chain(unit.name);
            self.mentioned.extend(names.filter(|&it| !is_context || !is_symbol(it)));
        }
        crate::stack::with_room(|| {
            unit.parent.into_iter().for_each(|table| self.include(table, Presence::Hollow));
            if unit.kind == UnitKind::Table && before == Presence::Absent {
                self.include_ends(Some(index));
            }
        });
    }

    /// The first and last statements and operations of a table or of the chunk. They keep its
    /// terminator, and tell whether one operation is all there is.
    fn include_ends(&mut self, table: Option<usize>) {
        let units = self.units;
        let mut members = inside(units, table).filter(|&index| units[index].parent == table);
        let mut operations = members
            .clone()
            .filter(|&index| matches!(units[index].kind, UnitKind::Member | UnitKind::Table));
        let ends = [members.next(), members.next_back(), operations.next(), operations.next_back()];
        ends.into_iter().flatten().for_each(|index| self.include(index, Presence::Hollow));
    }

    /// Searches backwards, since an alias mostly needs earlier ones, until nothing more is found.
    fn include_definitions(&mut self) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (index, unit) in self.units.iter().enumerate().rev() {
                if self.presence[index] == Presence::Absent
                    && unit.name.is_some_and(|name| self.mentioned.contains(&name))
                    && self.is_in_sight(unit)
                {
                    self.include(index, Presence::Hollow);
                    has_grown = true;
                }
            }
        }
    }
}
