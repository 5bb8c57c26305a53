//! Collects what a dialect's grammar would have accepted at the current token, for the "expected …"
//! of an error.

use super::super::fault::Fault;
use super::lookahead::has_unknown_spelling;
use crate::diagnostic::{Code, Diagnostic, closest, quoted};
use crate::dialect::{
    Binding, Definition, Element, ElementKind, Kind, Origin, Registry, Role, SlotPart, Sort,
};
use crate::lexer::{Tokens, string};

const OTHER_VERSION: &str =
    "if the file is for another version of MLIR, check it with --syntax-only";
/// A message names no more choices than this.
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub struct Misses<'t> {
    at: usize,
    elements: Vec<(&'t Definition, &'t Element)>,
    parameter: Option<&'t str>,
    /// The innermost definition whose syntax failed, and where.
    blamed: Option<(&'t Definition, usize)>,
}

impl<'t> Misses<'t> {
    #[inline]
    pub fn add(&mut self, at: usize, definition: &'t Definition, element: &'t Element) {
        self.move_to(at);
        self.elements.push((definition, element));
    }

    pub fn add_parameter(&mut self, at: usize, name: &'t str) {
        self.move_to(at);
        self.parameter = Some(name);
    }

    #[inline]
    fn move_to(&mut self, at: usize) {
        if std::mem::replace(&mut self.at, at) != at {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.elements.clear();
        self.parameter = None;
    }

    /// The optional elements that were absent at the token `at`.
    pub fn at(&self, at: usize) -> &[(&'t Definition, &'t Element)] {
        if self.at == at { &self.elements } else { &[] }
    }

    /// Whether C++ might have read the token `at`, as one of the fields that were tried there.
    #[cold]
    pub fn has_unknown_spelling(&self, at: usize, dialects: &Registry) -> bool {
        let is_unknown = |definition: &Definition, element: &Element| {
            let item = definition.item_of(element);
            item.is_some_and(|(field, part, style)| {
                has_unknown_spelling(dialects, field, part, style)
            })
        };
        let may_start = |(definition, element): &(&Definition, &Element)| match &element.form {
            ElementKind::Choice(_) | ElementKind::Repeat { .. } => {
                element.any(|it| is_unknown(definition, it))
            }
            _ => is_unknown(definition, element),
        };
        self.at == at && self.elements.iter().any(may_start)
    }

    #[cold]
    pub fn blame(&mut self, definition: &'t Definition, fault: &Fault) {
        self.blamed =
            self.blamed.filter(|&(_, at)| at == fault.at).or(Some((definition, fault.at)));
    }

    pub fn diagnose(&mut self, fault: Fault, tokens: &Tokens, opener: Option<usize>) -> Diagnostic {
        let Some((blamed, _)) = self.blamed.take().filter(|&(_, at)| at == fault.at) else {
            return fault.diagnose(tokens, opener, &[]);
        };
        self.move_to(fault.at);
        let mut expected = Expected::default();
        self.elements.iter().for_each(|(definition, element)| expected.add(definition, element));
        expected.names.extend(self.parameter.map(|name| format!("the parameter `{name}`")));
        let names = &expected.names[expected.names.len().saturating_sub(MOST_NAMED)..];

        let mut error = fault.diagnose(tokens, opener, names).within(&format!(
            "{}{}",
            blamed.sort.sigil(),
            blamed.name
        ));
        if error.code() == Code::UnexpectedToken
            && (blamed.sort, blamed.origin) == (Sort::Operation, Origin::BuiltIn)
        {
            error = error.with_help(OTHER_VERSION);
        }
        let at = fault.at.min(tokens.last());
        let found = string::spelled(tokens.text(at));
        let is_word = found.starts_with(char::is_alphabetic);
        error.with_suggestion_at(
            Some(tokens.span(at).unquoted(tokens.file())),
            closest(&found, expected.words).filter(|&word| is_word && word != found),
        )
    }
}

#[derive(Default)]
struct Expected<'t> {
    names: Vec<String>,
    /// The expected keywords and enum cases, for a suggestion.
    words: Vec<&'t str>,
}

impl<'t> Expected<'t> {
    fn add(&mut self, definition: &'t Definition, element: &'t Element) {
        match &element.form {
            ElementKind::Keyword(word) => self.word(word),
            ElementKind::Punctuation(punctuation) => self.name(quoted(punctuation.text)),
            ElementKind::One(tag) | ElementKind::All(tag) => {
                self.binding(definition, definition.binding(*tag))
            }
            ElementKind::Attributes { has_keyword: true, .. } => self.word("attributes"),
            ElementKind::Dictionary(..) => self.name(Kind::Dictionary.to_string()),
            ElementKind::Returns(_) => self.name(Kind::Type.to_string()),
            ElementKind::Struct(members) => {
                members.iter().for_each(|member| self.word(&definition.fields[member.0].name))
            }
            ElementKind::Choice(alternatives) | ElementKind::Clauses(alternatives, _) => {
                alternatives
                    .iter()
                    .for_each(|alternative| self.sequence(definition, &alternative.elements));
            }
            ElementKind::Repeat { body, .. } => self.sequence(definition, body),
            // Nearly every operation could have these, so naming them helps no one.
            ElementKind::Blank(_)
            | ElementKind::Tokens
            | ElementKind::Attributes { .. }
            | ElementKind::Properties(_) => {}
        }
    }

    fn sequence(&mut self, definition: &'t Definition, elements: &'t [Element]) {
        definition.deciding(elements).into_iter().for_each(|element| self.add(definition, element));
    }

    fn binding(&mut self, definition: &'t Definition, binding: Option<&'t Binding>) {
        let slot = match binding {
            Some(Binding::Item { slot, .. }) => slot,
            Some(Binding::Shape { .. }) => return self.name("a size".into()),
            _ => return self.name("`(`".into()),
        };
        let field = &definition.fields[slot.field];
        if let Kind::Enum(enumeration) = field.written_kind() {
            self.words.extend(enumeration.cases.iter().map(|case| &*case.0));
        }
        self.name(match (slot.part, field.role) {
            (SlotPart::Type, _) => Kind::Type.to_string(),
            (_, Role::Attribute) => field.written_kind().to_string(),
            (_, Role::Successor) => "a block name".into(),
            (_, Role::Region) => "`{`".into(),
            _ => "a value name".into(),
        });
    }

    fn word(&mut self, word: &'t str) {
        self.words.push(word);
        self.name(quoted(word));
    }

    fn name(&mut self, name: String) {
        if !self.names.contains(&name) {
            self.names.push(name);
        }
    }
}
