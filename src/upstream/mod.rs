//! One module for each built-in dialect that needs more than a grammar: codecs, type functions,
//! verifiers, or recipes for the generator. No other layer of the core names an operation or a type. The rules that several
//! dialects share are in `interfaces`.

mod acc;
mod affine;
mod arith;
mod r#async;
mod bufferization;
mod builtin;
mod cf;
mod dlti;
mod func;
mod gpu;
mod interfaces;
mod irdl;
mod linalg;
pub mod llvm;
mod memref;
mod ml_program;
mod nvvm;
mod omp;
mod pdl;
mod ptr;
mod quant;
mod scf;
mod smt;
mod sparse_tensor;
mod spirv;
mod stablehlo;
mod tensor;
mod torch;
mod tosa;
mod transform;
mod triton;
mod vector;
mod wasmssa;
mod xegpu;

use crate::ir::hooks::Hooks;
use crate::synthesis::{Cookbook, Recipes};

pub static HOOKS: Hooks = Hooks {
    dialects: &[
        acc::HOOKS,
        affine::HOOKS,
        arith::HOOKS,
        r#async::HOOKS,
        bufferization::HOOKS,
        builtin::HOOKS,
        cf::HOOKS,
        dlti::HOOKS,
        func::HOOKS,
        gpu::HOOKS,
        irdl::HOOKS,
        linalg::HOOKS,
        llvm::HOOKS,
        memref::HOOKS,
        ml_program::HOOKS,
        nvvm::HOOKS,
        omp::HOOKS,
        pdl::HOOKS,
        ptr::HOOKS,
        quant::HOOKS,
        scf::HOOKS,
        smt::HOOKS,
        sparse_tensor::HOOKS,
        spirv::HOOKS,
        stablehlo::HOOKS,
        tensor::HOOKS,
        torch::HOOKS,
        tosa::HOOKS,
        transform::HOOKS,
        triton::HOOKS,
        vector::HOOKS,
        wasmssa::HOOKS,
        xegpu::HOOKS,
    ],
    read_literal: crate::asm::read_text,
};

pub static COOKBOOK: Cookbook = Cookbook {
    dialects: &[
        affine::recipes::RECIPES,
        Recipes::new("arith"),
        cf::recipes::RECIPES,
        Recipes::new("complex"),
        func::recipes::RECIPES,
        Recipes::new("index"),
        linalg::recipes::RECIPES,
        llvm::recipes::RECIPES,
        Recipes::new("math"),
        memref::recipes::RECIPES,
        scf::recipes::RECIPES,
        stablehlo::recipes::RECIPES,
        tensor::recipes::RECIPES,
        tosa::recipes::RECIPES,
        vector::recipes::RECIPES,
        Recipes::unchecked("acc"),
        Recipes::unchecked("chlo"),
        Recipes::unchecked("emitc"),
        Recipes::unchecked("nvgpu"),
        Recipes::unchecked("omp"),
        Recipes::unchecked("pdl_interp"),
        Recipes::unchecked("sdy"),
        Recipes::unchecked("smt"),
        Recipes::unchecked("spirv"),
        Recipes::unchecked("torch"),
        Recipes::unchecked("tt"),
        Recipes::unchecked("ttg"),
        Recipes::unchecked("ttng"),
        Recipes::unchecked("wasmssa"),
    ],
    function: "func.func",
};

#[cfg(test)]
mod tests {
    use crate::dialect::{Registry, Support, Trait};

    #[test]
    fn no_operation_type_or_attribute_is_kept_as_text() {
        let definitions = Vec::from_iter(Registry::upstream().definitions());
        let inexact = definitions
            .iter()
            .filter(|it| it.support == Support::Opaque || it.has(Trait::AsWritten));
        assert!(definitions.len() > 2633);
        assert_eq!(Vec::from_iter(inexact.map(|it| &*it.name)), [""; 0]);
    }
}
