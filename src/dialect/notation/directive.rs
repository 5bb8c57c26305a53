//! The fields and directives in a `syntax` statement.

use super::Read;
use super::compiler::Compiler;
use super::cursor::{Cursor, Token};
use super::spacing::Spacing;
use super::syntax::Sequence;
use crate::dialect::{
    Arity, Binding, Blank, Condition, Conversion, Element, Field, FieldId, Form, Kind, Part, Role,
    Slot, Sort, Style, Support, Trait,
};

#[derive(Clone)]
enum Directive {
    Slot,
    Styled(Style),
    Typed,
    Item,
    Is,
    Attributes { has_keyword: bool, has_defaults: bool },
    One,
    Tokens,
    Properties,
    Dictionary,
    FunctionalType,
    Parameters,
    Returns,
    Affine,
    Clauses,
    List { may_be_empty: bool },
    Custom,
    Struct,
    Params,
}

const DIRECTIVES: [(&str, Directive); 31] = [
    ("type", Directive::Slot),
    ("operands", Directive::Slot),
    ("regions", Directive::Slot),
    ("successors", Directive::Slot),
    ("qualified", Directive::Styled(Style::Qualified)),
    ("keyword", Directive::Styled(Style::Keyword)),
    ("quoted", Directive::Styled(Style::Quoted)),
    ("unprefixed", Directive::Styled(Style::Unprefixed)),
    ("inline", Directive::Styled(Style::Inline)),
    ("typed", Directive::Typed),
    ("item", Directive::Item),
    ("is", Directive::Is),
    ("attr-dict", Directive::Attributes { has_keyword: false, has_defaults: false }),
    ("attr-dict-with-defaults", Directive::Attributes { has_keyword: false, has_defaults: true }),
    ("bare", Directive::Styled(Style::Bare)),
    ("one", Directive::One),
    ("tokens", Directive::Tokens),
    ("attr-dict-with-keyword", Directive::Attributes { has_keyword: true, has_defaults: false }),
    ("prop-dict", Directive::Properties),
    ("dictionary", Directive::Dictionary),
    ("functional-type", Directive::FunctionalType),
    ("parameters", Directive::Parameters),
    ("returns", Directive::Returns),
    ("affine", Directive::Affine),
    ("oilist", Directive::Clauses),
    ("list", Directive::List { may_be_empty: true }),
    ("list1", Directive::List { may_be_empty: false }),
    ("custom", Directive::Custom),
    ("struct", Directive::Struct),
    ("params", Directive::Params),
    ("results", Directive::Slot),
];

const ALL_OF_A_ROLE: [(&str, Role); 4] = [
    ("operands", Role::Operand),
    ("results", Role::Result),
    ("regions", Role::Region),
    ("successors", Role::Successor),
];

impl<'a> Compiler<'a> {
    pub fn directive(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let start = cursor.clone();
        let directive = cursor.choose(&DIRECTIVES, "a directive")?;
        let is_for_operations = matches!(
            directive,
            Directive::Attributes { .. }
                | Directive::Properties
                | Directive::Dictionary
                | Directive::Affine
        );
        if is_for_operations && self.definition.sort != Sort::Operation {
            return Err(start.error("only an operation can have this directive"));
        }
        match directive {
            Directive::Slot => {
                *cursor = start;
                let slot = self.slot(cursor)?;
                self.push_slot(slot, Style::Plain, cursor, sequence)?;
            }
            Directive::Attributes { has_keyword, has_defaults } => {
                self.spacing.dictionary();
                sequence.push(
                    Form::Attributes {
                        tag: self.bind(Binding::Dictionary),
                        has_keyword,
                        has_defaults,
                    },
                    true,
                );
            }
            Directive::Properties => {
                self.spacing.dictionary();
                sequence.push(Form::Properties(self.bind(Binding::Dictionary)), true);
            }
            Directive::Clauses => {
                let clauses = self.alternatives(cursor, sequence, false)?;
                self.check_alternatives(&clauses, &start)?;
                sequence.push(Form::Clauses(clauses), false);
            }
            Directive::Custom => {
                cursor.expect("<")?;
                self.fragment(cursor, sequence, true)?;
            }
            Directive::Tokens => {
                self.definition.traits.set(Trait::AsWritten, true);
                sequence.push(Form::Tokens, self.spacing.item());
            }
            Directive::Params => self.params(cursor, sequence)?,
            _ => {
                cursor.expect("(")?;
                self.directive_arguments(directive, cursor, sequence)?;
                cursor.expect(")")?;
            }
        }
        Ok(())
    }

