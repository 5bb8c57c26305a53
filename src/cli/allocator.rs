//! Tunes glibc's allocator for work that goes piece by piece.

#![allow(unsafe_code, reason = "only C has this function")]

use std::ffi::c_int;

const M_TRIM_THRESHOLD: c_int = -1;
const M_MMAP_THRESHOLD: c_int = -3;

// SAFETY: this is the signature in `malloc.h`, and any numbers are valid arguments.
unsafe extern "C" {
    safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
}

/// Lets the memory of one piece serve the next. By default, glibc gives it back to the system each
/// time, and every page faults again.
pub fn keep_freed_memory() {
    mallopt(M_MMAP_THRESHOLD, 1 << 22);
    mallopt(M_TRIM_THRESHOLD, 1 << 23);
}
