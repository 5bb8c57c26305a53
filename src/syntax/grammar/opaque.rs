//! Opaque operations, which have no grammar. Such an operation is a run of tokens, in which
//! brackets, dictionaries, builtin types and regions are still parsed.

use super::affine::{affine_map, affine_set};
use super::attribute::{attribute, linkage_attribute};
use super::elements::{dense_data, is_type_first, type_first_elements};
use super::known::name_and_body;
use super::location::location;
use super::next_operation::is_known_operation_next;
use super::operation::region;
use super::prelude::*;
use super::types::non_function_type;
use crate::lexer::{LINKAGE_ATTRIBUTE, Tokens};
use crate::syntax::boundary::{self, Braces};

/// Whether keywords such as `vector` have their builtin meaning. Between `<` and `>`, a dialect may
/// give them its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Words {
    Builtin,
    Unknown,
}

/// Where an opaque operation starts, which decides where it ends.
#[derive(Clone, Copy)]
pub struct OpaqueStart<'t> {
    /// The operation's first token.
    pub first: usize,
    /// The default dialect of the region that holds the operation.
    pub default_dialect: Option<&'t str>,
}

/// `demo.send %t to [1, 2] {fast} : tensor<4xf32>`
pub fn opaque_operation<'t>(start: OpaqueStart<'t>) -> impl Rule<'t> {
    seen().then_ignore(opaque_items(start))
}

/// The rest of an opaque operation.
pub fn opaque_items<'t>(start: OpaqueStart<'t>) -> impl Rule<'t> {
    custom(move |input: &mut ParserInput<'t, '_>| {
        let (tokens, mut has_types) = (input.tokens(), false);
        while !boundary::ends_operation(&tokens, Some(start.first), input.position())
            && !is_known_operation_next(input, start.default_dialect, has_types)
        {
            has_types |= input.next_kind() == Colon;
            opaque_item(input, &tokens, Words::Builtin)?;
        }
        Ok(())
    })
}

#[inline]
fn items_until(
    input: &mut ParserInput,
    words: Words,
    is_end: impl Fn(&Tokens, usize) -> bool,
) -> Parsed {
    let tokens = input.tokens();
    while !is_end(&tokens, input.position()) {
        opaque_item(input, &tokens, words)?;
    }
    Ok(())
}

#[inline(always)]
fn opaque_item(input: &mut ParserInput, tokens: &Tokens, words: Words) -> Parsed {
    match input.next_kind() {
        Word | ValueName | Comma | Colon | Arrow | Integer | IntegerType | FloatType | Index => {
            input.skip();
            Ok(())
        }
        _ => rarer_item(input, tokens, words),
    }
}

fn rarer_item(input: &mut ParserInput, tokens: &Tokens, words: Words) -> Parsed {
    let at = input.position();
    let opens = |bracket| words == Words::Builtin && tokens.kind(at + 1) == bracket;
    match tokens.kind(at) {
        Tensor | Memref | Vector | Complex | Tuple if opens(Less) => {
            input.check(non_function_type())
        }
        AffineMap if opens(Less) => input.check(affine_map()),
        AffineSet if opens(Less) => input.check(affine_set()),
        Dense if opens(Less) && is_type_first(tokens, at) => input.check(type_first_elements()),
        Dense if opens(Less) => input.check(seen().then(dense_data()).node(NodeKind::Elements)),
        // Dialects use these words for syntax of their own, too.
        Array | Strided if opens(Less) => input.check(attribute().or(seen())),
        Loc if opens(LeftParen) => input.check(location().or(seen())),
        AttributeName if tokens.kind(at + 1) == Less && tokens.text(at) == LINKAGE_ATTRIBUTE => {
            input.check(linkage_attribute())
        }
        AttributeName | TypeName if tokens.is_touching_angle(at + 1) => name_and_body(input),
        LeftParen | LeftSquare => input.check(opaque_group(words)),
        LeftBrace => match boundary::braces(tokens, at) {
            Braces::Region if words == Words::Builtin || tokens.starts_line(at + 1) => {
                input.check(region())
            }
            Braces::Dictionary if words == Words::Builtin || tokens.kind_before(at) == Less => {
                input.check(opaque_dictionary())
            }
            _ => input.check(opaque_group(words)),
        },
        Less | Greater | Equal | Bar
            if tokens.starts_line(at) && boundary::looks_like_conflict_marker(tokens, at) =>
        {
            input.fail("")
        }
        Less if !is_comparison(tokens, at) => input.check(opaque_angles()),
        RightParen | RightSquare | RightBrace | MetadataOpen | MetadataClose | Invalid | End => {
            input.fail("")
        }
        _ => {
            input.skip();
            Ok(())
        }
    }
}

