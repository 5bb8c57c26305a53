//! Operations in generic form, regions and blocks.

use super::ahead::adopt_run;
use super::attribute::{attribute, dictionary};
use super::fault::AN_OPERATION;
use super::function::function;
use super::known::dialect_operation;
use super::location::trailing_location;
use super::opaque::{OpaqueStart, opaque_operation};
use super::opaque_function::{has_function_shape, opaque_function};
use super::prelude::*;
use super::recovery::statement;
use super::repeat::repeated_operation;
use super::types::{function_type, named_type, ty};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::function::FunctionOp;

/// `%sum = arith.addi %a, %b : i32`. The caller has just opened the node for the operation, and
/// closes it with the kind that this returns.
pub fn operation(input: &mut ParserInput) -> Result<NodeKind, Fault> {
    let (first, node) = (input.position(), input.state().nodes.count() - 1);
    if (input.next_kind(), input.tokens().kind(first + 1)) == (ValueName, Equal) {
        leaf(input, NodeKind::Results)?;
        input.skip();
    } else if input.next_kind() == ValueName {
        input.check(results().then(just(Equal)))?;
    }
    if let Some(parsed) = repeated_operation(input, node, first) {
        return parsed.map(|()| NodeKind::RepeatedOperation);
    }
    let name = input.position();
    match input.next_kind() {
        String => input.check(generic_operation()).map(|()| NodeKind::GenericOperation),
        kind if kind.is_word() => match input.state().dialects {
            Some(dialects) => dialect_operation(input, dialects, node, first),
            None => operation_of_any_dialect(input, first, false),
        },
        _ => input.fail(if name == first { AN_OPERATION } else { "an operation name" }),
    }
}

/// A custom operation, from its name on, without its syntax. Its traits may say that it `is_function`.
#[inline]
pub fn operation_of_any_dialect(
    input: &mut ParserInput,
    first: usize,
    is_function: bool,
) -> Result<NodeKind, Fault> {
    let (tokens, name) = (input.tokens(), input.position());
    // The default dialect of this operation's regions is not known. The caller restores the old one.
    let start = OpaqueStart { first, default_dialect: input.state().default_dialect.take() };
    match (name == first).then(|| FunctionOp::named(tokens.text(name))).flatten() {
        Some(op) => function(input, op).map(|()| NodeKind::Function),
        None if name == first && has_function_shape(&tokens, name, is_function) => {
            input.check(opaque_function(start)).map(|()| NodeKind::OpaqueFunction)
        }
        _ => input.check(opaque_operation(start)).map(|()| NodeKind::OpaqueOperation),
    }
}

/// `%a, %pair:2`
fn results<'t>() -> impl Rule<'t> {
    just(ValueName).then(just(Integer).after(Colon)).list1().node(NodeKind::Results)
}

/// `"demo.op"(%a)[^next] <{kind = 1}> ({…}) {note} : (i8) -> ()`
fn generic_operation<'t>() -> impl Rule<'t> {
    let signature = custom(|input| match input.next_kind() {
        LeftParen => input.check(function_type()),
        TypeName => input.check(named_type()),
        _ => input.fail("a function type"),
    });
    just(String)
        .then(operands())
        .then(successors().if_next(LeftSquare))
        .then(properties().if_next(Less))
        .then(regions().if_next(LeftParen))
        .then(dictionary().if_next(LeftBrace))
        .then(just(Colon))
        .then(signature)
        .then(trailing_location())
        .ignored()
}

/// `(%a, %pair#1)`
fn operands<'t>() -> impl Rule<'t> {
    value_use().list().in_parens().node(NodeKind::Operands)
}

/// `%a`, `%pair#1`
pub fn value_use<'t>() -> impl Rule<'t> {
    just(ValueName).ignore_then(seen().if_next(HashNumber))
}

/// `[^then, ^else]`
fn successors<'t>() -> impl Rule<'t> {
    just(BlockName).list1().in_squares().node(NodeKind::Successors)
}

/// `<{kind = 1}>`
fn properties<'t>() -> impl Rule<'t> {
    attribute().in_angles().node(NodeKind::Properties)
}

/// `({…}, {…})`
fn regions<'t>() -> impl Rule<'t> {
    region().list1().in_parens().node(NodeKind::Regions)
}

/// `{ ^entry(%a: i8): demo.op %a }`
pub fn region<'t>() -> impl Rule<'t> {
    custom(region_contents).nested().node(NodeKind::Region)
}

fn region_contents(input: &mut ParserInput) -> Parsed {
    let opener = input.position();
    input.check(just(LeftBrace))?;
    loop {
        if input.position() >= input.state().window.end {
            input.state().has_given_up = true;
            return input.fail("");
        }
        match input.next_kind() {
            RightBrace => return input.check(seen()),
            // Failing here would make every enclosing operation report the same end of input.
            End => break,
            BlockName => statement(input, block_label)?,
            _ if adopt_run(input) => {}
            _ => statement(input, operation)?,
        }
    }
    let state = input.state();
    let end = Span::empty(state.tokens.end_before(state.tokens.last()));
    let message = "expected `}`, found the end of the input";
    state.give_up(
        Diagnostic::new(Code::UnbalancedBracket, end, message)
            .with_related(state.tokens.span(opener), "to close this"),
    );
    Ok(())
}

/// `^loop(%i: index loc("a")):`
fn block_label(input: &mut ParserInput) -> Result<NodeKind, Fault> {
    let argument = just(ValueName).then(just(Colon)).then(ty()).then(trailing_location());
    let arguments = argument.node(NodeKind::Parameter).list().in_parens().node(NodeKind::Arguments);
    input.check(just(BlockName).then(arguments.if_next(LeftParen)).then(just(Colon)))?;
    Ok(NodeKind::BlockLabel)
}
