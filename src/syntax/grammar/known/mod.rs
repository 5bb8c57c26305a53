//! Interprets the dialects' grammars, with the rules of the rest of this grammar.
//!
//! `element` walks a syntax, `item` reads each field, and `lookahead` tells from the next token
//! which way to go. Each node is tagged with what it stands for, so nothing is parsed twice.

mod element;
mod item;
mod lookahead;
mod misses;
mod open_end;

pub use misses::Misses;
pub use open_end::refuse_open_end;

use super::location::trailing_location;
use super::opaque::opaque_angles;
use super::operation::operation_of_any_dialect;
use super::prelude::*;
use crate::dialect::{Definition, ElementKind, Lookup, Registry, Support, Trait};
use crate::syntax::boundary;

/// A custom operation from its name on. `node` is its node, and `first` its first token.
pub fn dialect_operation<'t>(
    input: &mut ParserInput<'t, '_>,
    dialects: &'t Registry,
    node: usize,
    first: usize,
) -> Result<NodeKind, Fault> {
    let at = input.position();
    let (name, state) = (input.tokens().text(at), input.state());
    let (outer, lookup) = (state.default_dialect, dialects.operation(name, state.default_dialect));
    if state.depth == 0 && !name.contains('.') {
        state.assumes_builtin = true;
        if state.is_parsing_ahead() && !matches!(lookup, Lookup::Known(_)) {
            return input.fail("");
        }
    }
    let definition = match lookup {
        Lookup::Known(definition) => Some(definition),
        _ => None,
    };
    let is_misfit = !state.misfits.is_empty() && state.misfits.contains(&at);
    let has_syntax = |it: &&Definition| it.support == Support::Exact || !it.syntax.is_empty();
    let parsed = definition.filter(has_syntax).filter(|_| !is_misfit).and_then(|definition| {
        input.state().default_dialect = definition.default_dialect.as_deref();
        input.state().nodes.set_tag(node, definition.id.to_tag());
        let parsed =
            unless_unknown(input, dialects, |input| known_operation(input, definition, first));
        if parsed.is_none() {
            let state = input.state();
            state.nodes.set_tag(node, 0);
            state.default_dialect = outer;
            // An operation around this one may be parsed again too, which must not double the work.
            state.misfits.extend((definition.support == Support::Exact).then_some(at));
        }
        parsed
    });
    let is_function = definition.is_some_and(|it| it.has(Trait::Function));
    let parsed = parsed.unwrap_or_else(|| operation_of_any_dialect(input, first, is_function));
    input.state().default_dialect = outer;
    parsed
}

/// Runs `rule`. If it fails where the grammar is a guess or C++ has a say, rewinds and gives `None`.
#[inline]
fn unless_unknown<'t, T>(
    input: &mut ParserInput<'t, '_>,
    dialects: &Registry,
    rule: impl FnOnce(&mut ParserInput<'t, '_>) -> Result<T, Fault>,
) -> Option<Result<T, Fault>> {
    let (start, outer) = (input.save(), std::mem::take(&mut input.state().has_guessed));
    let parsed = rule(input);
    let state = input.state();
    let has_guessed = std::mem::replace(&mut state.has_guessed, outer);
    match parsed {
        Err(fault)
            if !state.has_given_up
                && (has_guessed || state.misses.has_unknown_spelling(fault.at, dialects)) =>
        {
            state.misses = Misses::default();
            input.rewind(start);
            None
        }
        parsed => Some(parsed),
    }
}

/// `arith.addi %a, %b : i32`
fn known_operation<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    first: usize,
) -> Result<NodeKind, Fault> {
    let is_function = definition.has(Trait::Function) && input.position() == first;
    input.skip();
    syntax(input, definition)?;
    if definition.support != Support::Exact {
        // That was only the start of its syntax.
        input.state().has_guessed = true;
        return input.fail("");
    }
    if input.next_kind() == Loc {
        input.check(trailing_location())?;
    }
    if input.state().has_guessed
        && !boundary::ends_operation(&input.tokens(), Some(first), input.position())
    {
        return input.fail("");
    }

    Ok(if is_function { NodeKind::Function } else { NodeKind::KnownOperation })
}

