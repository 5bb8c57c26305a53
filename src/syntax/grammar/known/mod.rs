//! Interprets the dialects' grammars, with the rules of the rest of this grammar.
//!
//! `element` walks a syntax, `item` reads each field, and `lookahead` tells from the next token
//! which way to go. Each node is tagged with what it stands for, so nothing is parsed twice.

mod element;
mod item;
mod lookahead;
mod misses;

pub use misses::Misses;

use super::location::trailing_location;
use super::opaque::opaque_angles;
use super::operation::operation_of_any_dialect;
use super::prelude::*;
use crate::dialect::{Definition, ElementKind, Lookup, Registry, Support, Trait};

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
    let parsed = match lookup {
        Lookup::Known(definition)
            if definition.support == Support::Exact
                && state.misfits.binary_search(&at).is_err() =>
        {
            state.default_dialect = Some(definition.default_dialect.as_deref().unwrap_or_default());
            state.nodes.set_tag(node, definition.id.to_tag());
            known_operation(input, definition, first)
        }
        _ => operation_of_any_dialect(input, first),
    };
    input.state().default_dialect = outer;
    parsed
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
    if input.next_kind() == Loc {
        input.check(trailing_location())?;
    }
    Ok(if is_function { NodeKind::Function } else { NodeKind::KnownOperation })
}

fn syntax<'t>(input: &mut ParserInput<'t, '_>, definition: &'t Definition) -> Parsed {
    element::sequence(input, definition, &definition.syntax)
        .inspect_err(|fault| input.state().misses.blame(definition, fault))
}

/// `!alias`, `#demo.level<anything>`, `!llvm.ptr<3>`, `#gpu<dim x>`
pub fn name_and_body(input: &mut ParserInput) -> Parsed {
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
    if has_body && is_dotted {
        known_body(input, definition)
    } else if has_body {
        input.skip_to(at + 3);
        known_body(input, definition)?;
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
