//! The classes of types, attributes, numbers and lists.

use rustc_hash::FxHashSet;

use super::{Datum, Evaluator, Truth};
use crate::dialect::{Class, Kind, Origin};
use crate::ir::constant::{AttributeData, Defined, Signedness, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};

impl<'a> Evaluator<'a> {
    pub(super) fn is_in(&self, value: &Datum<'a>, class: Class) -> Truth {
        let numbers =
            || self.items(value)?.iter().map(|it| self.number(it)).collect::<Option<Vec<_>>>();
        let is_distinct = |all: &[i128]| FxHashSet::from_iter(all).len() == all.len();
        match (class, value) {
            (Class::Any, _) => Some(true),
            (Class::Dynamic, Datum::Dynamic) => Some(true),
            (Class::Dynamic, _) => self.number(value).map(|_| false),
            (Class::PowerOfTwo, _) => self.number(value).map(|it| it > 0 && it.count_ones() == 1),
            (Class::Distinct, _) => numbers().map(|all| is_distinct(&all)),
            (Class::Ascending, _) => numbers().map(|all| all.is_sorted_by(|a, b| a < b)),
            (Class::Permutation, _) => numbers().map(|all| {
                is_distinct(&all) && all.iter().all(|it| (0..all.len() as i128).contains(it))
            }),
            (_, &Datum::Type(ty)) => self.type_is_in(ty, class),
            (_, &Datum::Attribute(attribute)) => self.attribute_is_in(attribute, class),
            _ => None,
        }
    }

    pub(super) fn type_is_in(&self, ty: RawTypeId, class: Class) -> Truth {
        use TypeData::*;
        let data = self.context.ty(ty);
        // These are interfaces and traits, which a dialect's type may have.
        let is_shaped =
            matches!(class, Class::Shaped | Class::Container | Class::Ranked | Class::Static);
        Some(match (class, data) {
            (Class::Float, Defined(_) | Opaque(_)) if self.context.may_be_float(ty) => {
                return Option::None;
            }
            (_, Opaque(_)) if is_shaped => return Option::None,
            (_, Defined(defined)) if is_shaped && self.may_be_shaped(defined) => {
                return Option::None;
            }
            (Class::Builtin, _) => !matches!(data, Defined(_) | Opaque(_)),
            (Class::Ranked, _) => data.shape().is_some(),
            (Class::Static, _) => data.element_count().is_some(),
            (Class::Scalable, Vector { scalable, .. }) => scalable.contains(&true),
            (Class::Strided | Class::IdentityLayout, MemRef { shape: Some(_), layout, .. }) => {
                match layout.map(|layout| self.context.attribute(layout)) {
                    Option::None => true,
                    Some(AttributeData::Strided { .. }) if class == Class::Strided => true,
                    Some(AttributeData::AffineMap(map)) if class == Class::IdentityLayout => {
                        self.context.is_identity(map)
                    }
                    _ => return Option::None,
                }
            }
            (Class::Type, _)
            | (Class::Integer, Integer(..))
            | (Class::Signless, Integer(_, Signedness::Signless))
            | (Class::Signed, Integer(_, Signedness::Signed))
            | (Class::Unsigned, Integer(_, Signedness::Unsigned))
            | (Class::Float, Float(_))
            | (Class::Complex, Complex(_))
            | (Class::Tuple, Tuple(_))
            | (Class::Function, Function { .. })
            | (Class::Vector | Class::Shaped | Class::Container, Vector { .. })
            | (Class::Tensor | Class::Shaped | Class::Container, Tensor { .. })
            | (Class::MemRef | Class::Shaped, MemRef { .. }) => true,
            _ => false,
        })
    }

    /// Whether a dialect's type may be shaped. One of upstream's that is holds an element type.
    fn may_be_shaped(&self, defined: &Defined) -> bool {
        let definition = self.context.dialects.definition(defined.definition);
        let is_type =
            |kind: &Kind| matches!(kind, Kind::Type | Kind::ForeignType | Kind::DefinedType(..));
        definition.origin == Origin::User
            || definition.fields.iter().any(|field| is_type(&field.kind))
    }

    fn attribute_is_in(&self, attribute: RawAttributeId, class: Class) -> Truth {
        use AttributeData::*;
        let data = self.context.attribute(attribute);
        Some(match (class, data) {
            (_, Type(ty)) => return self.type_is_in(*ty, class),
            (Class::Typed | Class::Elements, Defined(..) | Opaque(..)) => return None,
            (Class::Builtin, _) => !matches!(data, Defined(..) | Opaque(..)),
            (Class::Bool, Integer(ty, _)) => Some(*ty) == self.form.literals.scalar_type("i1"),
            (Class::Ranked | Class::Static, _) => return self.type_is_in(data.ty()?, class),
            (Class::Integer, Integer(..) | BigInteger(..))
            | (Class::Float, Float(..))
            | (Class::Unit, Unit)
            | (Class::String | Class::Typed, String(..))
            | (Class::Reference, SymbolReference(_))
            | (Class::Array, Array(_))
            | (Class::DenseArray, DenseArray(..))
            | (Class::Dictionary, Dictionary(_))
            | (Class::Elements | Class::DenseElements, Dense(..) | DenseStrings(..))
            | (Class::Elements, Sparse { .. } | Resource(..))
            | (Class::AffineMap, AffineMap(_))
            | (Class::AffineSet, IntegerSet(..)) => true,
            (Class::Splat, _) => self.context.is_splat(attribute),
            (Class::Typed, _) => data.ty().is_some(),
            _ => false,
        })
    }
}
