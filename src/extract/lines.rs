//! Copies the text of the needed statements, each with its comments.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::needs::{Need, Needs};
use crate::analysis::ChunkAnalysis;
use crate::ir::constant::OpaqueText;
use crate::ir::resource::write_metadata;
use crate::lexer::Tokens;
use crate::lexer::lit::DEFAULT_SPLIT_MARKER;
use crate::lexer::trivia::{self, Line};
use crate::stack;
use crate::syntax::{Node, NodeKind};

/// A comment with one of these at the start of a chunk is about all of it.
const HEADINGS: [&str; 3] = ["RUN:", "Copyright", "SPDX-"];

pub fn kept_text(chunk: &ChunkAnalysis, needs: &Needs, ending: &str) -> String {
    let (root, mut dropped) = (chunk.root(), Vec::new());
    drop_from(root, needs, &mut dropped);
    let (file, Range { start, end }) = (root.tokens().file(), chunk.range());
    // The marker that ends the chunk is not part of it.
    let end = end.min(border(root.tokens(), root.tokens().last(), true).max(start));
    let starts = [start].into_iter().chain(dropped.iter().map(|it| it.end));
    let ends = dropped.iter().map(|it| it.start).chain([end]);
    let kept = String::from_iter(starts.zip(ends).filter_map(|(start, end)| file.get(start..end)));
    let mut text = kept.trim_start_matches(['\r', '\n']).trim_end().to_owned() + ending;

    let resources = &chunk.module().resources;
    let code = OpaqueText {
        text: if resources.is_empty() { String::new() } else { kept },
        aliases: Vec::new(),
    };
    let words = FxHashSet::from_iter(code.tokens().into_iter().map(|it| it.spelled()));
    let needed =
        resources.iter().filter(|it| it.section != "dialect_resources" || words.contains(&*it.key));
    let mut metadata = String::new();
    write_metadata(needed.collect(), &mut metadata);
    text += &metadata.replace('\n', ending);
    text
}

/// Adds the bytes of the statements in a chunk or a region that are not needed, in order.
fn drop_from(body: Node, needs: &Needs, dropped: &mut Vec<Range<usize>>) {
    for statement in body.children() {
        match needs.get(&statement.index()) {
            Some(Need::Whole) => {}
            Some(Need::Shell) => stack::with_room(|| {
                statement.regions().for_each(|it| drop_from(it, needs, dropped))
            }),
            None => {
                let (tokens, Range { start, end }) = (body.tokens(), statement.range());
                let is_last = end == tokens.last() && body.kind() == NodeKind::Chunk;
                dropped.push(border(tokens, start, false)..border(tokens, end, is_last));
            }
        }
    }
}

/// Where the comments of one statement end and those of the next start, in the gap before the token
/// `at`. Comments go with the next statement, unless they touch the last one and not the next.
fn border(tokens: Tokens, at: usize, is_end: bool) -> usize {
    let (gap, lines) = (tokens.gap_range(at), Vec::from_iter(trivia::lines(tokens.gap(at))));
    let Some((last, lines)) = lines.split_last() else { return gap.start };
    let is_marker = |line: &Line| line.comment().starts_with(DEFAULT_SPLIT_MARKER);
    // The first line of a gap is the rest of the last statement's line.
    let skipped = usize::from(at > 0);
    let below = lines.get(skipped..).unwrap_or_default();
    let touching = below.iter().take_while(|it| !it.comment().is_empty() && !is_marker(it)).count();
    let is_heading = |line: &Line| HEADINGS.iter().any(|word| line.comment().contains(word));
    let heading = below.iter().rposition(is_heading).filter(|_| at == 0).map_or(0, |it| it + 1);
    let taken = if touching < below.len() || is_end { touching } else { 0 };
    match lines.get(skipped + taken.max(heading)) {
        Some(line) => gap.start + line.offset,
        None if is_end && !is_marker(last) => gap.end,
        None => gap.start + last.offset,
    }
}
