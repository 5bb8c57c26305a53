//! Codecs for types that the text leaves out, or spells once for many values.

use super::{Converted, Form, Refusal};
use crate::dialect::{FieldId, Role, Term};

/// `default($field, term)`: a type attribute, or the type of a value, is written only if it differs
/// from the term.
pub fn read_default(form: &mut Form, [field]: [FieldId; 1], usual: &Term) -> Converted {
    if form.first_type(field).is_some() {
        return Ok(());
    }
    let [Some(ty)] = form.evaluate(usual)?.into_list()[..] else { return Err(Refusal::Unknown) };
    match form.definition.fields[field].role {
        Role::Attribute => form.cells[field].attribute = Some(form.context.type_attribute(ty)),
        _ => form.set_types(field, [ty]),
    }
    Ok(())
}

pub fn write_default(form: &mut Form, [field]: [FieldId; 1], usual: &Term) -> Option<()> {
    let own = form.first_type(field)?;
    if own.is_some() && form.evaluate(usual).is_ok_and(|usual| usual.into_list()[..] == [own]) {
        form.cells[field].attribute = None;
        form.cells[field].types.clear();
        return Some(());
    }
    let own = &form.definition.fields[field];
    (own.is_written[usize::from(own.role != Role::Attribute)] || !own.is_local).then_some(())
}

/// `common_type($written, $values, …)`: one type is written for all values of several fields.
pub fn read_common(form: &mut Form, [written]: [FieldId; 1], fields: &[Term]) -> Converted {
    let ty = form.only_type(written).ok_or(Refusal::Unknown)?;
    for field in fields.iter().filter_map(Term::field) {
        form.set_types(field, std::iter::repeat_n(ty, form.cells[field].values.len()));
    }
    Ok(())
}

pub fn write_common(form: &mut Form, [written]: [FieldId; 1], fields: &[Term]) -> Option<()> {
    let mut types = fields.iter().filter_map(Term::field).flat_map(|it| &form.cells[it].types);
    let first = (*types.next()?)?;
    types.all(|&ty| ty == Some(first)).then(|| form.set_types(written, [first]))
}
