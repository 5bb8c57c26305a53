//! The functions of types, regions and numbers.

use super::{Datum, Evaluator};
use crate::dialect::Class;
use crate::dialect::FormulaFunction::{self, *};
use crate::ir::constant::{Scalar, TypeData};
use crate::ir::form::with_element;
use crate::ir::{RawAttributeId, RawTypeId, Region};

impl<'a> Evaluator<'a> {
    pub(super) fn call(&self, function: FormulaFunction, arguments: &[Datum<'a>]) -> Datum<'a> {
        let result = match (function, arguments) {
            _ if function.is_condition() => Some(self.relation(function, arguments).into()),
            (Add | Subtract | Multiply | Divide | Remainder, [left, right]) => {
                self.arithmetic(function, left, right)
            }
            (
                Length | DynamicCount | Sum | Product | First | Last | Index | Take | Drop
                | Without | Concat,
                _,
            ) => self.list_function(function, arguments),
            (_, [first, rest @ ..]) if let Some(items) = self.several(first) => {
                let of = |item| self.call(function, &[&[item], rest].concat());
                Some(items.into_iter().map(of).collect())
            }
            (_, [Datum::Region(region)]) => of_region(function, *region),
            (Dimensions | Symbols, [Datum::Attribute(map)]) => {
                self.context.as_map(*map).map(|map| {
                    Datum::Number(
                        if function == Symbols { map.symbols } else { map.dimensions }.into(),
                    )
                })
            }
            (WithElement, [shaped, element]) => self.replace_element(shaped, element),
            (_, [only]) => self.type_of(only).and_then(|ty| self.of_type(function, ty)),
            _ => None,
        };
        result.unwrap_or(Datum::Unknown)
    }

    /// The items of a list or an array. A dense literal is one value, with a type.
    fn several(&self, value: &Datum<'a>) -> Option<Vec<Datum<'a>>> {
        self.type_of(value).is_none().then(|| self.items(value))?
    }

    fn of_type(&self, function: FormulaFunction, ty: RawTypeId) -> Option<Datum<'a>> {
        let (context, data) = (self.context, self.context.ty(ty));
        let types = |types: &[RawTypeId]| types.iter().copied().map(Datum::Type).collect();
        let optional = |part: &Option<RawAttributeId>| part.map_or(Datum::Absent, Datum::Attribute);
        Some(match (function, data) {
            (TypeOf, _) => Datum::Type(ty),
            (Element, TypeData::Complex(part)) => Datum::Type(*part),
            (Element | ElementOrSelf, _) => match self.type_is_in(ty, Class::Shaped)? {
                true => data.element().into(),
                false => Datum::Type(ty),
            },
            (Width, TypeData::Integer(..) | TypeData::Float(_)) => {
                Datum::Number(Scalar::of(data)?.width().into())
            }
            (Rank, _) => Datum::count(data.shape()?.len()),
            (Shape, _) => data.shape()?.iter().copied().map(Datum::size).collect(),
            (ScalableSizes, TypeData::Vector { shape, scalable, .. }) => {
                let is_scalable = |index| scalable.get(index) == Some(&true);
                (0..shape.len()).map(|index| Datum::Number(is_scalable(index).into())).collect()
            }
            (ElementCount, _) => Datum::Number(data.element_count()?.into()),
            (Encoding, TypeData::Tensor { encoding, .. }) => optional(encoding),
            (Layout, TypeData::MemRef { layout, .. }) => optional(layout),
            (Space, TypeData::MemRef { space, .. }) => optional(space),
            (Members, TypeData::Tuple(members)) => types(members),
            (Inputs, _) => types(&context.signature(ty)?.inputs),
            (Outputs, _) => types(&context.signature(ty)?.results),
            _ => return None,
        })
    }

    fn replace_element(&self, shaped: &Datum<'a>, element: &Datum<'a>) -> Option<Datum<'a>> {
        let (shaped, element) = (self.type_of(shaped)?, self.type_of(element)?);
        self.type_is_in(shaped, Class::Shaped)?;
        Some(Datum::Type(with_element(self.context, self.context.ty(shaped), element)))
    }

    /// On lists, item by item.
    fn arithmetic(
        &self,
        operator: FormulaFunction,
        left: &Datum<'a>,
        right: &Datum<'a>,
    ) -> Option<Datum<'a>> {
        let apply = |left: &Datum<'a>, right: &Datum<'a>| {
            self.arithmetic(operator, left, right).unwrap_or(Datum::Unknown)
        };
        Some(match (&*self.plain(left), &*self.plain(right)) {
            (Datum::List(left), Datum::List(right)) if left.len() != right.len() => return None,
            (Datum::List(left), Datum::List(right)) => {
                left.iter().zip(right).map(|(left, right)| apply(left, right)).collect()
            }
            (Datum::List(items), right) => items.iter().map(|left| apply(left, right)).collect(),
            (left, Datum::List(items)) => items.iter().map(|right| apply(left, right)).collect(),
            (left, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                Datum::Number(match operator {
                    Add => left.checked_add(right),
                    Subtract => left.checked_sub(right),
                    Multiply => left.checked_mul(right),
                    Divide => left.checked_div(right),
                    _ => left.checked_rem(right),
                }?)
            }
        })
    }
}

fn of_region(function: FormulaFunction, region: Region<'_>) -> Option<Datum<'_>> {
    let type_of = |value: crate::ir::Value| Datum::from(value.type_id());
    Some(match function {
        Blocks => Datum::count(region.blocks().len()),
        Arguments => region.entry_block()?.arguments().map(type_of).collect(),
        Yielded => {
            let last = region.entry_block().filter(|_| region.blocks().len() == 1)?.last();
            last.filter(|it| !it.is_opaque() && it.has(crate::dialect::Trait::Terminator))?
                .operands()
                .map(type_of)
                .collect()
        }
        _ => return None,
    })
}
