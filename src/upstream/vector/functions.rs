//! The functions that the grammar's `type` and `name` statements call.

use crate::dialect::Term;
use crate::ir::constant::TypeData;
use crate::ir::form::Form;
use crate::ir::{Operation, RawTypeId, Value};

/// `shuffled(t, $mask)`: the vector `t`, with one row for each item of the mask.
pub fn shuffled(
    form: &Form,
    ty: RawTypeId,
    arguments: &[Term],
) -> Result<Option<RawTypeId>, String> {
    let rows = form.integers(&arguments[1]).map(|mask| mask.len() as i64);
    if rows == Some(0) {
        return Err("needs a mask that is not empty".into());
    }
    let TypeData::Vector { shape, scalable, element } = form.context.ty(ty) else {
        return Err("needs a vector type".into());
    };
    Ok(rows.map(|rows| {
        let shape = [rows].into_iter().chain(shape.iter().skip(1).copied()).collect();
        let scalable = if scalable.is_empty() { vec![false] } else { scalable.clone() };
        form.context.intern_type(TypeData::Vector { shape, scalable, element: *element })
    }))
}

/// `outer_product(a, b)`: a matrix if `b` is a vector, and a vector if it is a scalar.
pub fn outer_product(
    form: &Form,
    left: RawTypeId,
    arguments: &[Term],
) -> Result<Option<RawTypeId>, String> {
    let context = form.context;
    let first_dimension = |ty| match context.ty(ty) {
        TypeData::Vector { shape, scalable, .. } => Some((*shape.first()?, *scalable.first()?)),
        _ => None,
    };
    let rows = first_dimension(left).ok_or("needs a vector type")?;
    let columns = form.single_type(&arguments[1]).and_then(first_dimension);
    let (shape, scalable) = [rows].into_iter().chain(columns).unzip();
    let element = context.ty(left).element();
    Ok(element.map(|element| context.intern_type(TypeData::Vector { shape, scalable, element })))
}

/// `%c4_vscale`, for the product of a constant and `vector.vscale`.
pub fn scaled_by_vscale(product: Operation, _: &[Term]) -> Option<String> {
    let factors = || product.operands().filter_map(Value::defining_operation);
    let constant = factors().find(|it| it.name() == "arith.constant")?.attribute("value")?;
    let is_scaled = constant.ty()?.is_index() && factors().any(|it| it.name() == "vector.vscale");
    constant.as_integer().filter(|_| is_scaled).map(|factor| format!("c{factor}_vscale"))
}