    fn directive_arguments(
        &mut self,
        directive: Directive,
        cursor: &mut Cursor<'a>,
        sequence: &mut Sequence,
    ) -> Read<()> {
        match directive {
            Directive::Styled(style) => {
                let is_item = cursor.is("item");
                let slot = if is_item { self.item(cursor)? } else { self.slot(cursor)? };
                self.push_slot(slot, style, cursor, sequence)?;
            }
            Directive::Item => {
                let slot = self.itemised(cursor)?;
                self.push_slot(slot, Style::Plain, cursor, sequence)?;
            }
            Directive::One => {
                let (slot, was_in_repeat) =
                    (self.slot(cursor)?, std::mem::replace(&mut self.is_in_repeat, true));
                self.push_slot(slot, Style::Plain, cursor, sequence)?;
                self.is_in_repeat = was_in_repeat;
            }
            Directive::Typed => {
                let slot = Slot::value(self.attribute_variable(cursor)?);
                cursor.expect(",")?;
                let style = Style::Typed(self.term(cursor, true)?);
                self.push_slot(slot, style, cursor, sequence)?;
            }
            Directive::Is => self.constant_binding(cursor, sequence)?,
            Directive::Dictionary => {
                let fields = cursor.list(|cursor| self.attribute_variable(cursor))?;
                fields.iter().for_each(|&field| self.mark_written(Slot::value(field), sequence));
                sequence.push(
                    Form::Dictionary(self.bind(Binding::Dictionary), fields),
                    self.spacing.item(),
                );
            }
            Directive::FunctionalType => {
                let inputs = self.typed_slot(cursor)?;
                cursor.expect(",")?;
                let results = self.typed_slot(cursor)?;
                [inputs, results].into_iter().for_each(|slot| self.mark_written(slot, sequence));
                let tag = self.bind(Binding::Signature([inputs.field, results.field]));
                sequence.push(Form::One(tag), self.spacing.item());
            }
            Directive::Parameters | Directive::Returns => {
                let slot = self.slot(cursor)?;
                if !self.field(slot.field).role.has_types() {
                    return Err(cursor.error_behind("expected arguments, or the types of values"));
                }
                let attributes = cursor.eat(",").then(|| self.itemised(cursor)).transpose()?;
                let ellipsis =
                    cursor.eat(",").then(|| self.attribute_variable(cursor)).transpose()?;
                let extras = [attributes.map(|slot| slot.field), ellipsis];
                self.push_parameters(
                    slot,
                    extras,
                    matches!(directive, Directive::Returns),
                    sequence,
                );
            }
            Directive::Affine => self.affine(cursor, sequence)?,
            Directive::List { may_be_empty } => {
                self.repeat(cursor, sequence, true, may_be_empty)?
            }
            _ => self.members(cursor, sequence)?,
        }
        Ok(())
    }

