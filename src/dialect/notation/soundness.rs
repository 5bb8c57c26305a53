//! Refuses a syntax that is ambiguous, or that has no place for a required part of its operation.

use super::Read;
use super::compiler::Compiler;
use super::cursor::Cursor;
use crate::dialect::{
    Alternative, Binding, Conversion, Definition, Element, ElementKind, FieldId, Kind, Role,
    SlotPart, Sort, Style, Support, Term, Trait, TypeRule,
};
use crate::lexer::TokenKind;

impl Compiler<'_> {
    /// The next token picks an alternative, so no two may start with the same literal.
    pub fn check_alternatives(&self, alternatives: &[Alternative], start: &Cursor) -> Read<()> {
        let first = |alternative: &Alternative| {
            let element = self.definition.deciding(&alternative.elements)?;
            literal(element).map(String::from)
        };
        let firsts: Vec<String> = alternatives.iter().filter_map(first).collect();
        match (1..firsts.len()).find(|&index| firsts[..index].contains(&firsts[index])) {
            Some(index) if self.definition.support == Support::Exact => Err(start.error(format!(
                "this is ambiguous: two alternatives start with `{}`",
                firsts[index]
            ))),
            _ => Ok(()),
        }
    }
}

fn literal(element: &Element) -> Option<&str> {
    match &element.form {
        ElementKind::Keyword(word) => Some(word),
        ElementKind::Punctuation(punctuation) => Some(punctuation.text),
        _ => None,
    }
}

pub fn check(definition: &Definition, declarations: &[Cursor], syntax: &Cursor) -> Read<()> {
    if let Some(problem) = ambiguity(definition) {
        return Err(syntax.error(format!("this is ambiguous: {problem}")));
    }
    if definition.has(Trait::AsWritten) {
        return Ok(());
    }
    let is_typed = typed_fields(definition);
    for (id, field) in definition.fields.iter().enumerate().filter(|(_, field)| !field.is_local) {
        let is_needed = match field.role {
            Role::Attribute => definition.sort != Sort::Operation,
            role => matches!(role, Role::Operand | Role::Region | Role::Successor),
        };
        let (name, noun) = (&field.name, field.role.noun());
        if is_needed && !is_given(definition, id, SlotPart::Value) {
            return Err(declarations[id]
                .error(format!("the syntax never says where the {noun} `{name}` goes")));
        }
        let is_unused = matches!(field.role, Role::Argument(_)) && !field.is_written[0];
        if field.role.has_types()
            && !is_typed[id]
            && !is_unused
            && !definition.has(Trait::InferredTypes)
        {
            let help =
                format!("write `type(${name})` in the syntax, or add a `type` or `same` rule");
            let error =
                declarations[id].error(format!("nothing gives the type of the {noun} `{name}`"));
            return Err(error.amend(|error| error.with_help(help)));
        }
    }
    Ok(())
}

/// Whether the syntax or a conversion supplies this part of a field.
fn is_given(definition: &Definition, field: FieldId, part: SlotPart) -> bool {
    let converts = |conversion: &Conversion| match conversion {
        Conversion::Spread(all, role) => {
            *role == definition.fields[field].role
                && definition.fields[*all].is_written[part as usize]
        }
        Conversion::Codec(_, arguments) => {
            arguments.iter().filter_map(Term::field).any(|it| it == field)
        }
    };
    definition.fields[field].is_written[part as usize]
        || definition.conversions.iter().any(converts)
}

/// For each field, whether its types are written or follow from the rules.
fn typed_fields(definition: &Definition) -> Vec<bool> {
    let is_source = |id: FieldId| {
        definition.fields[id].role == Role::Attribute || is_given(definition, id, SlotPart::Type)
    };
    let mut is_typed: Vec<bool> = (0..definition.fields.len()).map(is_source).collect();
    loop {
        let follows = |rule: &TypeRule| match rule {
            TypeRule::Type(field, term) => {
                (!is_typed[*field] && term.all_fields(&|id| is_typed[id])).then_some(*field)
            }
            TypeRule::Same(fields) if fields.iter().any(|&id| is_typed[id]) => {
                fields.iter().copied().find(|&id| !is_typed[id])
            }
            TypeRule::Same(_) => None,
        };
        match definition.rules.iter().find_map(follows) {
            Some(field) => is_typed[field] = true,
            None => return is_typed,
        }
    }
}

/// Describes the first pair of adjacent elements in which the first element would consume the start
/// of the second.
fn ambiguity(definition: &Definition) -> Option<String> {
    let field_of = |element: &Element| match element.form {
        ElementKind::One(tag) => match definition.binding(tag)? {
            Binding::Item { slot, style: Style::Plain } if slot.part == SlotPart::Value => {
                Some(&definition.fields[slot.field])
            }
            _ => None,
        },
        _ => None,
    };
    let spelt: Vec<&Element> = definition
        .syntax
        .iter()
        .filter(|element| !matches!(element.form, ElementKind::Blank(_)))
        .collect();
    spelt.windows(2).find_map(|pair| match (&pair[0].form, &pair[1].form) {
        (ElementKind::Attributes { has_keyword: false, .. }, _) => {
            let region = field_of(pair[1]).filter(|field| field.role == Role::Region)?;
            Some(format!(
                "the region `{}` would be read as `attr-dict`; use `attr-dict-with-keyword`",
                region.name
            ))
        }
        (_, ElementKind::Punctuation(colon))
            if colon.token == TokenKind::Colon && definition.sort == Sort::Operation =>
        {
            let is_typed = |kind: &Kind| matches!(kind, Kind::Integer | Kind::Float);
            let attribute = field_of(pair[0]).filter(|field| is_typed(&field.kind))?;
            Some(format!(
                "the `:` after `{}` would be read as the start of its type",
                attribute.name
            ))
        }
        _ => None,
    })
}
