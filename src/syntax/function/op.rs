//! The names that the grammar of function-like operations knows.

/// The attribute that gives a `func.func` its linkage.
pub const LINKAGE_KEY: &str = "llvm.linkage";

/// Whether a word before the operation's symbol is a linkage. `private` then is no visibility.
pub fn takes_linkage_keyword(operation: &str) -> bool {
    operation.starts_with("llvm.")
}

/// The operations whose syntax is known exactly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FunctionOp {
    Func,
    Llvm,
    Gpu,
}

impl FunctionOp {
    pub fn named(name: &str) -> Option<FunctionOp> {
        match name {
            // The last two are MLIR 14's spellings.
            "func.func" | "builtin.func" | "func" => Some(FunctionOp::Func),
            "llvm.func" => Some(FunctionOp::Llvm),
            "gpu.func" => Some(FunctionOp::Gpu),
            _ => None,
        }
    }
}
