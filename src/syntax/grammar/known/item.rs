//! Reads what one binding stands for, as one node.

use super::super::affine::{affine_expression, bare_affine_map};
use super::super::attribute::{attribute, dictionary_of, number};
use super::super::elements::untyped_elements;
use super::super::function::{argument, arguments, function_results, result};
use super::super::location::trailing_location;
use super::super::operation::{operation, region, value_use};
use super::super::prelude::*;
use super::super::recovery::statement;
use super::super::types::{non_function_type, ty, type_list};
use super::{known_body, lookahead, tagged, tagging};
use crate::dialect::{
    Binding, Definition, DefinitionId, Enumeration, Kind, Role, Slot, SlotPart, Sort, Style, Tag,
    TypeClass,
};
use crate::lexer::{SizeList, TokenKind};
use crate::syntax::boundary::{self, Braces};

pub fn is_of_types(definition: &Definition, tag: Tag) -> bool {
    matches!(definition.binding(tag), Some(Binding::Item { slot, .. }) if slot.part == SlotPart::Type)
}

pub fn one<'t>(input: &mut ParserInput<'t, '_>, definition: &'t Definition, tag: Tag) -> Parsed {
    match definition.binding(tag) {
        Some(Binding::Item { slot, style }) => item(input, definition, *slot, style, tag),
        Some(Binding::Signature(_)) => match input.next_kind() {
            LeftParen | TypeName => tagging(input, tag, ty()),
            _ => input.fail("a function type"),
        },
        Some(Binding::Parameters { slot, attributes, ellipsis, .. }) => {
            match (slot.part, attributes) {
                (SlotPart::Value, _) if ellipsis.is_none() && input.state().has_guessed => {
                    let no_ellipsis =
                        token_if("", |tokens, at| tokens.kind(at) != Ellipsis).rewind();
                    tagging(input, tag, arguments(no_ellipsis.ignore_then(argument())))
                }
                (SlotPart::Value, _) => tagging(input, tag, arguments(argument())),
                (SlotPart::Type, Some(_)) => tagging(input, tag, arguments(result())),
                (SlotPart::Type, None) => tagging(input, tag, type_list()),
            }
        }
        Some(Binding::Affine { groups, .. }) => {
            let expressions = || affine_expression::<true>().list();
            let keyword = groups.as_ref().map(|(_, keyword)| keyword.as_str());
            let group = token_if("", |tokens, at| {
                keyword.is_some_and(|keyword| tokens.is_keyword(at, keyword))
            });
            let grouped =
                group.ignore_then(expressions().in_parens()).or(affine_expression::<true>());
            tagging(input, tag, grouped.list().node(NodeKind::AffineOperands))
        }
        Some(Binding::Shape { fields, .. }) => {
            let has_element =
                fields.iter().any(|&it| matches!(definition.fields[it].kind, Kind::Type));
            tagged(input, tag, NodeKind::Shape, |input| shape(input, has_element))
        }
        Some(Binding::Wrapped { .. }) if input.next_kind() != String => {
            input.fail("an operation in generic form")
        }
        Some(Binding::Wrapped { .. }) => {
            let only = custom(|input| statement(input, operation));
            // The wrapper takes its result types from this operation's nodes.
            let repeats = input.state().repeats.take();
            let parsed = tagging(input, tag, only.nested().node(NodeKind::Region));
            input.state().repeats = repeats;
            parsed
        }
        _ => tagged(input, tag, NodeKind::Mark, |_| Ok(())),
    }
}

/// `4x?`, `4 x vector<2xf32>`
fn shape(input: &mut ParserInput, has_element: bool) -> Parsed {
    let list = SizeList::at(&input.tokens(), input.position());
    let is_scalar = matches!(TokenKind::of(list.rest), Some(IntegerType | FloatType | Index));
    let is_glued = !list.rest.is_empty();
    let is_wrong = is_glued && !(has_element && list.is_open && is_scalar);
    input.skip_to(list.end - usize::from(is_wrong));
    match (has_element, list.is_open) {
        (true, false) => input.fail("`x`"),
        (true, true) if is_wrong => input.fail("a type"),
        (true, true) if !is_glued => input.check(ty()),
        (false, _) if list.is_open || is_wrong => input.fail("a size"),
        _ => Ok(()),
    }
}

