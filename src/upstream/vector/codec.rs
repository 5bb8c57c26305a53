//! The codec for what the custom forms of transfers leave out.

use crate::dialect::FieldId;
use crate::ir::constant::{AffineMap, AttributeData, Context, Expression, TypeData};
use crate::ir::form::{Converted, Form};
use crate::ir::{RawAttributeId, RawTypeId};

/// `transfer($map, $in_bounds, $mask, $base, $vector)`: fills in the permutation map, `in_bounds`
/// and mask type that `vector.transfer_read` and `vector.transfer_write` omit.
pub fn read_transfer(
    form: &mut Form,
    [map, in_bounds, mask, base, vector]: [FieldId; 5],
) -> Converted {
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

pub fn write_transfer(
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

fn all_false(context: &Context, permutation: &AffineMap) -> RawAttributeId {
    context.array(vec![context.boolean(false); permutation.results.len()])
}

/// The default permutation map. The outer `None` means that the types are invalid for a transfer,
/// and the inner `None` that the ranks need an explicit map.
fn default_map(form: &Form, base: FieldId, vector: FieldId) -> Option<Option<RawAttributeId>> {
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
pub fn mask_type(
    context: &Context,
    vector: RawTypeId,
    permutation: &AffineMap,
) -> Option<RawTypeId> {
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
