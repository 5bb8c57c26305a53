//! Contexts, and the types and identifiers that they own.

use std::ffi::c_void;
use std::sync::atomic::Ordering;

use super::handle::{MlirContext, MlirDialectRegistry, MlirIdentifier, MlirType, OwnedContext};
use super::support::{ALLOW_THEM, MlirStringCallback, MlirStringRef, guarded, print, report};
use crate::analysis::Dialects;
use crate::dialect::Registry;
use crate::ir::Module;

/// Makes a context that knows all of MLIR 22's dialects, and refuses all others.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextCreate() -> MlirContext {
    guarded(|| {
        let (allows_unregistered, type_handles, identifiers) = Default::default();
        let context = OwnedContext {
            allows_unregistered,
            // The context loads its own grammars in place of the static ones, so that destroying it
            // leaves nothing for a leak checker to find.
            types: Module::new(&Dialects(Registry::embedded().into())),
            type_handles,
            identifiers,
        };
        Some(MlirContext { ptr: Box::into_raw(Box::new(context)).cast() })
    })
}

/// Frees a context with its types and identifiers. A null one is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextDestroy(context: MlirContext) {
    // SAFETY: the pointer came from `Box::into_raw`, and C destroys a handle only once.
    guarded(|| {
        context
            .get()
            .is_some()
            .then(|| drop(unsafe { Box::from_raw(context.ptr.cast::<OwnedContext>()) }))
    });
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextIsNull(context: MlirContext) -> bool {
    context.ptr.is_null()
}

/// Sets whether a module may use dialects that MLIR 22 does not have.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextSetAllowUnregisteredDialects(context: MlirContext, allow: bool) {
    if let Some(context) = context.get() {
        context.allows_unregistered.store(allow, Ordering::Relaxed);
    }
}

/// Whether a module may use dialects that MLIR 22 does not have.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextGetAllowUnregisteredDialects(context: MlirContext) -> bool {
    context.get().is_some_and(|context| context.allows_unregistered.load(Ordering::Relaxed))
}

/// Returns a dummy registry. This function and the others for registries and dialects exist so that
/// a program can set up its dialects as it would for MLIR.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDialectRegistryCreate() -> MlirDialectRegistry {
    MlirDialectRegistry { ptr: std::ptr::dangling_mut() }
}

/// Does nothing, since a registry owns nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mlirDialectRegistryDestroy(_registry: MlirDialectRegistry) {}

/// Does nothing, since every registry has all dialects.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegisterAllDialects(_registry: MlirDialectRegistry) {}

/// Does nothing, since every context has all dialects.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextAppendDialectRegistry(
    _context: MlirContext,
    _registry: MlirDialectRegistry,
) {
}

/// Does nothing, since a dialect is loaded when it is first used.
#[unsafe(no_mangle)]
pub extern "C" fn mlirContextLoadAllAvailableDialects(_context: MlirContext) {}

/// Parses a type. On failure, it prints the error to standard error and returns null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeParseGet(context: MlirContext, text: MlirStringRef) -> MlirType {
    guarded(|| {
        let (context, text) = (context.get()?, text.text());
        let id = context.types.parse_type(&text).map_err(|error| report(&text, &[error])).ok()?;
        let ty = context.types.ty(id);
        if ty.context.type_facts(ty.id).has_unknown_dialect_text
            && !context.allows_unregistered.load(Ordering::Relaxed)
        {
            eprintln!("-: error: this type is not registered; {ALLOW_THEM}");
            return None;
        }
        context.type_handle(ty)
    })
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeIsNull(ty: MlirType) -> bool {
    ty.ptr.is_null()
}

/// Whether both are the same type.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeEqual(ty: MlirType, other: MlirType) -> bool {
    ty == other
}

/// Prints a type through the callback. A null one prints nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypePrint(
    ty: MlirType,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    print(|| Some(ty.get()?.to_string()), callback, user_data);
}

/// The text of an identifier, which lives as long as its context.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIdentifierStr(identifier: MlirIdentifier) -> MlirStringRef {
    // SAFETY: it points to one of its context's identifiers, which C keeps alive.
    let name = unsafe { identifier.ptr.cast::<String>().as_ref() };
    name.map(|name| MlirStringRef::new(name)).unwrap_or_default()
}

/// Whether both are the same identifier.
#[unsafe(no_mangle)]
pub extern "C" fn mlirIdentifierEqual(identifier: MlirIdentifier, other: MlirIdentifier) -> bool {
    identifier == other
}
