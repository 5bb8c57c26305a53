//! The grammars of upstream's and the frameworks' dialects, embedded in the program as text.

macro_rules! dialects {
    ($($name:ident: $($folder:literal)*;)*) => {
        /// Each dialect's name, with its imported file and then those that are written by hand.
        pub const DIALECTS: &[(&str, &[&str])] =
            &[$((stringify!($name), &[text!("imported", $name), $(text!($folder, $name)),*])),*];
    };
}

macro_rules! text {
    ($folder:literal, $name:ident) => {
        include_str!(concat!("../../grammar/dialects/", $folder, "/", stringify!($name), ".ops"))
    };
}

dialects! {
    acc: "overlays" "rules";
    affine: "overlays" "rules";
    amdgpu: "overlays" "rules";
    amx: "overlays" "rules";
    arith: "overlays" "rules";
    arm_neon: "overlays" "rules";
    arm_sme: "overlays" "rules";
    arm_sve: "overlays" "rules";
    async: "overlays" "rules";
    bufferization: "overlays" "rules";
    builtin: "overlays" "rules";
    cf: "overlays" "rules";
    complex: "overlays" "rules";
    dlti: "overlays" "rules";
    emitc: "overlays" "rules";
    func: "overlays" "rules";
    gpu: "overlays" "rules";
    index: "overlays" "rules";
    irdl: "overlays" "rules";
    linalg: "overlays" "rules";
    llvm: "overlays" "rules";
    math: "overlays" "rules";
    memref: "overlays" "rules";
    ml_program: "overlays" "rules";
    mpi: "overlays" "rules";
    nvgpu: "overlays" "rules";
    nvvm: "overlays" "rules";
    omp: "overlays" "rules";
    pdl: "overlays" "rules";
    pdl_interp: "overlays" "rules";
    ptr: "overlays" "rules";
    quant: "overlays" "rules";
    rocdl: "overlays" "rules";
    scf: "overlays" "rules";
    shape: "overlays" "rules";
    shard: "overlays" "rules";
    smt: "overlays" "rules";
    sparse_tensor: "overlays" "rules";
    spirv: "overlays" "rules";
    tensor: "overlays" "rules";
    tosa: "overlays" "rules";
    transform: "overlays" "rules";
    ub: "overlays" "rules";
    vector: "overlays" "rules";
    wasmssa: "overlays" "rules";
    x86vector: "overlays" "rules";
    xegpu: "overlays" "rules";
    xevm: "overlays" "rules";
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
