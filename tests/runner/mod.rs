//! Random programs give one result in every form, and mlir-runner agrees.
//!
//! `MLIR_RUNNER` names the program.

mod program;

use std::process::Command;

use mlirkit::exec::Engine;
use mlirkit::ir::Module;
use mlirkit::{FormatOptions, PrintOptions};

use crate::support;

fn result(text: &str) -> String {
    let engine = Engine::new(&Module::parse(text).unwrap()).unwrap();
    engine.call("main", &[]).unwrap()[0].to_string()
}

fn result_in_every_form(seed: u64) -> String {
    let text = program::generate(seed);
    let (expected, module) = (result(&text), Module::parse(&text).unwrap());
    let forms = [
        mlirkit::format(&mlirkit::parse(&text), &FormatOptions::new().width(60)).into_text(),
        module.print(&PrintOptions::new().generic(true)).unwrap(),
        module.lower().unwrap().print(&PrintOptions::new()).unwrap(),
    ];
    for form in forms {
        assert_eq!(result(&form), expected, "seed {seed}:\n{form}");
    }
    expected
}

#[test]
fn formatting_printing_and_lowering_keep_the_result() {
    let results: std::collections::HashSet<_> = (0..3).map(result_in_every_form).collect();
    assert_eq!(results.len(), 3);
}

#[test]
#[ignore = "needs mlir-opt and mlir-runner"]
fn mlir_runner_agrees_on_two_hundred_programs() {
    let passes =
        "--convert-scf-to-cf --arith-expand --convert-to-llvm --reconcile-unrealized-casts";
    let programs = Vec::from_iter((0..200).map(program::generate));
    for (seed, lowered) in (0..).zip(support::mlir_opt_each(passes, &programs)) {
        let mut runner =
            Command::new(std::env::var("MLIR_RUNNER").unwrap_or("mlir-runner-22".into()));
        let done = support::run(runner.arg("--entry-point-result=i64"), lowered.unwrap());
        assert_eq!(result_in_every_form(seed), done.out.trim(), "seed {seed}: {}", done.err);
    }
}
