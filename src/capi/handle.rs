//! The handles that C holds, and what they point to.

use std::ffi::c_void;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::support::guarded;
use crate::ir::constant;
use crate::ir::transfer::Transfer;
use crate::ir::{
    Block, Module, Operation, RawBlockId, RawOperationId, RawRegionId, RawTypeId, RawValueId,
    Region, Type, Value,
};

/// Owns types and identifiers. It must outlive its modules.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirContext {
    /// The object, or null.
    pub(super) ptr: *mut c_void,
}

/// A set of dialects. In mlirkit it is always all of MLIR 22's.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirDialectRegistry {
    /// The object, or null.
    pub(super) ptr: *mut c_void,
}

/// Owns a `builtin.module` and everything in it.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirModule {
    /// The object, or null.
    pub(super) ptr: *const c_void,
}

/// An operation of a module.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirOperation {
    /// The object, or null.
    pub(super) ptr: *mut c_void,
}

/// A region of an operation.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirRegion {
    /// The object, or null.
    pub(super) ptr: *mut c_void,
}

/// A block of a region.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirBlock {
    /// The object, or null.
    pub(super) ptr: *mut c_void,
}

/// A block's argument or an operation's result.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirValue {
    /// The object, or null.
    pub(super) ptr: *const c_void,
}

/// A type, which lives as long as its context.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirType {
    /// The object, or null.
    pub(super) ptr: *const c_void,
}

/// A name, which lives as long as its context.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct MlirIdentifier {
    /// The object, or null.
    pub(super) ptr: *const c_void,
}

pub(super) struct OwnedContext {
    pub allows_unregistered: AtomicBool,
    /// Holds the types that C has seen, so that they outlive their modules.
    pub types: Module,
    pub type_handles: Mutex<FxHashMap<RawTypeId, Arc<TypeHandle>>>,
    pub identifiers: Mutex<FxHashSet<Arc<String>>>,
}

pub(super) struct TypeHandle(Arc<constant::Context>, RawTypeId);

pub(super) struct OwnedModule {
    pub context: MlirContext,
    pub module: RwLock<Module>,
    /// A C handle is one pointer, but must name both a module and an index. So the handle of op,
    /// region, block or value number `i` points to entry `i`, which holds the two.
    targets: OnceLock<Vec<HandleTarget>>,
}

struct HandleTarget(*const OwnedModule, usize);

impl MlirContext {
    pub(super) fn get(&self) -> Option<&OwnedContext> {
        // SAFETY: C keeps what a handle points to alive.
        unsafe { self.ptr.cast::<OwnedContext>().as_ref() }
    }
}

impl OwnedContext {
    pub fn type_handle(&self, ty: Type) -> Option<MlirType> {
        let id = Transfer::new(ty.context, &self.types.context)?.ty(ty.id);
        let mut handles = self.type_handles.lock().ok()?;
        let handle = handles
            .entry(id)
            .or_insert_with(|| Arc::new(TypeHandle(self.types.context.clone(), id)));
        Some(MlirType { ptr: Arc::as_ptr(handle).cast() })
    }
}

impl MlirType {
    pub(super) fn get(&self) -> Option<Type<'_>> {
        // SAFETY: C keeps what a handle points to alive.
        let TypeHandle(context, id) = unsafe { self.ptr.cast::<TypeHandle>().as_ref() }?;
        Some(Type { context, id: *id })
    }
}

impl MlirModule {
    pub(super) fn new(module: Module, context: MlirContext) -> Self {
        let store = &module.store;
        let count = store
            .operations
            .len()
            .max(store.regions.len())
            .max(store.blocks.len())
            .max(store.values.len());
        let owned = OwnedModule { context, module: RwLock::new(module), targets: OnceLock::new() };
        let handle = MlirModule { ptr: Box::into_raw(Box::new(owned)).cast() };
        if let Some(owned) = handle.get() {
            owned
                .targets
                .get_or_init(|| (0..count).map(|index| HandleTarget(owned, index)).collect());
        }
        handle
    }

    pub(super) fn get(&self) -> Option<&OwnedModule> {
        // SAFETY: C keeps what a handle points to alive.
        unsafe { self.ptr.cast::<OwnedModule>().as_ref() }
    }
}

impl OwnedModule {
    pub fn handle<View: HasHandle>(&self, view: View) -> Option<View::Handle> {
        Some(View::wrap(std::ptr::from_ref(self.targets.get()?.get(view.index())?).cast()))
    }
}

/// An op, region, block or value, for which C can hold a handle.
pub(super) trait HasHandle: Copy {
    type Handle;
    fn index(self) -> usize;
    fn wrap(target: *const c_void) -> Self::Handle;
}

macro_rules! parts {
    ($($handle:ident: $view:ident, $id:ident, $find:ident;)*) => {$(
        impl HasHandle for $view<'_> {
            type Handle = $handle;

            fn index(self) -> usize {
                self.raw_id().index()
            }

            fn wrap(target: *const c_void) -> $handle {
                $handle { ptr: target.cast_mut() }
            }
        }

        impl $handle {
            pub(super) fn resolve(&self) -> Option<(&OwnedModule, $id)> {
                // SAFETY: C keeps what a handle points to alive.
                let HandleTarget(owner, index) = unsafe { self.ptr.cast::<HandleTarget>().as_ref() }?;
                // SAFETY: a `HandleTarget` lives inside the module that it points to.
                Some((unsafe { &**owner }, $id::new(*index)))
            }

            /// Runs `ask` on the object behind the handle. A null handle gives null, zero or false.
            pub(super) fn with<T: Default>(self, ask: impl FnOnce($view, &OwnedModule) -> Option<T>) -> T {
                guarded(|| {
                    let (owner, id) = self.resolve()?;
                    ask(owner.module.read().ok()?.$find(id), owner)
                })
            }
        }
    )*};
}

parts! {
    MlirOperation: Operation, RawOperationId, operation_at;
    MlirRegion: Region, RawRegionId, region_at;
    MlirBlock: Block, RawBlockId, block_at;
    MlirValue: Value, RawValueId, value_at;
}
