//! Finds the places where printed text would be read back as other fields.
//!
//! The parser chooses by the next token. With `($a^ | $b^)` or `($a^)? $b` on operands, the `%x` that
//! is printed for `b` is read as `a`. Such a syntax loads, as it does in ODS, but the operations
//! that it would garble are printed in generic form.

use crate::dialect::{
    Alternative, Ambiguity, Binding, Condition, Definition, DefinitionId, Element, ElementKind,
    Enumeration, FieldId, Kind, Role, SlotPart, Style,
};
use crate::lexer::TokenKind;

/// How many skipped elements are compared with a later one. This keeps a huge syntax linear.
const MOST_RIVALS: usize = 32;

pub struct AmbiguousPlace {
    pub ambiguity: Ambiguity,
    /// The field that is printed and the field that it is read as, if no literal tells them apart.
    pub fields: Option<[FieldId; 2]>,
}

/// The places inside the syntax, and the operations at whose end the parser looks for a value.
pub fn find(definition: &Definition) -> (Vec<AmbiguousPlace>, Vec<Ambiguity>) {
    let mut search = AmbiguitySearch { definition, places: Vec::new() };
    let last = search.sequence(&definition.syntax, &[], Vec::new());
    let takes_value = |it: &Rival| matches!(it.start, Start::Token(TokenKind::ValueName));
    (search.places, last.into_iter().filter(takes_value).map(|it| it.operations).collect())
}

/// The first token of an element.
#[derive(Clone, Copy)]
enum Start<'a> {
    Keyword(&'a str),
    Token(TokenKind),
    Case(&'a Enumeration),
    Defined(DefinitionId),
    AnyWord,
    AnyType,
    AnyAttribute,
}

impl Start<'_> {
    fn covers(self, other: Start) -> bool {
        use Start::*;
        use TokenKind::{BlockName, LeftBrace, LeftSquare, ValueName};
        match (self, other) {
            (Keyword(left), Keyword(right)) => left == right,
            (Token(left), Token(right)) => left == right,
            (Defined(left), Defined(right)) => left == right,
            (Case(cases), Keyword(word)) => cases.case(word).is_some(),
            // A case with an empty name is printed as nothing.
            (Case(left), Case(right)) => {
                right.cases.iter().any(|(name, _)| !name.is_empty() && left.case(name).is_some())
            }
            (AnyAttribute, Token(LeftBrace | LeftSquare)) => true,
            (AnyAttribute, Token(token)) => {
                token <= TokenKind::String && !matches!(token, ValueName | BlockName)
            }
            (AnyWord, Keyword(_) | Case(_) | AnyWord)
            | (AnyType | AnyAttribute, AnyType)
            | (AnyAttribute, Defined(_) | AnyAttribute) => true,
            _ => false,
        }
    }
}

/// An element that the parser tries before the current one, although it was not printed there.
#[derive(Clone)]
struct Rival<'a> {
    start: Start<'a>,
    field: Option<FieldId>,
    /// The operations in whose text the parser tries the element.
    operations: Ambiguity,
}

struct AmbiguitySearch<'a> {
    definition: &'a Definition,
    places: Vec<AmbiguousPlace>,
}

