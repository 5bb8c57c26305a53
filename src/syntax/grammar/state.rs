use std::iter::Peekable;
use std::ops::Range;

use chumsky::input::{Checkpoint, Cursor};
use chumsky::inspector::Inspector;
use rustc_hash::FxHashSet;

use super::known::Misses;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::dialect::Registry;
use crate::lexer::{TokenKind, Tokens};
use crate::limits::MAX_NESTING;
use crate::syntax::Repeats;
use crate::syntax::nodes::Nodes;
use crate::syntax::repeat::Key;

/// Consecutive operations that a worker thread has parsed ahead of the main parser.
pub struct ParsedRun {
    pub tokens: Range<usize>,
    pub nodes: Nodes,
    /// Whether the worker assumed that the default dialect is `builtin`, for a name without a
    /// dialect.
    pub assumes_builtin: bool,
    /// The deepest nesting within the operations.
    pub depth: usize,
}

/// The tree being built, and the errors recovered from.
pub struct State<'t> {
    pub tokens: Tokens<'t>,
    pub nodes: Nodes,
    pub findings: Findings,
    pub depth: usize,
    pub deepest: usize,
    /// The tokens that this parser covers. Its input starts at the first, and it gives up on a
    /// region that reaches past the last.
    pub window: Range<usize>,
    /// The results of the worker threads, in the order of the text.
    pub ahead: Option<Peekable<Box<dyn Iterator<Item = ParsedRun> + 't>>>,
    /// Set after an error that leaves no place to resume at. The rest of the chunk is then skipped.
    pub has_given_up: bool,
    /// `None` leaves every custom operation but the functions opaque.
    pub dialects: Option<&'t Registry>,
    /// The name tokens of operations that stay opaque although they have a grammar.
    pub misfits: FxHashSet<usize>,
    /// Whether the innermost operation, type or attribute has passed a `guess` in its syntax.
    pub has_guessed: bool,
    /// The dialect of operations that are written without one: empty if there is none, and `None`
    /// if it is not known.
    pub default_dialect: Option<&'t str>,
    pub assumes_builtin: bool,
    /// What a dialect's grammar would have accepted at the latest token, for error messages.
    pub misses: Misses<'t>,
    /// The operations that need no parse, and scratch space for their keys.
    pub repeats: Option<&'t Repeats>,
    pub key: Key,
    /// The token after a piece. It stands in for the text that really follows.
    pub piece_end: Option<usize>,
}

impl<'t> State<'t> {
    pub fn new(tokens: Tokens<'t>, dialects: Option<&'t Registry>, window: Range<usize>) -> Self {
        State {
            tokens,
            nodes: Nodes::default(),
            dialects,
            misfits: FxHashSet::default(),
            has_guessed: false,
            default_dialect: Some("builtin"),
            assumes_builtin: false,
            misses: Misses::default(),
            repeats: None,
            piece_end: None,
            key: Key::default(),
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

    /// Whether this parser works ahead of the main parser. It then stops at an error, or in a
    /// region that outlasts its window, and leaves both to the main parser.
    pub fn is_parsing_ahead(&self) -> bool {
        self.window.end <= self.tokens.last()
    }

    pub fn give_up(&mut self, reason: Diagnostic) {
        self.report(reason);
        self.has_given_up = true;
    }

    /// Enters one more level of nesting at the token `at`. Returns false if the parser has given
    /// up, as it does at the nesting limit.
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
