//! A subset of MLIR's C API, with the same names and ABI. `include/mlirkit.h` is generated from it.
//!
//! The C caller must keep the same rules as with MLIR: each handle is null or came from this API,
//! and its owner is still alive. Every `unsafe` here relies on that.

#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(non_snake_case, reason = "the names are upstream's")]

mod context;
#[cfg(feature = "exec")]
mod engine;
mod handle;
mod module;
mod operation;
mod support;
mod value;
