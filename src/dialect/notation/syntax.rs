//! Sequences, groups and fragments in a `syntax` statement.

use super::compiler::Compiler;
use super::cursor::{Cursor, GrammarOffset, OpsToken};
use super::spacing::Spacing;
use super::{Read, index};
use crate::diagnostic::quoted;
use crate::dialect::{
    Alternative, Arity, Binding, Blank, Condition, Element, ElementKind, Punctuation, Role, Slot,
    SlotPart, Style, Support,
};
use crate::lexer::TokenKind;

#[derive(Default)]
pub struct Sequence {
    pub elements: Vec<Element>,
    /// The slots that occur in the elements.
    pub slots: Vec<Slot>,
    /// When the sequence is printed as an alternative. An anchor `^` or an `is(…)` sets this.
    pub condition: Option<Condition>,
    /// The slots that `absent(…)` names.
    pub absent: Vec<Slot>,
}

impl Sequence {
    pub fn push(&mut self, form: ElementKind, has_space: bool) {
        self.elements.push(Element { form, has_space });
    }

    /// `(elements)?`, with these slots as its anchor.
    pub fn push_optional(&mut self, elements: Vec<Element>, anchor: Vec<Slot>) {
        let present = Alternative { elements, condition: Condition::AnyPresent(anchor) };
        let absent = Alternative { elements: Vec::new(), condition: Condition::Otherwise };
        self.push(ElementKind::Choice(vec![present, absent]), false);
    }

    fn into_alternative(self, outer: &mut Sequence) -> Alternative {
        outer.slots.extend(self.slots);
        let mut condition = self.condition.unwrap_or(Condition::Otherwise);
        if !self.absent.is_empty() {
            condition = Condition::Without(self.absent, Box::new(condition));
        }
        Alternative { elements: self.elements, condition }
    }
}

impl<'a> Compiler<'a> {
    pub fn elements(&mut self, cursor: &mut Cursor<'a>) -> Read<Sequence> {
        let mut sequence = Sequence::default();
        self.add_elements(cursor, &mut sequence)?;
        Ok(sequence)
    }

    pub fn one_element(&mut self, cursor: &mut Cursor<'a>) -> Read<Sequence> {
        let mut sequence = Sequence::default();
        self.nested(&cursor.clone(), |compiler| compiler.element(cursor, &mut sequence))?;
        Ok(sequence)
    }

    fn add_elements(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        while !matches!(cursor.text(), ";" | ")" | "|") {
            let first_slot = sequence.slots.len();
            self.nested(&cursor.clone(), |compiler| compiler.element(cursor, sequence))?;
            if cursor.eat("^") {
                if sequence.condition.is_some() {
                    return Err(cursor.error_behind("this group already has an anchor"));
                }
                let slots = sequence.slots[first_slot..].to_vec();
                if let Some(Element { form: ElementKind::Attributes { .. }, .. }) =
                    sequence.elements.last()
                {
                    sequence.condition = Some(Condition::HasAttributes);
                    continue;
                }
                if slots.is_empty() && self.definition.support == Support::Exact {
                    return Err(cursor.error_behind("only a field can be an anchor"));
                }
                sequence.condition = Some(Condition::AnyPresent(slots));
            }
        }
        Ok(())
    }

    fn element(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        match cursor.token {
            OpsToken::Literal => {
                let text = cursor.advance().trim_matches('`');
                self.push_literal(text, sequence).ok_or_else(|| {
                    cursor.error_behind(format!(
                        "{} is neither one keyword nor MLIR punctuation",
                        quoted(text)
                    ))
                })
            }
            OpsToken::Variable => {
                let slot = self.variable(cursor)?;
                self.push_slot(slot, Style::Plain, cursor, sequence)
            }
            OpsToken::Word
                if cursor.text().starts_with(|first: char| first.is_ascii_uppercase()) =>
            {
                self.fragment(cursor, sequence, false)
            }
            OpsToken::Word => self.directive(cursor, sequence),
            _ if cursor.is("(") => self.group(cursor, sequence),
            _ => Err(cursor.expected("a literal, a field, a directive or `;`")),
        }
    }

