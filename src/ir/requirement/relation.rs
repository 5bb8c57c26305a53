//! Comparisons, logic, and the relations between types that ODS has as traits.

use super::{Datum, Evaluator, Truth, all, any, not};
use crate::dialect::Class;
use crate::dialect::FormulaFunction::{self, *};
use crate::ir::RawTypeId;
use crate::ir::constant::{DYNAMIC, TypeData};

impl<'a> Evaluator<'a> {
    pub(super) fn relation(&self, function: FormulaFunction, arguments: &[Datum<'a>]) -> Truth {
        let mut truths = arguments.iter().map(Datum::truth);
        match (function, arguments) {
            (Not, _) => not(truths.next()?),
            (And, _) => all(truths),
            (Or, _) => any(truths),
            (Implies, _) => any([not(truths.next()?), truths.next()?]),
            (Has, [Datum::Unknown]) => None,
            (Has, [Datum::List(items)]) => Some(!items.is_empty()),
            (Has, [value]) => Some(!matches!(value, Datum::Absent)),
            (Equal, [left, right]) => self.equal(left, right),
            (Unequal, [left, right]) => not(self.equal(left, right)),
            (Less | AtMost | Greater | AtLeast, [left, right]) => {
                self.pairwise(left, right, &|left, right| {
                    let order = self.number(left)?.cmp(&self.number(right)?);
                    Some(match function {
                        Less => order.is_lt(),
                        AtMost => order.is_le(),
                        Greater => order.is_gt(),
                        _ => order.is_ge(),
                    })
                })
            }
            (Same, _) => {
                let all_values = self.concat(arguments);
                let known = all_values.iter().find(|it| !matches!(it, Datum::Unknown));
                let first = known.unwrap_or(&Datum::Unknown);
                all(all_values.iter().map(|value| self.equal(first, value)))
            }
            (Compatible, _) => {
                let pairs = arguments.iter().enumerate().flat_map(|(index, left)| {
                    arguments[..index].iter().map(move |right| (left, right))
                });
                let size = |it: &Datum<'a>| self.number(it);
                let agree = |left: &Datum<'a>, right: &Datum<'a>| Some(size(left)? == size(right)?);
                all(pairs.map(|(left, right)| self.pairwise(left, right, &agree)))
            }
            (SameType, _) => self.same_type(&self.types(arguments)),
            (SameShape, _) => self.same_shape(&self.types(arguments)),
            (Elementwise, [_, _]) => {
                self.elementwise(&self.types(&arguments[..1]), &self.types(&arguments[1..]))
            }
            (Broadcastable, [_, _]) => {
                self.broadcastable(&self.types(&arguments[..1]), &self.types(&arguments[1..]))
            }
            _ => None,
        }
    }

    pub(super) fn equal(&self, left: &Datum<'a>, right: &Datum<'a>) -> Truth {
        // Opaque parts that are spelt differently may mean the same.
        let differ = |has_text: [bool; 2]| (has_text != [true; 2]).then_some(false);
        self.pairwise(left, right, &|left, right| match (left, right) {
            (Datum::Unknown | Datum::Absent, _) | (_, Datum::Unknown | Datum::Absent) => None,
            (Datum::Dynamic, Datum::Dynamic) => Some(true),
            (Datum::Truth(left), Datum::Truth(right)) => Some(left == right),
            (Datum::Type(left), Datum::Type(right)) if left == right => Some(true),
            (Datum::Attribute(left), Datum::Attribute(right)) if left == right => Some(true),
            (&Datum::Type(left), &Datum::Type(right)) => {
                differ([left, right].map(|ty| self.context.type_facts(ty).has_text()))
            }
            (&Datum::Attribute(left), &Datum::Attribute(right)) => {
                differ([left, right].map(|attribute| self.context.facts(attribute).has_text()))
            }
            (Datum::Dynamic, size) | (size, Datum::Dynamic) => self.number(size).map(|_| false),
            _ => Some(self.number(left)? == self.number(right)?),
        })
    }

    /// Tests two values, two lists item by item, or each item of a list with one value.
    fn pairwise(
        &self,
        left: &Datum<'a>,
        right: &Datum<'a>,
        test: &dyn Fn(&Datum<'a>, &Datum<'a>) -> Truth,
    ) -> Truth {
        match (&*self.plain(left), &*self.plain(right)) {
            (Datum::List(left), Datum::List(right)) if left.len() != right.len() => Some(false),
            (Datum::List(left), Datum::List(right)) => {
                all(left.iter().zip(right).map(|(left, right)| self.pairwise(left, right, test)))
            }
            (Datum::Unknown | Datum::Absent, _) | (_, Datum::Unknown | Datum::Absent) => None,
            (Datum::List(items), right) => {
                all(items.iter().map(|it| self.pairwise(it, right, test)))
            }
            (left, Datum::List(items)) => all(items.iter().map(|it| self.pairwise(left, it, test))),
            (left, right) => test(left, right),
        }
    }

    fn types(&self, values: &[Datum<'a>]) -> Vec<Option<RawTypeId>> {
        let single = |value: &Datum<'a>| self.type_of(value).map_or(value.clone(), Datum::Type);
        let values = self.concat(&Vec::from_iter(values.iter().map(single)));
        values.iter().map(|value| self.type_of(value)).collect()
    }

    fn each_is_in(&self, types: &[Option<RawTypeId>], class: Class) -> Vec<Truth> {
        types.iter().map(|&ty| self.type_is_in(ty?, class)).collect()
    }

    /// One element type and encoding, and shapes that agree.
    fn same_type(&self, types: &[Option<RawTypeId>]) -> Truth {
        let types_as_value = Datum::from_iter(types.iter().map(|&ty| Datum::from(ty)));
        let same = |function| {
            self.relation(Same, &[self.call(function, std::slice::from_ref(&types_as_value))])
        };
        all([same(ElementOrSelf), self.same_shape(types), same(Encoding).or(Some(true))])
    }

    /// All are scalars, or all have shapes that agree where they are static.
    fn same_shape(&self, types: &[Option<RawTypeId>]) -> Truth {
        let is_uniform = |class| {
            let each = self.each_is_in(types, class);
            any([all(each.clone()), not(any(each))])
        };
        let mut shapes = types.iter().filter_map(|&ty| self.context.ty(ty?).shape());
        let first = shapes.next().unwrap_or_default().to_vec();
        let merged = shapes.try_fold(first, |merged, shape| {
            let sizes = merged.iter().zip(shape).map(|(&left, &right)| merge(left, right));
            sizes.collect::<Option<Vec<_>>>().filter(|_| merged.len() == shape.len())
        });
        all([is_uniform(Class::Shaped), is_uniform(Class::Scalable), Some(merged.is_some())])
    }

    /// If any operand is a vector or a tensor, so is each result, and all of those are alike.
    fn elementwise(&self, operands: &[Option<RawTypeId>], results: &[Option<RawTypeId>]) -> Truth {
        let maps = |types| any(self.each_is_in(types, Class::Container));
        let is_container = |&ty: &RawTypeId| self.type_is_in(ty, Class::Container) == Some(true);
        let containers = operands.iter().chain(results).map(|ty| ty.filter(is_container));
        let containers = Vec::from_iter(containers.filter(Option::is_some));
        let kind = |ty: &Option<RawTypeId>| {
            ty.map(|ty| self.context.ty(ty))
                .map(|it| (matches!(it, TypeData::Vector { .. }), it.shape().is_some()))
        };
        all([
            any([maps(operands), not(maps(results))]),
            any([not(maps(operands)), all(self.each_is_in(results, Class::Container))]),
            Some(containers.iter().all(|ty| kind(ty) == kind(&containers[0]))),
            self.same_shape(&containers),
        ])
    }

    /// NumPy's broadcasting. A result may be of higher rank if an operand is unranked.
    fn broadcastable(
        &self,
        operands: &[Option<RawTypeId>],
        results: &[Option<RawTypeId>],
    ) -> Truth {
        let shape = |ty: &Option<RawTypeId>| self.context.ty((*ty)?).shape();
        // The sizes from the last to the first.
        let mut sizes: Vec<i64> = Vec::new();
        for shape in operands.iter().filter_map(shape) {
            sizes.resize(sizes.len().max(shape.len()), 1);
            for (size, &other) in sizes.iter_mut().zip(shape.iter().rev()) {
                *size = match (*size, other) {
                    (1, only) | (only, 1) => only,
                    _ if let Some(merged) = merge(*size, other) => merged,
                    _ => return Some(false),
                };
            }
        }
        operands.iter().all(|ty| shape(ty).is_some()).then_some(())?;
        all(results.iter().map(|ty| {
            let last = shape(ty)?.iter().rev().take(sizes.len());
            Some(
                last.len() == sizes.len() && last.zip(&sizes).all(|(&a, &b)| merge(a, b).is_some()),
            )
        }))
    }
}

/// The size that both may be.
fn merge(left: i64, right: i64) -> Option<i64> {
    match (left, right) {
        (DYNAMIC, size) | (size, DYNAMIC) => Some(size),
        _ => (left == right).then_some(left),
    }
}
