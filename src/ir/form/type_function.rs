//! The functions that a `type` rule may call.

use super::rule::Types;
use super::{Form, Refusal};
use crate::dialect::{Term, TermFunction, Trait};
use crate::ir::RawTypeId;
use crate::ir::constant::{Context, Defined, TypeData};
use crate::limits::{MAX_IMPLIED_RESULTS, MAX_INTEGER_WIDTH};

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
                let contents = |ty: Option<RawTypeId>| match ty.map(|ty| context.ty(ty)) {
                    Some(defined @ TypeData::Defined(_)) => {
                        self::contents(context, defined).map(Some)
                    }
                    None | Some(TypeData::Opaque(_)) => Some(None),
                    Some(_) => None,
                };
                return Ok(Types::List(first.into_iter().filter_map(contents).collect()));
            }
            TermFunction::Tensors => {
                let is_tensor = |ty: &Option<RawTypeId>| {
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
            (
                TermFunction::Element | TermFunction::ElementOrSelf,
                TypeData::Defined(_) | TypeData::Opaque(_),
            ) => None,
            (TermFunction::WithElement, TypeData::Defined(it))
                if context.dialects.definition(it.definition).has(Trait::Shaped) =>
            {
                None
            }
            (TermFunction::Element | TermFunction::ElementOrSelf, _) => {
                Some(data.element().unwrap_or(ty))
            }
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
            (TermFunction::Parameter, _) => return parameter(context, data, &arguments[1]),
            (TermFunction::WithContents, _) => {
                second.and_then(|held| with_contents(context, ty, held))
            }
            (TermFunction::Shaped, TypeData::Opaque(_)) => None,
            (TermFunction::Shaped, _) => Some(context.builtin_counterpart(ty)),
            (TermFunction::WithLastSize, TypeData::Vector { shape, scalable, element }) => {
                let (mut shape, scalable) = (shape.clone(), scalable.clone());
                *shape.last_mut().ok_or("needs a vector with sizes")? =
                    self.count(&arguments[1]).ok_or(Refusal::Unknown)? as i64;
                Some(context.intern_type(TypeData::Vector { shape, scalable, element: *element }))
            }
            (TermFunction::LaneBits, TypeData::Vector { shape, .. }) => {
                let width = shape.first().filter(|&&it| it <= MAX_INTEGER_WIDTH as i64);
                width.map(|&width| context.signless(width as u32))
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
fn with_parameters(context: &Context, ty: &TypeData, source: &TypeData) -> Option<RawTypeId> {
    let (TypeData::Defined(ty), TypeData::Defined(source)) = (ty, source) else { return None };
    let names =
        |it: &Defined| context.dialects.definition(it.definition).fields.iter().map(|it| &it.name);
    let defined = Defined { definition: ty.definition, parameters: source.parameters.clone() };
    names(ty).eq(names(source)).then(|| context.intern_type(TypeData::Defined(defined)))
}

/// `shaped` with its element type replaced. For a scalar type, that is just `element`.
pub fn with_element(context: &Context, shaped: &TypeData, element: RawTypeId) -> RawTypeId {
    let mut data = shaped.clone();
    match &mut data {
        TypeData::Vector { element: old, .. }
        | TypeData::Tensor { element: old, .. }
        | TypeData::MemRef { element: old, .. } => *old = element,
        _ => return element,
    }
    context.intern_type(data)
}

/// The first parameter of a dialect's type that is itself a type.
pub fn contents(context: &Context, ty: &TypeData) -> Option<RawTypeId> {
    let TypeData::Defined(defined) = ty else { return None };
    defined.parameters.iter().find_map(|&it| context.as_type(it?))
}

/// `holder` with `held` in place of its [`contents`], or of the parts of a complex number. For a
/// type that holds none, that is just `held`.
fn with_contents(context: &Context, holder: RawTypeId, held: RawTypeId) -> Option<RawTypeId> {
    let mut data = context.ty(holder).clone();
    match &mut data {
        TypeData::Opaque(_) => return None,
        TypeData::Complex(part) => *part = held,
        TypeData::Defined(Defined { parameters, .. }) => {
            match parameters.iter_mut().flatten().find(|it| context.as_type(**it).is_some()) {
                Some(old) => *old = context.type_attribute(held),
                None => return Some(held),
            }
        }
        _ => return Some(held),
    }
    Some(context.intern_type(data))
}

/// The type or the list of types that a dialect's type has as the parameter `name`.
fn parameter(context: &Context, ty: &TypeData, name: &Term) -> Result<Types, Refusal> {
    let (TypeData::Defined(defined), Term::Name(name)) = (ty, name) else {
        return Err(Refusal::Unknown);
    };
    let value = context.parameter(defined, name).ok_or(Refusal::Unknown)?;
    Ok(match context.as_array(value) {
        Some(items) => Types::List(items.iter().map(|&it| context.as_type(it)).collect()),
        None => Types::One(context.as_type(value)),
    })
}