/// `{mode = FAST, size = 4}`, for an operation with the trait `bare_cases`
pub fn dictionary_with_cases<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    tag: Tag,
) -> Parsed {
    let value = custom(|input: &mut ParserInput<'t, '_>| {
        let (tokens, at) = (input.tokens(), input.position());
        let field =
            definition.attribute_named(tokens.text(at - 2)).map(|it| &definition.fields[it]);
        let cases = field
            .zip(input.state().dialects)
            .and_then(|(field, dialects)| dialects.enumeration(&field.kind, &Style::Keyword));
        match cases {
            Some(cases) if lookahead::is_case(&tokens, at, cases, &Style::Keyword) => {
                leaf(input, NodeKind::Name)
            }
            _ => input.check(attribute()),
        }
    });
    tagging(input, tag, dictionary_of(value))
}

/// `f32`, `(f32, i8 {demo.tag})`
pub fn returns<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    tag: Tag,
) -> Parsed {
    match (definition.binding(tag), input.next_kind()) {
        (Some(Binding::Parameters { attributes: Some(_), .. }), _) => {
            tagging(input, tag, function_results(result()))
        }
        (_, LeftParen) => tagging(input, tag, type_list()),
        _ => tagging(input, tag, non_function_type().node(NodeKind::TypeList)),
    }
}

fn item<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    slot: Slot,
    style: &Style,
    tag: Tag,
) -> Parsed {
    let field = &definition.fields[slot.field];
    match (slot.part, field.role) {
        // `i8` may be the short form of a dialect's type, so it must not be read as the builtin one.
        (SlotPart::Type, _)
            if field.class != TypeClass::Any
                && !matches!(input.next_kind(), TypeName | Less)
                && input.state().dialects.is_some_and(|it| {
                    lookahead::has_unknown_spelling(it, field, slot.part, style)
                }) =>
        {
            input.fail("")
        }
        (SlotPart::Type, _) if field.class == TypeClass::Foreign && input.next_kind() == Less => {
            input.fail("")
        }
        (SlotPart::Type, _) => match field.class {
            TypeClass::Defined(id) if *style == Style::Plain && !field.is_list() => {
                defined_type(input, id, tag)
            }
            _ => any_type(input, definition, style, tag),
        },
        (_, Role::Operand) => tagging(input, tag, value_use().node(NodeKind::Name)),
        (_, Role::Argument(_)) if *style == Style::Qualified => {
            tagging(input, tag, just(ValueName).then(trailing_location()).node(NodeKind::Name))
        }
        (_, Role::Argument(_)) if *style == Style::Declared => {
            let declaration = just(ValueName).then(just(Colon)).then(ty());
            tagging(input, tag, declaration.then(trailing_location()).node(NodeKind::Parameter))
        }
        (_, Role::Argument(_) | Role::Result) => {
            tagging(input, tag, just(ValueName).node(NodeKind::Name))
        }
        (_, Role::Successor) => tagging(input, tag, just(BlockName).node(NodeKind::Name)),
        (_, Role::Region) if input.state().has_guessed && !is_surely_region(input) => {
            input.fail("")
        }
        (_, Role::Region) => tagging(input, tag, region()),
        // C++ wraps a negative number around, at a width that the grammar does not know.
        (_, Role::Attribute)
            if input.next_kind() == Minus
                && definition.sort != Sort::Operation
                && matches!(field.written_kind(), Kind::Number(ty) if ty.starts_with("ui")) =>
        {
            input.state().has_guessed = true;
            input.fail("")
        }
        (_, Role::Attribute) => value(input, definition, field.written_kind(), style, tag),
    }
}

