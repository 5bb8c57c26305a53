//! Times the `mlirkit` command beside mlir-opt, as whole processes, on input generated here.
//!
//! Run with `cargo bench --features exec`. It needs GNU `time`, `mlir-opt-22` and `mlir-runner-22`,
//! or the programs in `MLIR_OPT` and `MLIR_RUNNER`. The table `folder` also needs `llvm-tblgen` and
//! MLIR's headers, which `MLIR_INCLUDE` may name. For only some tables, add `--bench
//! beside_mlir_opt` and their names: `commands`, `dumps`, `folder`, `diff`, `passes` or `fuzzing`.

#[path = "beside_mlir_opt/folder.rs"]
mod folder;
#[path = "beside_mlir_opt/fuzzing.rs"]
mod fuzzing;
mod inputs;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use inputs::kernels;

const RUNS: usize = 5;
const GENERIC: &str = "--mlir-print-op-generic";

fn weights(count: usize) -> String {
    let numbers: Vec<String> =
        (0..500_000).map(|index| (index * 37 % 251 - 125).to_string()).collect();
    let (numbers, bytes) = (numbers.join(", "), "3F8A00C1".repeat(250_000));
    let pair = |index| {
        format!(
            "%list{index} = arith.constant dense<[{numbers}]> : tensor<500000xi8>\n\
             %blob{index} = arith.constant dense<\"0x{bytes}\"> : tensor<250000xi32>\n"
        )
    };
    (0..count).map(pair).collect()
}

/// One function of like operations, each of which uses the two before it.
fn chain(count: usize) -> String {
    let operation = |at: usize| {
        let name = ["addf", "mulf", "subf"][at % 3];
        format!("  %{} = arith.{name} %{at}, %{} : tensor<8xf32>\n", at + 2, at + 1)
    };
    let body = String::from_iter((0..count).map(operation));
    format!("func.func @chain(%0: tensor<8xf32>, %1: tensor<8xf32>) {{\n{body}  return\n}}\n")
}