    /// `$field`, `type($field)`, `operands`, `ref(…)`
    pub fn slot(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        if cursor.token != Token::Word {
            return self.variable(cursor);
        }
        if cursor.is("type") || cursor.is("ref") || cursor.is("qualified") {
            let is_type = cursor.advance() == "type";
            cursor.expect("(")?;
            let slot = self.nested(&cursor.clone(), |it| {
                if is_type { it.typed_slot(cursor) } else { it.slot(cursor) }
            })?;
            cursor.expect(")")?;
            return Ok(slot);
        }
        let start = cursor.clone();
        let role = if cursor.eat("arguments") {
            cursor.expect("(")?;
            let region = self.variable_that(cursor, "a region", |role| role == Role::Region)?;
            cursor.expect(")").map(|()| Role::Argument(region))?
        } else {
            cursor.choose(&ALL_OF_A_ROLE, "a field")?
        };
        if self.definition.sort != Sort::Operation {
            return Err(start.error("a type or an attribute has only parameters"));
        }
        if let [(only, _)] = self.definition.fields_of(role).collect::<Vec<_>>()[..] {
            return Ok(Slot::value(only));
        }
        let known = self.definition.conversions.iter().find_map(|conversion| match *conversion {
            Conversion::Spread(all, spread) if spread == role => Some(all),
            _ => None,
        });
        Ok(Slot::value(known.unwrap_or_else(|| {
            let field = Field { is_local: true, ..Field::new(start.text(), role, Arity::Many) };
            let all = self.add_field(field, start);
            self.definition.conversions.insert(0, Conversion::Spread(all, role));
            all
        })))
    }

    fn typed_slot(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        let field = self.slot(cursor)?.field;
        if !self.field(field).role.has_types() {
            return Err(
                cursor.error_behind("only operands, results and region arguments have types")
            );
        }
        Ok(Slot::types(field))
    }

    /// `item($sizes)`
    fn item(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        cursor.advance();
        cursor.expect("(")?;
        let slot = self.itemised(cursor)?;
        cursor.expect(")")?;
        Ok(slot)
    }

    fn itemised(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        let field = self.attribute_variable(cursor)?;
        if self.field(field).kind.element().is_none() {
            return Err(cursor.error_behind("only an array has items"));
        }
        self.field(field).is_itemised = true;
        Ok(Slot::value(field))
    }

    fn mark_written(&mut self, slot: Slot, sequence: &mut Sequence) {
        self.field(slot.field).is_written[slot.part as usize] = true;
        sequence.slots.push(slot);
    }

    pub fn push_slot(
        &mut self,
        slot: Slot,
        style: Style,
        cursor: &Cursor,
        sequence: &mut Sequence,
    ) -> Read<()> {
        let is_in_repeat = self.is_in_repeat;
        let field = self.field(slot.field);
        if (field.role, slot.part) == (Role::Result, Part::Value) {
            return Err(cursor.error_behind(
                "a result is named before the operation; only its `type(…)` goes here",
            ));
        }
        field.is_itemised |= matches!(field.kind, Kind::List(_));
        let (arity, is_unit) = (field.arity, matches!(field.kind, Kind::Unit));
        let is_list = field.is_list() || field.is_itemised;
        if matches!(field.kind.element().unwrap_or(&field.kind), Kind::Unknown)
            && style != Style::Qualified
        {
            self.definition.support = Support::Opaque;
        }
        let tag = self.bind(Binding::Item { slot, style });
        if arity == Arity::Nested && !is_in_repeat {
            // `(%a, %b), (%c)`
            let mut body = Sequence::default();
            self.mark_written(slot, &mut body);
            sequence.push(Form::Blank(Blank::Nothing), self.spacing.item());
            self.spacing = Spacing::TIGHT;
            self.push_literal("(", &mut body);
            body.push(Form::All(tag), false);
            self.push_literal(")", &mut body);
            self.spacing = Spacing::START;
            self.push_repeat(body, sequence, true, true);
            return Ok(());
        }
        self.mark_written(slot, sequence);
        let takes_all = arity == Arity::Nested || (is_list && !is_in_repeat);
        let element = Element {
            form: if takes_all { Form::All(tag) } else { Form::One(tag) },
            has_space: !is_unit && self.spacing.item(),
        };
        // As in ODS, an optional field outside any group is a group of its own.
        if arity == Arity::Optional && !is_unit && !takes_all && self.is_at_top() {
            sequence.push(Form::Blank(Blank::Nothing), element.has_space);
            sequence.push_optional(vec![Element { has_space: false, ..element }], vec![slot]);
        } else {
            sequence.elements.push(element);
        }
        Ok(())
    }

