//! Compiles functions to machine code with Cranelift, and runs them.
//!
//! ```
//! use mlirkit::exec::{Engine, Scalar};
//!
//! let module = mlirkit::ir::Module::parse(
//!     "func.func @square(%x: i32) -> i32 {
//!        %y = arith.muli %x, %x : i32
//!        return %y : i32
//!      }",
//! )?;
//! let engine = Engine::new(&module)?;
//! assert_eq!(engine.call("square", &[Scalar::Integer(-7)])?, [Scalar::Integer(49)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(unsafe_code, reason = "it runs code that it has made")]

mod compile;
mod engine;
mod error;
mod layout;
mod runtime;
mod scalar;
mod symbol;

pub use engine::{Address, Engine};
pub use error::Error;
pub use scalar::Scalar;

const _: () = assert!(
    usize::BITS == 64 && cfg!(target_endian = "little"),
    "the engine needs a little-endian machine of 64 bits"
);
