//! Compares mlirkit with the real mlir-opt. Run with `cargo test --test differential -- --ignored`.
//!
//! `MLIRKIT_CORPUS` names a folder to use in place of the fixtures, and `MLIR_OPT` the program.

mod support;

use mlirkit::ir::Module;
use mlirkit::roundtrip::{self, Generator};
use mlirkit::{FormatOptions, LoadOptions, PrintOptions};
use support::mlir_opt;

/// The IR in generic form, or mlir-opt's complaint.
fn meaning(text: &str) -> Result<String, String> {
    mlir_opt("--mlir-print-op-generic", text)
}

/// What mlirkit gets wrong about the IR of a text that mlir-opt reads as `expected`.
fn other_meaning(text: &str, expected: &str) -> Option<String> {
    let module = match Module::parse(text) {
        Ok(module) => module,
        Err(error) => return Some(format!("refused: {error}")),
    };
    if let Err(violation) = roundtrip::check_meaning(&mlirkit::load(text, &LoadOptions::new())) {
        return Some(violation.to_string());
    }
    [false, true].into_iter().find_map(|is_generic| {
        let printed = module.print(&PrintOptions::new().generic(is_generic)).ok()?;
        // mlir-opt simplifies some affine maps further each time that it reads them.
        let is_same = |read: String| read == expected || meaning(&read) == meaning(expected);
        (!meaning(&printed).is_ok_and(is_same))
            .then(|| format!("other IR after printing:\n{printed}"))
    })
}

/// What mlirkit gets wrong about a text that mlir-opt reads as `expected`.
fn disagreement(text: &str, expected: &str) -> Option<String> {
    let file = match mlirkit::parse(text).into_result() {
        Ok(file) => file,
        Err(error) => return Some(format!("refused: {error}")),
    };
    [FormatOptions::new(), FormatOptions::new().width(60)]
        .iter()
        .find_map(|options| {
            let formatted = mlirkit::format(&file, options);
            let is_same =
                formatted.text() == text || meaning(formatted.text()).as_deref() == Ok(expected);
            (!is_same).then(|| format!("other IR after formatting with {options:?}"))
        })
        .or_else(|| other_meaning(text, expected))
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

#[test]
#[ignore = "needs mlir-opt"]
fn the_printer_matches_byte_for_byte() {
    let plain = PrintOptions::new;
    for path in support::files("snapshots/print", "mlir")
        .iter()
        .filter(|path| !path.ends_with("unknown-dialect.mlir"))
    {
        let text = support::read(path);
        for (flags, options) in [
            ("", plain()),
            ("--mlir-print-op-generic", plain().generic(true)),
            ("--mlir-print-local-scope", plain().local_scope(true)),
            ("--mlir-print-debuginfo", plain().debuginfo(true)),
        ] {
            for chunk in text.split("// -----\n") {
                let printed =
                    mlirkit::load(chunk, &LoadOptions::new().name("<stdin>")).print(&options);
                assert_eq!(
                    printed.unwrap(),
                    mlir_opt(flags, chunk).unwrap(),
                    "{} {flags}",
                    path.display()
                );
            }
        }
    }
}