fn syntax<'t>(input: &mut ParserInput<'t, '_>, definition: &'t Definition) -> Parsed {
    element::sequence(input, definition, &definition.syntax)
        .inspect_err(|fault| input.state().misses.blame(definition, fault))
}

/// `!alias`, `#demo.level<anything>`, `!llvm.ptr<3>`, `#gpu<dim x>`
pub fn name_and_body<'t>(input: &mut ParserInput<'t, '_>) -> Parsed {
    let (tokens, at) = (input.tokens(), input.position());
    input.skip();
    if input.next_kind() == DialectBody {
        return input.check(seen());
    }
    let Some(dialects) = input.state().dialects else { return Ok(()) };
    let (name, has_body) = (tokens.text(at), tokens.is_touching_angle(at + 1));
    let is_dotted = name.contains('.');
    let definition = match dialects.type_or_attribute(name, tokens.rest_after(at)) {
        Lookup::Known(definition) if definition.support == Support::Exact => definition,
        _ => return Ok(()),
    };
    let may_be_empty = |form: &ElementKind| match form {
        ElementKind::Choice(alternatives) => alternatives.iter().any(|it| it.elements.is_empty()),
        _ => matches!(form, ElementKind::Blank(_)),
    };
    let body = |input: &mut ParserInput<'t, '_>| {
        unless_unknown(input, dialects, |input| known_body(input, definition))
            .unwrap_or_else(|| unknown_body(input, definition, is_dotted))
    };
    if has_body && is_dotted {
        body(input)
    } else if has_body {
        input.skip_to(at + 3);
        body(input)?;
        input.check(just(Greater))
    } else if definition.syntax.iter().all(|element| may_be_empty(&element.form)) {
        tagged(input, definition.id.to_tag(), NodeKind::KnownBody, |_| Ok(()))
    } else {
        input.fail("`<` directly after the name")
    }
}

/// What follows the name of a type or an attribute, which may have been left out.
fn known_body<'t>(input: &mut ParserInput<'t, '_>, definition: &'t Definition) -> Parsed {
    tagged(input, definition.id.to_tag(), NodeKind::KnownBody, |input| match definition.support {
        Support::Exact => input.check(custom(|input| syntax(input, definition)).nested()),
        _ if input.next_kind() == Less => input.check(opaque_angles()),
        _ => input.fail("`<`"),
    })
}

/// A body that only C++ can read, up to its last `>`. That is a part of the body if `has_brackets`.
fn unknown_body(input: &mut ParserInput, definition: &Definition, has_brackets: bool) -> Parsed {
    let rest = custom(|input: &mut ParserInput| {
        let mut depth = usize::from(!has_brackets);
        loop {
            match input.next_kind() {
                End => return input.fail("`>`"),
                Greater if depth <= 1 => return input.check(seen().when(|_, _| has_brackets)),
                Greater => depth -= 1,
                Less => depth += 1,
                _ => {}
            }
            input.skip();
        }
    });
    tagged(input, definition.id.to_tag(), NodeKind::KnownBody, |input| {
        input.check(rest.node(NodeKind::OpaqueValue))
    })
}

/// Makes a node of what `rule` reads.
#[inline]
fn tagged<'t>(
    input: &mut ParserInput<'t, '_>,
    tag: u32,
    kind: NodeKind,
    rule: impl FnOnce(&mut ParserInput<'t, '_>) -> Parsed,
) -> Parsed {
    let node = input.open_node();
    let parsed = rule(input);
    input.close_node(node, if parsed.is_ok() { kind } else { NodeKind::Error });
    parsed.map(|()| input.state().nodes.set_tag(node, tag))
}

/// Tags the node that `rule` makes.
#[inline]
fn tagging<'t>(input: &mut ParserInput<'t, '_>, tag: u32, rule: impl Rule<'t>) -> Parsed {
    let node = input.state().nodes.count();
    input.check(rule).map(|()| input.state().nodes.set_tag(node, tag))
}
