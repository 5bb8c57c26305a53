//! Finds the definitions of aliases that a reader needs to understand the changed rows.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::Row;
use super::skeleton::{Alias, Skeleton};
use super::{LineKind, NEW, OLD};
use crate::diagnostic::Span;
use crate::ir::constant::OpaqueText;

/// A row for each alias in the `changes` whose value the other file has no alias for, or whose name
/// means something else in the changes of the other file.
pub fn that_differ<'a>(
    sides: [&Skeleton; 2],
    changes: impl Iterator<Item = &'a Row> + Clone,
) -> Vec<Row> {
    let mentioned = [OLD, NEW].map(|side| {
        mentioned(sides[side], changes.clone().filter(|row| row.side() == side).map(|row| row.span))
    });
    let name = |side: usize, alias: &Alias| &sides[side].text()[alias.name.range()];
    let mut rows = Vec::new();
    for (side, other, kind) in [(OLD, NEW, LineKind::Removed), (NEW, OLD, LineKind::Added)] {
        let values = FxHashSet::from_iter(sides[other].aliases.iter().map(|it| it.value));
        let meanings =
            FxHashMap::from_iter(mentioned[other].iter().map(|it| (name(other, it), it.value)));
        let differs = |alias: &&&Alias| {
            !values.contains(&alias.value)
                || meanings.get(name(side, alias)).is_some_and(|&it| it != alias.value)
        };
        let row =
            |alias: &&Alias| Row { kind, item: 0, span: alias.definition, depth: 0, elsewhere: 0 };
        rows.extend(mentioned[side].iter().filter(differs).map(row));
    }
    rows
}

/// The aliases that these spans use, directly or not, in the order of the text.
fn mentioned(skeleton: &Skeleton, spans: impl Iterator<Item = Span>) -> Vec<&Alias> {
    let (text, aliases) = (skeleton.text(), &skeleton.aliases);
    let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
    for (index, alias) in aliases.iter().enumerate() {
        by_name.entry(&text[alias.name.range()]).or_default().push(index);
    }
    let mut pending = Vec::from_iter(spans.take_while(|_| !aliases.is_empty()));
    let mut found = BTreeSet::new();
    while let Some(span) = pending.pop() {
        for (_, name) in OpaqueText::possible_aliases(&text[span.range()]) {
            let namesakes = by_name.get(name).map_or(&[][..], Vec::as_slice);
            let own_chunk =
                namesakes.partition_point(|&it| aliases[it].chunk.end() <= span.start());
            let index =
                namesakes.get(own_chunk).filter(|&&it| aliases[it].chunk.start() <= span.start());
            pending.extend(index.filter(|&&it| found.insert(it)).map(|&it| aliases[it].definition));
        }
    }
    found.into_iter().map(|index| &aliases[index]).collect()
}
