//! Parses and frees modules.

use std::sync::atomic::Ordering;

use super::handle::{MlirBlock, MlirContext, MlirModule, MlirOperation, OwnedModule};
use super::support::{MlirStringRef, guarded, report};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Module, Operation};
use crate::verify::error;

/// Parses and verifies a module. If that fails, it says why on standard error and gives null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleCreateParse(context: MlirContext, text: MlirStringRef) -> MlirModule {
    guarded(|| {
        let allows_unregistered = context.get()?.allows_unregistered.load(Ordering::Relaxed);
        let text =
            str::from_utf8(text.bytes()).map_err(|error| eprintln!("-: error: {error}")).ok()?;
        let module = Module::parse(text).map_err(|error| report(text, error.diagnostics())).ok()?;
        let refusal =
            module.root().descendants().filter(|_| !allows_unregistered).find_map(unregistered);
        match refusal {
            Some(refusal) => {
                report(text, &[refusal]);
                None
            }
            None => Some(MlirModule::new(module, context)),
        }
    })
}

fn unregistered(operation: Operation) -> Option<Diagnostic> {
    operation.definition().is_none().then(|| {
        error(Code::UnknownName, operation, "is not registered")
            .with_help("call mlirContextSetAllowUnregisteredDialects")
    })
}

/// Frees a module, and with it the handles of all its parts. A null one is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleDestroy(module: MlirModule) {
    let owned = module.ptr.cast::<OwnedModule>().cast_mut();
    // SAFETY: it came from `Box::into_raw`, and C destroys it once.
    guarded(|| (!owned.is_null()).then(|| drop(unsafe { Box::from_raw(owned) })));
}

/// Whether the handle stands for nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleIsNull(module: MlirModule) -> bool {
    module.ptr.is_null()
}

/// The context that it was parsed in.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetContext(module: MlirModule) -> MlirContext {
    module.get().map(|owned| owned.context).unwrap_or_default()
}

/// Its `builtin.module` operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetOperation(module: MlirModule) -> MlirOperation {
    guarded(|| module.get()?.handle(module.get()?.module.read().ok()?.root()))
}

/// The block of its `builtin.module` operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetBody(module: MlirModule) -> MlirBlock {
    guarded(|| module.get()?.handle(module.get()?.module.read().ok()?.body()))
}
