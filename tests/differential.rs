//! Compares mlirkit with the real mlir-opt.
//!
//! `MLIRKIT_CORPUS` names a folder to use in place of the fixtures, and `MLIR_OPT` the program.

use mlirkit::ir::Module;
use mlirkit::roundtrip::{self, Generator};
use mlirkit::{FormatOptions, LoadOptions, PrintOptions};

use crate::support::{self, mlir_opt};

const GENERIC: &str = "--mlir-print-op-generic";

/// The IR in generic form, or mlir-opt's complaint.
fn meaning(text: &str) -> Result<String, String> {
    mlir_opt(GENERIC, text)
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
    [("", false), (GENERIC, true)].into_iter().find_map(|(flags, is_generic)| {
        let printed = module.print(&PrintOptions::new().generic(is_generic)).ok()?;
        // mlir-opt does not read all its own output as the same IR, and some not at all.
        let is_as_good = || {
            let (own, read) = (mlir_opt(flags, text).unwrap(), meaning(&printed).ok());
            read.as_deref() == Some(expected) || read == meaning(&own).ok()
        };
        (printed.trim_end() != expected.trim_end() && !is_as_good())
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
            (GENERIC, plain().generic(true)),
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

/// The lowered module or a refusal, from mlirkit and from mlir-opt.
fn lowered_by_both(text: &str) -> [Option<String>; 2] {
    let ours = Module::parse(text).unwrap().lower().ok();
    let ours = ours.map(|module| module.print(&PrintOptions::new().generic(true)).unwrap() + "\n");
    [ours, mlir_opt(&format!("--convert-func-to-llvm {GENERIC}"), text).ok()]
}

#[test]
#[ignore = "needs mlir-opt"]
fn lowering_matches_byte_for_byte() {
    for path in support::files("snapshots/lower", "mlir") {
        for chunk in support::read(&path).split("// -----\n") {
            let [ours, theirs] = lowered_by_both(chunk).map(Option::unwrap);
            assert_eq!(ours, theirs, "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn each_linkage_is_lowered_or_refused_alike() {
    let linkages = "private internal available_externally linkonce weak common appending extern_weak \
                    linkonce_odr weak_odr external";
    let mut lowered = 0;
    for (linkage, body) in linkages.split(' ').flat_map(|it| [(it, ""), (it, "{ return }")]) {
        let text = format!(
            "func.func private @f() attributes {{llvm.linkage = #llvm.linkage<{linkage}>}} {body}"
        );
        let [ours, theirs] = lowered_by_both(&text);
        assert_eq!(ours, theirs, "{text}");
        lowered += usize::from(ours.is_some());
    }
    assert_eq!(lowered, 12);
}
