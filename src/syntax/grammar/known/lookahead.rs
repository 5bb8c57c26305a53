//! Whether an element starts at a token.

use super::super::state::State;
use super::super::types::is_type_word;
use crate::dialect::{
    Binding, Definition, DefinitionId, Element, ElementKind, Enumeration, Field, Kind, Lookup,
    Registry, Role, SlotPart, Sort, Style, Support, TypeClass,
};
use crate::lexer::{TokenKind::*, Tokens, string};

#[inline]
pub fn starts(state: &State, definition: &Definition, element: &Element, at: usize) -> bool {
    let (tokens, next) = (&state.tokens, state.tokens.kind(at));
    let any_starts = |elements| starts_sequence(state, definition, elements, at);
    match &element.form {
        ElementKind::Keyword(word) => tokens.is_keyword(at, word),
        ElementKind::Punctuation(punctuation) => next == punctuation.token,
        ElementKind::Blank(_) => false,
        ElementKind::Tokens => !next.is_closer() && !matches!(next, Comma | Greater | End),
        ElementKind::One(tag) | ElementKind::All(tag) => {
            definition.binding(*tag).is_some_and(|it| starts_binding(state, definition, it, at))
        }
        ElementKind::Returns(_) => starts_type(tokens, at),
        ElementKind::Attributes { has_keyword: true, .. } => tokens.is_keyword(at, "attributes"),
        ElementKind::Attributes { .. } => next == LeftBrace,
        ElementKind::Properties(_) => next == Less,
        ElementKind::Dictionary(..) => matches!(next, LeftBrace | AttributeName | HashNumber),
        ElementKind::Struct(members) => {
            members.iter().any(|member| tokens.is_keyword(at, &definition.fields[member.0].name))
        }
        ElementKind::Choice(alternatives) | ElementKind::Clauses(alternatives, _) => {
            alternatives.iter().any(|it| any_starts(&it.elements))
        }
        ElementKind::Repeat { body, .. } => any_starts(body),
    }
}

pub fn starts_sequence(
    state: &State,
    definition: &Definition,
    elements: &[Element],
    at: usize,
) -> bool {
    definition.deciding(elements).is_some_and(|element| starts(state, definition, element, at))
}

fn starts_binding(state: &State, definition: &Definition, binding: &Binding, at: usize) -> bool {
    let next = state.tokens.kind(at);
    let Binding::Item { slot, style } = binding else {
        return match binding {
            Binding::Affine { .. } => {
                matches!(next, ValueName | Integer | Minus | LeftParen | Word)
            }
            Binding::Shape { .. } => matches!(next, Integer | Question | Star),
            Binding::Wrapped { .. } => next == String,
            _ => next == LeftParen,
        };
    };
    let field = &definition.fields[slot.field];
    match (slot.part, field.role) {
        (SlotPart::Type, _) if matches!(field.class, TypeClass::Defined(id) if nameless_type(state, id, at).is_some()) => {
            true
        }
        (SlotPart::Type, _) => {
            starts_value(state, definition, &Kind::Type, style, at) && next != AttributeName
        }
        (_, Role::Operand | Role::Argument(_) | Role::Result) => next == ValueName,
        (_, Role::Successor) => next == BlockName,
        (_, Role::Region) => next == LeftBrace,
        (_, Role::Attribute) => starts_value(state, definition, field.written_kind(), style, at),
    }
}

fn starts_type(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        IntegerType | FloatType | Index | Tensor | Memref | Vector | Complex | Tuple | TypeName
        | LeftParen => true,
        Word => is_type_word(tokens.text(at)),
        _ => false,
    }
}