    pub fn push_literal(&mut self, text: &str, sequence: &mut Sequence) -> Option<()> {
        match text {
            "\\n" => sequence.push(ElementKind::Blank(Blank::LineBreak), false),
            "\\>" => sequence.push(ElementKind::Blank(Blank::Indent), false),
            "\\<" => sequence.push(ElementKind::Blank(Blank::Outdent), false),
            "" | " " => {
                self.spacing = Spacing::TIGHT;
                sequence.push(ElementKind::Blank(Blank::Nothing), text == " ");
            }
            _ if TokenKind::of(text).is_some_and(TokenKind::is_word) => {
                sequence.push(ElementKind::Keyword(text.into()), self.spacing.literal(text));
            }
            _ => sequence
                .push(ElementKind::Punctuation(Punctuation::of(text)?), self.spacing.literal(text)),
        }
        Some(())
    }

    /// `(…)?`, `(…) : (…)?`, `(… | …)`, `(…)*`
    fn group(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let (start, mut end) = (cursor.clone(), cursor.clone());
        if closes_with_star(&mut end) {
            cursor.advance();
            self.repeat(cursor, sequence, false, true)?;
            cursor.expect(")")?;
            return cursor.expect("*");
        }
        let mut alternatives = self.alternatives(cursor, sequence, true)?;
        if cursor.eat(":") {
            alternatives.extend(self.alternatives(cursor, sequence, true)?);
            cursor.expect("?")?;
        } else if cursor.eat("?") {
            if alternatives.iter().any(|alternative| alternative.condition == Condition::Otherwise)
            {
                let error =
                    start.error("an optional group needs an anchor, to tell when it is printed");
                return Err(error.amend(|error| error.with_help("mark one of its fields with `^`")));
            }
            alternatives
                .push(Alternative { elements: Vec::new(), condition: Condition::Otherwise });
        }
        self.check_alternatives(&alternatives, &start)?;
        sequence.push(ElementKind::Choice(alternatives), false);
        Ok(())
    }

    /// `(… | …)`. With `is_choice`, only one alternative is printed, so each is spaced as if it
    /// came first. Otherwise they are the clauses of an `oilist`.
    pub fn alternatives(
        &mut self,
        cursor: &mut Cursor<'a>,
        outer: &mut Sequence,
        is_choice: bool,
    ) -> Read<Vec<Alternative>> {
        cursor.expect("(")?;
        let (before, mut after, mut alternatives) = (self.spacing, None, Vec::new());
        while alternatives.is_empty() || cursor.eat("|") {
            if is_choice {
                self.spacing = before;
            }
            let mut sequence = self.elements(cursor)?;
            if !is_choice && sequence.condition.is_none() {
                sequence.condition = Some(Condition::AnyPresent(sequence.slots.clone()));
            }
            alternatives.push(sequence.into_alternative(outer));
            after = after.filter(|_| is_choice).or(Some(self.spacing));
        }
        self.spacing = after.unwrap_or(before);
        cursor.expect(")")?;
        Ok(alternatives)
    }

    pub fn repeat(
        &mut self,
        cursor: &mut Cursor<'a>,
        outer: &mut Sequence,
        has_commas: bool,
        may_be_empty: bool,
    ) -> Read<()> {
        let (start, was_in_repeat) =
            (cursor.clone(), std::mem::replace(&mut self.is_in_repeat, true));
        let body = self.elements(cursor)?;
        self.is_in_repeat = was_in_repeat;
        if self.definition.support == Support::Exact
            && self.definition.deciding(&body.elements).is_none()
        {
            return Err(start.error("what is repeated must read at least one token"));
        }
        self.push_repeat(body, outer, has_commas, may_be_empty);
        Ok(())
    }

