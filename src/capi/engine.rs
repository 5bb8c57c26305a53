//! The execution engine.

use std::ffi::{c_int, c_void};
use std::sync::Arc;

use super::handle::MlirModule;
use super::support::{MlirStringRef, guarded, report};
use crate::exec::{Address, Engine, Error};
use crate::ir::graph::Source;
use crate::transform::WRAPPER_PREFIX;

/// An execution engine, which only one thread may use at a time. Its functions exist only in a
/// library that was built with the feature `exec`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MlirExecutionEngine {
    /// The object, or null.
    ptr: *mut c_void,
}

/// Success or failure.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MlirLogicalResult {
    /// Zero for failure.
    value: i8,
}

struct OwnedEngine(Engine, Arc<Source>);

impl MlirExecutionEngine {
    /// Runs `ask` on the engine, and prints any error to standard error.
    fn with<T>(self, ask: impl FnOnce(&Engine) -> Result<T, Error>) -> Option<T> {
        // SAFETY: C keeps what a handle points to alive.
        let OwnedEngine(engine, source) = unsafe { self.ptr.cast::<OwnedEngine>().as_ref() }?;
        ask(engine)
            .map_err(|error| report(&source.text, std::slice::from_ref(error.diagnostic())))
            .ok()
    }
}

fn pointer(address: Address) -> *mut c_void {
    address.as_ptr().cast_mut()
}

/// Whether it is a success.
#[unsafe(no_mangle)]
pub extern "C" fn mlirLogicalResultIsSuccess(result: MlirLogicalResult) -> bool {
    result.value != 0
}

/// Whether it is a failure.
#[unsafe(no_mangle)]
pub extern "C" fn mlirLogicalResultIsFailure(result: MlirLogicalResult) -> bool {
    result.value == 0
}

/// Compiles a copy of a module, with its `func` operations lowered. On failure, it prints the error
/// to standard error and returns null. It loads no shared libraries, so a `path_count` other than
/// zero is a failure. The other parameters have no effect.
#[unsafe(no_mangle)]
pub extern "C" fn mlirExecutionEngineCreate(
    module: MlirModule,
    _opt_level: c_int,
    path_count: c_int,
    _paths: *const MlirStringRef,
    _enable_object_dump: bool,
    _enable_pic: bool,
) -> MlirExecutionEngine {
    guarded(|| {
        if path_count != 0 {
            eprintln!("mlirkit loads no shared libraries; use mlirExecutionEngineRegisterSymbol");
            return None;
        }
        let module = module.get()?.module.read().ok()?.clone();
        let source = module.source.clone();
        let lowered =
            module.lower().map_err(|error| report(&source.text, error.diagnostics())).ok()?;
        let engine = Engine::new(&lowered)
            .map_err(|error| report(&source.text, std::slice::from_ref(error.diagnostic())));
        Some(MlirExecutionEngine {
            ptr: Box::into_raw(Box::new(OwnedEngine(engine.ok()?, source))).cast(),
        })
    })
}

/// Frees an engine and its code. A null one is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn mlirExecutionEngineDestroy(jit: MlirExecutionEngine) {
    // SAFETY: the pointer came from `Box::into_raw`, and C destroys a handle only once.
    guarded(|| {
        (!jit.ptr.is_null()).then(|| drop(unsafe { Box::from_raw(jit.ptr.cast::<OwnedEngine>()) }))
    });
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirExecutionEngineIsNull(jit: MlirExecutionEngine) -> bool {
    jit.ptr.is_null()
}

/// The address of a function. Null if there is no such function, if its linkage is `internal` or
/// `private`, or while any function that the module uses is unresolved. A trap in a function that
/// is called through this address aborts the process.
#[unsafe(no_mangle)]
pub extern "C" fn mlirExecutionEngineLookup(
    jit: MlirExecutionEngine,
    name: MlirStringRef,
) -> *mut c_void {
    guarded(|| jit.with(|engine| engine.lookup(&name.text()).map(pointer)))
}

/// The address of a function's wrapper `void (*)(void **)`, which takes a pointer to each argument
/// and then one to the result. Null in the same cases as `mlirExecutionEngineLookup`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirExecutionEngineLookupPacked(
    jit: MlirExecutionEngine,
    name: MlirStringRef,
) -> *mut c_void {
    guarded(|| jit.with(|engine| engine.lookup_packed(&name.text()).map(pointer)))
}

/// Calls the packed wrapper of `_mlir_ciface_NAME`, which `llvm.emit_c_interface` asks for. It fails
/// if there is none, and on a trap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirExecutionEngineInvokePacked(
    jit: MlirExecutionEngine,
    name: MlirStringRef,
    arguments: *mut *mut c_void,
) -> MlirLogicalResult {
    guarded(|| {
        let name = format!("{WRAPPER_PREFIX}{}", name.text());
        jit.with(|engine| {
            let count = engine.pointer_count(&name)?;
            // SAFETY: C passes a valid pointer for each argument and result.
            unsafe {
                let pointers = if arguments.is_null() {
                    &[]
                } else {
                    std::slice::from_raw_parts(arguments, count)
                };
                engine.invoke_packed(&name, pointers)
            }
        })?;
        Some(MlirLogicalResult { value: 1 })
    })
}

/// Supplies a function that the module declares. Any other name is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirExecutionEngineRegisterSymbol(
    jit: MlirExecutionEngine,
    name: MlirStringRef,
    function: *mut c_void,
) {
    // SAFETY: C keeps the engine alive, uses it on one thread, and answers for the function.
    guarded(|| unsafe {
        jit.ptr
            .cast::<OwnedEngine>()
            .as_ref()
            .map(|it| it.0.register_symbol(&name.text(), function))
    });
}
