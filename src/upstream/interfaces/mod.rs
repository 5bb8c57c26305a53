//! Rules that the operations of several dialects share, much as MLIR's interfaces do.

pub mod attributes;
pub mod destination;
pub mod effects;
pub mod elementwise;
pub mod maps;
pub mod reassociation;
pub mod recipes;
pub mod regions;
pub mod sizes;
pub mod slice;
pub mod strides;
