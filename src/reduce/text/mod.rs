//! The passes that splice the source. Those here delete stretches of it, each on its own.

mod lists;
mod literals;
mod operations;
mod replacement;

use std::ops::Range;

use super::candidate::Candidate;
use super::search::Choices;
use crate::edit::Splices;
use crate::lexer::{TokenKind, chunk, trivia};
use crate::syntax::{Node, NodeKind};
pub use lists::list_items;
pub use literals::{dimensions, literals};
pub use operations::{depth, last_operations, lifts, operations};

fn spliced(best: &Candidate, splices: &Splices) -> String {
    splices.apply(best.text(), 0..best.text().len()).text
}

fn deletions(best: &Candidate, stretches: Vec<Range<usize>>) -> Choices<'_> {
    Choices::new(stretches.len(), move |run| {
        let mut splices = Splices::default();
        stretches[run].iter().for_each(|bytes| splices.replace(bytes.clone(), ""));
        [spliced(best, &splices)]
    })
}

/// Like [`deletions`], but a line that is left empty goes too.
fn line_deletions(best: &Candidate, stretches: Vec<Range<usize>>) -> Choices<'_> {
    Choices::new(stretches.len(), move |run| {
        let mut splices = Splices::default();
        splices.remove_lines(best.text(), &stretches[run]);
        [spliced(best, &splices)]
    })
}

fn nodes(best: &Candidate) -> impl Iterator<Item = Node<'_>> {
    best.chunks().flat_map(|chunk| chunk.root().subtree())
}

/// Each chunk, with the marker after it.
pub fn chunks(best: &Candidate) -> Choices<'_> {
    let starts = Vec::from_iter(chunk::split(best.text()).0.iter().map(|part| part.range.start));
    let ends = starts.iter().skip(1).copied().chain([best.text().len()]);
    let whole = starts.iter().zip(ends).map(|(&start, end)| start..end);
    deletions(best, whole.filter(|_| starts.len() > 1).collect())
}

pub fn comments(best: &Candidate) -> Choices<'_> {
    let gaps = best.chunks().map(|chunk| chunk.root().tokens()).flat_map(|tokens| {
        (0..=tokens.last()).map(move |at| (tokens.gap_range(at).start, tokens.gap(at)))
    });
    let comments = gaps.flat_map(|(start, gap)| {
        trivia::lines(gap).filter(|line| !line.comment().is_empty()).map(move |line| {
            let start = start + line.offset + line.blanks().len();
            start..start + line.comment().len()
        })
    });
    line_deletions(best, comments.collect())
}

pub fn locations(best: &Candidate) -> Choices<'_> {
    let is_trailing = |node: &Node| {
        let before = node.tokens().kind_before(node.first_token());
        node.kind() == NodeKind::Location && before != TokenKind::Equal
    };
    let with_gap = |node: Node| node.tokens().end_before(node.first_token())..node.span().end();
    deletions(best, nodes(best).filter(is_trailing).map(with_gap).collect())
}

/// The definitions of aliases, and the resources. An alias that an operation uses stays.
pub fn aliases(best: &Candidate) -> Choices<'_> {
    let unused = best.chunks().flat_map(|chunk| {
        let definitions = chunk
            .root()
            .children()
            .filter(|it| it.kind().is_statement() && !it.kind().is_operation());
        let spans = Vec::from_iter(definitions.map(|it| it.span().range()));
        let is_in_definition = |offset: usize| {
            spans
                .get(spans.partition_point(|it| it.end <= offset))
                .is_some_and(|it| it.start <= offset)
        };
        let is_unused = |bytes: &&Range<usize>| {
            let name = chunk.names().at(bytes.start);
            name.is_none_or(|name| name.uses().all(|it| is_in_definition(it.start())))
        };
        Vec::from_iter(spans.iter().filter(is_unused).cloned())
    });
    line_deletions(best, unused.collect())
}

pub fn lines(best: &Candidate) -> Choices<'_> {
    deletions(best, stretches(best.text().split_inclusive('\n'))).blind(false)
}

/// Each word or sign, with the blanks after it. The lexer is of no use for a text that it refuses.
pub fn words(best: &Candidate) -> Choices<'_> {
    let is_in_word = |it: char| it.is_alphanumeric() || "_$.%^@#!".contains(it);
    let (mut words, mut rest) = (Vec::new(), best.text());
    while let Some(first) = rest.chars().next() {
        let after = if is_in_word(first) {
            rest.trim_start_matches(is_in_word)
        } else {
            &rest[first.len_utf8()..]
        };
        let word;
        (word, rest) = rest.split_at(rest.len() - after.trim_start_matches([' ', '\t']).len());
        words.push(word);
    }
    let mut stretches = stretches(words.into_iter());
    // Joining lines would only make the result harder to read, and so would results without names.
    let is_kept = |word: &str| word.is_empty() || (best.is_valid() && word.starts_with(['%', '=']));
    stretches.retain(|bytes| !is_kept(best.text()[bytes.clone()].trim()));
    // In valid text the blanks stay, so that no two names run together.
    for bytes in stretches.iter_mut().filter(|_| best.is_valid()) {
        bytes.end = bytes.start + best.text()[bytes.clone()].trim_end().len();
    }
    deletions(best, stretches).blind(true)
}

/// The bytes of each of the pieces that make up a text.
fn stretches<'a>(pieces: impl Iterator<Item = &'a str>) -> Vec<Range<usize>> {
    let next =
        |end: &mut usize, piece: &str| Some(std::mem::replace(end, *end + piece.len())..*end);
    pieces.scan(0, next).collect()
}
