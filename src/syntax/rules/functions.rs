//! The rules of signatures and bodies, for upstream's functions and for any operation whose grammar
//! has a signature or names the arguments of a region.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::modifiers;
use crate::diagnostic::{Code, Diagnostic, Findings, Span, quoted};
use crate::dialect::{Binding, Definition, FieldId, Role};
use crate::lexer::TokenKind;
use crate::syntax::function::FunctionOp;
use crate::syntax::{Function, Node, NodeKind};

/// `definition` is the grammar that `node` was parsed by, if any.
pub fn check(node: Node, definition: Option<&Definition>, findings: &mut Findings) {
    let function = Function::cast(node);
    let op = function.and_then(Function::op);
    let binding = |child: Node| definition?.binding(child.tag());
    // Searched only for a region that starts with a label, and once however many there are.
    let named = LazyCell::new(|| named_arguments(node, definition));
    for child in node.children() {
        match child.kind() {
            NodeKind::Arguments => {
                let may_be_variadic = match binding(child) {
                    Some(Binding::Parameters { ellipsis, .. }) => ellipsis.is_some(),
                    _ => op == Some(FunctionOp::Llvm),
                };
                let name = definition.map_or(node.first_text(), |it| &it.name);
                findings.extend(misplaced_ellipsis(child, name, may_be_variadic));
                findings.extend(mixed_naming(child));
            }
            NodeKind::Region => {
                if let Some(label) =
                    child.children().next().filter(|it| it.kind() == NodeKind::BlockLabel)
                {
                    let argument = named.get(&field_of(child, definition));
                    findings.extend(argument.map(|&argument| labelled_entry(label, argument)));
                }
                findings.extend(function.and_then(|_| empty_body(child, op)));
            }
            _ => {}
        }
    }
    if let Some((function, op)) = function.zip(op) {
        modifiers::check(op, &node.tokens(), function.modifiers(), findings);
        findings.extend(inferred_attribute(function, op));
        findings.extend(match op {
            FunctionOp::Func => None,
            FunctionOp::Llvm => second_result(function),
            FunctionOp::Gpu => declared_kernel(function),
        });
    }
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::InvalidFunction, span, message)
}

fn is_named(parameter: Node) -> bool {
    parameter.first_kind() == TokenKind::ValueName
}

fn misplaced_ellipsis(list: Node, owner: &str, may_be_variadic: bool) -> Option<Diagnostic> {
    let mut arguments = list.children();
    let ellipsis = arguments.find(|it| it.first_kind() == TokenKind::Ellipsis)?.span();
    if !may_be_variadic {
        return Some(error(ellipsis, format!("{} cannot be variadic", quoted(owner))));
    }
    let follower = arguments.next()?.span();
    Some(
        error(ellipsis, "`...` must be the last argument")
            .with_related(follower, "this follows it"),
    )
}

fn mixed_naming(list: Node) -> Option<Diagnostic> {
    let mut arguments = list.children().filter(|it| it.first_kind() != TokenKind::Ellipsis);
    let first = arguments.next()?;
    let odd = arguments.find(|&argument| is_named(argument) != is_named(first))?;
    let first_is = if is_named(first) { "the first has a name" } else { "the first has no name" };
    Some(
        error(odd.span(), "either all arguments have a name or none has")
            .with_related(first.span(), first_is),
    )
}

fn field_of(child: Node, definition: Option<&Definition>) -> Option<FieldId> {
    match definition?.binding(child.tag())? {
        Binding::Item { slot, .. } | Binding::Parameters { slot, .. } => Some(slot.field),
        _ => None,
    }
}

/// The first argument that an operation names for each region, by the region's field. A function
/// without a grammar has no fields, and one region.
fn named_arguments<'a>(
    operation: Node<'a>,
    definition: Option<&Definition>,
) -> FxHashMap<Option<FieldId>, Node<'a>> {
    let mut named = FxHashMap::default();
    for child in operation.children() {
        let region = match definition
            .zip(field_of(child, definition))
            .map(|(it, field)| it.fields[field].role)
        {
            Some(Role::Argument(region)) => Some(region),
            None if definition.is_none() && child.kind() == NodeKind::Arguments => None,
            _ => continue,
        };
        if let Some(first) = child.subtree().find(|&it| !it.range().is_empty() && is_named(it)) {
            named.entry(region).or_insert(first);
        }
    }
    named
}

fn labelled_entry(label: Node, argument: Node) -> Diagnostic {
    let message = "the entry block cannot have a label when its operation names the arguments";
    error(label.span(), message).with_related(argument.span(), "named here")
}

fn empty_body(body: Node, op: Option<FunctionOp>) -> Option<Diagnostic> {
    let is_empty = body.range().len() == 2 && body.children().next().is_none();
    let empty = is_empty.then(|| error(body.span(), "a function's body cannot be empty"))?;
    match op {
        Some(FunctionOp::Llvm) => None,
        Some(FunctionOp::Func) => Some(empty.with_help("a declaration has no braces")),
        _ => Some(empty),
    }
}

fn second_result(function: Function) -> Option<Diagnostic> {
    let error = error(function.results().nth(1)?.span(), "`llvm.func` has at most one result");
    Some(error.with_help("return an `!llvm.struct` instead"))
}

/// A `gpu.func` is always a definition.
fn declared_kernel(function: Function) -> Option<Diagnostic> {
    if let Some(first) = function.arguments().next().filter(|first| first.name().is_none()) {
        return Some(error(first.span(), "`gpu.func` must name its arguments"));
    }
    let end = Span::empty(function.span().end());
    function.body().is_none().then(|| error(end, "`gpu.func` must have a body"))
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