fn any_type<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    style: &Style,
    tag: Tag,
) -> Parsed {
    let at = input.position();
    match lookahead::unprefixed_type(input.state(), definition, style, at) {
        Some(named) => tagged(input, tag, NodeKind::NamedType, |input| {
            input.skip();
            known_body(input, named)
        }),
        None => tagging(input, tag, ty()),
    }
}

fn defined_type(input: &mut ParserInput, id: DefinitionId, tag: Tag) -> Parsed {
    let at = input.position();
    match lookahead::nameless_type(input.state(), id, at) {
        Some(defined) => {
            tagged(input, tag, NodeKind::NamedType, |input| known_body(input, defined))
        }
        None => tagging(input, tag, ty()),
    }
}

/// An attribute of a kind.
fn value<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    kind: &Kind,
    style: &Style,
    tag: Tag,
) -> Parsed {
    let (at, next) = (input.position(), input.next_kind());
    let Some(dialects) = input.state().dialects else { return input.fail("") };
    if let Some(enumeration) = dialects.enumeration(kind, style) {
        let takes_list = definition.lists_flags(enumeration, style);
        return tagged(input, tag, NodeKind::Name, |input| {
            cases(input, enumeration, style, takes_list)
        });
    }
    let is_untyped = matches!(style, Style::Typed(_));
    match (kind, next) {
        (Kind::Unit, _) => tagged(input, tag, NodeKind::Mark, |_| Ok(())),
        (Kind::AffineMap, _) if matches!(style, Style::Expression(_)) => {
            tagging(input, tag, affine_expression::<false>().node(NodeKind::AffineOperands))
        }
        (Kind::String, _) if *style == Style::Unquoted && next.is_word() => {
            tagging(input, tag, seen().node(NodeKind::Name))
        }
        (Kind::AffineMap, _) if *style == Style::Bare => {
            tagging(input, tag, bare_affine_map().node(NodeKind::AffineMap))
        }
        _ if !lookahead::starts_value(input.state(), definition, kind, style, at) => input.fail(""),
        (Kind::Word | Kind::Symbol, _) => tagging(input, tag, seen().node(NodeKind::Name)),
        (_, AttributeName | HashNumber) => tagging(input, tag, attribute()),
        (Kind::Type | Kind::ForeignType, _) => any_type(input, definition, style, tag),
        (Kind::DefinedType(id, _), _) => defined_type(input, *id, tag),
        (Kind::Defined(id, _), _) => tagged(input, tag, NodeKind::NamedAttribute, |input| {
            known_body(input, dialects.definition(*id))
        }),
        (_, Integer | Float | Minus)
            if is_untyped || matches!(kind, Kind::Number(_) | Kind::Bool) =>
        {
            tagging(input, tag, number().node(NodeKind::Literal))
        }
        (_, String) if is_untyped || matches!(kind, Kind::String) => {
            tagging(input, tag, seen().node(NodeKind::Literal))
        }
        (_, Dense | Sparse | DenseResource) if is_untyped => {
            tagging(input, tag, untyped_elements().node(NodeKind::Elements))
        }
        _ => tagging(input, tag, attribute()),
    }
}

/// `fast`, `"fast"`, `nsw, nuw`
fn cases(
    input: &mut ParserInput,
    enumeration: &Enumeration,
    style: &Style,
    takes_list: bool,
) -> Parsed {
    let tokens = input.tokens();
    let separator = enumeration.separator.as_deref().filter(|_| takes_list).map(str::trim);
    loop {
        let at = input.position();
        if !lookahead::is_case(&tokens, at, enumeration, style) {
            return input.fail("");
        }
        input.skip();
        // In a struct, a comma may also lead to the next key.
        if separator != Some(tokens.text(at + 1)) || tokens.kind(at + 3) == Equal {
            return Ok(());
        }
        input.skip();
    }
}

/// Errors within a region are reported at once, so a guess enters only braces that hold operations.
fn is_surely_region(input: &mut ParserInput) -> bool {
    let (tokens, at) = (input.tokens(), input.position());
    (tokens.kind(at), tokens.kind(at + 1) == RightBrace) == (LeftBrace, false)
        && boundary::braces(&tokens, at) == Braces::Region
}
