//! A line break never ends an operation, so the last one of a piece may go on in the next.

use super::super::state::State;
use super::lookahead;
use crate::diagnostic::{Code, Diagnostic};
use crate::lexer::{NO_GRAMMARS, TokenList, trivia};

/// How many bytes are lexed for the token after a piece.
const LOOKAHEAD: usize = 1024;

/// Spoils the piece that ends at the token `at`, if its last operation would take the next token of
/// the file, as a `return` takes a value.
#[cold]
pub fn refuse_open_end(state: &mut State, at: usize) {
    let (file, end) = (state.tokens.file(), state.tokens.end_before(at));
    let start = end + trivia::gap_length(&file[end..]);
    let rest =
        TokenList::new(file, start..file.floor_char_boundary(start + LOOKAHEAD), NO_GRAMMARS);
    let next = State::new(rest.view(file), state.dialects, 0..usize::MAX);
    let mut absent = state.misses.at(at).iter();
    if absent.any(|(definition, element)| lookahead::starts(&next, definition, element, 0)) {
        let message = "this piece ends within an operation";
        state.report(Diagnostic::new(Code::Internal, state.tokens.span(at), message));
    }
}
