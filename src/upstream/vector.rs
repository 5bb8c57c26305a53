//! The `vector` dialect.

use crate::dialect::{Codec, FieldId, Term, TermFunction};
use crate::ir::constant::{AffineMap, AttributeData, Context, Expression, TypeData};
use crate::ir::form::{Converted, Form, field_codec};
use crate::ir::hooks::DialectHooks;
use crate::ir::{AttributeId, Operation, TypeId, Value};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::Transfer, field_codec!(read_transfer, write_transfer))],
    type_functions: &[
        (TermFunction::Shuffled, shuffled),
        (TermFunction::OuterProduct, outer_product),
    ],
    value_namers: &[(TermFunction::ScaledByVscale, scaled_by_vscale)],
    ..DialectHooks::new("vector")
};

/// `transfer($map, $in_bounds, $mask, $base, $vector)`: fills in the permutation map, `in_bounds`
/// and mask type that `vector.transfer_read` and `vector.transfer_write` omit.
fn read_transfer(form: &mut Form, [map, in_bounds, mask, base, vector]: [FieldId; 5]) -> Converted {
    let context = form.context;
    let usual =
        default_map(form, base, vector).ok_or("needs a ranked memref or tensor, and a vector")?;
    let attribute = form.cells[map]
        .attribute
        .or(usual)
        .ok_or("needs a `permutation_map`, since the vector has the higher rank")?;
    let permutation =
        context.as_map(attribute).ok_or("needs an affine map as its `permutation_map`")?;
    form.cells[map].attribute = Some(attribute);
    form.cells[in_bounds].attribute.get_or_insert_with(|| all_false(context, permutation));
    if !form.cells[mask].values.is_empty() {
        let ty = form.only_type(vector).and_then(|vector| mask_type(context, vector, permutation));
        form.set_types(
            mask,
            Some(ty.ok_or("needs a `permutation_map` with the vector's rank to have a mask")?),
        );
    }
    Ok(())
}

fn write_transfer(
    form: &mut Form,
    [map, in_bounds, mask, base, vector]: [FieldId; 5],
) -> Option<()> {
    let (context, attribute) = (form.context, form.cells[map].attribute?);
    let permutation = context.as_map(attribute)?;
    if let Some(actual) = form.only_type(mask) {
        (mask_type(context, form.only_type(vector)?, permutation)? == actual).then_some(())?;
    }
    if Some(attribute) == default_map(form, base, vector)?
        && *permutation
            == context.minor_identity(permutation.dimensions, permutation.results.len() as u32)
    {
        form.cells[map].attribute = None;
    }
    form.cells[in_bounds].attribute = Some(form.cells[in_bounds].attribute?)
        .filter(|&flags| flags != all_false(context, permutation));
    Some(())
}

fn all_false(context: &Context, permutation: &AffineMap) -> AttributeId {
    context.array(vec![context.boolean(false); permutation.results.len()])
}

/// The default permutation map. The outer `None` means that the types are invalid for a transfer,
/// and the inner `None` that the ranks need an explicit map.
fn default_map(form: &Form, base: FieldId, vector: FieldId) -> Option<Option<AttributeId>> {
    let context = form.context;
    let (base, TypeData::Vector { shape, .. }) =
        (context.ty(form.only_type(base)?), context.ty(form.only_type(vector)?))
    else {
        return None;
    };
    let rank = base.shape().filter(|_| !matches!(base, TypeData::Vector { .. }))?.len();
    let inner = context.ty(base.element()?).shape().map_or(0, <[_]>::len);
    let map = match shape.len().checked_sub(inner) {
        _ if rank == 0 && *shape == [1] => AffineMap {
            dimensions: 0,
            symbols: 0,
            results: vec![context.intern_expression(Expression::Constant(0))],
        },
        Some(results) if results <= rank => context.minor_identity(rank as u32, results as u32),
        _ => return Some(None),
    };
    Some(Some(context.intern(AttributeData::AffineMap(map))))
}

/// The mask type: the vector's sizes without broadcast dimensions, in the source's dimension order.
fn mask_type(context: &Context, vector: TypeId, permutation: &AffineMap) -> Option<TypeId> {
    let TypeData::Vector { shape, scalable, .. } = context.ty(vector) else { return None };
    (shape.len() == permutation.results.len()).then_some(())?;
    let dimension = |(index, &result)| {
        if let Expression::Dimension(source) = context.expression(result) {
            Some((source, index))
        } else {
            None
        }
    };
    let mut order: Vec<(u32, usize)> =
        permutation.results.iter().enumerate().filter_map(dimension).collect();
    order.sort_unstable();
    let (mut shape, mut scalable): (Vec<_>, Vec<_>) =
        order.into_iter().map(|(_, index)| (shape[index], scalable[index])).unzip();
    if shape.is_empty() {
        (shape, scalable) = (vec![1], vec![false]);
    }
    Some(context.intern_type(TypeData::Vector { shape, scalable, element: context.signless(1) }))
}

/// `shuffled(t, $mask)`: the vector `t`, with one row for each item of the mask.
fn shuffled(form: &Form, ty: TypeId, arguments: &[Term]) -> Result<Option<TypeId>, String> {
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
fn outer_product(form: &Form, left: TypeId, arguments: &[Term]) -> Result<Option<TypeId>, String> {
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
fn scaled_by_vscale(product: Operation, _: &[Term]) -> Option<String> {
    let factors = || product.operands().filter_map(Value::defining_operation);
    let constant = factors().find(|it| it.name() == "arith.constant")?.attribute("value")?;
    let is_scaled = constant.ty()?.is_index() && factors().any(|it| it.name() == "vector.vscale");
    constant.as_integer().filter(|_| is_scaled).map(|factor| format!("c{factor}_vscale"))
}
