//! Times the `mlirkit` command beside mlir-opt, as whole processes, on input generated here.
//!
//! Run with `cargo bench`. It needs GNU `time`, and `mlir-opt-22` or the program in `MLIR_OPT`.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;
const GENERIC: &str = "--mlir-print-op-generic";

/// Loop nests and tensor code in the upstream dialects, in mlir-opt's layout.
fn kernels(count: usize) -> String {
    let mut text = String::new();
    for index in 0..count {
        let size = 8 + index % 120;
        let (buffer, tensor) =
            (format!("memref<{size}x64xf32>"), format!("tensor<{size}x{size}xf32>"));
        write!(
            text,
            "func.func @kernel{index}(%in: {buffer}, %out: {buffer}, %weights: {tensor}, %scale: f32) -> {tensor} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant {size} : index
  scf.for %row = %c0 to %rows step %c1 {{
    affine.for %column = 0 to 64 {{
      %value = memref.load %in[%row, %column] : {buffer}
      %scaled = arith.mulf %value, %scale fastmath<fast> : f32
      %is_less = arith.cmpf olt, %scaled, %value : f32
      %least = arith.select %is_less, %scaled, %value : f32
      memref.store %least, %out[%row, %column] : {buffer}
    }}
  }}
  %empty = tensor.empty() : {tensor}
  %product = linalg.matmul ins(%weights, %weights : {tensor}, {tensor}) outs(%empty : {tensor}) -> {tensor}
  return %product : {tensor}
}}
"
        )
        .unwrap();
    }
    text
}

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

/// Seconds and peak megabytes.
fn measure(command: &[&str], input: &Path) -> [f64; 2] {
    let mut timed = Command::new("time");
    timed
        .arg("-f%M")
        .args(command)
        .arg("-")
        .stdin(File::open(input).unwrap())
        .stdout(Stdio::null());
    let start = Instant::now();
    let output = timed.output().expect("GNU time is installed");
    let (seconds, messages) =
        (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}: {messages}");
    [seconds, messages.lines().last().unwrap().parse::<f64>().unwrap() / 1024.0]
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn main() {
    let mlir_opt = std::env::var("MLIR_OPT").unwrap_or_else(|_| "mlir-opt-22".into());
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("custom"), kernels(24_000)).unwrap();
    fs::write(path("weights"), weights(12)).unwrap();
    let converted = Command::new(&mlir_opt)
        .arg(GENERIC)
        .arg(path("custom"))
        .arg("-o")
        .arg(path("generic"))
        .status();
    assert!(converted.expect("mlir-opt is installed").success());

    println!(
        "| Input | Command | mlirkit | mlir-opt | Speed | Memory |\n| --- | --- | --- | --- | --- | --- |"
    );
    for (input, job) in [
        ("custom", "fmt"),
        ("custom", "fmt --width 100"),
        ("generic", "fmt"),
        ("weights", "fmt"),
        ("custom", "check"),
    ] {
        let ours: Vec<&str> =
            [env!("CARGO_BIN_EXE_mlirkit")].into_iter().chain(job.split(' ')).collect();
        let theirs = &[&mlir_opt, GENERIC][..if input == "generic" { 2 } else { 1 }];
        let rounds: Vec<_> = (0..RUNS)
            .map(|_| [measure(&ours, &path(input)), measure(theirs, &path(input))].concat())
            .collect();
        let [time, memory, peer_time, peer_memory] =
            [0, 1, 2, 3].map(|figure| median(rounds.iter().map(|round| round[figure]).collect()));
        println!(
            "| {input}, {:.0} MB | `{job}` | {time:.2} s, {memory:.0} MB | {peer_time:.2} s, {peer_memory:.0} MB | {:.1}× | {:.2}× |",
            fs::metadata(path(input)).unwrap().len() as f64 / 1e6,
            peer_time / time,
            memory / peer_memory,
        );
    }
}
