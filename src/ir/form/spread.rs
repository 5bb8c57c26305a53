//! The directives `operands`, `results`, `regions` and `successors`, which stand for all fields of
//! their role.

use super::Form;
use crate::dialect::{FieldId, Role, SlotPart};
use crate::ir::layout::{self, segment_sizes_name};

impl Form<'_> {
    pub(super) fn spread(&mut self, all: FieldId, role: Role) -> Result<(), String> {
        let definition = self.definition;
        let [has_values, has_types] = definition.fields[all].is_written;
        let total =
            if has_values { self.cells[all].values.len() } else { self.cells[all].types.len() };
        if total == 0 && matches!(role, Role::Argument(_)) {
            return Ok(());
        }
        let sizes = segment_sizes_name(definition, role)
            .and_then(|name| self.cells[definition.attribute_named(name)?].attribute);
        let mut sizes = sizes.and_then(|sizes| self.context.integers(sizes));
        let mut places = vec![0..0; definition.fields.len()];
        let count = |field: FieldId, _: &_| match &mut sizes {
            _ if role == Role::Operand && !has_values => Some(self.cells[field].values.len()),
            sizes => sizes.as_mut()?.next().map(|size| size as usize),
        };
        if !layout::split(definition, role, total, &mut places, count) {
            let what =
                if has_values { role.noun().into() } else { format!("{} type", role.noun()) };
            return Err(format!("has the wrong number of {what}s: {total}"));
        }
        if has_values && has_types && self.cells[all].types.len() != total {
            return Err(format!(
                "has {total} operands, but {} types for them",
                self.cells[all].types.len()
            ));
        }
        let source = std::mem::take(&mut self.cells[all]);
        for (field, _) in definition.fields_of(role) {
            let cell = &mut self.cells[field];
            cell.values.extend(source.values.get(places[field].clone()).unwrap_or_default());
            cell.types.extend(source.types.get(places[field].clone()).unwrap_or_default());
            cell.locations.extend(source.locations.get(places[field].clone()).unwrap_or_default());
            cell.is_typed |= has_types;
        }
        Ok(())
    }

    pub(super) fn gather(&mut self, all: FieldId, role: Role) {
        let (mut target, is_written) =
            (std::mem::take(&mut self.cells[all]), self.definition.fields[all].is_written);
        for (field, _) in self.definition.fields_of(role) {
            if is_written[SlotPart::Value as usize] {
                target.values.extend(&self.cells[field].values);
            }
            if is_written[SlotPart::Type as usize] {
                target.types.extend(&self.cells[field].types);
            }
        }
        self.cells[all] = target;
    }
}
