//! How fast programs are generated, and the reducer beside mlir-reduce on one of them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use mlirkit::Dialects;
use mlirkit::ir::Module;
use mlirkit::roundtrip::{ProgramGenerator, Selection};

const PROGRAMS: u32 = 1_000;
const PROCESSES: u32 = 100;
const MIXES: [&str; 3] = ["func,arith,scf,cf", "func,arith,tensor,linalg", "llvm"];

pub fn tables(folder: &Path) {
    println!("\n| Dialects | Programs a second, library | One process each |\n| --- | --- | --- |");
    for mix in MIXES {
        let generator = generator(mix);
        let library = rate(PROGRAMS, |seed| drop(generator.generate_seeded(seed.into())));
        let command = rate(PROCESSES, |seed| {
            let arguments = format!("generate --quiet --dialects {mix} --seed {seed}");
            run(Command::new(env!("CARGO_BIN_EXE_mlirkit")).args(arguments.split(' ')));
        });
        println!("| `{mix}` | {library:.0} | {command:.0} |");
    }
    reducers(folder);
}

fn generator(mix: &str) -> ProgramGenerator {
    ProgramGenerator::new(&Dialects::upstream(), &Selection::dialects(mix.split(','))).unwrap()
}

fn rate(count: u32, job: impl FnMut(u32)) -> f64 {
    let start = Instant::now();
    (0..count).for_each(job);
    f64::from(count) / start.elapsed().as_secs_f64()
}

fn run(command: &mut Command) {
    let done = command.stdout(Stdio::null()).output().expect("the program is installed");
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
}

/// Both get the same script, which fails while mlir-opt's output has a division, and counts its runs.
fn reducers(folder: &Path) {
    let tool = |variable, usual: &str| std::env::var(variable).unwrap_or_else(|_| usual.into());
    let script = format!(
        "echo >> runs\n! {} --canonicalize \"$1\" 2> /dev/null | grep -q arith.divsi\n",
        tool("MLIR_OPT", "mlir-opt-22")
    );
    fs::write(folder.join("test.sh"), script).unwrap();
    fs::write(folder.join("big.mlir"), generator(MIXES[0]).size(400).generate_seeded(1)).unwrap();
    let operations = |name: &str| {
        let module = Module::parse(fs::read_to_string(folder.join(name)).unwrap()).unwrap();
        module.root().descendants().count()
    };

    println!("\n| Reducer, from {} ops | Time | Runs | Ops left |", operations("big.mlir"));
    println!("| --- | --- | --- | --- |");
    let (ours, theirs) = (env!("CARGO_BIN_EXE_mlirkit"), tool("MLIR_REDUCE", "mlir-reduce-22"));
    let tree = "--reduction-tree=traversal-mode=0 test=/bin/sh test-arg=test.sh";
    for (name, program, arguments) in [
        (
            "mlirkit reduce",
            ours,
            &["reduce", "big.mlir", "-o", "small.mlir", "--", "sh", "test.sh", "{}"][..],
        ),
        (
            "mlirkit reduce -j1",
            ours,
            &["reduce", "-j1", "big.mlir", "-o", "small.mlir", "--", "sh", "test.sh", "{}"],
        ),
        ("mlir-reduce", &theirs, &["big.mlir", "-o", "small.mlir", tree]),
    ] {
        fs::write(folder.join("runs"), "").unwrap();
        let seconds =
            1.0 / rate(1, |_| run(Command::new(program).args(arguments).current_dir(folder)));
        let runs = fs::metadata(folder.join("runs")).unwrap().len();
        println!("| `{name}` | {seconds:.1} s | {runs} | {} |", operations("small.mlir"));
    }
}
