//! Lays a matching out as one list of both files' statements, in the order of the new file.

use super::matching::Matching;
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
        for [old, new] in self.merged_children(old, new) {
            self.child([old, new], depth);
        }
    }

    fn child(&mut self, child: [Option<u32>; 2], depth: u32) {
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

    fn operation(&mut self, pair: [u32; 2], depth: u32) {
        let sides = self.matching.sides;
        let mut pieces = [OLD, NEW].map(|side| own_pieces(sides[side], pair[side]).into_iter());
        let regions = self.merged_children(pair[OLD], pair[NEW]);
        let mut next = |region: [Option<u32>; 2]| {
            [OLD, NEW].map(|side| {
                region[side].and_then(|_| pieces[side].next()).unwrap_or(Span::empty(0))
            })
        };
        let mut spans = Vec::from_iter(regions.iter().map(|&it| next(it)));
        spans.push(next(pair.map(Some)));

        let is_changed = self.matching.is_changed(pair[NEW])
            || regions.iter().any(|&region| self.has_implied_change(region));
        let is_in_text = [OLD, NEW].map(|side| is_written(sides[side].item(pair[side]).span));
        let has_other_layout = is_in_text == [true; 2]
            && regions.iter().zip(&spans).any(|(region, spans)| {
                is_written(spans[OLD]) != is_written(spans[NEW])
                    && region[NEW]
                        .is_none_or(|it| region[OLD].is_none() || self.matching.has_changes(it))
            });
        // Equal text may mean something else if it has a name in it.
        let differs = |spans: &[Span; 2]| {
            let [old, new] = [OLD, NEW].map(|side| (self.text)(side, spans[side]));
            old != new || (is_changed && new.contains(['%', '^', '#', '!']))
        };
        let is_leaf = spans.len() == 1;
        let mut marks = Vec::from_iter(
            spans.iter().map(|it| !is_leaf && (is_changed || has_other_layout) && differs(it)),
        );
        if is_changed && !marks.contains(&true) {
            marks.fill(true);
        }
        let inner = depth + u32::from(is_in_text.contains(&true));
        for (number, (spans, differ)) in spans.into_iter().zip(marks).enumerate() {
            self.pieces(pair, spans, differ, depth);
            self.child(regions.get(number).copied().unwrap_or_default(), inner);
        }
    }

    /// Whether a region has a change that only the text of its operation can show: in the arguments
    /// of a block without a label, or in what the custom form implies.
    fn has_implied_change(&self, region: [Option<u32>; 2]) -> bool {
        let [Some(old), Some(new)] = region else { return true };
        let has_text = |child: [Option<u32>; 2]| {
            let span = |side: usize| Some(self.matching.sides[side].item(child[side]?).span);
            [OLD, NEW].map(|side| span(side).is_none_or(is_written))
        };
        let differs = |child: &[Option<u32>; 2]| match *child {
            [Some(_), Some(new)] => self.matching.has_changes(new),
            _ => true,
        };
        let blocks = if self.matching.has_changes(new) {
            self.merged_children(old, new)
        } else {
            Vec::new()
        };
        blocks.into_iter().filter(differs).any(|block| match block {
            [Some(_), Some(new)] if self.matching.is_changed(new) => has_text(block) != [true; 2],
            [Some(old), Some(new)] => {
                let mut changes = self.merged_children(old, new).into_iter().filter(differs);
                changes.all(|it| !(0..2).any(|side| it[side].is_some() && has_text(it)[side]))
            }
            _ => false,
        }) || (self.matching.has_changes(new)
            && [(OLD, old), (NEW, new)].iter().all(|&(side, region)| {
                let skeleton = self.matching.sides[side];
                !(region..skeleton.item(region).end).any(|it| is_written(skeleton.item(it).span))
            }))
    }

    /// The children of two partners in the new order. What is removed comes before the partner of
    /// the old child that follows it, and before what is added there.
    fn merged_children(&self, old: u32, new: u32) -> Vec<[Option<u32>; 2]> {
        let olds = Vec::from_iter(self.matching.sides[OLD].children(old));
        let (mut merged, mut added) = (Vec::with_capacity(olds.len()), Vec::new());
        for new in self.matching.sides[NEW].children(new).map(Some).chain([None]) {
            let partner = new.and_then(|it| self.matching.partner(NEW, it));
            if new.is_some() && partner.is_none() {
                added.push([None, new]);
                continue;
            }
            let earlier =
                &olds[..olds.partition_point(|&it| partner.is_none_or(|partner| it < partner))];
            let kept = earlier.iter().rposition(|&it| self.matching.partner(OLD, it).is_some());
            merged
                .extend(earlier[kept.map_or(0, |it| it + 1)..].iter().map(|&it| [Some(it), None]));
            merged.append(&mut added);
            merged.extend(new.map(|_| [partner, new]));
        }
        merged
    }
}
