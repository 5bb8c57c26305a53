//! Offers what the grammars know: operations, types, attributes, keywords and the cases of enums.

use rustc_hash::FxHashSet;

use super::{Completion, Cursor};
use crate::dialect::template;
use crate::dialect::{
    Definition, Element, ElementKind, Enumeration, Field, Kind, Lookup, Role, SlotPart, Sort, Style,
};
use crate::editor::TokenClass;
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind};

const SCALAR_TYPES: [&str; 11] =
    ["i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64", "none"];
const COMPOUND_TYPES: [(&str, &str); 5] = [
    ("tensor", "shape"),
    ("memref", "shape"),
    ("vector", "shape"),
    ("complex", "type"),
    ("tuple", "types"),
];

/// A custom form gives these by its operands and its signature.
const IMPLIED_ATTRIBUTES: [&str; 3] =
    ["operandSegmentSizes", "resultSegmentSizes", "function_type"];

/// How many nodes before the cursor are searched for the types and dialects that are in use.
const LONGEST_SEARCH: usize = 2000;
const LONGEST_TYPE: usize = 200;

fn nodes_before<'a>(cursor: &Cursor<'a>) -> impl Iterator<Item = Node<'a>> {
    let last = cursor.analysis.root().last_starting_by(cursor.span().start());
    (0..=last.index()).rev().take(LONGEST_SEARCH).map(move |index| last.at(index))
}

/// Until a dialect is typed, these are the operations of the dialects in use, and the dialects.
/// Compiling every dialect would take too long.
pub fn operations(cursor: &Cursor) -> Vec<Completion> {
    if let Some((dialect, _)) = cursor.typed.split_once('.') {
        return definitions(cursor, Sort::Operation, dialect, true);
    }
    let default = cursor.default_dialect().filter(|_| !cursor.is_quoted).unwrap_or_default();
    let mut offers = definitions(cursor, Sort::Operation, default, false);
    let used = nodes_before(cursor).filter(|it| it.kind().is_operation());
    let mut seen = FxHashSet::default();
    for definition in used.filter_map(|it| it.definition(cursor.dialects)) {
        if seen.insert(definition.id.dialect) {
            offers.extend(definitions(cursor, Sort::Operation, definition.split_name().0, true));
        }
    }
    offers.extend(dialects(cursor, Sort::Operation));
    offers
}

pub fn types_or_attributes(cursor: &Cursor) -> Vec<Completion> {
    let sort = if cursor.typed.starts_with('!') { Sort::Type } else { Sort::Attribute };
    match cursor.typed[1..].split_once('.') {
        Some((dialect, _)) => definitions(cursor, sort, dialect, true),
        None => dialects(cursor, sort),
    }
}

fn class_of(sort: Sort) -> TokenClass {
    [TokenClass::Operation, TokenClass::Type, TokenClass::Attribute][sort as usize]
}

fn dialects(cursor: &Cursor, sort: Sort) -> Vec<Completion> {
    let offer = |name| cursor.offer(class_of(sort), format!("{}{name}.", sort.sigil()), "dialect");
    cursor.dialects.names().map(offer).collect()
}

fn definitions(cursor: &Cursor, sort: Sort, dialect: &str, has_prefix: bool) -> Vec<Completion> {
    let offer = |definition: &Definition| {
        let short = Some(definition.split_name().1).filter(|it| !has_prefix && !it.contains('.'));
        let label = format!("{}{}", sort.sigil(), short.unwrap_or(&definition.name));
        // Where a name is only being corrected, its syntax is there already.
        let is_new = sort != Sort::Operation || !cursor.has_more_on_line();
        let snippet = if is_new {
            template::snippet(&label, definition, cursor.dialects)
        } else {
            Vec::new()
        };
        let detail = template::describe(definition, cursor.dialects);
        Completion { snippet, ..cursor.offer(class_of(sort), label, detail) }
    };
    let mut all = cursor.dialects.definitions_in(sort, dialect);
    all.sort_by_key(|it| &it.name);
    all.into_iter().map(offer).collect()
}

/// The types that were written last, and the builtin ones.
pub fn types(cursor: &Cursor) -> Vec<Completion> {
    let is_compound = |it: &Node| {
        matches!(it.kind(), NodeKind::ShapedType | NodeKind::NamedType)
            && it.range().end <= cursor.at
            && it.text().len() <= LONGEST_TYPE
    };
    let mut seen = FxHashSet::default();
    let used =
        nodes_before(cursor).filter(is_compound).map(Node::text).filter(|it| seen.insert(*it));
    let plain = used.chain(SCALAR_TYPES).map(|it| cursor.offer(TokenClass::Type, it, ""));
    let compound = COMPOUND_TYPES.map(|(name, inside)| Completion {
        snippet: vec![(format!("{name}<"), false), (inside.into(), true), (">".into(), false)],
        ..cursor.offer(TokenClass::Type, name, "")
    });
    plain.chain(compound).collect()
}

