use std::iter::Peekable;
use std::ops::Range;

use chumsky::input::{Checkpoint, Cursor};
use chumsky::inspector::Inspector;

use super::known::Misses;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::dialect::Registry;
use crate::lexer::{TokenKind, Tokens};
use crate::limits::MAX_NESTING;
use crate::syntax::nodes::Nodes;

/// Operations in a row that another thread has parsed.
pub struct Run {
    pub tokens: Range<usize>,
    pub nodes: Nodes,
    /// Whether they hold a name that was taken for one of the builtin dialect.
    pub assumes_builtin: bool,
    /// How deep they nest at most.
    pub depth: usize,
}

/// The tree being built, and the errors recovered from.
pub struct State<'t> {
    pub tokens: Tokens<'t>,
    pub nodes: Nodes,
    pub findings: Findings,
    pub depth: usize,
    pub deepest: usize,
    /// The token that this parser's input starts at, and the one at which it should stop.
    pub window: Range<usize>,
    pub ahead: Option<Peekable<Box<dyn Iterator<Item = Run> + 't>>>,
    /// Set after an error that leaves no place to resume at. The rest of the chunk is then skipped.
    pub has_given_up: bool,
    /// `None` leaves every custom operation but the functions opaque.
    pub dialects: Option<&'t Registry>,
    /// As [`Registry::operation`] takes it.
    pub default_dialect: Option<&'t str>,
    pub assumes_builtin: bool,
    pub misses: Misses<'t>,
}

impl<'t> State<'t> {
    pub fn new(tokens: Tokens<'t>, dialects: Option<&'t Registry>, window: Range<usize>) -> Self {
        State {
            tokens,
            nodes: Nodes::default(),
            dialects,
            default_dialect: Some("builtin"),
            assumes_builtin: false,
            misses: Misses::default(),
            findings: Findings::default(),
            depth: 0,
            deepest: 0,
            window,
            ahead: None,
            has_given_up: false,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.has_given_up {
            self.findings.push(diagnostic);
        }
    }

    /// Such a parser leaves errors, and regions that outlast its window, to the main one.
    pub fn is_parsing_ahead(&self) -> bool {
        self.window.end <= self.tokens.last()
    }

    pub fn give_up(&mut self, reason: Diagnostic) {
        self.report(reason);
        self.has_given_up = true;
    }

    /// Goes one level deeper at a token, unless that is too deep.
    #[inline]
    pub fn descend(&mut self, at: usize) -> bool {
        if self.depth == MAX_NESTING {
            self.refuse_nesting(at);
        }
        self.depth += usize::from(!self.has_given_up);
        self.deepest = self.deepest.max(self.depth);
        !self.has_given_up
    }

    #[cold]
    fn refuse_nesting(&mut self, at: usize) {
        let message = format!("this is nested more than {MAX_NESTING} levels deep");
        self.give_up(Diagnostic::new(Code::LimitExceeded, self.tokens.span(at), message));
    }

    #[inline]
    pub fn ascend(&mut self) {
        self.depth -= 1;
    }
}

impl<'t> Inspector<'t, &'t [TokenKind]> for State<'t> {
    type Checkpoint = usize;

    #[inline]
    fn on_token(&mut self, _: &TokenKind) {}

    #[inline]
    fn on_save(&self, _: &Cursor<'t, '_, &'t [TokenKind]>) -> usize {
        self.nodes.count()
    }

    #[inline]
    fn on_rewind(&mut self, checkpoint: &Checkpoint<'t, '_, &'t [TokenKind], usize>) {
        self.nodes.truncate(*checkpoint.inspector());
    }
}
