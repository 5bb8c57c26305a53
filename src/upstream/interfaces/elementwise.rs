//! Recipes for the dialects of frameworks, whose operations work on tensors of static shape.

use super::recipes::at;
use crate::dialect::Role;
use crate::ir::RawTypeId;
use crate::ir::constant::{DYNAMIC, TypeData};
use crate::synthesis::{Draft, Shape};

pub const FLOATS: &[&str] = &["f32", "f32", "f16", "bf16"];
pub const INTEGERS: &[&str] = &["i32", "i32", "i8", "i16"];
pub const NUMBERS: &[&str] = &["f32", "i32"];
pub const BOOLEANS: &[&str] = &["i1"];

/// A tensor with one of these element types, mostly that of a value in scope.
pub fn tensor_of(op: &mut Draft, elements: &[&str]) -> Option<Shape> {
    let context = op.context();
    let elements = Vec::from_iter(elements.iter().filter_map(|name| op.scalar(name)));
    let fits = |ty: RawTypeId| {
        matches!(context.ty(ty), TypeData::Tensor { shape: Some(sizes), element, .. }
            if elements.contains(element) && !sizes.is_empty() && !sizes.contains(&DYNAMIC))
    };
    let found =
        op.find_value(|it| it.type_id().is_some_and(fits)).filter(|_| !op.random().one_in(8));
    let ty = found.and_then(|value| op.module().value_at(value).type_id()).or_else(|| {
        let sizes = Vec::from_iter((0..=op.random().below(2)).map(|_| op.any_size()));
        let element = op.random().pick(&elements)?;
        Some(op.tensor(&sizes, element))
    });
    Shape::of(context, ty?)
}

/// Gives one type to all operands and results.
pub fn alike(op: &mut Draft, elements: &[&str]) -> Option<()> {
    let ty = tensor_of(op, elements)?.ty;
    set_all(op, ty, ty)
}

/// Gives the result other elements than the operands.
pub fn converting(op: &mut Draft, from: &[&str], to: &[&str]) -> Option<()> {
    let (operand, element) = (tensor_of(op, from)?, op.random().pick(to)?);
    set_all(op, operand.ty, op.tensor(&operand.sizes, op.scalar(element)?))
}

pub fn select(op: &mut Draft, condition: &str) -> Option<()> {
    let value = tensor_of(op, NUMBERS)?;
    set_all(op, value.ty, value.ty)?;
    op.set_type(condition, op.tensor(&value.sizes, op.scalar("i1")?))
}

pub fn constant(op: &mut Draft, result: &str, value: &str) -> Option<()> {
    let wanted = op.form().only_type(op.field(result)?);
    let ty = wanted.or_else(|| Some(tensor_of(op, NUMBERS)?.ty))?;
    let literal = op.any_literal(ty)?;
    op.set_type(result, ty)?;
    op.set(value, literal)
}

/// Sets the types of an operation with one result, whose sizes `change` gives from its operand's.
pub fn reshaping(
    op: &mut Draft,
    change: impl FnOnce(&mut Draft, &[i64]) -> Option<Vec<i64>>,
) -> Option<()> {
    let operand = tensor_of(op, NUMBERS)?;
    let sizes = change(op, &operand.sizes)?;
    set_all(op, operand.ty, op.resized(&operand, &sizes))
}

pub fn transpose(op: &mut Draft, permutation: &str) -> Option<()> {
    reshaping(op, |op, sizes| {
        let order = op.random().permutation(sizes.len());
        op.set_integers(permutation, &order).map(|()| at(sizes, &order))
    })
}

/// Joins two tensors of one type.
pub fn concatenate(op: &mut Draft, inputs: &str, axis: &str) -> Option<()> {
    let mut part = tensor_of(op, NUMBERS)?;
    let joined = op.random().below(part.rank());
    part.sizes[joined] *= 2;
    set_all(op, part.ty, op.resized(&part, &part.sizes))?;
    op.set_types(inputs, [part.ty; 2])?;
    op.set_integer(axis, joined as i64)
}

pub fn set_all(op: &mut Draft, operands: RawTypeId, results: RawTypeId) -> Option<()> {
    let definition = op.form().definition;
    [(Role::Operand, operands), (Role::Result, results)].into_iter().try_for_each(|(role, ty)| {
        definition.fields_of(role).try_for_each(|(_, field)| op.set_type(&field.name, ty))
    })
}
