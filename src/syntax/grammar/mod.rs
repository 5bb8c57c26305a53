//! The chumsky grammar: one function for each rule of `grammar/mlir.ebnf`.
//!
//! Rules have no output. They add nodes to the parser's state, and choose between alternatives
//! by looking at the next token, so that a region is parsed twice only after a wrong `guess`.

mod affine;
mod ahead;
mod attribute;
mod chunk;
mod combinator;
mod elements;
mod fault;
mod function;
mod known;
mod location;
mod mlir14;
mod next_operation;
mod opaque;
mod opaque_function;
mod operation;
mod recovery;
mod repeat;
mod state;
mod types;

use chumsky::Parser;

pub(super) use affine::WORD_OPERATORS;

use super::Repeats;
use super::nodes::Nodes;
use crate::diagnostic::{Diagnostic, Findings};
use crate::dialect::Registry;
use crate::lexer::{TokenKind, Tokens};
use crate::pipeline;

/// The nodes of a chunk. Whatever does not parse ends up in error nodes.
pub(super) fn parse_chunk(
    tokens: Tokens,
    dialects: Option<&Registry>,
    misfits: &[usize],
    repeats: Option<&Repeats>,
    findings: &mut Findings,
) -> Nodes {
    let pieces = pipeline::ranges(tokens.last());
    if pipeline::workers_for(pieces.len()) == 1 || !misfits.is_empty() {
        let misfits = misfits.iter().copied().collect();
        let own = tokens.slice().own.as_ref().filter(|_| dialects.is_some());
        let piece_end = own.map(|own| tokens.at_or_after(own.end));
        let state = state::State {
            misfits,
            repeats,
            piece_end,
            ..state::State::new(tokens, dialects, 0..usize::MAX)
        };
        return parse_with(state, findings);
    }
    pipeline::run(
        &pieces,
        |piece| ahead::parse_piece(tokens, dialects, piece.clone()),
        |runs| {
            let mut state = state::State::new(tokens, dialects, 0..usize::MAX);
            let runs: Box<dyn Iterator<Item = state::ParsedRun>> = Box::new(runs.flatten());
            state.ahead = Some(runs.peekable());
            parse_with(state, findings)
        },
    )
}

fn parse_with(mut state: state::State, findings: &mut Findings) -> Nodes {
    state.nodes.reserve_for(state.tokens.last());
    let outcome = chunk::chunk().check_with_state(state.tokens.kinds(), &mut state);
    debug_assert!(!outcome.has_errors(), "every statement recovers from its own errors");
    findings.absorb(state.findings);
    state.nodes
}

/// Parses a text that is one attribute, and returns its nodes or its first error.
pub(super) fn parse_attribute(tokens: Tokens, dialects: &Registry) -> Result<Nodes, Diagnostic> {
    let mut state = state::State::new(tokens, Some(dialects), 0..usize::MAX);
    let whole = attribute::attribute().then(combinator::token(TokenKind::End));
    match whole.check_with_state(tokens.kinds(), &mut state).into_result() {
        Ok(()) => Ok(state.nodes),
        Err(faults) => Err(state
            .findings
            .kept()
            .first()
            .cloned()
            .unwrap_or_else(|| state.misses.diagnose(faults[0], &tokens, None))),
    }
}

/// What every file of rules needs.
mod prelude {
    pub use chumsky::Parser;
    pub use chumsky::primitive::{choice, custom, just};

    pub use super::combinator::*;
    pub use super::fault::Fault;
    pub(crate) use crate::lexer::TokenKind::{self, *};
    pub(crate) use crate::syntax::NodeKind;
}
