//! Lets other threads parse ahead in a big chunk.
//!
//! How an operation parses depends only on the token where it starts and on the default dialect. So
//! a worker guesses where operations start in its piece, and parses them. Wherever the main parser
//! finds an operation at the same token, it adopts the worker's nodes. The nodes of a wrong guess
//! are never used.

use std::cell::Cell;
use std::ops::Range;

use super::operation::operation;
use super::prelude::*;
use super::state::{ParsedRun, State};
use crate::dialect::Registry;
use crate::lexer::Tokens;
use crate::limits::MAX_NESTING;
use crate::syntax::boundary::{self, LineStart};

/// A failed attempt may have read the whole piece, so the attempts are limited to keep the time
/// linear.
const MOST_FAILURES: usize = 8;

/// The runs of operations without errors that start in `piece`.
pub fn parse_piece(
    tokens: Tokens,
    dialects: Option<&Registry>,
    piece: Range<usize>,
) -> Vec<ParsedRun> {
    let mut runs = Vec::new();
    let (mut next, mut failures) = (piece.start, 0);
    while failures < MOST_FAILURES
        && let Some(first) = (next..piece.end).find(|&at| is_likely_operation(&tokens, at))
    {
        let outcome = Cell::new((first, true));
        let mut state = State::new(tokens, dialects, first..piece.end);
        let run = custom(|input| {
            outcome.set(operations(input, piece.end));
            Ok(())
        });
        // chumsky reports the input that is left over, which is expected here.
        drop(run.check_with_state(&tokens.kinds()[first..], &mut state));
        let (end, has_failed) = outcome.get();
        failures += usize::from(has_failed);
        next = end + 1;
        if end > first {
            if has_failed {
                state.nodes.shrink_to_fit();
            }
            let State { nodes, assumes_builtin, deepest: depth, .. } = state;
            runs.push(ParsedRun { tokens: first..end, nodes, assumes_builtin, depth });
        }
    }
    runs
}

fn is_likely_operation(tokens: &Tokens, at: usize) -> bool {
    matches!(tokens.kind(at), ValueName | String | Word)
        && tokens.starts_line(at)
        && boundary::line_start(tokens, at) == LineStart::Statement
}

/// Parses consecutive operations. Returns the token after the last one, and whether parsing failed
/// there.
fn operations(input: &mut ParserInput, limit: usize) -> (usize, bool) {
    while input.position() < limit && matches!(input.next_kind(), ValueName | String | Word) {
        let (first, node) = (input.position(), input.open_node());
        match operation(input) {
            Ok(kind) if !input.state().has_given_up => {
                input.close_node(node, kind);
            }
            _ => {
                input.state().nodes.truncate(node);
                return (first, true);
            }
        }
    }
    (input.position(), false)
}

/// Adopts the run that starts at the next token, if a worker has parsed one.
#[inline]
pub fn adopt_run(input: &mut ParserInput) -> bool {
    let at = input.position();
    let state = input.state();
    let Some(runs) = &mut state.ahead else { return false };
    while runs.next_if(|run| run.tokens.start < at).is_some() {}
    let fits = |run: &ParsedRun| {
        run.tokens.start == at
            && state.depth + run.depth < MAX_NESTING
            && (!run.assumes_builtin || state.default_dialect == Some("builtin"))
    };
    let Some(run) = runs.next_if(fits) else { return false };
    state.nodes.append(&run.nodes);
    input.skip_to(run.tokens.end);
    true
}