    fn push_parameters(
        &mut self,
        slot: Slot,
        extras: [Option<FieldId>; 2],
        is_returns: bool,
        sequence: &mut Sequence,
    ) {
        let written = [slot, Slot::types(slot.field)]
            .into_iter()
            .chain(extras.into_iter().flatten().map(Slot::value));
        written.for_each(|slot| self.mark_written(slot, sequence));
        let tag =
            self.bind(Binding::Parameters { slot, attributes: extras[0], ellipsis: extras[1] });
        sequence.push(
            if is_returns { Form::Returns(tag) } else { Form::One(tag) },
            self.spacing.item(),
        );
    }

    /// `is($mode, fast)`, `is(type($step), "index")`, `is(item($sizes), "-1")`
    fn constant_binding(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let slot = if cursor.is("item") { self.item(cursor)? } else { self.slot(cursor)? };
        let Field { role, kind, is_itemised, .. } = self.field(slot.field).clone();
        let kind = match kind.element().filter(|_| is_itemised) {
            _ if slot.part == Part::Type => &Kind::Type,
            _ if role != Role::Attribute => {
                return Err(cursor.error_behind("expected an attribute or a `type(…)`"));
            }
            Some(element) => element,
            None => &kind,
        };
        cursor.expect(",")?;
        let constant = self.constant(cursor, kind)?;
        self.mark_written(slot, sequence);
        sequence.condition.get_or_insert(Condition::Equals(slot, constant));
        sequence.push(Form::One(self.bind(Binding::Constant(slot, constant))), false);
        Ok(())
    }

    /// `affine($map, $indices)`, `affine($map, $bounds, $groups, max)`
    fn affine(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let map = self.attribute_variable(cursor)?;
        cursor.expect(",")?;
        let operands = self.variable_that(cursor, "operands", |role| role == Role::Operand)?;
        let mut groups = None;
        if cursor.eat(",") {
            let sizes = self.attribute_variable(cursor)?;
            self.mark_written(Slot::value(sizes), sequence);
            cursor.expect(",")?;
            groups = Some((sizes, cursor.name("a keyword")?));
        }
        [map, operands]
            .into_iter()
            .for_each(|field| self.mark_written(Slot::value(field), sequence));
        sequence.push(
            Form::One(self.bind(Binding::Affine { map, operands, groups })),
            self.spacing.item(),
        );
        Ok(())
    }

    fn parameter_fields(&self) -> Vec<FieldId> {
        self.definition.fields_of(Role::Attribute).map(|(field, _)| field).collect()
    }

    /// Every parameter, between commas. Optional ones may be missing from the end.
    fn params(&mut self, cursor: &Cursor, sequence: &mut Sequence) -> Read<()> {
        for (index, field) in self.parameter_fields().into_iter().enumerate() {
            let mut one = Sequence::default();
            if index > 0 {
                self.push_literal(",", &mut one);
            }
            self.push_slot(Slot::value(field), Style::Plain, cursor, &mut one)?;
            sequence.slots.extend(&one.slots);
            if self.field(field).arity == Arity::One {
                sequence.elements.extend(one.elements);
            } else {
                sequence.push_optional(one.elements, one.slots);
            }
        }
        Ok(())
    }

    /// What follows `struct(`: `params`, or some of them.
    fn members(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let has_space = self.spacing.item();
        let mut members = Vec::new();
        if cursor.eat("params") {
            for field in self.parameter_fields() {
                let mut member = Sequence::default();
                self.push_slot(Slot::value(field), Style::Plain, cursor, &mut member)?;
                members.push(member);
            }
        } else {
            members = cursor.list(|cursor| self.one_element(cursor))?;
        }
        let mut keyed = Vec::new();
        for member in members {
            sequence.slots.extend(&member.slots);
            match member.slots.first() {
                Some(slot) => keyed.push((slot.field, member.elements)),
                None if self.definition.support == Support::Opaque => {}
                None => return Err(cursor.error_behind("each member of a `struct` is a parameter")),
            }
        }
        sequence.push(Form::Struct(keyed), has_space);
        Ok(())
    }
}
