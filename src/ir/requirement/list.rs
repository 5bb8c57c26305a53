//! The functions of lists. A negative position counts from the end.

use rustc_hash::FxHashSet;

use super::{Datum, Evaluator};
use crate::dialect::FormulaFunction::{self, *};
use crate::ir::constant::AttributeData;

impl<'a> Evaluator<'a> {
    pub(super) fn list_function(
        &self,
        function: FormulaFunction,
        arguments: &[Datum<'a>],
    ) -> Option<Datum<'a>> {
        let first = arguments.first()?;
        match function {
            Length => return self.length(first).map(Datum::count),
            Concat if arguments.iter().any(|it| matches!(it, Datum::Unknown)) => return None,
            Concat => return Some(Datum::List(self.concat(arguments))),
            DynamicCount if let Datum::Type(_) = *self.plain(first) => {
                return self.list_function(function, &[self.call(Shape, arguments)]);
            }
            _ => {}
        }
        let items = self.items(first)?;
        let place = |position: &Datum<'a>| {
            let position = self.number(position)?;
            let from_start = if position < 0 { position + items.len() as i128 } else { position };
            usize::try_from(from_start).ok().filter(|&place| place <= items.len())
        };
        let item = |position: &Datum<'a>| items.get(place(position)?).cloned();
        let mut numbers = items.iter().map(|item| self.number(item));
        Some(match (function, arguments.get(1)) {
            (DynamicCount, _) => {
                Datum::count(items.iter().filter(|it| matches!(it, Datum::Dynamic)).count())
            }
            (Sum, _) => Datum::Number(numbers.try_fold(0i128, |sum, it| sum.checked_add(it?))?),
            (Product, _) => Datum::Number(numbers.try_fold(1i128, |all, it| all.checked_mul(it?))?),
            (First, _) => items.first()?.clone(),
            (Last, _) => items.last()?.clone(),
            (Index, Some(position)) => match self.items(position) {
                Some(positions) => positions.iter().map(item).collect::<Option<_>>()?,
                None => item(position)?,
            },
            (Take, Some(end)) => Datum::List(items[..place(end)?].into()),
            (Drop, Some(start)) => Datum::List(items[place(start)?..].into()),
            (Without, Some(positions)) => {
                let positions = self.items(positions).unwrap_or_else(|| vec![positions.clone()]);
                let gone: FxHashSet<_> = positions.iter().map(place).collect::<Option<_>>()?;
                let kept = items.iter().enumerate().filter(|(index, _)| !gone.contains(index));
                kept.map(|(_, item)| item.clone()).collect()
            }
            _ => return None,
        })
    }

    fn length(&self, value: &Datum<'a>) -> Option<usize> {
        let context = self.context;
        match *value {
            Datum::List(ref items) => Some(items.len()),
            Datum::Type(_) => Some(1),
            Datum::Attribute(id) => match context.attribute(id) {
                AttributeData::Array(items) | AttributeData::SymbolReference(items) => {
                    Some(items.len())
                }
                AttributeData::Dictionary(entries) => Some(entries.len()),
                AttributeData::String(bytes, _) => Some(bytes.len()),
                AttributeData::AffineMap(map) | AttributeData::IntegerSet(map, _) => {
                    Some(map.results.len())
                }
                _ => Some(context.elements(id)?.2.len()),
            },
            _ => None,
        }
    }

    /// The items of the lists among `values`, and the other values that are there.
    pub(super) fn concat(&self, values: &[Datum<'a>]) -> Vec<Datum<'a>> {
        let present = values.iter().filter(|it| !matches!(it, Datum::Absent));
        present.flat_map(|it| self.items(it).unwrap_or_else(|| vec![it.clone()])).collect()
    }
}
