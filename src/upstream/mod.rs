//! One module for each built-in dialect that needs more than a grammar: codecs, type functions or
//! verifiers. No other layer of the core names an operation or a type.

mod affine;
mod arith;
mod builtin;
mod dlti;
mod func;
mod gpu;
mod irdl;
mod linalg;
pub mod llvm;
mod stablehlo;
mod torch;
mod triton;
mod vector;

use crate::ir::hooks::Hooks;

pub static HOOKS: Hooks = Hooks {
    dialects: &[
        affine::HOOKS,
        arith::HOOKS,
        builtin::HOOKS,
        func::HOOKS,
        gpu::HOOKS,
        irdl::HOOKS,
        linalg::HOOKS,
        llvm::HOOKS,
        stablehlo::HOOKS,
        torch::HOOKS,
        triton::HOOKS,
        vector::HOOKS,
    ],
    read_literal: crate::asm::read_text,
};
