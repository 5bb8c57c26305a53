//! The `tosa` dialect.

pub mod recipes;

use crate::dialect::{Codec, FieldId};
use crate::ir::constant::{DYNAMIC, TypeData};
use crate::ir::form::{Converted, Form, Refusal, field_codec, index_tensor};
use crate::ir::hooks::DialectHooks;
use crate::limits::MAX_IMPLIED_RESULTS;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::VariableType, field_codec!(read_variable_type, write_variable_type))],
    ..DialectHooks::new("tosa")
};

/// How a variable's shape stores a `?`.
const UNKNOWN_SIZE: i64 = -1;

/// `variable_type($shape, $element, $value, $written)`: a variable stores the parts of a tensor
/// type, which is written, or else is that of its initial value.
fn read_variable_type(
    form: &mut Form,
    [shape, element, value, written]: [FieldId; 4],
) -> Converted {
    let context = form.context;
    let ty = match form.cells[value].attribute {
        Some(value) => context.attribute(value).ty(),
        None => form.cells[written].attribute.and_then(|ty| context.as_type(ty)),
    };
    let ty = context.ty(ty.ok_or("needs a value with a type")?);
    if matches!(ty, TypeData::Opaque(_)) {
        return Err(Refusal::Unknown);
    }
    let (sizes, own) = ty.shape().zip(ty.element()).ok_or("needs a type with a rank")?;
    let sizes =
        sizes.iter().map(|&size| i128::from(if size == DYNAMIC { UNKNOWN_SIZE } else { size }));
    form.cells[shape].attribute = Some(index_tensor(context, &Vec::from_iter(sizes)));
    form.cells[element].attribute = Some(context.type_attribute(own));
    Ok(())
}

fn write_variable_type(
    form: &mut Form,
    fields @ [shape, element, value, written]: [FieldId; 4],
) -> Option<()> {
    let (context, stored) =
        (form.context, [form.cells[shape].attribute, form.cells[element].attribute]);
    if form.cells[value].attribute.is_none() {
        let sizes = context.integers(stored[0]?).filter(|it| it.len() <= MAX_IMPLIED_RESULTS)?;
        let sizes = sizes.map(|size| if size < 0 { DYNAMIC } else { size }).collect();
        let ty = TypeData::Tensor {
            shape: Some(sizes),
            element: context.as_type(stored[1]?)?,
            encoding: None,
        };
        form.cells[written].attribute = Some(context.type_attribute(context.intern_type(ty)));
    }
    read_variable_type(form, fields).ok()?;
    ([shape, element].map(|field| form.cells[field].attribute.take()) == stored).then_some(())
}
