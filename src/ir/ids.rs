//! The ids that users hold, which know their module.
//!
//! The arenas and the rest of this crate use raw ids, which are a quarter of the size. A public
//! method adds the stamp of the module on the way out, and checks it on the way in.

use super::constant::{Attribute, RawAttributeId, RawTypeId, Type};
use super::graph::{
    Arena, Block, EditError, Module, Operation, RawBlockId, RawOperationId, RawRegionId,
    RawValueId, Region, Value,
};

/// The stamp of an index past the end of its arena, which no real id has.
const NO_MODULE: u64 = u64::MAX;

/// `$stamp` gives the stamp of the module that made the object behind a view.
macro_rules! stamped_id {
    ($id:ident($raw:ident), $noun:literal, $view:ident, $find:ident, $at:ident, $stamp:expr) => {
        #[doc = concat!("The id of one module's [`", stringify!($view), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id {
            raw: $raw,
            stamp: u64,
        }

        impl $id {
            /// Whether the id is valid in `module`, because it is from there or from the module
            /// that `module` was cloned from.
            pub fn is_of(self, module: &Module) -> bool {
                module.$at(self.raw).id() == self
            }

            pub(crate) fn view(self, module: &Module) -> Result<$view<'_>, EditError> {
                let refusal = || EditError(concat!("this ", $noun, " is of another module").into());
                self.is_of(module).then(|| module.$at(self.raw)).ok_or_else(refusal)
            }
        }

        impl $view<'_> {
            /// The id, which is valid only in the same module and does not borrow the module.
            pub fn id(self) -> $id {
                let stamp: fn($view) -> Option<u64> = $stamp;
                $id { raw: self.id, stamp: stamp(self).unwrap_or(NO_MODULE) }
            }
        }

        impl From<$view<'_>> for $id {
            fn from(view: $view) -> $id {
                view.id()
            }
        }

        impl Module {
            #[doc = concat!("The ", $noun, " with this id.")]
            ///
            /// # Panics
            ///
            #[doc = concat!("Unless the id [is of](", stringify!($id), "::is_of) this module.")]
            #[track_caller]
            pub fn $find(&self, id: $id) -> $view<'_> {
                match id.view(self) {
                    Ok(view) => view,
                    Err(refusal) => panic!("{refusal}"),
                }
            }
        }
    };
}

stamped_id! {
    OperationId(RawOperationId), "operation", Operation, operation, operation_at,
    |it| it.module.store.stamp(Arena::Operations, it.id.index())
}
stamped_id! {
    RegionId(RawRegionId), "region", Region, region, region_at,
    |it| it.module.store.stamp(Arena::Regions, it.id.index())
}
stamped_id! {
    BlockId(RawBlockId), "block", Block, block, block_at,
    |it| it.module.store.stamp(Arena::Blocks, it.id.index())
}
stamped_id! {
    ValueId(RawValueId), "value", Value, value, value_at,
    |it| it.module.store.stamp(Arena::Values, it.id.index())
}
stamped_id! {
    TypeId(RawTypeId), "type", Type, ty, type_at,
    |it| Some(it.context.identity.number())
}
stamped_id! {
    AttributeId(RawAttributeId), "attribute", Attribute, attribute, attribute_at,
    |it| Some(it.context.identity.number())
}
