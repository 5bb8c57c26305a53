//! Builtin types, type aliases and dialect types.

use super::attribute::attribute;
use super::known::name_and_body;
use super::mlir14::{offset_and_strides, spaced_body};
use super::prelude::*;

/// Any type.
pub fn ty<'t>() -> impl Rule<'t> {
    custom(|input| match input.next_kind() {
        LeftParen => input.check(function_type()),
        _ => choose_non_function_type(input),
    })
}

pub fn non_function_type<'t>() -> impl Rule<'t> {
    custom(choose_non_function_type)
}

/// Most types are scalars, which are read here without a call.
#[inline(always)]
fn choose_non_function_type(input: &mut ParserInput) -> Parsed {
    match input.next_kind() {
        IntegerType | FloatType | Index => scalar_type(input),
        _ => choose_other_type(input),
    }
}

#[inline(never)]
fn choose_other_type(input: &mut ParserInput) -> Parsed {
    let at = input.position();
    match input.next_kind() {
        Tensor | Vector | Memref if is_plain_shaped_type(input) => plain_shaped_type(input),
        Tensor | Vector | Memref => input.check(shaped_type()),
        TypeName => input.check(named_type()),
        Complex => input.check(complex_type()),
        Tuple => input.check(tuple_type()),
        Word if is_type_word(input.tokens().text(at)) => scalar_type(input),
        _ => input.fail("a type"),
    }
}

/// The types that are plain words to the lexer. `token` is newer than MLIR 22.
pub fn is_type_word(word: &str) -> bool {
    matches!(word, "none" | "token")
}

/// `i32`, `bf16`, `index`, `none`
#[inline(always)]
fn scalar_type(input: &mut ParserInput) -> Parsed {
    leaf(input, NodeKind::ScalarType)
}

/// `tensor<4x?xf32, #encoding>`, `vector<[4]xi8>`, `memref<4xf32, strided<[1]>, 3>`
fn shaped_type<'t>() -> impl Rule<'t> {
    let dimensions = seen().repeated_while(Dimensions);
    // A tensor's encoding is optional even after its comma.
    let optional = attribute().when(|tokens, at| tokens.kind(at) != Greater);
    let parameter = just(Comma).then(offset_and_strides(optional));
    let contents = dimensions.then(ty()).then(parameter.repeated_while(Comma));
    seen().then(contents.in_angles()).nested().node(NodeKind::ShapedType)
}

#[inline(always)]
fn is_plain_shaped_type(input: &mut ParserInput) -> bool {
    let cursor = input.cursor();
    let (rest, state): (&[TokenKind], _) = (input.slice_from(&cursor..), input.state());
    // One that nests deeper than anything before it must count towards the limit.
    matches!(rest, [_, Less, Dimensions, IntegerType | FloatType | Index, Greater, ..])
        && state.depth < state.deepest
        && !state.has_given_up
}

/// `tensor<4x?xf32>`. Nearly all shaped types have these five tokens.
#[inline(always)]
fn plain_shaped_type(input: &mut ParserInput) -> Parsed {
    let (at, node) = (input.position(), input.open_node());
    input.state().nodes.push_leaf(at + 3, NodeKind::ScalarType);
    input.skip_to(at + 5);
    input.close_node(node, NodeKind::ShapedType);
    Ok(())
}

/// `complex<f32>`
fn complex_type<'t>() -> impl Rule<'t> {
    seen().then(ty().in_angles()).nested().node(NodeKind::ComplexType)
}

/// `tuple<i8, f32>`
fn tuple_type<'t>() -> impl Rule<'t> {
    seen().then(ty().list().in_angles()).nested().node(NodeKind::TupleType)
}

/// `(i8, f32) -> f32`, `() -> (i8, i8)`
pub fn function_type<'t>() -> impl Rule<'t> {
    let results = custom(|input| match input.next_kind() {
        LeftParen => input.check(type_list()),
        _ => choose_non_function_type(input),
    });
    type_list().then(just(Arrow)).then(results).nested().node(NodeKind::FunctionType)
}

/// `(i8, f32)`
pub fn type_list<'t>() -> impl Rule<'t> {
    ty().list().in_parens().node(NodeKind::TypeList)
}

/// `!alias`, `!llvm.ptr`, `!demo.box<anything>`
pub fn named_type<'t>() -> impl Rule<'t> {
    custom(name_and_body).then(custom(spaced_body)).node(NodeKind::NamedType)
}