pub fn starts_value(
    state: &State,
    definition: &Definition,
    kind: &Kind,
    style: &Style,
    at: usize,
) -> bool {
    let (tokens, next) = (&state.tokens, state.tokens.kind(at));
    let Some(dialects) = state.dialects else { return false };
    if let Some(enumeration) = dialects.enumeration(kind, style) {
        return is_case(tokens, at, enumeration, style);
    }
    match kind {
        Kind::Word => next.is_word(),
        Kind::Symbol => next == SymbolName,
        Kind::String if *style == Style::Unquoted => next == String || next.is_word(),
        Kind::AffineMap if matches!(style, Style::Expression(_)) => {
            next.is_word() || matches!(next, Integer | Minus | LeftParen)
        }
        _ if matches!(next, AttributeName | HashNumber) => true,
        Kind::Bool => matches!(next, Boolean | Integer | Minus),
        Kind::Number(_) | Kind::Integer | Kind::Float => {
            matches!(next, Integer | Float | Minus | Boolean)
        }
        Kind::String => next == String,
        Kind::SymbolReference | Kind::FlatReference => next == SymbolName,
        Kind::Type => {
            starts_type(tokens, at) || unprefixed_type(state, definition, style, at).is_some()
        }
        Kind::DefinedType(id, _) => next == TypeName || nameless_type(state, *id, at).is_some(),
        Kind::ForeignAttribute => {
            *style != Style::Plain && starts_value(state, definition, &Kind::Any, style, at)
        }
        Kind::ForeignType => {
            next == TypeName || (*style != Style::Plain && starts_type(tokens, at))
        }
        Kind::Dictionary => next == LeftBrace,
        Kind::Elements => matches!(next, Dense | Sparse | DenseResource),
        Kind::AffineMap => next == AffineMap,
        Kind::AffineSet => next == AffineSet,
        Kind::Array(_) | Kind::List(_) | Kind::Dense(_) => next == LeftSquare,
        Kind::Defined(..) if *style == Style::Qualified => false,
        Kind::Defined(id, _) => {
            let defined = dialects.definition(*id);
            match defined.deciding(&defined.syntax) {
                _ if defined.support != Support::Exact => next == Less,
                // Looking into an attribute that starts with another attribute could recurse
                // forever.
                Some(first) if defined.starts_with_defined(first) => true,
                first => first.is_some_and(|first| starts(state, defined, first, at)),
            }
        }
        Kind::Any | Kind::Unknown | Kind::Unit | Kind::Enum(_) => match next {
            Integer | Float | Minus | String | LeftSquare | LeftBrace | SymbolName => true,
            Word => tokens.is_keyword(at, "unit") || starts_type(tokens, at),
            _ => next.is_word() || starts_type(tokens, at),
        },
    }
}

/// The type `id`, if its body starts at `at` without its name.
pub fn nameless_type<'t>(state: &State<'t>, id: DefinitionId, at: usize) -> Option<&'t Definition> {
    let (tokens, defined) = (&state.tokens, state.dialects?.definition(id));
    let starts_body = match defined.deciding(&defined.syntax).map(|first| &first.form) {
        Some(ElementKind::Keyword(word)) => tokens.is_keyword(at, word),
        Some(ElementKind::Punctuation(opener)) if opener.token == LeftSquare => {
            matches!(tokens.kind(at), LeftSquare | Less)
        }
        _ => tokens.kind(at) == Less,
    };
    starts_body.then_some(defined)
}

/// The type of the definition's own dialect that the word at `at` names.
pub fn unprefixed_type<'t>(
    state: &State<'t>,
    definition: &Definition,
    style: &Style,
    at: usize,
) -> Option<&'t Definition> {
    let dialects = state.dialects.filter(|_| {
        *style == Style::Unprefixed
            && matches!(state.tokens.kind(at), Word | Array | Tensor | Tuple)
    })?;
    match dialects.lookup(Sort::Type, definition.split_name().0, state.tokens.text(at)) {
        Lookup::Known(named) => Some(named),
        _ => None,
    }
}

pub fn is_case(tokens: &Tokens, at: usize, enumeration: &Enumeration, style: &Style) -> bool {
    match tokens.kind(at) {
        String => {
            *style != Style::Keyword
                && enumeration.value_of(&string::spelled(tokens.text(at))).is_some()
        }
        kind => {
            kind.is_word() && *style != Style::Quoted && enumeration.case(tokens.text(at)).is_some()
        }
    }
}

/// Whether C++ may read this part of a field in a short form that no grammar gives.
pub fn has_unknown_spelling(
    dialects: &Registry,
    field: &Field,
    part: SlotPart,
    style: &Style,
) -> bool {
    let is_opaque = |id| dialects.definition(id).support != Support::Exact;
    match (part, field.class, field.written_kind()) {
        _ if *style != Style::Plain => false,
        (SlotPart::Type, ..) if field.is_list() => false,
        (SlotPart::Type, TypeClass::Foreign, _) => true,
        (SlotPart::Type, TypeClass::Defined(id), _) => is_opaque(id),
        (SlotPart::Type, ..) => false,
        (.., Kind::Defined(id, _) | Kind::DefinedType(id, _)) => is_opaque(*id),
        (.., kind) => matches!(kind, Kind::ForeignAttribute | Kind::ForeignType),
    }
}
