//! What the tree alone says: symbols, the parts that fold, those around a place, and file locations.

use std::ops::Range;

use super::Document;
use crate::diagnostic::Span;
use crate::lexer::log::{self, Header};
use crate::lexer::{TokenKind, Tokens, string, trivia};
use crate::syntax::{Node, NodeKind, Symbol};

/// A `"file":line:column` in a location.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileLocation {
    /// Where it is written.
    pub span: Span,
    /// Without quotes or escapes.
    pub path: String,
    /// Counted from one, or zero if it is not known.
    pub line: u32,
    /// Counted from one, or zero if it is not known.
    pub column: u32,
}

impl Document {
    /// Every symbol, at any depth, in the order of the text.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.wholes().flat_map(|chunk| chunk.symbols())
    }

    /// The header of each dump in a log, and the text from there to the next header.
    pub fn dumps(&self) -> impl Iterator<Item = (Header<'_>, Span)> {
        let (text, mut headers) = (self.text(), log::headers(self.text()).peekable());
        std::iter::from_fn(move || {
            let header = headers.next()?;
            let end = headers.peek().map_or(text.len(), |next| next.start);
            Some((header, Span::of(text[header.start..end].trim_end(), text)))
        })
    }

    /// The parts of several lines that can be folded away, in the order of their starts: regions,
    /// dictionaries, arrays, resources, dumps, and runs of aliases or of comments.
    pub fn folds(&self) -> Vec<Span> {
        use NodeKind::*;
        let mut folds = Vec::new();
        for root in self.wholes().map(|chunk| chunk.root()) {
            let can_fold =
                |it: &Node| matches!(it.kind(), Region | Dictionary | ArrayAttribute | Metadata);
            folds.extend(root.subtree().filter(can_fold).map(Node::span));
            let statements = Vec::from_iter(root.children());
            for run in statements.chunk_by(|left, right| left.kind() == right.kind()) {
                let bytes = run[0].span().start()..run[run.len() - 1].span().end();
                folds.extend((run[0].kind() == AliasDefinition).then(|| Span::new(bytes)));
            }
            let tokens = root.tokens();
            let gaps = (0..=tokens.last()).filter(|&at| tokens.starts_line(at));
            folds.extend(gaps.flat_map(|at| comment_runs(tokens, at)));
        }
        folds.extend(self.dumps().map(|(_, span)| span));
        folds.retain(|span| self.text()[span.range()].contains(['\n', '\r']));
        folds.sort_by_key(|span| span.start());
        folds
    }

    /// The token at an offset and each larger part of the syntax around it, innermost first.
    pub fn enclosing(&self, offset: usize) -> Vec<Span> {
        let Some(slice) = self.slice_at(offset) else { return Vec::new() };
        let tokens = slice.root().tokens();
        let token = Some(tokens.span(tokens.at_or_after(offset)));
        let nodes = slice.root().path_to(offset).into_iter().rev().map(Node::span);
        let mut spans = Vec::from_iter(token.into_iter().chain(nodes));
        spans.retain(|span| span.range().contains(&offset));
        spans.dedup();
        spans
    }

    /// The file locations that touch these bytes.
    pub fn file_locations(&self, bytes: Range<usize>) -> Vec<FileLocation> {
        let mut found = Vec::new();
        for slice in self.slices(bytes.clone()) {
            let (root, tokens) = (slice.root(), slice.root().tokens());
            let locations = root.subtree().filter(|it| it.kind() == NodeKind::Location);
            found
                .extend(locations.flat_map(Node::range).filter_map(|at| file_location(tokens, at)));
        }
        found.retain(|it| it.span.start() < bytes.end && bytes.start < it.span.end());
        found
    }
}

/// Each run of lines before the token `at` that hold only a comment.
fn comment_runs(tokens: Tokens, at: usize) -> Vec<Span> {
    let gap = Some(tokens.gap(at)).filter(|gap| gap.contains('/'));
    let lines = gap.into_iter().flat_map(trivia::lines).skip(usize::from(at > 0));
    let comments = Vec::from_iter(lines.map(|line| line.comment()));
    let runs = comments.split(|comment| comment.is_empty());
    let span = |comment| Span::of(comment, tokens.file());
    runs.filter_map(|run| Some(Span::new(span(run.first()?).start()..span(run.last()?).end())))
        .collect()
}

fn file_location(tokens: Tokens, at: usize) -> Option<FileLocation> {
    let number = |colon: usize| {
        let is_number =
            (tokens.kind(colon), tokens.kind(colon + 1)) == (TokenKind::Colon, TokenKind::Integer);
        string::unsigned(is_number.then(|| tokens.text(colon + 1))?)?.try_into().ok()
    };
    let line = (tokens.kind(at) == TokenKind::String).then(|| number(at + 1))??;
    let column = number(at + 3);
    let span = tokens.span_of(at..at + if column.is_some() { 5 } else { 3 });
    let path = string::spelled(tokens.text(at)).into();
    Some(FileLocation { span, path, line, column: column.unwrap_or(0) })
}
