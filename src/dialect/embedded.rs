//! The grammars of upstream's and the frameworks' dialects, embedded in the program as text.

/// A path in the repository, and the text there.
pub type File = (&'static str, &'static str);

macro_rules! dialects {
    ($($name:ident: $($folder:literal)*;)*) => {
        /// Each dialect's name, with its imported file and then those that are written by hand.
        pub const DIALECTS: &[(&str, &[File])] =
            &[$((stringify!($name), &[text!("imported", $name), $(text!($folder, $name)),*])),*];
    };
}

macro_rules! text {
    ($folder:literal, $name:ident) => {
        (
            concat!("grammar/dialects/", $folder, "/", stringify!($name), ".ops"),
            include_str!(concat!(
                "../../grammar/dialects/",
                $folder,
                "/",
                stringify!($name),
                ".ops"
            )),
        )
    };
}

dialects! {
    acc: "overlays" "rules";
    affine: "overlays" "rules";
    amdgpu: "overlays" "rules";
    amx: "overlays" "rules";
    arith: "overlays" "rules";
    arm_neon:;
    arm_sme: "overlays";
    arm_sve: "overlays";
    async: "overlays" "rules";
    bufferization: "overlays" "rules";
    builtin: "overlays" "rules";
    cf: "overlays";
    complex: "overlays" "rules";
    dlti: "overlays";
    emitc: "overlays" "rules";
    func: "overlays";
    gpu: "overlays" "rules";
    index: "overlays" "rules";
    irdl: "overlays" "rules";
    linalg: "overlays" "rules";
    llvm: "overlays" "rules";
    math: "overlays";
    memref: "overlays" "rules";
    ml_program: "overlays" "rules";
    mpi:;
    nvgpu: "rules";
    nvvm: "overlays";
    omp: "overlays" "rules";
    pdl: "overlays" "rules";
    pdl_interp: "overlays" "rules";
    ptr: "overlays" "rules";
    quant: "overlays" "rules";
    rocdl: "overlays";
    scf: "overlays" "rules";
    shape: "overlays" "rules";
    shard: "overlays";
    smt: "overlays" "rules";
    sparse_tensor: "overlays" "rules";
    spirv: "overlays" "rules";
    tensor: "overlays" "rules";
    tosa: "overlays" "rules";
    transform: "overlays" "rules";
    ub: "overlays" "rules";
    vector: "overlays" "rules";
    wasmssa: "overlays";
    x86vector: "overlays";
    xegpu: "overlays";
    xevm: "overlays";
}

/// The lenient dialects, in the same form.
pub const FRAMEWORKS: &[(&str, &[File])] = &[
    ("chlo", &[text!("frameworks", chlo)]),
    ("sdy", &[text!("frameworks", sdy)]),
    ("stablehlo", &[text!("frameworks", stablehlo)]),
    ("torch", &[text!("frameworks", torch)]),
    ("tt", &[text!("frameworks/imported", tt), text!("frameworks", tt)]),
    ("ttg", &[text!("frameworks/imported", ttg), text!("frameworks", ttg)]),
    ("ttng", &[text!("frameworks/imported", ttng), text!("frameworks", ttng)]),
];
