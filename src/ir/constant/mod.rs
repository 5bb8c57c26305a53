//! Types and attributes. Each is stored once, so equal ones have equal ids.

mod affine;
mod context;
mod data;
mod dense;
mod float;
mod fused;
mod interner;
pub(crate) mod opaque_text;
mod view;

pub(crate) use affine::{AffineMap, Expression, ExpressionId, Operator};
pub(crate) use context::{Context, NameId};
pub(crate) use data::{
    AttributeData, Child, DYNAMIC, Defined, Location, Opaque, OpaqueText, Signedness, TypeData,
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
