//! Tests an attribute against a field's kind, and a type against a field's class.

use super::Literals;
use crate::dialect::{Kind, Origin, TypeClass};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData as Data, TypeData};

pub fn is_of_kind(literals: &Literals, kind: &Kind, attribute: RawAttributeId) -> bool {
    let context = literals.context;
    match (kind, context.attribute(attribute)) {
        (Kind::Any | Kind::Unknown | Kind::ForeignAttribute, _)
        | (Kind::Unit, Data::Unit)
        | (Kind::Integer, Data::Integer(..) | Data::BigInteger(..))
        | (Kind::Float, Data::Float(..))
        | (Kind::String | Kind::Word | Kind::Symbol, Data::String(..))
        | (Kind::SymbolReference, Data::SymbolReference(_))
        | (Kind::Type | Kind::ForeignType, Data::Type(_))
        | (Kind::Dictionary, Data::Dictionary(_))
        | (
            Kind::Elements,
            Data::Dense(..)
            | Data::DenseStrings(..)
            | Data::Sparse { .. }
            | Data::Resource(..)
            | Data::Opaque(..),
        )
        | (Kind::AffineMap, Data::AffineMap(_))
        | (Kind::AffineSet, Data::IntegerSet(..)) => true,
        // A user's attribute may implement the interface of elements.
        (Kind::Elements, Data::Defined(defined, _)) => {
            context.dialects.definition(defined.definition).origin == Origin::User
        }
        (Kind::FlatReference, Data::SymbolReference(path)) => path.len() == 1,
        (Kind::Bool, Data::Integer(ty, _)) => Some(*ty) == literals.scalar_type("i1"),
        (
            Kind::Number(name),
            Data::Integer(ty, _) | Data::BigInteger(ty, _) | Data::Float(ty, _),
        ) => Some(*ty) == literals.scalar_type(name),
        (Kind::Enum(cases), Data::Integer(ty, _)) => {
            Some(*ty) == literals.scalar_type(&cases.storage)
                && context.enum_value(attribute).is_some_and(|value| cases.has(value))
        }
        (Kind::Defined(id, _), Data::Defined(defined, _)) => defined.definition == *id,
        (Kind::Defined(_, name), Data::Opaque(opaque, _)) => opaque.has_name(name),
        (Kind::DefinedType(id, name), Data::Type(ty)) => match context.ty(*ty) {
            TypeData::Defined(defined) => defined.definition == *id,
            TypeData::Opaque(opaque) => opaque.has_name(name),
            _ => false,
        },
        (Kind::Array(element) | Kind::List(element), Data::Array(items)) => {
            items.iter().all(|&item| is_of_kind(literals, element, item))
        }
        (Kind::Dense(element), Data::DenseArray(ty, _)) => {
            Some(*ty)
                == literals.scalar_type(if let Kind::Number(name) = &**element {
                    name
                } else {
                    "i1"
                })
        }
        _ => false,
    }
}

pub fn is_of_class(ty: &TypeData, class: TypeClass) -> bool {
    match (class, ty) {
        (TypeClass::RankedTensor, TypeData::Tensor { shape, .. })
        | (TypeClass::RankedMemRef, TypeData::MemRef { shape, .. }) => shape.is_some(),
        (TypeClass::Tensor, TypeData::Tensor { .. })
        | (TypeClass::MemRef, TypeData::MemRef { .. })
        | (TypeClass::Vector, TypeData::Vector { .. })
        | (TypeClass::Complex, TypeData::Complex(_))
        | (TypeClass::Function, TypeData::Function { .. })
        | (TypeClass::Any | TypeClass::Foreign | TypeClass::Defined(_), _) => true,
        _ => false,
    }
}
