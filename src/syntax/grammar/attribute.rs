//! Builtin attributes, attribute aliases and dialect attributes.

use super::affine::{affine_map, affine_set};
use super::elements::{dense_array, elements, is_type_first, type_first_elements};
use super::known::name_and_body;
use super::location::location;
use super::mlir14::spaced_body;
use super::prelude::*;
use super::types::{is_type_word, ty};
use crate::lexer::{LINKAGE_ATTRIBUTE, Tokens};

/// Any attribute.
pub fn attribute<'t>() -> impl Rule<'t> {
    custom(choose_attribute)
}

fn choose_attribute(input: &mut ParserInput) -> Parsed {
    let (tokens, at) = (input.tokens(), input.position());
    match tokens.kind(at) {
        Integer | Float | Minus => {
            input.check(number().then(ty().after(Colon)).node(NodeKind::Literal))
        }
        String => input.check(seen().then(ty().after(Colon)).node(NodeKind::Literal)),
        Boolean => leaf(input, NodeKind::Literal),
        LeftSquare => input.check(array_attribute()),
        LeftBrace => input.check(dictionary()),
        SymbolName => input.check(symbol_reference()),
        AttributeName if tokens.bytes(at) == LINKAGE_ATTRIBUTE.as_bytes() => {
            input.check(linkage_attribute())
        }
        AttributeName | HashNumber => input.check(named_attribute()),
        Dense if is_type_first(&tokens, at) => input.check(type_first_elements()),
        Dense | Sparse | DenseResource => input.check(elements()),
        Array => input.check(dense_array()),
        AffineMap => input.check(affine_map()),
        AffineSet => input.check(affine_set()),
        Strided => input.check(strided_layout()),
        Distinct => input.check(distinct_attribute()),
        Loc => input.check(location()),
        Word => match tokens.text(at) {
            "unit" => leaf(input, NodeKind::Literal),
            "opaque" => input.check(elements()),
            word if is_type_word(word) => input.check(ty()),
            _ => input.fail("an attribute"),
        },
        kind if kind.is_word() || matches!(kind, TypeName | LeftParen) => input.check(ty()),
        _ => input.fail("an attribute"),
    }
}

/// `4`, `-0x10`, `2.5e3`
pub fn number<'t>() -> impl Rule<'t> {
    let digits = token_if("a number", |tokens, at| matches!(tokens.kind(at), Integer | Float));
    seen().if_next(Minus).then_ignore(digits)
}

/// `[1, "two"]`, and MLIR 15's `[:i32 1, 2]`
fn array_attribute<'t>() -> impl Rule<'t> {
    ty().after(Colon).then(attribute().list()).in_squares().nested().node(NodeKind::ArrayAttribute)
}

/// `{size = 4, "with space" = "a", fast}`
pub fn dictionary<'t>() -> impl Rule<'t> {
    dictionary_of(attribute())
}

pub fn dictionary_of<'t>(value: impl Rule<'t>) -> impl Rule<'t> {
    entry(value).list().in_braces().nested().node(NodeKind::Dictionary)
}

/// `size = 4`
fn entry<'t>(value: impl Rule<'t>) -> impl Rule<'t> {
    word_or_string("a key").then(value.after(Equal)).node(NodeKind::Entry)
}

/// `@outer::@inner`
pub fn symbol_reference<'t>() -> impl Rule<'t> {
    let separator =
        token_if("", |tokens, at| (tokens.kind(at), tokens.kind(at + 1)) == (Colon, Colon));
    just(SymbolName)
        .separated_by(separator.then(seen()))
        .at_least(1)
        .node(NodeKind::SymbolReference)
}

/// `#alias`, `#demo.level<anything> : i8`
fn named_attribute<'t>() -> impl Rule<'t> {
    // An alias takes no type.
    let is_typed = |tokens: &Tokens, at: usize| {
        let is_alias = matches!(tokens.kind_before(at), AttributeName | HashNumber)
            && !tokens.bytes(at - 1).contains(&b'.');
        tokens.kind(at) == Colon && !is_alias
    };
    let typed = seen().then(ty()).when(is_typed);
    custom(name_and_body).then(custom(spaced_body)).then(typed).node(NodeKind::NamedAttribute)
}

/// `#llvm.linkage<internal>`, `#llvm.linkage<"weak">`
pub fn linkage_attribute<'t>() -> impl Rule<'t> {
    let opener = token_if("`<` directly after the name", |tokens, at| tokens.is_touching_angle(at));
    seen()
        .then(word_or_string("a linkage").delimited_by(opener, just(Greater)))
        .node(NodeKind::LinkageAttribute)
}

/// `strided<[?, 1], offset: 8>`
fn strided_layout<'t>() -> impl Rule<'t> {
    let offset = keyword("`offset`").then(just(Colon)).then(stride());
    let contents = stride().list().in_squares().then(offset.after(Comma));
    seen().then(contents.in_angles()).node(NodeKind::StridedLayout)
}

/// `4`, `-1`, `?`
pub fn stride<'t>() -> impl Rule<'t> {
    token(Question).or(seen().if_next(Minus).then_ignore(just(Integer)))
}

/// `distinct[0]<"a">`
fn distinct_attribute<'t>() -> impl Rule<'t> {
    let referenced = attribute().when(|tokens, at| tokens.kind(at) != Greater);
    seen()
        .then(just(Integer).in_squares())
        .then(referenced.in_angles())
        .nested()
        .node(NodeKind::DistinctAttribute)
}
