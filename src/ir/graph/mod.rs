//! Operations, regions, blocks and values, in the arenas of a module.

mod builder;
mod control_flow;
mod edit;
mod key;
mod lineage;
mod module;
mod name_repair;
mod name_resolution;
mod operation;
mod piece;
mod prune;
mod reach;
mod scopes;
mod store;
mod value;
mod walk;

pub use builder::OperationBuilder;
pub use edit::EditError;
pub(crate) use lineage::Arena;
pub use module::Module;
pub(crate) use module::{Leftover, OpaqueOperation, Source};
pub(crate) use name_repair::Renamed;
pub use operation::{Block, Operation, Region};
pub(crate) use piece::{NODES_PER_OPERATION, OperationRange};
pub(crate) use scopes::{ScopeStart, Scopes};
pub(crate) use store::{ArenaRange, NewOperation, Owner};
pub use value::{Definer, Use, Value};
pub use walk::{Order, Walk};

use super::id;

id! { RawOperationId }
id! { RawRegionId }
id! { RawBlockId }
id! { RawValueId }

/// Declares a view: an id paired with a reference to its module. Views compare by identity.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident, $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'m> {
            pub(crate) module: &'m Module,
            pub(crate) id: $id,
        }

        impl $name<'_> {
            #[inline]
            pub(crate) fn raw_id(self) -> $id {
                self.id
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.module, other.module)
            }
        }

        impl Eq for $name<'_> {}

        impl std::hash::Hash for $name<'_> {
            fn hash<Hasher: std::hash::Hasher>(&self, state: &mut Hasher) {
                self.id.hash(state);
            }
        }
    };
}
use view;
