//! Operations, blocks and values, with interned types and attributes.
//!
//! A [`Module`] owns all of the IR. Read it through views such as [`Operation`], which borrow the
//! module. Change it through the module's methods, with ids such as [`OperationId`], which borrow
//! nothing and are never reused.
//!
//! ```
//! use mlirkit::ir::{Definer, Module};
//!
//! let module = Module::parse("func.func @id(%x: f32) -> f32 { return %x : f32 }")?;
//! let function = module.functions().next().unwrap();
//! let x = function.entry_block().unwrap().arguments().next().unwrap();
//! assert!(matches!(x.definer(), Definer::Block { number: 0, .. }));
//! assert_eq!(x.ty().unwrap().to_string(), "f32");
//! assert_eq!(x.uses().map(|it| it.operation().name()).collect::<Vec<_>>(), ["func.return"]);
//! # Ok::<(), mlirkit::ParseError>(())
//! ```

pub(crate) mod constant;
mod copy;
mod field;
pub(crate) mod form;
mod function;
pub(crate) mod graph;
pub(crate) mod hooks;
mod identity;
mod ids;
mod inventory;
pub(crate) mod layout;
mod parameters;
pub(crate) mod requirement;
pub(crate) mod resource;
pub(crate) mod sameness;
pub(crate) mod subject;
pub(crate) mod symbol;
pub(crate) mod transfer;

pub use constant::{Attribute, AttributeKind, FileRange, Frame, Location, Type, TypeKind};
pub(crate) use constant::{RawAttributeId, RawTypeId};
pub use function::Function;
pub use graph::{
    Block, Definer, EditError, Module, Operation, OperationBuilder, Order, Region, Use, Value, Walk,
};
pub(crate) use graph::{RawBlockId, RawOperationId, RawRegionId, RawValueId};
pub use ids::{AttributeId, BlockId, OperationId, RegionId, TypeId, ValueId};
pub use symbol::{SymbolLookup, SymbolTable};

/// Declares an index into an arena. The index is stored as non-zero, so an `Option` costs no space.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(std::num::NonZeroU32);

        impl $name {
            #[inline]
            pub(crate) fn new(index: usize) -> Self {
                $name(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            pub(crate) fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    };
}
use id;
