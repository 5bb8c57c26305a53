//! The codec for two regions whose arguments are named once.

use super::{Converted, Form};
use crate::dialect::FieldId;
use crate::ir::{Operation, ValueId};

/// `shared_arguments($first, $second)`: the names of one region's arguments also name another's.
pub fn read_shared(form: &mut Form, [first, second]: [FieldId; 2]) -> Converted {
    form.cells[second].values = form.cells[first].values.clone();
    Ok(())
}

pub fn write_shared(
    form: &mut Form,
    [first, second]: [FieldId; 2],
    owner: Operation,
) -> Option<()> {
    let (module, second) = (owner.module(), std::mem::take(&mut form.cells[second].values));
    let spelling = |&value: &u32| module.value(ValueId::new(value as usize)).spelling();
    let first = &form.cells[first].values;
    // Sibling regions are numbered alike, but beside opaque text a value keeps its own name.
    let are_named_alike = match module.opaque_operations.is_empty() {
        true => first.len() == second.len(),
        false => !module.is_changed() && first.iter().map(spelling).eq(second.iter().map(spelling)),
    };
    are_named_alike.then_some(())
}
