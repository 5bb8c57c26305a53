//! The codec for the body of a reduction that is written as the name of its one operation.

use crate::dialect::{FieldId, Kind, Role};
use crate::ir::Operation;
use crate::ir::constant::TypeData;
use crate::ir::form::{Body, Converted, Form, Refusal};

/// A body that combines two scalars of the input's element type by the operation `name`.
fn applying(form: &Form, inputs: FieldId, name: &str) -> Option<Body> {
    let element = form.context.ty(form.only_type(inputs)?).element()?;
    let scalar = TypeData::Tensor { shape: Some(Vec::new()), element, encoding: None };
    let scalar = form.context.intern_type(scalar);
    let mut body = Body { arguments: vec![scalar; 2], steps: Vec::new() };
    let value = body.push(form, name, vec![0, 1], Vec::new(), Some(scalar));
    body.yielding(form, value)
}

/// `reducer($region, $inputs, $applied)`: the cases of the enum `$applied` are names of operations.
pub fn read(form: &mut Form, [region, inputs, applied]: [FieldId; 3]) -> Converted {
    let Kind::Enum(names) = &form.definition.fields[applied].kind else {
        return Err(Refusal::Unknown);
    };
    match (form.cells[applied].attribute, form.cells[region].values.is_empty()) {
        (None, false) => Ok(()),
        (Some(case), true) if form.cells[inputs].values.len() == 1 => {
            let name = form.context.enum_value(case).and_then(|it| names.spelling(it));
            let body = applying(form, inputs, &name.ok_or(Refusal::Unknown)?);
            form.body = Some((region, body.ok_or("needs a tensor to reduce")?));
            Ok(())
        }
        _ => Err("needs either a region, or one input and an operation to apply".into()),
    }
}

pub fn write(
    form: &mut Form,
    [region, inputs, applied]: [FieldId; 3],
    owner: Operation,
) -> Option<()> {
    let (definition, name) = (form.definition, owner.children().next()?.name());
    let Kind::Enum(names) = &definition.fields[applied].kind else { return None };
    if let Some(case) = names.case(name).filter(|_| form.cells[inputs].values.len() == 1)
        && applying(form, inputs, name).and_then(|it| it.replace(form, region, owner)).is_some()
    {
        form.cells[applied].attribute = form.literals.case(&definition.fields[applied].kind, case);
        for (field, _) in definition.fields_of(Role::Argument(region)) {
            form.cells[field] = Default::default();
        }
    }
    Some(())
}
