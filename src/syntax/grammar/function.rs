//! The function-like operations whose syntax is known exactly.
//!
//! The modifiers and parameters that each operation allows are checked after parsing, which gives a
//! better message than "unexpected token".

use super::attribute::{dictionary, symbol_reference};
use super::location::trailing_location;
use super::operation::region;
use super::prelude::*;
use super::types::{non_function_type, ty};
use crate::syntax::function::FunctionOp;

pub fn function(input: &mut ParserInput, op: FunctionOp) -> Parsed {
    match op {
        FunctionOp::Func => input.check(function_like(chumsky::primitive::empty())),
        FunctionOp::Llvm => input.check(function_like(llvm_clauses())),
        FunctionOp::Gpu => input.check(function_like(gpu_clauses())),
    }
}

/// `func.func private @name(%arg: i32 {attrs}, ...) -> (f32 {attrs}) attributes {…} { body }`
fn function_like<'t>(clauses: impl Rule<'t>) -> impl Rule<'t> {
    seen()
        .then(modifiers())
        .then(just(SymbolName))
        .then(arguments(argument()))
        .then(function_results(result()).after(Arrow))
        .then(clauses)
        .then(function_attributes().if_keyword("attributes"))
        .then(region().if_next(LeftBrace))
        .then(trailing_location())
        .ignored()
}

/// `private`, `weak hidden fastcc`
pub fn modifiers<'t>() -> impl Rule<'t> {
    token_if("", |tokens, at| tokens.kind(at) == Word).repeated()
}

/// `(%a: i8, ...)`
pub fn arguments<'t>(argument: impl Rule<'t>) -> impl Rule<'t> {
    argument.list().in_parens().node(NodeKind::Arguments)
}

/// `%a: i8 {demo.tag} loc("a")`, `i8`, `...`
pub fn argument<'t>() -> impl Rule<'t> {
    let name = just(ValueName).then(just(Colon)).if_next(ValueName);
    let typed = name.then(ty()).then(dictionary().if_next(LeftBrace)).then(trailing_location());
    custom(move |input| match input.next_kind() {
        Ellipsis => input.check(seen()),
        _ => input.check(&typed),
    })
    .node(NodeKind::Parameter)
}

/// `f32`, `(f32 {demo.tag}, (i8) -> i8)`
pub fn function_results<'t>(result: impl Rule<'t>) -> impl Rule<'t> {
    let listed = result.list().in_parens();
    custom(move |input| match input.next_kind() {
        LeftParen => input.check(&listed),
        _ => input.check(non_function_type().node(NodeKind::Parameter)),
    })
    .node(NodeKind::FunctionResults)
}

/// `f32 {demo.tag}`
pub fn result<'t>() -> impl Rule<'t> {
    ty().then(dictionary().if_next(LeftBrace)).node(NodeKind::Parameter)
}

/// `attributes {llvm.linkage = #llvm.linkage<weak>}`
pub fn function_attributes<'t>() -> impl Rule<'t> {
    seen().then(dictionary()).node(NodeKind::FunctionAttributes)
}

/// `vscale_range(1, 4) comdat(@group::@any)`
fn llvm_clauses<'t>() -> impl Rule<'t> {
    let bounds = just(Integer).then(just(Comma)).then(just(Integer));
    clause("vscale_range", bounds.in_parens())
        .then_ignore(clause("comdat", symbol_reference().in_parens()))
}

/// `workgroup(%w : memref<8xf32, 3>) private(%p : memref<1xf32, 5>) kernel`
fn gpu_clauses<'t>() -> impl Rule<'t> {
    clause("workgroup", argument().list().in_parens())
        .then_ignore(clause("private", argument().list().in_parens()))
        .then_ignore(seen().if_keyword("kernel"))
}

fn clause<'t>(word: &'static str, contents: impl Rule<'t>) -> impl Rule<'t> {
    seen().then(contents).node(NodeKind::FunctionClause).if_keyword(word)
}
