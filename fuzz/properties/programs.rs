use std::sync::LazyLock;

use mlirkit::roundtrip::{self, ProgramGenerator, Selection};
use mlirkit::{Dialects, LoadOptions, PrintOptions};

/// The dialects whose programs mlir-opt accepts, in sets that go together.
pub const MIXES: [&str; 7] = [
    "func,arith,math,index,complex",
    "func,arith,scf,cf",
    "func,arith,memref,affine",
    "func,arith,tensor,linalg",
    "func,arith,memref,vector",
    "func,arith,scf,tensor,memref,linalg,vector",
    "llvm",
];

/// One for each of the [`MIXES`].
pub static GENERATORS: LazyLock<[ProgramGenerator; MIXES.len()]> = LazyLock::new(|| {
    let selections = MIXES.map(|mix| Selection::dialects(mix.split(',')));
    selections.map(|it| ProgramGenerator::new(&Dialects::upstream(), &it).unwrap())
});

/// A program has no findings and no opaque operation, and every round-trip property holds on it.
pub fn check(program: &str) {
    let loaded = mlirkit::load(program, &LoadOptions::new());
    assert_eq!(loaded.diagnostics(), [], "{program}");
    assert!(loaded.print(&PrintOptions::new().generic(true)).is_ok(), "{program}");
    let tested = roundtrip::check(&mlirkit::parse(program));
    assert_eq!(tested.unwrap_or_else(|it| panic!("{it}\n{program}")).by_meaning, 1);
}