/// The attributes that may stand in an operation's dictionary, and are not there yet.
pub fn keys(cursor: &Cursor) -> Vec<Completion> {
    let Some((definition, is_generic)) = cursor.definition() else { return Vec::new() };
    let fields = definition.fields_of(Role::Attribute).map(|(_, field)| field);
    let is_implied = |it: &Field| {
        it.is_written[SlotPart::Value as usize] || IMPLIED_ATTRIBUTES.contains(&&*it.name)
    };
    let free = fields.filter(|it| is_generic || !is_implied(it));
    let offers = free.filter(|it| !is_written(cursor, &it.name)).map(|field| {
        let rest = if matches!(field.kind, Kind::Unit) { "" } else { " = " };
        let offer = cursor.offer(TokenClass::Key, &field.name, field.kind.to_string());
        Completion { snippet: vec![(format!("{}{rest}", field.name), false)], ..offer }
    });
    offers.collect()
}

/// What may stand in `<…>`, going by the word before it.
pub fn parameters(cursor: &Cursor) -> Vec<Completion> {
    let (tokens, before) = (cursor.tokens, cursor.opener.unwrap_or(0).saturating_sub(1));
    let word = tokens.text(before);
    let definition = match tokens.kind(before) {
        TokenKind::TypeName | TokenKind::AttributeName => {
            match cursor.dialects.type_or_attribute(word, tokens.rest_after(before)) {
                Lookup::Known(definition) => Some(definition),
                _ => None,
            }
        }
        _ if COMPOUND_TYPES.iter().any(|it| it.0 == word) => {
            let scalars = SCALAR_TYPES.iter();
            return scalars.map(|&it| cursor.offer(TokenClass::Type, it, "")).collect();
        }
        _ => cursor.definition().and_then(|(it, _)| attribute_after(cursor, it, word)),
    };
    definition.map_or_else(|| of_operation(cursor), |it| words(cursor, it))
}

/// The dialect's attribute that follows a keyword in a syntax, or else the first in it.
fn attribute_after<'a>(
    cursor: &Cursor<'a>,
    definition: &Definition,
    keyword: &str,
) -> Option<&'a Definition> {
    let mut elements = Vec::new();
    Element::walk(&definition.syntax, &mut |element| elements.push(element));
    let is_keyword =
        |it: &&Element| matches!(&it.form, ElementKind::Keyword(word) if word == keyword);
    let later = &elements[elements.iter().position(is_keyword).unwrap_or(0)..];
    later.iter().find_map(|element| match definition.item_of(element)? {
        (field, _, Style::Plain) if let Kind::Defined(id, _) = field.written_kind() => {
            Some(cursor.dialects.definition(*id))
        }
        _ => None,
    })
}

pub fn of_operation(cursor: &Cursor) -> Vec<Completion> {
    let custom = cursor.definition().filter(|(_, is_generic)| !is_generic);
    custom.map(|(definition, _)| words(cursor, definition)).unwrap_or_default()
}

/// The keywords and the cases of a syntax, in its order, but for those that are written already.
fn words(cursor: &Cursor, definition: &Definition) -> Vec<Completion> {
    let mut offers = Vec::new();
    Element::walk(&definition.syntax, &mut |element| match &element.form {
        ElementKind::Keyword(word) => offers.push(cursor.offer(TokenClass::Keyword, word, "")),
        ElementKind::Struct(members) => {
            let names = members.iter().map(|(id, _)| &definition.fields[*id].name);
            offers.extend(names.map(|name| cursor.offer(TokenClass::Key, name, "")));
        }
        _ => {
            if let Some((field, SlotPart::Value, style)) = definition.item_of(element)
                && let Some(enumeration) = bare_enum(cursor, field.written_kind(), style)
            {
                offers.extend(cases(cursor, enumeration, style, &field.name));
            }
        }
    });
    let mut seen = FxHashSet::default();
    offers.retain(|it| !is_written(cursor, &it.label) && seen.insert(it.label.clone()));
    offers
}

/// The enum whose cases spell a field, with no brackets around them.
fn bare_enum<'a>(cursor: &Cursor<'a>, kind: &'a Kind, style: &Style) -> Option<&'a Enumeration> {
    cursor.dialects.enumeration(kind, style).or_else(|| match kind {
        Kind::Defined(id, _) if *style == Style::Plain => {
            let attribute = cursor.dialects.definition(*id);
            attribute.wrapped_enum().filter(|_| attribute.syntax.len() == 1)
        }
        _ => None,
    })
}

fn cases(
    cursor: &Cursor,
    enumeration: &Enumeration,
    style: &Style,
    field: &str,
) -> Vec<Completion> {
    let names = enumeration.cases.iter().map(|(name, _)| name).filter(|name| !name.is_empty());
    if enumeration.separator.is_none() && names.clone().any(|name| is_written(cursor, name)) {
        return Vec::new();
    }
    let write = if *style == Style::Quoted { string::write_literal } else { string::write_name };
    let offer = |name: &String| {
        let mut text = String::new();
        write(name.as_bytes(), &mut text);
        Completion { snippet: vec![(text, false)], ..cursor.offer(TokenClass::Case, name, field) }
    };
    names.map(offer).collect()
}

fn is_written(cursor: &Cursor, word: &str) -> bool {
    let mut latest = cursor.written().rev().take(LONGEST_SEARCH);
    latest.any(|at| cursor.tokens.text(at).trim_matches('"') == word)
}
