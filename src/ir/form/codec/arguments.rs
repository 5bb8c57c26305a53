//! Codecs for the arguments of a region that are named in an unusual place.

use rustc_hash::FxHashSet;

use super::{Converted, Form};
use crate::dialect::FieldId;
use crate::ir::{Operation, RawRegionId, RawValueId};

/// `shared_arguments($first, $second)`: the names of operands, or of one region's arguments, also
/// name the arguments of another region.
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
    let spelling = |&value: &u32| module.value_at(RawValueId::new(value as usize)).spelling();
    let first = &form.cells[first].values;
    if form.definition.shadowing().is_some() {
        // Each argument needs a name of its own, without a `#1`.
        let is_plain = |&value: &u32| {
            let definer = module.value_at(RawValueId::new(value as usize)).defining_operation();
            definer.is_none_or(|it| it.results().len() == 1)
        };
        let distinct = FxHashSet::from_iter(first).len();
        (distinct == first.len() && first.iter().all(is_plain)).then_some(())?;
    }
    // Sibling regions are numbered alike, but beside opaque text a value keeps its own name.
    let are_named_alike = match module.opaque_operations.is_empty() {
        true => first.len() == second.len(),
        false => !module.is_changed() && first.iter().map(spelling).eq(second.iter().map(spelling)),
    };
    are_named_alike.then_some(())
}

/// `entry_names($names, $region)`: the syntax mentions the arguments that the region's label
/// declares. The names mean nothing when they are read.
pub fn write_entry_names(
    form: &mut Form,
    [names, region]: [FieldId; 2],
    owner: Operation,
) -> Option<()> {
    let region =
        owner.module().region_at(RawRegionId::new(*form.cells[region].values.first()? as usize));
    form.cells[names]
        .values
        .extend(region.entry_block()?.arguments().map(|it| it.raw_id().index() as u32));
    Some(())
}
