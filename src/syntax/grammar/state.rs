use chumsky::input::{Checkpoint, Cursor};
use chumsky::inspector::Inspector;

use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::lexer::{TokenKind, Tokens};
use crate::limits::MAX_NESTING;
use crate::syntax::NodeKind;
use crate::syntax::tree::Slot;

/// The tree being built, and the errors recovered from.
pub struct State<'t> {
    pub tokens: Tokens<'t>,
    pub slots: Vec<Slot>,
    pub findings: Findings,
    depth: usize,
    /// Set once the nesting limit is passed. The rest of the chunk is then skipped.
    pub has_given_up: bool,
}

impl<'t> State<'t> {
    pub fn new(tokens: Tokens<'t>) -> Self {
        State {
            tokens,
            slots: Vec::new(),
            findings: Findings::default(),
            depth: 0,
            has_given_up: false,
        }
    }

    /// Starts a node at a token, and returns its index for [`close`](Self::close).
    #[inline]
    pub fn open(&mut self, first_token: usize) -> usize {
        let first_token = first_token as u32;
        self.slots.push(Slot {
            first_token,
            end_token: first_token,
            end_node: 0,
            kind: NodeKind::Error,
        });
        self.slots.len() - 1
    }

    #[inline]
    pub fn close(&mut self, node: usize, kind: NodeKind, end_token: usize) {
        let (first_token, end_token) = (self.slots[node].first_token, end_token as u32);
        if first_token == end_token && kind == NodeKind::Error {
            self.slots.truncate(node);
        } else {
            self.slots[node] =
                Slot { first_token, end_token, end_node: self.slots.len() as u32, kind };
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.has_given_up {
            self.findings.push(diagnostic);
        }
    }

    /// Goes one level deeper at a token, unless that is too deep.
    #[inline]
    pub fn descend(&mut self, at: usize) -> bool {
        if self.depth == MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} levels deep");
            self.report(Diagnostic::new(Code::LimitExceeded, self.tokens.span(at), message));
            self.has_given_up = true;
        }
        self.depth += usize::from(!self.has_given_up);
        !self.has_given_up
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
        self.slots.len()
    }

    #[inline]
    fn on_rewind(&mut self, checkpoint: &Checkpoint<'t, '_, &'t [TokenKind], usize>) {
        self.slots.truncate(*checkpoint.inspector());
    }
}
