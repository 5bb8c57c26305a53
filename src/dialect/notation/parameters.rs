//! `params` and `struct(…)`, which stand for the parameters of a type or an attribute.

use super::Read;
use super::compiler::Compiler;
use super::cursor::Cursor;
use super::syntax::Sequence;
use crate::dialect::{Arity, ElementKind, FieldId, Role, Slot, Style, Support};

impl<'a> Compiler<'a> {
    fn parameter_fields(&self) -> Vec<FieldId> {
        self.definition.fields_of(Role::Attribute).map(|(field, _)| field).collect()
    }

    /// `params`: every parameter, separated by commas. Optional parameters may be left out at the
    /// end.
    pub fn params(&mut self, cursor: &Cursor, sequence: &mut Sequence) -> Read<()> {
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

    /// The arguments of `struct(…)`: either `params` or a list of parameters.
    pub fn members(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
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
        sequence.push(ElementKind::Struct(keyed), has_space);
        Ok(())
    }
}
