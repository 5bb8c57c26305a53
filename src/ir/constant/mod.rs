//! Types and attributes. Each is interned, so equal values have equal ids.

mod affine;
mod context;
mod data;
mod dense;
mod float;
mod fused;
mod interner;
mod kind;
mod location;
pub(crate) mod opaque_text;
mod view;

pub(crate) use affine::{AffineMap, Expression, ExpressionId, Operator, fold};
pub(crate) use context::{Context, NameId};
pub(crate) use data::{
    AttributeData, Child, DYNAMIC, Defined, LocationData, Opaque, OpaqueText, Signedness, TypeData,
};
pub(crate) use dense::Scalar;
pub(crate) use float::FloatType;
pub use kind::{AttributeKind, TypeKind};
pub use location::{FileRange, Frame, Location};
pub use view::{Attribute, Type};

super::id! { RawTypeId }
super::id! { RawAttributeId }
