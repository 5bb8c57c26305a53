//! Finds an operation that has a grammar in the middle of an opaque operation's line, as in
//! `demo.print %a : i32 func.call @g() : () -> ()`.
//!
//! An opaque operation may also just mention another's name, as in `applies arith.addi across`. So
//! a name starts an operation only if all of that operation parses in a trial.

use std::cell::Cell;

use super::operation::operation;
use super::prelude::*;
use super::state::State;
use crate::dialect::{Arity, Definition, Lookup, Registry, Role, Support, Trait};
use crate::lexer::{Tokens, string};
use crate::syntax::boundary::{self, LineStart};

/// `default_dialect` is that of the region around the opaque operation. `has_types` says whether
/// that operation has had its `: types`, with which most operations end.
#[inline]
pub fn is_known_operation_next<'t>(
    input: &mut ParserInput<'t, '_>,
    default_dialect: Option<&'t str>,
    has_types: bool,
) -> bool {
    let (tokens, at) = (input.tokens(), input.position());
    let state = input.state();
    let Some(dialects) = state.dialects else { return false };
    let name = match tokens.kind(at) {
        _ if matches!(tokens.kind_before(at), Comma | Equal | Colon | Arrow) => None,
        ValueName => boundary::name_after_results(&tokens, at),
        Word | String if boundary::line_start(&tokens, at) == LineStart::Statement => Some(at),
        _ => None,
    };
    let Some(name) = name else { return false };
    state.assumes_builtin |= state.depth == 0 && !boundary::is_dotted(&tokens, name);
    // `%r = demo.masked %m arith.addi %a, %b : i8` is one operation, which wraps the other.
    let is_unwrapped =
        |definition: &&Definition| has_types || name > at || definition.has(Trait::Terminator);
    candidate(&tokens, dialects, default_dialect, at, name)
        .filter(is_unwrapped)
        .is_some_and(|definition| parses(tokens, dialects, default_dialect, at, definition))
}

/// The operation that the token `name` names, unless the name is more likely part of the opaque
/// operation's own syntax. The operation would start at `first`.
fn candidate<'t>(
    tokens: &Tokens,
    dialects: &'t Registry,
    default_dialect: Option<&str>,
    first: usize,
    name: usize,
) -> Option<&'t Definition> {
    let is_generic = tokens.kind(name) == String;
    let definition = match dialects.operation(&string::spelled(tokens.text(name)), default_dialect)
    {
        Lookup::Known(known) if is_generic || known.support == Support::Exact => known,
        _ => return None,
    };
    let has_result = definition.fields_of(Role::Result).any(|(_, it)| it.arity == Arity::One);
    let is_dotted = boundary::is_dotted(tokens, name);
    let is_likely = if tokens.kind_before(first) == Word {
        // A keyword may introduce a wrapped operation: `wraps "arith.addi"(%a, %b) : …`.
        is_dotted && !is_generic && !has_result
    } else {
        is_dotted || name > first || definition.has(Trait::Call)
    };
    (is_likely || definition.has(Trait::Terminator)).then_some(definition)
}

/// Whether the operation at `first` parses, and ends where an operation can. The trial stops at the
/// first region, so that no region is parsed twice.
fn parses(
    tokens: Tokens,
    dialects: &Registry,
    default_dialect: Option<&str>,
    first: usize,
    definition: &Definition,
) -> bool {
    let end = Cell::new(None);
    let mut state = State::new(tokens, Some(dialects), first..first + 1);
    state.default_dialect = default_dialect;
    let trial = custom(|input: &mut ParserInput| {
        input.open_node();
        end.set(operation(input).ok().map(|_| input.position()));
        Ok(())
    });
    // chumsky reports the input that is left over, which is expected here.
    drop(trial.check_with_state(&tokens.kinds()[first..], &mut state));
    let has_reached_region = state.has_given_up;
    has_reached_region
        || end.get().is_some_and(|end| match tokens.kind(end) {
            RightBrace | BlockName | MetadataOpen | End => true,
            _ if definition.has(Trait::Terminator) => false,
            _ => match boundary::line_start(&tokens, end) {
                LineStart::Statement => true,
                LineStart::DependsOnIndent => tokens.starts_line(end),
                LineStart::Continuation => false,
            },
        })
}