    /// Adds a repetition. Each round of it starts a new inner list of the nested fields in `body`.
    pub fn push_repeat(
        &mut self,
        mut body: Sequence,
        outer: &mut Sequence,
        has_commas: bool,
        may_be_empty: bool,
    ) {
        body.slots.dedup();
        for &slot in &body.slots {
            if self.field(slot.field).arity == Arity::Nested {
                let form = ElementKind::One(self.bind(Binding::Group(slot)));
                body.elements.insert(0, Element { form, has_space: false });
            }
        }
        outer.slots.extend(&body.slots);
        outer.push(
            ElementKind::Repeat {
                body: body.elements,
                slots: body.slots,
                has_commas,
                may_be_empty,
                sizes: None,
            },
            false,
        );
    }

    /// Expands a fragment: `Name($a, type($b))`, or with `is_custom` the rest of `custom<Name>(…)`.
    pub fn fragment(
        &mut self,
        cursor: &mut Cursor<'a>,
        sequence: &mut Sequence,
        is_custom: bool,
    ) -> Read<()> {
        let (start, name) =
            (cursor.clone(), cursor.take(OpsToken::Word, "the name of a fragment")?);
        if is_custom {
            cursor.expect(">")?;
        }
        cursor.expect("(")?;
        let arguments = cursor.list_until(")", |cursor| self.slot(cursor))?;
        let key = (name.to_owned(), arguments.len());
        let (first_element, first_slot) = (sequence.elements.len(), sequence.slots.len());
        match self.scope.find(|index| index.fragments.get(&key)) {
            Some(place) => self.expand(place, arguments.clone(), sequence, is_custom)?,
            // A `custom<>` stands for C++, which a later grammar may yet describe.
            None if is_custom => {
                self.definition.support = Support::Opaque;
                self.definition.unknown_directives.push(name.into());
                sequence.elements.push(Element::GUESS);
            }
            None => {
                let message = format!("there is no fragment `{name}` with {} parameters", key.1);
                return Err(start.error(message));
            }
        }
        let is_attribute = |slot: &Slot| {
            (slot.part, self.definition.fields[slot.field].role)
                == (SlotPart::Value, Role::Attribute)
        };
        if is_custom
            && self.is_at_top()
            && sequence.elements[first_element..].iter().any(Element::is_guess)
            && arguments.iter().chain(&sequence.slots[first_slot..]).all(is_attribute)
        {
            sequence.push(ElementKind::Blank(Blank::EndOfGuess), false);
        }
        Ok(())
    }

    fn expand(
        &mut self,
        place: &'a GrammarOffset,
        arguments: Vec<Slot>,
        sequence: &mut Sequence,
        is_custom: bool,
    ) -> Read<()> {
        let mut body = Cursor::at(place);
        let variables = index::parameters(&mut body)?.into_iter().zip(arguments).collect();
        let outer_variables = std::mem::replace(&mut self.variables, variables);
        if is_custom {
            sequence.push(ElementKind::Blank(Blank::Nothing), self.spacing.item());
            self.spacing = Spacing::TIGHT;
        }
        if let Some(mut syntax) = if body.eat("=") { Some(body) } else { self.bodies(vec![body])? }
        {
            self.add_elements(&mut syntax, sequence)?;
            syntax.expect(";")?;
        }
        if is_custom {
            self.spacing = Spacing::START;
        }
        self.variables = outer_variables;
        Ok(())
    }
}

/// Whether the group at the cursor ends in `)*`.
fn closes_with_star(cursor: &mut Cursor) -> bool {
    let mut depth = 0;
    loop {
        match cursor.advance() {
            "(" => depth += 1,
            ")" if depth == 1 => return cursor.is("*"),
            ")" => depth -= 1,
            ";" | "" => return false,
            _ => {}
        }
    }
}
