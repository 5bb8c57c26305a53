//! Types that are written in parts.

use super::{Form, Reading, Refusal};
use crate::dialect::FieldId;

/// `function_type($type, $arguments, $results)`
pub fn read(form: &mut Form, [ty, arguments, results]: [FieldId; 3]) -> Reading {
    let function =
        form.literals.signature(&form.cells[arguments].types, &form.cells[results].types);
    form.cells[ty].attribute = Some(function.ok_or(Refusal::Unknown)?);
    Ok(())
}

pub fn write(form: &mut Form, [ty, arguments, results]: [FieldId; 3]) -> Option<()> {
    let (inputs, outputs) =
        form.context.signature(form.context.as_type(form.cells[ty].attribute.take()?)?)?;
    let is_declaration = form.cells[arguments].values.is_empty();
    (is_declaration
        || form.cells[arguments].types.iter().copied().eq(inputs.iter().copied().map(Some)))
    .then_some(())?;
    form.set_types(arguments, inputs.iter().copied());
    form.set_types(results, outputs.iter().copied());
    Some(())
}

/// `select_types($condition, $result, $first, $second)`: the condition's type is left out if it is `i1`.
pub fn read_select(form: &mut Form, [condition, result, first, second]: [FieldId; 4]) -> Reading {
    let (first, second) = (form.only_type(first), form.only_type(second));
    form.set_types(condition, second.and(first).or(form.literals.scalar_type("i1")));
    form.set_types(result, second.or(first));
    Ok(())
}

pub fn write_select(
    form: &mut Form,
    [condition, result, first, second]: [FieldId; 4],
) -> Option<()> {
    let condition =
        form.only_type(condition).filter(|&ty| Some(ty) != form.literals.scalar_type("i1"));
    let result = form.only_type(result)?;
    form.set_types(first, condition.or(Some(result)));
    form.set_types(second, condition.and(Some(result)));
    Some(())
}
