//! Strings, callbacks, and the guard against panics.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::diagnostic::{Diagnostic, Reporter};

pub(super) const ALLOW_THEM: &str = "call mlirContextSetAllowUnregisteredDialects";

/// A borrowed string, which need not end in NUL.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MlirStringRef {
    /// The first byte.
    pub data: *const c_char,
    /// The number of bytes.
    pub length: usize,
}

/// Receives a piece of printed text, and the user data that was passed with the callback.
pub type MlirStringCallback = Option<unsafe extern "C" fn(MlirStringRef, *mut c_void)>;

impl MlirStringRef {
    pub(super) fn new(text: &str) -> Self {
        MlirStringRef { data: text.as_ptr().cast(), length: text.len() }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        if self.data.is_null() {
            return &[];
        }
        // SAFETY: a string comes from C or from `new`, and its bytes outlive the call that takes
        // it.
        unsafe { std::slice::from_raw_parts(self.data.cast(), self.length) }
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

/// Gives null, zero or false for `None`, and for a panic, which must not unwind into C.
pub(super) fn guarded<T: Default>(work: impl FnOnce() -> Option<T>) -> T {
    catch_unwind(AssertUnwindSafe(work)).ok().flatten().unwrap_or_default()
}

pub(super) fn print(
    text: impl FnOnce() -> Option<String>,
    callback: MlirStringCallback,
    data: *mut c_void,
) {
    if let Some((callback, text)) = callback.zip(guarded(|| Some(text()))) {
        // SAFETY: the callback is C's own, and gets the pointer that C passed with it.
        unsafe { callback(MlirStringRef::new(&text), data) }
    }
}

/// Prints diagnostics to standard error, as MLIR does without a diagnostic handler.
pub(super) fn report(text: &str, diagnostics: &[Diagnostic]) {
    let reporter = Reporter::new("-", text);
    diagnostics.iter().for_each(|diagnostic| eprint!("{}", reporter.concise(diagnostic)));
}

/// A string that borrows `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn mlirStringRefCreate(data: *const c_char, length: usize) -> MlirStringRef {
    MlirStringRef { data, length }
}

/// A string that borrows the bytes before the first NUL. A null pointer gives an empty string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirStringRefCreateFromCString(data: *const c_char) -> MlirStringRef {
    // SAFETY: C passes a string that ends in a zero.
    let length = if data.is_null() { 0 } else { unsafe { CStr::from_ptr(data) }.count_bytes() };
    MlirStringRef { data, length }
}

/// Whether both have the same bytes.
#[unsafe(no_mangle)]
pub extern "C" fn mlirStringRefEqual(string: MlirStringRef, other: MlirStringRef) -> bool {
    string.bytes() == other.bytes()
}
