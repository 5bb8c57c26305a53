//! Parses and frees modules.

use std::sync::atomic::Ordering;

use super::handle::{MlirBlock, MlirContext, MlirModule, MlirOperation, OwnedModule};
use super::support::{ALLOW_THEM, MlirStringRef, guarded, report};
use crate::analysis::Dialects;
use crate::analysis::LoadOptions;
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::ir::{Module, Operation};
use crate::verify::error;

/// Parses and verifies a module. On failure, it prints the errors to standard error and returns
/// null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleCreateParse(context: MlirContext, text: MlirStringRef) -> MlirModule {
    guarded(|| {
        let allows_unregistered = context.get()?.allows_unregistered.load(Ordering::Relaxed);
        let not_text = |error: std::str::Utf8Error| {
            let place = Span::empty(error.valid_up_to());
            report(&text.text(), &[Diagnostic::new(Code::NotText, place, "this is not UTF-8")]);
        };
        let text = str::from_utf8(text.bytes()).map_err(not_text).ok()?;
        let dialects = Dialects(context.get()?.types.context.dialects.clone());
        let module = Module::parse_with(text, &LoadOptions::of(dialects).name("-"))
            .map_err(|error| report(text, error.diagnostics()))
            .ok()?;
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
    let context = operation.context();
    let types =
        operation.defined_values().filter_map(|it| it.type_id()).map(|ty| context.type_facts(ty));
    let mut facts = types.chain(operation.entries().iter().map(|entry| context.facts(entry.1)));
    let problem = match operation.definition() {
        None => "is not registered",
        Some(_) if facts.any(|facts| facts.has_unknown_dialect_text) => {
            "has a type or an attribute that is not registered"
        }
        Some(_) => return None,
    };
    Some(
        error(Code::UnknownName, operation, problem)
            .with_severity(Severity::Error)
            .with_help(ALLOW_THEM),
    )
}

/// Frees a module, and with it the handles of all its parts. A null one is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleDestroy(module: MlirModule) {
    let owned = module.ptr.cast::<OwnedModule>().cast_mut();
    // SAFETY: the pointer came from `Box::into_raw`, and C destroys a handle only once.
    guarded(|| (!owned.is_null()).then(|| drop(unsafe { Box::from_raw(owned) })));
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleIsNull(module: MlirModule) -> bool {
    module.ptr.is_null()
}

/// The context that the module was parsed in.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetContext(module: MlirModule) -> MlirContext {
    module.get().map(|owned| owned.context).unwrap_or_default()
}

/// The module's `builtin.module` operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetOperation(module: MlirModule) -> MlirOperation {
    guarded(|| module.get()?.handle(module.get()?.module.read().ok()?.root()))
}

/// The block of the module's `builtin.module` operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirModuleGetBody(module: MlirModule) -> MlirBlock {
    guarded(|| module.get()?.handle(module.get()?.module.read().ok()?.body()))
}
