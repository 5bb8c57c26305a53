//! The fields in a `syntax` statement.

use super::Read;
use super::compiler::Compiler;
use super::cursor::{Cursor, OpsToken};
use super::spacing::Spacing;
use super::syntax::Sequence;
use crate::dialect::{
    Arity, Binding, Blank, Conversion, Element, ElementKind, Field, Kind, Role, Slot, SlotPart,
    Sort, Style, Support,
};

const ALL_OF_A_ROLE: [(&str, Role); 4] = [
    ("operands", Role::Operand),
    ("results", Role::Result),
    ("regions", Role::Region),
    ("successors", Role::Successor),
];

impl<'a> Compiler<'a> {
    /// `$field`, `type($field)`, `operands`, `ref(…)`
    pub fn slot(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        if cursor.token != OpsToken::Word {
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

    pub fn typed_slot(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        let field = self.slot(cursor)?.field;
        if !self.field(field).role.has_types() {
            return Err(
                cursor.error_behind("only operands, results and region arguments have types")
            );
        }
        Ok(Slot::types(field))
    }

    /// `item($sizes)`
    pub fn item(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        cursor.advance();
        cursor.expect("(")?;
        let slot = self.itemised(cursor)?;
        cursor.expect(")")?;
        Ok(slot)
    }

    pub fn itemised(&mut self, cursor: &mut Cursor<'a>) -> Read<Slot> {
        let field = self.attribute_variable(cursor)?;
        if self.field(field).kind.element().is_none() {
            return Err(cursor.error_behind("only an array has items"));
        }
        self.field(field).is_itemised = true;
        Ok(Slot::value(field))
    }

    pub fn mark_written(&mut self, slot: Slot, sequence: &mut Sequence) {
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
        if (field.role, slot.part) == (Role::Result, SlotPart::Value) {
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
            sequence.elements.push(Element::GUESS);
        }
        let tag = self.bind(Binding::Item { slot, style });
        if arity == Arity::Nested && !is_in_repeat {
            // `(%a, %b), (%c)`
            let mut body = Sequence::default();
            self.mark_written(slot, &mut body);
            sequence.push(ElementKind::Blank(Blank::Nothing), self.spacing.item());
            self.spacing = Spacing::TIGHT;
            self.push_literal("(", &mut body);
            body.push(ElementKind::All(tag), false);
            self.push_literal(")", &mut body);
            self.spacing = Spacing::START;
            self.push_repeat(body, sequence, true, true);
            return Ok(());
        }
        self.mark_written(slot, sequence);
        let takes_all = arity == Arity::Nested || (is_list && !is_in_repeat);
        let element = Element {
            form: if takes_all { ElementKind::All(tag) } else { ElementKind::One(tag) },
            has_space: !is_unit && self.spacing.item(),
        };
        // As in ODS, an optional field outside any group is a group of its own.
        if arity == Arity::Optional && !is_unit && !takes_all && self.is_at_top() {
            sequence.push(ElementKind::Blank(Blank::Nothing), element.has_space);
            sequence.push_optional(vec![Element { has_space: false, ..element }], vec![slot]);
        } else {
            sequence.elements.push(element);
        }
        Ok(())
    }
}
