//! The types that a custom form leaves out.

use std::ops::Range;

use super::Document;
use crate::asm::abridged_type;
use crate::dialect::{Role, SlotPart};
use crate::ir::layout::Layout;
use crate::ir::{Operation, Value};
use crate::lexer::TokenKind;
use crate::syntax::{Node, NodeKind};

impl Document {
    /// For each value that is defined in these bytes and whose type is not written there: the
    /// offset after its name, and the type.
    ///
    /// ```
    /// # use mlirkit::{LoadOptions, editor::Document};
    /// let text = "%a = arith.constant 1 : i8\n%b = arith.cmpi eq, %a, %a : i8";
    /// let document = Document::new(text, &LoadOptions::new());
    /// assert_eq!(document.omitted_types(0..text.len()), [(29, "i1".into())]);
    /// ```
    pub fn omitted_types(&self, bytes: Range<usize>) -> Vec<(usize, String)> {
        let mut hints = Vec::new();
        for slice in self.slices(bytes.clone()) {
            let touches =
                |it: &Node| it.span().start() <= bytes.end && bytes.start < it.span().end();
            let known = slice.root().subtree().filter(|it| it.kind() == NodeKind::KnownOperation);
            for node in known.filter(touches) {
                let operation = slice.operation_of(node).filter(|it| !it.is_opaque());
                hints.extend(operation.into_iter().flat_map(|it| omitted_types(node, it)));
            }
        }
        hints.retain(|(offset, _)| (bytes.start..=bytes.end).contains(offset));
        hints.sort();
        hints
    }
}

fn omitted_types(node: Node, operation: Operation) -> Vec<(usize, String)> {
    let (tokens, mut layout) = (node.tokens(), Layout::new());
    let definition = operation.definition().filter(|it| operation.lay_out(it, &mut layout).is_ok());
    let fields = definition.into_iter().flat_map(|it| it.fields_of(Role::Result));
    let omitted = fields.filter(|(_, field)| !field.is_written[SlotPart::Type as usize]);
    let results =
        omitted.flat_map(|(id, _)| operation.results().take(layout[id].end).skip(layout[id].start));

    let own = node.own_names();
    let is_bare = |argument: &Value| {
        let at = tokens.at_or_after(argument.span().start());
        own.binary_search(&at).is_ok() && tokens.kind(at + 1) != TokenKind::Colon
    };
    let entries = operation.regions().filter_map(|it| it.entry_block());
    let arguments = entries.flat_map(|it| it.arguments()).filter(is_bare);

    let mut values =
        Vec::from_iter(results.chain(arguments).filter(|it| !it.spelling().is_empty()));
    values.retain(|it| it.ty().is_some_and(|ty| !is_written(node, &abridged_type(ty))));
    values.dedup_by_key(|it| it.span());
    let hint = |value: Value| {
        let at = tokens.at_or_after(value.span().start());
        // The name of a group of results ends after its count, as in `%pair:2`.
        let last = if tokens.kind(at + 1) == TokenKind::Colon { at + 2 } else { at };
        Some((tokens.range(last).end, types_named(operation, value.span().start())?))
    };
    values.into_iter().filter_map(hint).collect()
}

/// Whether a type stands by itself somewhere in an operation's text, as in `arith.constant 1 : i8`.
fn is_written(node: Node, ty: &str) -> bool {
    node.children().any(|child| match child.kind() {
        NodeKind::Region | NodeKind::Dictionary | NodeKind::Location => false,
        NodeKind::ShapedType
        | NodeKind::ComplexType
        | NodeKind::TupleType
        | NodeKind::NamedType
        | NodeKind::ScalarType => child
            .text()
            .split_whitespace()
            .flat_map(str::bytes)
            .eq(ty.split_whitespace().flat_map(str::bytes)),
        _ => crate::stack::with_room(|| is_written(child, ty)),
    })
}

/// The type of the value whose name is defined at `offset` in an operation, or the types of a group.
pub fn types_named(operation: Operation, offset: usize) -> Option<String> {
    let inner = operation.children().flat_map(Operation::operands);
    let is_named = |it: &Value| it.span().start() == offset && !it.spelling().is_empty();
    let mut values = Vec::from_iter(operation.defined_values().filter(is_named));
    // The argument of an opaque operation is known only to its users.
    if values.is_empty() {
        values.extend(inner.filter(is_named).take(1));
    }
    let types = values.iter().map(|it| it.ty().map(abridged_type)).collect::<Option<Vec<_>>>()?;
    match &types[..] {
        [] => None,
        [only] => Some(only.clone()),
        all => Some(format!("({})", all.join(", "))),
    }
}
