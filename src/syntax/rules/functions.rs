//! Where `func.func`, `llvm.func` and `gpu.func` differ, and what they all forbid.

use super::modifiers;
use crate::diagnostic::{Code, Diagnostic, Findings, Span, quoted};
use crate::syntax::function::FunctionOp;
use crate::syntax::{Function, NodeKind};

pub fn check(function: Function, findings: &mut Findings) {
    let Some(op) = function.op() else { return };
    modifiers::check(op, &function.node.tokens(), function.modifiers(), findings);
    let problems = [
        misplaced_ellipsis(function, op),
        mixed_naming(function, op),
        second_result(function, op),
        inferred_attribute(function, op),
        faulty_body(function, op),
    ];
    problems.into_iter().flatten().for_each(|problem| findings.push(problem));
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::InvalidFunction, span, message)
}

fn misplaced_ellipsis(function: Function, op: FunctionOp) -> Option<Diagnostic> {
    let mut arguments = function.parameters(NodeKind::Arguments);
    let ellipsis = arguments.find(|argument| argument.is_ellipsis())?.span();
    if op != FunctionOp::Llvm {
        return Some(error(
            ellipsis,
            format!("`{}` cannot be variadic", function.operation_name()),
        ));
    }
    let follower = arguments.next()?.span();
    Some(
        error(ellipsis, "`...` must be the last argument")
            .with_related(follower, "this follows it"),
    )
}

fn mixed_naming(function: Function, op: FunctionOp) -> Option<Diagnostic> {
    let first = function.arguments().next()?;
    let is_named = first.name().is_some();
    if op == FunctionOp::Gpu && !is_named {
        return Some(error(first.span(), "`gpu.func` must name its arguments"));
    }
    let odd = function.arguments().find(|argument| argument.name().is_some() != is_named)?;
    let first_is = if is_named { "the first has a name" } else { "the first has no name" };
    Some(
        error(odd.span(), "either all arguments have a name or none has")
            .with_related(first.span(), first_is),
    )
}

fn second_result(function: Function, op: FunctionOp) -> Option<Diagnostic> {
    let second = function.results().nth(1).filter(|_| op == FunctionOp::Llvm)?;
    Some(
        error(second.span(), "`llvm.func` has at most one result")
            .with_help("return an `!llvm.struct` instead"),
    )
}

fn inferred_attribute(function: Function, op: FunctionOp) -> Option<Diagnostic> {
    let inferred: &[&str] = match op {
        FunctionOp::Func => &["sym_name", "function_type", "sym_visibility"],
        FunctionOp::Llvm | FunctionOp::Gpu => &["sym_name", "function_type"],
    };
    let attribute =
        function.attributes().find(|attribute| inferred.contains(&&*attribute.name()))?;
    Some(error(
        attribute.span(),
        format!("{} comes from the signature and cannot be listed", quoted(&attribute.name())),
    ))
}

fn faulty_body(function: Function, op: FunctionOp) -> Option<Diagnostic> {
    let Some(body) = function.body() else {
        let end = Span::empty(function.span().end());
        return (op == FunctionOp::Gpu).then(|| error(end, "`gpu.func` must have a body"));
    };
    let Some(first) = body.children().next() else {
        let is_closed = body.range().len() == 2;
        let empty = error(body.span(), "a function's body cannot be empty");
        return (op != FunctionOp::Llvm && is_closed).then_some(match op {
            FunctionOp::Func => empty.with_help("a declaration has no braces"),
            _ => empty,
        });
    };
    let named = function.arguments().next().filter(|argument| argument.name().is_some())?;
    (first.kind() == NodeKind::BlockLabel).then(|| {
        error(
            first.span(),
            "the entry block cannot have a label when the signature names the arguments",
        )
        .with_related(named.span(), "named here")
    })
}
