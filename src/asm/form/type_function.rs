//! The functions that a `type` rule may call.

use super::rule::Types;
use super::{Form, llvm_types};
use crate::dialect::{Function, Term};
use crate::ir::TypeId;
use crate::ir::constant::{Context, TypeData};
use crate::limits::MAX_RESULT_GROUP;

impl Form<'_> {
    pub(super) fn apply(&self, function: Function, arguments: &[Term]) -> Result<Types, String> {
        let context = self.context;
        let list = |index: usize| {
            arguments
                .get(index)
                .map(|term| self.evaluate(term).map(Types::into_list))
                .transpose()
                .map(Option::unwrap_or_default)
        };
        let (first, second) = (list(0)?, list(1)?.first().copied().flatten());
        let ty = match function {
            Function::Each => return Ok(Types::List(first.iter().map(|_| second).collect())),
            Function::Contents => {
                let contents = |ty: Option<TypeId>| match ty.map(|ty| context.ty(ty)) {
                    Some(TypeData::Defined(defined)) => {
                        defined.parameters.iter().find_map(|&it| context.as_type(it?)).map(Some)
                    }
                    None | Some(TypeData::Opaque(_)) => Some(None),
                    Some(_) => None,
                };
                return Ok(Types::List(first.into_iter().filter_map(contents).collect()));
            }
            Function::Tensors => {
                let is_tensor = |ty: &Option<TypeId>| {
                    ty.is_none_or(|ty| matches!(context.ty(ty), TypeData::Tensor { .. }))
                };
                return Ok(Types::List(first.into_iter().filter(is_tensor).collect()));
            }
            _ => match first.first().copied().flatten() {
                Some(ty) => ty,
                None => return Ok(Types::One(None)),
            },
        };
        let data = context.ty(ty);
        let integers = || context.integers(self.cells[arguments.get(1)?.field()?].attribute?);
        let result = match (function, data) {
            (Function::First, _) => Some(ty),
            (Function::Element, TypeData::Complex(part)) => Some(*part),
            (Function::Element, TypeData::Defined(_) | TypeData::Opaque(_)) => None,
            (Function::Element, _) => Some(data.element().unwrap_or(ty)),
            (Function::WithElement, _) => {
                second.map(|element| with_element(context, data, element))
            }
            (Function::Elements, _) => {
                let count = data.element_count().filter(|&count| count <= MAX_RESULT_GROUP as u64);
                let count = count.ok_or("needs one value for each element of a static shape")?;
                return Ok(Types::List((0..count).map(|_| data.element()).collect()));
            }
            (Function::Inputs | Function::Outputs, _) => {
                let (inputs, results) = context.signature(ty).ok_or("needs a function type")?;
                return Ok(Types::List(
                    (if function == Function::Inputs { inputs } else { results })
                        .iter()
                        .copied()
                        .map(Some)
                        .collect(),
                ));
            }
            (Function::Tensor, TypeData::MemRef { shape, element, .. }) => {
                Some(context.intern_type(TypeData::Tensor {
                    shape: shape.clone(),
                    element: *element,
                    encoding: None,
                }))
            }
            (Function::Member, _) => member(context, ty, integers().into_iter().flatten())?,
            (Function::Struct, _) => {
                let members: Option<Vec<_>> =
                    arguments.iter().map(|term| self.single_type(term)).collect();
                members.and_then(|members| llvm_types::structure(context, &members))
            }
            (Function::Shuffled, _) if integers().is_some_and(|mask| mask.len() == 0) => {
                return Err("needs a mask that is not empty".into());
            }
            (Function::Shuffled, TypeData::Vector { shape, scalable, element }) => {
                integers().map(|mask| {
                    let shape = [mask.len() as i64]
                        .into_iter()
                        .chain(shape.iter().skip(1).copied())
                        .collect();
                    let scalable = if scalable.is_empty() { vec![false] } else { scalable.clone() };
                    context.intern_type(TypeData::Vector { shape, scalable, element: *element })
                })
            }
            (Function::OuterProduct, TypeData::Vector { shape, scalable, element })
                if !shape.is_empty() =>
            {
                let (mut shape, mut scalable) = (shape[..1].to_vec(), scalable[..1].to_vec());
                if let Some(TypeData::Vector { shape: right, scalable: is_scalable, .. }) =
                    second.map(|ty| context.ty(ty))
                {
                    shape.extend(right.first());
                    scalable.extend(is_scalable.first());
                }
                Some(context.intern_type(TypeData::Vector { shape, scalable, element: *element }))
            }
            (Function::Shuffled | Function::OuterProduct, _) => {
                return Err("needs a vector type".into());
            }
            (Function::Tensor, _) => return Err("needs a memref type".into()),
            _ => None,
        };
        Ok(Types::One(result))
    }
}

/// A type of the same shape. That of a scalar is `element` itself.
fn with_element(context: &Context, shaped: &TypeData, element: TypeId) -> TypeId {
    let mut data = shaped.clone();
    match &mut data {
        TypeData::Vector { element: old, .. }
        | TypeData::Tensor { element: old, .. }
        | TypeData::MemRef { element: old, .. } => *old = element,
        _ => return element,
    }
    context.intern_type(data)
}

/// The member of nested LLVM structs and arrays at a position.
fn member(
    context: &Context,
    mut ty: TypeId,
    position: impl Iterator<Item = i64>,
) -> Result<Option<TypeId>, String> {
    for index in position {
        let out_of_bounds = || format!("has the position {index}, which is out of bounds");
        let member = if let Some(array) = context.as_defined(ty, "llvm.array") {
            let length = context
                .parameter(array, "numElements")
                .and_then(|length| context.as_integer(length));
            context
                .parameter(array, "elementType")
                .filter(|_| (0..length.unwrap_or(0)).contains(&index.into()))
        } else if let Some(structure) = context.as_defined(ty, "llvm.struct") {
            // Inside itself, a struct is only its name.
            if structure.parameters.iter().flatten().count() == 1
                && context.parameter(structure, "name").is_some()
            {
                return Ok(None);
            }
            context
                .parameter(structure, "body")
                .and_then(|body| context.as_array(body)?.get(usize::try_from(index).ok()?).copied())
        } else {
            return Err("needs an LLVM struct or array for each index of its position".into());
        };
        ty = member.and_then(|member| context.as_type(member)).ok_or_else(out_of_bounds)?;
    }
    Ok(Some(ty))
}
