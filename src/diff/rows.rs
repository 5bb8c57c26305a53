//! Lays a matching out as one list of both files' statements, in the order of the new file.

use super::matching::Matching;
use super::merge::Merged;
use super::skeleton::{ItemKind, Skeleton};
use super::{LineKind, NEW, OLD};
use crate::diagnostic::Span;
use crate::stack;

/// A label, an operation, or the part of one that is before, between or after its regions.
#[derive(Clone, Copy)]
pub struct Row {
    pub kind: LineKind,
    /// The item and its text, on the old side if the row is removed, and else on the new.
    pub item: u32,
    pub span: Span,
    pub depth: u32,
    /// Where the last row before it ends in the other file.
    pub elsewhere: u32,
}

impl Row {
    pub fn side(&self) -> usize {
        if self.kind == LineKind::Removed { OLD } else { NEW }
    }
}

struct Layout<'a, Text> {
    matching: &'a Matching<'a>,
    /// The text of a span on one side, as it is shown.
    text: Text,
    rows: Vec<Row>,
    passed: [u32; 2],
}

pub fn rows(matching: &Matching, root: [u32; 2], text: impl Fn(usize, Span) -> String) -> Vec<Row> {
    let mut layout = Layout { matching, text, rows: Vec::new(), passed: [0; 2] };
    layout.pair(root, 0);
    layout.rows
}

fn is_written(span: Span) -> bool {
    !span.range().is_empty()
}

/// An operation's text before each of its regions, and then the rest. There is none before a region
/// that has no text.
fn own_pieces(skeleton: &Skeleton, operation: u32) -> Vec<Span> {
    let whole = skeleton.item(operation).span;
    let (mut pieces, mut done) = (Vec::new(), whole.start());
    for region in skeleton.children(operation) {
        let statements =
            skeleton.children(region).flat_map(|it| [it].into_iter().chain(skeleton.children(it)));
        let mut spans = statements.map(|it| skeleton.item(it).span).filter(|&it| is_written(it));
        let first = spans.next().filter(|it| it.start() >= done && is_written(whole));
        pieces.push(first.map_or(Span::empty(0), |first| Span::new(done..first.start())));
        done = first.map_or(done, |first| spans.last().unwrap_or(first).end());
    }
    pieces.push(Span::new(done..whole.end().max(done)));
    pieces
}

impl<Text: Fn(usize, Span) -> String> Layout<'_, Text> {
    fn push(&mut self, kind: LineKind, item: u32, span: Span, depth: u32) {
        if is_written(span) {
            let mut row = Row { kind, item, span, depth, elsewhere: 0 };
            row.elsewhere = self.passed[1 - row.side()];
            self.passed[row.side()] = span.end() as u32;
            self.rows.push(row);
        }
    }

    /// An item and all that is in it, from one side.
    fn whole(&mut self, kind: LineKind, index: u32, depth: u32) {
        let skeleton = self.matching.sides[usize::from(kind != LineKind::Removed)];
        let item = skeleton.item(index);
        if item.kind != ItemKind::Operation || item.end == index + 1 {
            let label_depth = depth.saturating_sub(u32::from(item.kind == ItemKind::Block));
            self.push(kind, index, item.span, label_depth);
            return skeleton.children(index).for_each(|child| self.whole(kind, child, depth));
        }
        let mut regions = skeleton.children(index);
        for piece in own_pieces(skeleton, index) {
            self.push(kind, index, piece, depth);
            let inner = depth + u32::from(is_written(item.span));
            stack::with_room(|| regions.next().map(|region| self.whole(kind, region, inner)));
        }
    }

    fn pair(&mut self, pair @ [old, new]: [u32; 2], depth: u32) {
        let [before, after] = [OLD, NEW].map(|side| self.matching.sides[side].item(pair[side]));
        if !self.matching.has_changes(new) {
            self.whole(LineKind::Context, new, depth);
            return self.pass_old(before.span);
        }
        if after.kind == ItemKind::Operation {
            return self.operation(pair, depth);
        }
        let label_depth = depth.saturating_sub(u32::from(after.kind == ItemKind::Block));
        self.pieces(pair, [before.span, after.span], self.matching.is_changed(new), label_depth);
        for child in self.matching.merged_children(old, new) {
            self.child(child, depth);
        }
    }

    fn child(&mut self, child: Merged, depth: u32) {
        match child {
            [Some(old), Some(new)] => stack::with_room(|| self.pair([old, new], depth)),
            [Some(old), None] => self.whole(LineKind::Removed, old, depth),
            [None, Some(new)] => self.whole(LineKind::Added, new, depth),
            [None, None] => {}
        }
    }

    fn pass_old(&mut self, span: Span) {
        if is_written(span) {
            self.passed[OLD] = span.end() as u32;
        }
    }

    fn pieces(&mut self, pair: [u32; 2], spans: [Span; 2], differ: bool, depth: u32) {
        if differ {
            self.push(LineKind::Removed, pair[OLD], spans[OLD], depth);
            self.push(LineKind::Added, pair[NEW], spans[NEW], depth);
        } else {
            self.push(LineKind::Context, pair[NEW], spans[NEW], depth);
            self.pass_old(spans[OLD]);
        }
    }

    /// The pieces of an operation's own text, with its regions between them.
    fn operation(&mut self, pair: [u32; 2], depth: u32) {
        let sides = self.matching.sides;
        let regions = self.matching.merged_children(pair[OLD], pair[NEW]);
        let mut own = [OLD, NEW].map(|side| own_pieces(sides[side], pair[side]).into_iter());
        let pieces = Vec::from_iter(regions.iter().chain([&pair.map(Some)]).map(|present| {
            [OLD, NEW].map(|it| present[it].and_then(|_| own[it].next()).unwrap_or(Span::empty(0)))
        }));
        let marks = self.marks(pair, &regions, &pieces);
        let inner = depth + u32::from([OLD, NEW].iter().any(|&it| sides[it].is_written(pair[it])));
        for (number, (spans, differ)) in pieces.into_iter().zip(marks).enumerate() {
            self.pieces(pair, spans, differ, depth);
            self.child(regions.get(number).copied().unwrap_or_default(), inner);
        }
    }

    /// For each piece of an operation's own text, whether it is shown as changed.
    fn marks(&self, pair: [u32; 2], regions: &[Merged], pieces: &[[Span; 2]]) -> Vec<bool> {
        let matching = self.matching;
        let is_changed = matching.is_changed(pair[NEW])
            || regions.iter().any(|&region| matching.has_implied_change(region));
        // As when an `else` is added, which the IR had as an empty region.
        let gains_or_loses_text = |(&region, spans): (&Merged, &[Span; 2])| {
            matching.differs(region) && is_written(spans[OLD]) != is_written(spans[NEW])
        };
        let has_other_layout = [OLD, NEW].iter().all(|&it| matching.sides[it].is_written(pair[it]))
            && regions.iter().zip(pieces).any(gains_or_loses_text);
        if regions.is_empty() || !(is_changed || has_other_layout) {
            return vec![is_changed; pieces.len()];
        }
        let may_differ = |spans: &[Span; 2]| {
            let [old, new] = [OLD, NEW].map(|side| (self.text)(side, spans[side]));
            // One name of a value, a block or an alias may stand for two things in the two files.
            old != new || (is_changed && new.contains(['%', '^', '#', '!']))
        };
        let marks = Vec::from_iter(pieces.iter().map(may_differ));
        if marks.contains(&true) { marks } else { vec![is_changed; pieces.len()] }
    }
}