/// Seconds and peak megabytes.
fn measure(command: &[&str], input: &Path) -> [f64; 2] {
    let mut timed = Command::new("time");
    timed.arg("-f%M").args(command).stdin(File::open(input).unwrap()).stdout(Stdio::null());
    let start = Instant::now();
    let output = timed.output().expect("GNU time is installed");
    let (seconds, messages) =
        (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    let status = i32::from(command.contains(&"diff"));
    assert_eq!(output.status.code(), Some(status), "{command:?}: {messages}");
    [seconds, messages.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6]
}

/// [`medians_of`] commands that are told to read standard input.
fn medians<const COUNT: usize>(commands: [&[&str]; COUNT], input: &Path) -> [[f64; 2]; COUNT] {
    let commands = commands.map(|command| [command, &["-"]].concat());
    medians_of(commands.each_ref().map(Vec::as_slice), input)
}

/// For each command its median seconds and megabytes. They take turns, so that noise hits all alike.
fn medians_of<const COUNT: usize>(commands: [&[&str]; COUNT], input: &Path) -> [[f64; 2]; COUNT] {
    let rounds: Vec<_> =
        (0..RUNS).map(|_| commands.map(|command| measure(command, input))).collect();
    std::array::from_fn(|command| {
        [0, 1].map(|figure| {
            let mut samples: Vec<_> = rounds.iter().map(|round| round[command][figure]).collect();
            samples.sort_by(f64::total_cmp);
            samples[RUNS / 2]
        })
    })
}

fn mlirkit(job: &str) -> Vec<&str> {
    [env!("CARGO_BIN_EXE_mlirkit")].into_iter().chain(job.split(' ')).collect()
}

fn megabytes(path: &Path) -> f64 {
    fs::metadata(path).unwrap().len() as f64 / 1e6
}

fn cell([seconds, megabytes]: [f64; 2]) -> String {
    format!("{:.0} ms, {megabytes:.0} MB", seconds * 1e3)
}

fn compare(name: &str, input: &Path, job: &str, peer: &[&str]) {
    let [ours, theirs] = medians([&mlirkit(job), peer], input);
    let size = match megabytes(input) {
        size @ 1.0.. => format!("{size:.0} MB"),
        size => format!("{:.0} kB", size * 1e3),
    };
    let (speed, memory) = (theirs[0] / ours[0], ours[1] / theirs[1]);
    println!(
        "| {name}, {size} | `{job}` | {} | {} | {speed:.1}× | {memory:.2}× |",
        cell(ours),
        cell(theirs)
    );
}

/// `diff` beside `check` of one side, and beside the text diff of GNU diffutils.
fn diffs(folder: &Path) {
    println!("\n| Each side | What differs | `diff` | Over `check` | GNU `diff` |");
    println!("| --- | --- | --- | --- | --- |");
    let [old, new] = ["old", "new"].map(|name| folder.join(name));
    let growing = ["functions", "one function"].map(|input| [1, 2, 4].map(|size| (input, size)));
    for &(input, size) in growing.as_flattened().iter().chain(&[("no grammar", 2)]) {
        let text = match input {
            "functions" => kernels(12_000 * size),
            "one function" => chain(200_000 * size),
            _ => kernels(12_000 * size).replace('.', "_x."),
        };
        let (front, back) = text.split_at(text.len() / 2);
        let one = front.to_owned() + &back.replacen(".mulf", ".divf", 1);
        let every = text.replace("f32", "f64").replace("index", "i64").replace("to 64", "to 8");
        fs::write(&old, &text).unwrap();
        for (change, changed) in [("one op", one), ("every op", every)] {
            fs::write(&new, changed).unwrap();
            let new = new.to_str().unwrap();
            let ours = [env!("CARGO_BIN_EXE_mlirkit"), "diff", new];
            let [ours, check, gnu] = medians([&ours, &mlirkit("check"), &["diff", new]], &old);
            let (size, ratio) = (megabytes(&old), ours[0] / check[0]);
            println!(
                "| {input}, {size:.0} MB | {change} | {} | {ratio:.1}× | {} |",
                cell(ours),
                cell(gnu)
            );
        }
    }
}

/// `passes` on a log of a gigabyte, beside `grep` counting its headers.
fn logs(folder: &Path) {
    println!(
        "\n| Log of 1 GB | Dumps that change | `passes` | `grep -c` |\n| --- | --- | --- | --- |"
    );
    let path = folder.join("log");
    for (functions, period) in [(1_200, 5), (1_200, 1), (12, 5), (12, 1)] {
        let (module, mut log) = (kernels(functions), File::create(&path).unwrap());
        let count = 1_000_000_000 / module.len();
        for number in 0..count {
            let changed =
                module.replacen("constant 0", &format!("constant {}", number / period), 1);
            let header = "// -----// IR Dump After CSE (cse) //----- //";
            write!(log, "{header}\nmodule {{\n{changed}}}\n\n").unwrap();
        }
        let [ours, grep] =
            medians([&mlirkit("passes"), &["sh", "-c", "grep -c 'IR Dump' | cat"]], &path);
        let size = module.len() / 1000;
        println!(
            "| {count} dumps of {size} kB | 1 in {period} | {} | {} |",
            cell(ours),
            cell(grep)
        );
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let named = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let tables: [(_, fn(&Path)); _] = [
        ("commands", commands),
        ("dumps", dumps),
        ("folder", folder::table),
        ("diff", diffs),
        ("passes", logs),
        ("fuzzing", fuzzing::tables),
    ];
    for (name, table) in tables {
        if named.is_empty() || named.iter().any(|it| it == name) {
            table(folder.path());
        }
    }
}

fn commands(folder: &Path) {
    let mlir_opt = std::env::var("MLIR_OPT").unwrap_or_else(|_| "mlir-opt-22".into());
    let path = |name| folder.join(name);
    fs::write(path("custom"), kernels(24_000)).unwrap();
    fs::write(path("small"), kernels(2)).unwrap();
    fs::write(path("weights"), weights(12)).unwrap();
    let mut convert = Command::new(&mlir_opt);
    convert.arg(GENERIC).arg(path("custom")).arg("-o").arg(path("generic"));
    assert!(convert.status().expect("mlir-opt is installed").success());

    println!(
        "| Input | Command | mlirkit | MLIR | Speed | Memory |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (input, job) in [
        ("custom", "fmt"),
        ("custom", "fmt --width 100"),
        ("generic", "fmt"),
        ("weights", "fmt"),
        ("custom", "check"),
        ("small", "check"),
        ("custom", "print"),
        ("generic", "print --generic"),
    ] {
        compare(
            input,
            &path(input),
            job,
            &[&mlir_opt, GENERIC][..if input == "generic" { 2 } else { 1 }],
        );
    }
    if cfg!(feature = "exec") {
        let runner = std::env::var("MLIR_RUNNER").unwrap_or_else(|_| "mlir-runner-22".into());
        let passes = "--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts";
        let pipeline = format!("{mlir_opt} {passes} | {runner} --entry-point-result=i64");
        let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/gcd.mlir");
        compare("program", &program, "run", &["sh", "-c", &pipeline]);
    }
}

fn dumps(folder: &Path) {
    println!("\n| Dump | Command | mlirkit | Memory over size |\n| --- | --- | --- | --- |");
    for (name, text) in [("weights", weights(46) + &kernels(2_000)), ("ops only", kernels(220_000))]
    {
        let dump = folder.join("dump");
        fs::write(&dump, text).unwrap();
        for job in ["outline", "fmt --elide 256", "check"] {
            let ([ours], size) = (medians([&mlirkit(job)], &dump), megabytes(&dump));
            println!(
                "| {name}, {size:.0} MB | `{job}` | {} | {:.1}× |",
                cell(ours),
                ours[1] / size
            );
        }
    }
}
