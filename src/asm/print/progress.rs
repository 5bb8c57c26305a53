//! Tracks which parts of a form have been printed, and evaluates the conditions of a syntax.

use smallvec::SmallVec;

use crate::dialect::{Arity, Condition, Constant, FieldId, Role, Slot, SlotPart};
use crate::ir::form::Form;
use crate::ir::{Module, Operation, RawAttributeId, RawRegionId};

/// The position of the next item to print in a slot.
#[derive(Clone, Copy, Default)]
pub struct SlotCursor {
    pub next: usize,
    /// In a nested field: how many lists have been started, and where the current list ends.
    pub groups: usize,
    pub group_end: Option<usize>,
}

pub struct Progress<'m> {
    pub form: Form<'m>,
    pub module: Option<&'m Module>,
    /// The interned name of each attribute field. Empty for a type or an attribute.
    keys: &'m [Option<RawAttributeId>],
    /// Indexed by field, then by [`SlotPart`].
    cursors: SmallVec<[[SlotCursor; 2]; 8]>,
}

impl<'m> Progress<'m> {
    pub fn new(form: Form<'m>, operation: Option<Operation<'m>>) -> Self {
        Progress {
            cursors: SmallVec::from_elem(Default::default(), form.definition.fields.len()),
            form,
            module: operation.map(Operation::module),
            keys: operation.map_or(&[], |it| &it.context().name(it.data().name).1.keys),
        }
    }

    #[inline]
    pub fn cursor(&mut self, slot: Slot) -> &mut SlotCursor {
        &mut self.cursors[slot.field][slot.part as usize]
    }

    #[inline]
    pub fn remaining(&self, slot: Slot) -> usize {
        let (field, cell, cursor) = (
            &self.form.definition.fields[slot.field],
            &self.form.cells[slot.field],
            self.cursors[slot.field][slot.part as usize],
        );
        let length = match (slot.part, field.role) {
            (SlotPart::Type, _) => cell.types.len(),
            (_, Role::Attribute) if field.is_itemised => cell.items.len(),
            (_, Role::Attribute) => usize::from(cell.attribute.is_some()),
            _ => cell.values.len(),
        };
        cursor.group_end.unwrap_or(length).saturating_sub(cursor.next)
    }

    /// Whether the slot has items left to print. A default attribute or an empty region does not
    /// count.
    pub fn is_present(&self, slot: Slot) -> bool {
        let (field, cell) =
            (&self.form.definition.fields[slot.field], &self.form.cells[slot.field]);
        self.remaining(slot) > 0
            && match (slot.part, field.role, self.module) {
                (SlotPart::Value, Role::Attribute, _) => {
                    cell.attribute != self.form.default(slot.field)
                }
                (SlotPart::Value, Role::Region, Some(module)) if !field.is_list() => {
                    module.region_at(RawRegionId::new(cell.values[0] as usize)).blocks().len() > 0
                }
                _ => true,
            }
    }

    /// Whether the slot has data for another round of a repetition.
    pub fn has_more(&self, slot: Slot) -> bool {
        match &self.form.definition.fields[slot.field] {
            field if field.arity == Arity::Nested => {
                self.cursors[slot.field][slot.part as usize].groups
                    < self.form.cells[slot.field].groups.len()
            }
            field => {
                (field.is_list()
                    || field.is_itemised
                    || matches!(field.kind, crate::dialect::Kind::Unit))
                    && self.remaining(slot) > 0
            }
        }
    }

    /// The next item of an itemised attribute. For any other attribute, its value or its default.
    pub fn next_attribute(&self, field: FieldId) -> Option<RawAttributeId> {
        let cell = &self.form.cells[field];
        match self.form.definition.fields[field].is_itemised {
            true => cell.items.get(self.cursors[field][0].next).copied(),
            false => cell.attribute.or(self.form.default(field)),
        }
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Otherwise | Condition::Never => false,
            Condition::Without(ref slots, ref other) => {
                !slots.iter().any(|&slot| self.is_present(slot))
                    && (**other == Condition::Otherwise || self.holds(other))
            }
            Condition::HasAttributes => self.has_unplaced(),
            Condition::AnyPresent(ref slots) => {
                slots.iter().any(|&slot| self.is_present(slot) || self.is_unopened(slot))
            }
            Condition::Equals(constant) => self.is_next(constant),
        }
    }

    pub fn is_next(&self, Constant { slot, literal, is_item }: Constant) -> bool {
        let (cell, literal) = (&self.form.cells[slot.field], self.form.literal(literal));
        match slot.part {
            SlotPart::Type => {
                let next = cell.types.get(self.cursors[slot.field][1].next).copied().flatten();
                next.is_some() && next == literal.and_then(|ty| self.form.context.as_type(ty))
            }
            SlotPart::Value if is_item => {
                literal.is_some() && self.next_attribute(slot.field) == literal
            }
            SlotPart::Value => {
                literal.is_some() && cell.attribute.or(self.form.default(slot.field)) == literal
            }
        }
    }

    /// Whether a nested field has lists, possibly all empty, of which none has been started.
    fn is_unopened(&self, slot: Slot) -> bool {
        self.cursors[slot.field][slot.part as usize].groups == 0
            && !self.form.cells[slot.field].groups.is_empty()
    }

    pub fn is_complete(&self) -> bool {
        let fields = self.form.definition.fields.iter().enumerate();
        let mut written = fields.flat_map(|(id, field)| {
            [Slot::value(id), Slot::types(id)]
                .into_iter()
                .filter(|slot| field.is_written[slot.part as usize])
        });
        written.all(|slot| !self.is_present(slot) && !self.is_unopened(slot))
    }

    /// The dictionary entries for the wanted attribute fields. Defaults appear only if
    /// `has_defaults`.
    pub fn entries(
        &self,
        has_defaults: bool,
        is_wanted: impl Fn(FieldId) -> bool,
    ) -> SmallVec<[(RawAttributeId, RawAttributeId); 4]> {
        let definition = self.form.definition;
        let shown = |(id, field): (FieldId, &crate::dialect::Field)| {
            let value = self.form.cells[id].attribute.filter(|_| is_wanted(id))?;
            (has_defaults || Some(value) != self.form.default(id)).then(|| {
                (
                    self.keys
                        .get(id)
                        .copied()
                        .flatten()
                        .unwrap_or_else(|| self.form.context.string(&field.name)),
                    value,
                )
            })
        };
        definition.fields_of(Role::Attribute).filter_map(shown).collect()
    }

    pub fn has_unplaced(&self) -> bool {
        !self.form.others.is_empty()
            || !self.entries(false, |field| self.is_unplaced(field)).is_empty()
    }

    pub fn is_unplaced(&self, id: FieldId) -> bool {
        let fields = &self.form.definition.fields;
        // A directive such as `operands` does not show where one list ends.
        let is_spread = |name, part: SlotPart| {
            fields
                .iter()
                .any(|all| all.is_local && all.name == name && all.is_written[part as usize])
        };
        match &*fields[id].name {
            _ if fields[id].is_written[0] => false,
            "operandSegmentSizes" => is_spread("operands", SlotPart::Value),
            "resultSegmentSizes" => is_spread("results", SlotPart::Type),
            _ => true,
        }
    }
}
