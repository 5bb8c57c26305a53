//! Compares mlirkit with the real mlir-opt. Run with `cargo test --test differential -- --ignored`.
//!
//! `MLIRKIT_CORPUS` names a folder to use in place of the fixtures, and `MLIR_OPT` the program.

mod support;

use std::process::Command;

use mlirkit::FormatOptions;
use mlirkit::roundtrip::Generator;

/// The IR in generic form, or mlir-opt's complaint.
fn meaning(text: &str) -> Result<String, String> {
    let program = std::env::var("MLIR_OPT").unwrap_or_else(|_| "mlir-opt-22".into());
    let options =
        ["--allow-unregistered-dialect", "--mlir-print-op-generic", "--mlir-disable-threading"];
    let done = support::run(Command::new(program).args(options), text);
    if done.status == Some(0) { Ok(done.out) } else { Err(done.err) }
}

/// What mlirkit gets wrong about a text that mlir-opt reads as `expected`.
fn disagreement(text: &str, expected: &str) -> Option<String> {
    let file = match mlirkit::parse(text).into_result() {
        Ok(file) => file,
        Err(error) => return Some(format!("refused: {error}")),
    };
    [FormatOptions::new(), FormatOptions::new().width(60)].iter().find_map(|options| {
        let formatted = mlirkit::format(&file, options);
        let is_same =
            formatted.text() == text || meaning(formatted.text()).as_deref() == Ok(expected);
        (!is_same).then(|| format!("other IR after formatting with {options:?}"))
    })
}

#[test]
#[ignore = "needs mlir-opt"]
fn files_that_mlir_opt_accepts() {
    let folder = std::env::var("MLIRKIT_CORPUS")
        .map_or("snapshots".into(), |folder| std::path::absolute(folder).unwrap());
    let (mut compared, mut failures) = (0, Vec::new());
    for path in support::files(folder, "mlir") {
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        for (index, chunk) in text.split("\n// -----\n").enumerate() {
            let Ok(expected) = meaning(chunk) else { continue };
            compared += 1;
            failures.extend(
                disagreement(chunk, &expected)
                    .map(|why| format!("{} chunk {index}: {why}", path.display())),
            );
        }
    }
    println!(
        "mlirkit agrees on {} of the {compared} chunks that mlir-opt accepts",
        compared - failures.len()
    );
    assert!(compared > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs mlir-opt"]
fn a_thousand_generated_modules() {
    for seed in 0..1000 {
        let text = Generator::new().careless(seed % 2 == 1).generate_seeded(seed);
        let expected =
            meaning(&text).unwrap_or_else(|complaint| panic!("seed {seed}: {complaint}"));
        assert_eq!(disagreement(&text, &expected), None, "seed {seed}");
    }
}