impl<'a> AmbiguitySearch<'a> {
    /// `when` holds the conditions under which `elements` are printed. Takes the rivals of their
    /// first token, and returns those of the token after them.
    fn sequence(
        &mut self,
        elements: &'a [Element],
        when: &[Condition],
        mut rivals: Vec<Rival<'a>>,
    ) -> Vec<Rival<'a>> {
        for element in elements {
            let one = std::slice::from_ref(element);
            rivals = match &element.form {
                ElementKind::Attributes { .. } | ElementKind::Properties(_) => continue,
                _ if self.definition.deciding(one).is_none() => continue,
                ElementKind::Choice(alternatives) => {
                    let is_empty =
                        |it: &Alternative| self.definition.deciding(&it.elements).is_none();
                    self.choice(alternatives, alternatives.iter().any(is_empty), when, rivals)
                }
                ElementKind::Clauses(clauses, _) => self.choice(clauses, true, when, rivals),
                ElementKind::Repeat { body, slots, has_commas, .. } => {
                    let present = Condition::AnyPresent(slots.clone());
                    let inner = [when, std::slice::from_ref(&present)].concat();
                    let mut after = self.sequence(body, &inner, rivals.clone());
                    after.extend(if *has_commas {
                        vec![comma(&inner)]
                    } else {
                        self.rivals(body, &inner)
                    });
                    rivals.extend(self.rivals(body, when));
                    [after, skipped(rivals, &[present])].concat()
                }
                ElementKind::All(tag)
                    if let Some(Binding::Item { slot, .. }) = self.definition.binding(*tag) =>
                {
                    let present = Condition::AnyPresent(vec![*slot]);
                    let inner = [when, std::slice::from_ref(&present)].concat();
                    self.compare(one, &inner, &rivals);
                    rivals.extend(self.rivals(one, when));
                    [skipped(rivals, &[present]), vec![comma(&inner)]].concat()
                }
                _ => {
                    self.compare(one, when, &rivals);
                    Vec::new()
                }
            };
            rivals = latest(rivals);
        }
        rivals
    }

    fn choice(
        &mut self,
        alternatives: &'a [Alternative],
        is_optional: bool,
        when: &[Condition],
        mut rivals: Vec<Rival<'a>>,
    ) -> Vec<Rival<'a>> {
        let (mut after, mut conditions) = (Vec::new(), Vec::new());
        for Alternative { elements, condition } in alternatives {
            // An `unprinted` alternative is meant to read what a later one prints.
            if self.definition.deciding(elements).is_some() && *condition != Condition::Never {
                let inner = [when, std::slice::from_ref(condition)].concat();
                after.extend(self.sequence(elements, &inner, rivals.clone()));
                rivals = latest([rivals, self.rivals(elements, when)].concat());
                conditions.push(condition.clone());
            }
        }
        after.extend(if is_optional { skipped(rivals, &conditions) } else { Vec::new() });
        after
    }

    fn compare(&mut self, printed: &'a [Element], when: &[Condition], rivals: &[Rival]) {
        let starts = if rivals.is_empty() { Vec::new() } else { self.rivals(printed, &[]) };
        for (own, rival) in starts.iter().flat_map(|own| rivals.iter().map(move |it| (own, it))) {
            if !rival.start.covers(own.start) && !own.start.covers(rival.start) {
                continue;
            }
            let mut ambiguity = rival.operations.clone();
            ambiguity.when.extend_from_slice(when);
            ambiguity.when.retain(|condition| *condition != Condition::Otherwise);
            if !ambiguity.when.iter().any(|condition| ambiguity.unless.contains(condition)) {
                let fields = own.field.zip(rival.field).filter(|(own, rival)| own != rival);
                self.places.push(AmbiguousPlace { ambiguity, fields: fields.map(Into::into) });
            }
        }
    }

    /// One rival for each way in which `elements` can start.
    fn rivals(&self, elements: &'a [Element], when: &[Condition]) -> Vec<Rival<'a>> {
        let (start, field) = match self.definition.deciding(elements).map(|first| &first.form) {
            Some(ElementKind::Keyword(word)) => (Start::Keyword(word), None),
            Some(ElementKind::Punctuation(punctuation)) => (Start::Token(punctuation.token), None),
            Some(ElementKind::Choice(alternatives) | ElementKind::Clauses(alternatives, _)) => {
                return alternatives
                    .iter()
                    .flat_map(|it| self.rivals(&it.elements, when))
                    .collect();
            }
            Some(ElementKind::Repeat { body, .. }) => return self.rivals(body, when),
            Some(ElementKind::One(tag) | ElementKind::All(tag))
                if let Some(Binding::Item { slot, style }) = self.definition.binding(*tag) =>
            {
                let field = &self.definition.fields[slot.field];
                let start = match (slot.part, field.role) {
                    (SlotPart::Type, _) => Start::AnyType,
                    (_, Role::Attribute) => start_of(field.written_kind(), style),
                    (_, Role::Region) => Start::Token(TokenKind::LeftBrace),
                    (_, Role::Successor) => Start::Token(TokenKind::BlockName),
                    _ => Start::Token(TokenKind::ValueName),
                };
                (start, Some(slot.field))
            }
            _ => return Vec::new(),
        };
        vec![Rival {
            start,
            field,
            operations: Ambiguity { when: when.into(), unless: Vec::new() },
        }]
    }
}

/// After a list, a comma is taken for the start of its next item.
fn comma<'a>(when: &[Condition]) -> Rival<'a> {
    let operations = Ambiguity { when: when.into(), unless: Vec::new() };
    Rival { start: Start::Token(TokenKind::Comma), field: None, operations }
}

/// The rivals that outlast an optional element, which is printed if one of `conditions` holds.
fn skipped<'a>(mut rivals: Vec<Rival<'a>>, conditions: &[Condition]) -> Vec<Rival<'a>> {
    rivals.iter_mut().for_each(|rival| rival.operations.unless.extend_from_slice(conditions));
    rivals
}

fn latest(mut rivals: Vec<Rival>) -> Vec<Rival> {
    rivals.drain(..rivals.len().saturating_sub(MOST_RIVALS));
    rivals
}

fn start_of<'a>(kind: &'a Kind, style: &Style) -> Start<'a> {
    Start::Token(match kind {
        Kind::Enum(cases) => return Start::Case(cases),
        Kind::Defined(id, _) => return Start::Defined(*id),
        Kind::Word => return Start::AnyWord,
        Kind::Type | Kind::ForeignType | Kind::DefinedType(..) => return Start::AnyType,
        Kind::Any | Kind::Unknown | Kind::Unit => return Start::AnyAttribute,
        Kind::ForeignAttribute => TokenKind::AttributeName,
        Kind::Bool => TokenKind::Boolean,
        Kind::Number(_) | Kind::Integer | Kind::Float => TokenKind::Integer,
        Kind::String => TokenKind::String,
        Kind::Symbol | Kind::SymbolReference | Kind::FlatReference => TokenKind::SymbolName,
        Kind::Dictionary => TokenKind::LeftBrace,
        Kind::Elements => TokenKind::Dense,
        Kind::AffineMap if matches!(style, Style::Expression(_)) => return Start::AnyWord,
        Kind::AffineMap if *style == Style::Bare => TokenKind::LeftParen,
        Kind::AffineMap => TokenKind::AffineMap,
        Kind::AffineSet => TokenKind::AffineSet,
        Kind::Array(_) | Kind::List(_) | Kind::Dense(_) => TokenKind::LeftSquare,
    })
}
