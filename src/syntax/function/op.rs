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