/// Whether the `<` or `>` is part of `<=`, `>=` or `=>`.
fn is_comparison(tokens: &Tokens, at: usize) -> bool {
    (tokens.kind(at + 1) == Equal && tokens.touches_previous(at + 1))
        || (tokens.kind(at) == Greater
            && tokens.kind_before(at) == Equal
            && tokens.touches_previous(at))
}

/// Whether the innermost bracketed group ends before `at`: at a closing bracket, or at the next
/// operation if the bracket is never closed.
#[inline]
fn ends_group(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        RightParen | RightSquare | RightBrace | End => true,
        ValueName => tokens.starts_line(at) && boundary::is_unmistakable_operation(tokens, at),
        _ => false,
    }
}

/// `(%i = %a : index)`, `[0, 1]`, `{%n}`
fn opaque_group<'t>(words: Words) -> impl Rule<'t> {
    custom(move |input| {
        let closer = input.next().and_then(TokenKind::closer).unwrap_or(End);
        items_until(input, words, ends_group)?;
        input.check(just(closer))
    })
    .nested()
    .node(NodeKind::OpaqueGroup)
}

/// `<nsw, nuw>`. A `<` that nothing closes was a less-than sign.
pub fn opaque_angles<'t>() -> impl Rule<'t> {
    custom(|input| {
        input.skip();
        items_until(input, Words::Unknown, |tokens, at| match tokens.kind(at) {
            Greater => !is_comparison(tokens, at),
            RightParen | RightSquare => true,
            _ => boundary::ends_operation(tokens, None, at),
        })?;
        input.check(seen().if_next(Greater))
    })
    .nested()
    .node(NodeKind::OpaqueAngles)
}

/// `{size = 4 : i64, "operand" = %v}`
fn opaque_dictionary<'t>() -> impl Rule<'t> {
    let value = exact_or_opaque(attribute(), NodeKind::OpaqueValue);
    let entry = seen().then(value.after(Equal)).node(NodeKind::Entry);
    let element = custom(move |input| {
        let (tokens, at) = (input.tokens(), input.position());
        match tokens.kind(at + 1) {
            Equal | Comma | RightBrace
                if tokens.kind(at).is_word() || tokens.kind(at) == String =>
            {
                input.check(&entry)
            }
            _ => input.check(opaque_element("a key").node(NodeKind::OpaqueValue)),
        }
    });
    element.list().in_braces().nested().node(NodeKind::Dictionary)
}

/// An element of a list. It is parsed by `exact` if that rule reads the whole element, and
/// otherwise becomes a node of opaque items.
pub fn exact_or_opaque<'t>(exact: impl Rule<'t>, kind: NodeKind) -> impl Rule<'t> {
    let label = if kind == NodeKind::OpaqueValue { "an attribute" } else { "a type" };
    let whole = exact.then_ignore(token_if("", ends_element).rewind());
    whole.or(opaque_element(label).node(kind))
}

fn ends_element(tokens: &Tokens, at: usize) -> bool {
    tokens.kind(at) == Comma || ends_group(tokens, at)
}

/// `4 x f32`, up to a comma or any closing bracket
pub fn opaque_tokens<'t>() -> impl Rule<'t> {
    let is_end = |tokens: &Tokens, at| ends_element(tokens, at) || tokens.kind(at) == Greater;
    let first = token_if("a value", move |tokens, at| !is_end(tokens, at)).rewind();
    first
        .then(custom(move |input| items_until(input, Words::Builtin, is_end)))
        .node(NodeKind::OpaqueValue)
}

fn opaque_element<'t>(label: &'static str) -> impl Rule<'t> {
    custom(move |input| {
        if ends_element(&input.tokens(), input.position()) {
            return input.fail(label);
        }
        items_until(input, Words::Builtin, ends_element)
    })
}
