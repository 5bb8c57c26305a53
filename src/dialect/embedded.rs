//! The grammars of upstream's and the frameworks' dialects, embedded in the program as text.

macro_rules! dialects {
    (with overlays: $($overlaid:ident)*; without: $($plain:ident)*;) => {
        /// Each dialect's name, with its imported file and then its overlay.
        pub const DIALECTS: &[(&str, &[&str])] = &[
            $((stringify!($overlaid), &[text!("imported", $overlaid), text!("overlays", $overlaid)]),)*
            $((stringify!($plain), &[text!("imported", $plain)]),)*
        ];
    };
}

macro_rules! text {
    ($folder:literal, $name:ident) => {
        include_str!(concat!("../../grammar/dialects/", $folder, "/", stringify!($name), ".ops"))
    };
}

dialects! {
    with overlays: acc affine amdgpu arith async bufferization builtin cf complex emitc func gpu
        index linalg llvm math memref ml_program omp pdl pdl_interp quant scf shape sparse_tensor spirv
        tensor transform ub vector;
    without: amx arm_neon arm_sme arm_sve dlti irdl mpi nvgpu nvvm ptr rocdl shard smt tosa
        wasmssa x86vector xegpu xevm;
}

/// The lenient dialects, in the same form.
pub const FRAMEWORKS: &[(&str, &[&str])] = &[
    ("chlo", &[text!("frameworks", chlo)]),
    ("sdy", &[text!("frameworks", sdy)]),
    ("stablehlo", &[text!("frameworks", stablehlo)]),
    ("torch", &[text!("frameworks", torch)]),
    ("tt", &[text!("frameworks/imported", tt), text!("frameworks", tt)]),
    ("ttg", &[text!("frameworks/imported", ttg), text!("frameworks", ttg)]),
    ("ttng", &[text!("frameworks/imported", ttng), text!("frameworks", ttng)]),
];
