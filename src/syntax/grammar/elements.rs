//! Attributes that hold many values of one type.

use super::attribute::{attribute, number};
use super::prelude::*;
use super::types::ty;
use crate::lexer::Tokens;

/// `dense<[1, 2]> : tensor<2xi8>`, `sparse<[0], [1]> : …`, `dense_resource<blob> : …`
pub fn elements<'t>() -> impl Rule<'t> {
    untyped_elements().then(just(Colon)).then(ty()).nested().node(NodeKind::Elements)
}

/// `dense<[1, 2]>`
pub fn untyped_elements<'t>() -> impl Rule<'t> {
    custom(|input| match input.next() {
        Some(Dense) => input.check(dense_data()),
        Some(DenseResource) => {
            input.check(word_or_string("a resource name").in_angles().node(NodeKind::ElementData))
        }
        _ => input.check(sparse_data()),
    })
}

/// Whether a type follows the `dense<` that starts at the token `dense`.
pub fn is_type_first(tokens: &Tokens, dense: usize) -> bool {
    let angle = dense + 1;
    matches!(tokens.kind(angle + 1), Tensor | Vector | Memref | TypeName)
}

/// `dense<tensor<2x!demo.cell> : [1 : i8, 2 : i8]>`, which is newer than MLIR 22
pub fn type_first_elements<'t>() -> impl Rule<'t> {
    let data = ty().then(just(Colon)).then(attribute()).in_angles().node(NodeKind::ElementData);
    seen().then(data).nested().node(NodeKind::Elements)
}

/// `<[[1, 2], [3, 4]]>`, `<"0x0100">`, `<>`
pub fn dense_data<'t>() -> impl Rule<'t> {
    tensor_literal()
        .when(|tokens, at| tokens.kind(at) != Greater)
        .in_angles()
        .node(NodeKind::ElementData)
}

/// `<[[0, 1]], [2.5]>`, `<>`. MLIR 14's `opaque<"dialect", "0x00">` has the same form.
fn sparse_data<'t>() -> impl Rule<'t> {
    let pair = tensor_literal().then(just(Comma)).then(tensor_literal());
    pair.when(|tokens, at| tokens.kind(at) != Greater).in_angles().node(NodeKind::ElementData)
}

/// `[[1, 2], [3, 4]]`, `(0.5, -2.0)`, `true`
fn tensor_literal<'t>() -> impl Rule<'t> {
    custom(choose_tensor_literal)
}

fn choose_tensor_literal(input: &mut ParserInput) -> Parsed {
    match input.next_kind() {
        Numbers | String => input.check(seen()),
        LeftSquare => input.check(tensor_literal().list().in_squares().nested()),
        LeftParen => {
            let part = || token_if("", |tokens, at| tokens.kind(at) == String).or(scalar());
            input.check(part().then(just(Comma)).then(part()).in_parens())
        }
        _ => input.check(scalar()),
    }
}

/// `-1`, `2.5`, `true`
fn scalar<'t>() -> impl Rule<'t> {
    token(Boolean).or(number())
}

/// `array<i32: 1, 2>`, `array<i8>`
pub fn dense_array<'t>() -> impl Rule<'t> {
    let contents = ty().then(scalar().list1().after(Colon));
    seen().then(contents.in_angles()).nested().node(NodeKind::DenseArray)
}
