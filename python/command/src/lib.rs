//! The `mlirkit` command as a library. maturin puts either a module or a program in a wheel, so the
//! module holds the command too.

// `path` under `[lib]` would be simpler, but maturin drops a target from outside its package.
#[path = "../../../src/cli/main.rs"]
#[expect(dead_code, reason = "the library has no use for `main`")]
mod cli;

pub use cli::run;
// The command's modules name each other from the root of their crate.
use cli::*;
