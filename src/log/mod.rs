//! The logs that pass managers print for `--mlir-print-ir-after-all` and its like.

pub use crate::lexer::log::{Header, headers};
