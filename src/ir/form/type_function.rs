//! The functions that a `type` rule may call.

use super::rule::Types;
use super::{Form, Refusal};
use crate::dialect::{Term, TermFunction};
use crate::ir::TypeId;
use crate::ir::constant::{Context, Defined, TypeData};
use crate::limits::MAX_IMPLIED_RESULTS;

impl Form<'_> {
    pub(super) fn apply(
        &self,
        function: TermFunction,
        arguments: &[Term],
    ) -> Result<Types, Refusal> {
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
            TermFunction::Each => return Ok(Types::List(first.iter().map(|_| second).collect())),
            TermFunction::Contents => {
                let contents = |ty: Option<TypeId>| match ty.map(|ty| context.ty(ty)) {
                    Some(TypeData::Defined(defined)) => {
                        defined.parameters.iter().find_map(|&it| context.as_type(it?)).map(Some)
                    }
                    None | Some(TypeData::Opaque(_)) => Some(None),
                    Some(_) => None,
                };
                return Ok(Types::List(first.into_iter().filter_map(contents).collect()));
            }
            TermFunction::Tensors => {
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

        let result = match (function, data) {
            (TermFunction::First, _) => Some(ty),
            (TermFunction::Element, TypeData::Complex(part)) => Some(*part),
            (TermFunction::Element, TypeData::Defined(_) | TypeData::Opaque(_)) => None,
            (TermFunction::Element, _) => Some(data.element().unwrap_or(ty)),
            (TermFunction::WithElement, _) => {
                second.map(|element| with_element(context, data, element))
            }
            (TermFunction::Elements, _) => {
                let count = data
                    .element_count()
                    .ok_or("needs one value for each element of a static shape")?;
                let spelled = self.cells.iter().map(|cell| cell.values.len()).max().unwrap_or(0);
                if count > MAX_IMPLIED_RESULTS.max(spelled) as u64 {
                    return Err(Refusal::Unknown);
                }
                return Ok(Types::List((0..count).map(|_| data.element()).collect()));
            }
            (TermFunction::Inputs | TermFunction::Outputs, _) => {
                let signature = context.signature(ty).ok_or("needs a function type")?;
                let side = if function == TermFunction::Inputs {
                    signature.inputs
                } else {
                    signature.results
                };
                return Ok(Types::List(side.iter().copied().map(Some).collect()));
            }
            (TermFunction::Members, TypeData::Tuple(members)) => {
                return Ok(Types::List(members.iter().copied().map(Some).collect()));
            }
            (TermFunction::Members, _) => return Err("needs a tuple type".into()),
            (TermFunction::WithParameters, _) => {
                second.and_then(|source| with_parameters(context, data, context.ty(source)))
            }
            (TermFunction::Tensor, TypeData::MemRef { shape, element, .. }) => {
                Some(context.intern_type(TypeData::Tensor {
                    shape: shape.clone(),
                    element: *element,
                    encoding: None,
                }))
            }

            (TermFunction::Tensor, _) => return Err("needs a memref type".into()),
            _ => match context.hooks.find(|it| it.type_functions, function) {
                Some(hook) => hook(self, ty, arguments)?,
                None => None,
            },
        };
        Ok(Types::One(result))
    }

    /// The integers of the attribute field that `argument` refers to.
    pub fn integers(&self, argument: &Term) -> Option<impl ExactSizeIterator<Item = i64>> {
        self.context.integers(self.cells[argument.field()?].attribute?)
    }
}

/// The dialect's type `ty` with the parameters of `source`, if both have the same fields.
fn with_parameters(context: &Context, ty: &TypeData, source: &TypeData) -> Option<TypeId> {
    let (TypeData::Defined(ty), TypeData::Defined(source)) = (ty, source) else { return None };
    let names =
        |it: &Defined| context.dialects.definition(it.definition).fields.iter().map(|it| &it.name);
    let defined = Defined { definition: ty.definition, parameters: source.parameters.clone() };
    names(ty).eq(names(source)).then(|| context.intern_type(TypeData::Defined(defined)))
}

/// `shaped` with its element type replaced. For a scalar type, that is just `element`.
pub fn with_element(context: &Context, shaped: &TypeData, element: TypeId) -> TypeId {
    let mut data = shaped.clone();
    match &mut data {
        TypeData::Vector { element: old, .. }
        | TypeData::Tensor { element: old, .. }
        | TypeData::MemRef { element: old, .. } => *old = element,
        _ => return element,
    }
    context.intern_type(data)
}
