//! After an error, finds the next statement, so that one run reports every faulty operation.
//!
//! chumsky's own strategies rewind to the start of the rule. Here that would drop the errors in
//! an operation's regions, or parse them again at every level of nesting.

use super::known::refuse_open_end;
use super::operation::region;
use super::prelude::*;
use crate::lexer::Tokens;
use crate::syntax::boundary::{self, Braces, LineStart};

/// Parses one statement with `rule`. If the rule fails, reports the error and makes an error node.
/// Either way it consumes at least one token.
#[inline]
pub fn statement<'t>(
    input: &mut ParserInput<'t, '_>,
    rule: impl FnOnce(&mut ParserInput<'t, '_>) -> Result<NodeKind, Fault>,
) -> Parsed {
    let (first, node) = (input.position(), input.open_node());
    let kind = match rule(input) {
        Ok(kind) => kind,
        Err(fault) if input.state().is_parsing_ahead() => {
            input.state().has_given_up = true;
            return Err(fault);
        }
        Err(fault) => {
            recover(input, first, fault);
            NodeKind::Error
        }
    };
    input.close_node(node, kind);
    let at = input.position();
    if Some(at) == input.state().piece_end {
        refuse_open_end(input.state(), at);
    }
    Ok(())
}

#[cold]
fn recover(input: &mut ParserInput, first: usize, fault: Fault) {
    let tokens = input.tokens();
    let fault_at = fault.at.max(input.position()).min(tokens.last());
    if input.state().has_given_up {
        return input.skip_to(tokens.last());
    }
    let mut openers = Vec::new();
    (first..fault_at).for_each(|token| track_bracket(&tokens, token, &mut openers));
    let diagnostic = input.state().misses.diagnose(fault, &tokens, openers.last().copied());
    input.state().report(diagnostic);
    let default_dialect = input.state().default_dialect.take();
    skip_statement(input, first, fault_at, openers);
    input.state().default_dialect = default_dialect;
}

fn skip_statement(input: &mut ParserInput, first: usize, fault_at: usize, mut openers: Vec<usize>) {
    let tokens = input.tokens();
    if fault_at == first {
        track_bracket(&tokens, first, &mut openers);
    }
    input.skip_to(fault_at.max(first + 1).min(tokens.last()));

    loop {
        let at = input.position();
        if is_resumable(&tokens, first, at, &openers) {
            return;
        }
        if tokens.kind(at) == LeftBrace && boundary::braces(&tokens, at) == Braces::Region {
            if input.check(region()).is_err() {
                return input.skip_to(tokens.last());
            }
        } else {
            track_bracket(&tokens, at, &mut openers);
            input.skip();
        }
    }
}

/// Updates `openers`, the stack of open brackets, for the token `at`. A closing bracket also closes
/// any bracket that was left open inside it.
fn track_bracket(tokens: &Tokens, at: usize, openers: &mut Vec<usize>) {
    let kind = tokens.kind(at);
    if kind.is_opener() {
        openers.push(at);
    } else if kind.is_closer() {
        let partner = partner_of(tokens, kind, openers);
        openers.truncate(partner.unwrap_or(openers.len().saturating_sub(1)));
    }
}

fn partner_of(tokens: &Tokens, closer: TokenKind, openers: &[usize]) -> Option<usize> {
    /// How many open brackets are searched. The limit keeps recovery linear on any input.
    const REACH: usize = 8;
    (0..openers.len())
        .rev()
        .take(REACH)
        .find(|&index| tokens.kind(openers[index]).closer() == Some(closer))
}

fn is_resumable(tokens: &Tokens, first: usize, at: usize, openers: &[usize]) -> bool {
    match tokens.kind(at) {
        End => true,
        RightBrace => partner_of(tokens, RightBrace, openers).is_none(),
        _ if !tokens.starts_line(at) => false,
        _ if openers.is_empty() => boundary::ends_operation(tokens, Some(first), at),
        _ => {
            boundary::line_start(tokens, at) == LineStart::Statement
                && !boundary::is_indented_under(tokens, first, at)
        }
    }
}
