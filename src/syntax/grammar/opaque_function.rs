//! Opaque operations that look like functions. Whatever such an operation adds to the usual
//! signature is parsed as opaque items.

use super::attribute::dictionary;
use super::function::{argument, function_results, modifiers};
use super::opaque::{OpaqueStart, exact_or_opaque, opaque_angles, opaque_items};
use super::prelude::*;
use crate::keywords::Visibility;
use crate::lexer::Tokens;
use crate::syntax::boundary::{self, Braces};

/// Whether the operation whose name is the token `name` has the form `op words @symbol(…)`, and
/// declares the symbol rather than calling it.
pub fn has_function_shape(tokens: &Tokens, name: usize, is_function: bool) -> bool {
    let is_modifier =
        |&at: &usize| tokens.kind(at) == Word && !boundary::ends_operation(tokens, Some(name), at);
    let symbol = name + 1 + (name + 1..).take_while(is_modifier).count();
    if tokens.kind(symbol) != SymbolName {
        return false;
    }
    let Some(opener) = arguments_opener(tokens, symbol + 1) else { return false };
    let after = tokens.closer_of(opener) + 1;
    let last_name_part = tokens.text(name).rsplit('.').next().unwrap_or_default();
    tokens.kind(after) != Colon
        && (is_function
            || last_name_part.ends_with("func")
            || last_name_part.ends_with("module")
            || (name + 1..symbol).any(|at| Visibility::from_keyword(tokens.text(at)).is_some())
            || has_body(tokens, name, after))
}

/// The index of the `(` that opens the arguments, which is at `at` or follows a `<…>` that starts
/// there.
fn arguments_opener(tokens: &Tokens, mut at: usize) -> Option<usize> {
    let mut depth = 0;
    loop {
        match tokens.kind(at) {
            LeftParen if depth == 0 => return Some(at),
            Less => depth += 1,
            _ if depth == 0 => return None,
            Greater => depth -= 1,
            SymbolName | End => return None,
            _ => {}
        }
        at += 1;
    }
}

fn has_body(tokens: &Tokens, name: usize, mut at: usize) -> bool {
    while !boundary::ends_operation(tokens, Some(name), at) {
        match tokens.kind(at) {
            LeftBrace if boundary::braces(tokens, at) == Braces::Region => return true,
            Colon => return false,
            kind if kind.is_opener() => at = tokens.closer_of(at) + 1,
            _ => at += 1,
        }
    }
    false
}

/// `hw.module private @adder<W: i32>(in %a : i1, out y : i1) attributes {…} { body }`
pub fn opaque_function<'t>(start: OpaqueStart<'t>) -> impl Rule<'t> {
    let parameter = || exact_or_opaque(argument(), NodeKind::OpaqueParameter);
    let results = function_results(parameter())
        .after(Arrow)
        .when(|tokens, at| tokens.kind(at) == Arrow && tokens.kind(at + 1) == LeftParen)
        .then(single_result().or_not());
    let arguments = parameter()
        .separated_by(just(Comma))
        .allow_trailing()
        .in_parens()
        .node(NodeKind::Arguments);
    let attributes = seen().then(dictionary()).node(NodeKind::FunctionAttributes);
    seen()
        .then(modifiers())
        .then(just(SymbolName))
        .then(opaque_angles().if_next(Less))
        .then(arguments)
        .then(results)
        .then(attributes.if_keyword("attributes").or_not())
        .then(opaque_items(start))
        .ignored()
}

/// `-> f32`
fn single_result<'t>() -> impl Rule<'t> {
    let arrow =
        token_if("", |tokens, at| tokens.kind(at) == Arrow && tokens.kind(at + 1) != LeftParen);
    arrow.then_ignore(function_results(argument()))
}
