//! Types and attributes. Each is stored once, so equal ones have equal ids.

mod affine;
mod context;
mod data;
mod dense;
mod float;
mod interner;
pub(super) mod kept;
mod view;

pub(crate) use affine::{AffineMap, Expression, ExpressionId, Operator};
pub(crate) use context::{Context, NameId};
pub(crate) use data::{
    AttributeData, Child, DYNAMIC, Defined, Kept, Location, Opaque, Signedness, TypeData,
};
pub(crate) use dense::Scalar;
pub(crate) use float::FloatType;
pub use view::{Attribute, Type};

super::id! {
    /// Stands for a [`Type`] of one module.
    TypeId
}
super::id! {
    /// Stands for an [`Attribute`] of one module.
    AttributeId
}
