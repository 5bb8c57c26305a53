//! Which statement each token belongs to.
//!
//! A statement is an operation, a block label, an alias definition, the resources, or text that did
//! not parse as one of these. Its own tokens are those outside the statements in its regions.

use std::ops::Range;

use super::{Node, NodeKind};
use crate::diagnostic::{Code, Diagnostic};

/// Consecutive tokens that are one statement's own.
pub struct OwnTokens<'a> {
    pub statement: Node<'a>,
    pub tokens: Range<usize>,
}

/// The own tokens of all statements of a chunk, in the order of the text.
pub struct Statements<'a>(Vec<OwnTokens<'a>>);

impl<'a> Statements<'a> {
    pub fn of(root: Node<'a>) -> Self {
        let (mut runs, mut open, mut done) = (Vec::new(), Vec::<Node>::new(), 0);
        let mut assign_until = |end: usize, statement: Option<Node<'a>>| {
            let tokens = std::mem::replace(&mut done, end)..end;
            let statement = statement.filter(|_| !tokens.is_empty());
            runs.extend(statement.map(|statement| OwnTokens { statement, tokens }));
        };
        let is_statement =
            |node: &Node| node.kind().is_statement() || node.kind() == NodeKind::Error;
        for next in root.subtree().filter(is_statement).map(Some).chain([None]) {
            let start = next.map_or(usize::MAX, Node::first_token);
            while let Some(ended) = open.pop_if(|statement| statement.range().end <= start) {
                assign_until(ended.range().end, Some(ended));
            }
            assign_until(start, open.last().copied());
            open.extend(next);
        }
        Statements(runs)
    }

    pub fn runs(&self) -> &[OwnTokens<'a>] {
        &self.0
    }

    /// The statement of the last token that starts at or before a byte.
    pub fn at(&self, offset: usize) -> Option<Node<'a>> {
        let start = |run: &OwnTokens| run.statement.tokens().range(run.tokens.start).start;
        self.0[..self.0.partition_point(|run| start(run) <= offset)].last().map(|run| run.statement)
    }

    /// The statement that a finding is about. For an unclosed bracket that is where it opens, since
    /// the finding stands after whatever comes last.
    pub fn subject_of(&self, diagnostic: &Diagnostic) -> Option<Node<'a>> {
        let opener =
            diagnostic.related().next().filter(|_| diagnostic.code() == Code::UnbalancedBracket);
        self.at(opener.map_or(diagnostic.span(), |(span, _)| span).start())
    }
}
