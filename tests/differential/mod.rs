//! Compares mlirkit with the real mlir-opt, which `MLIR_OPT` names.
//!
//! `MLIRKIT_CORPUS` names a folder to use in place of the fixtures.

mod agreement;

use std::path::Path;

use mlirkit::ir::Module;
use mlirkit::roundtrip::Generator;
use mlirkit::{LoadOptions, PrintOptions};

use crate::fuzzed::programs::{GENERATORS, MIXES};
use crate::snapshots::{BAD, assert_beside};
use crate::support::{files, mlir_opt, mlir_opt_each};
use agreement::{Verdict, verdicts};

const GENERIC: &str = "--mlir-print-op-generic";

/// Fixtures that mlirkit prints in another way than mlir-opt, on purpose.
const PRINTED_OTHERWISE: [&str; 3] = [
    // mlir-opt's custom form loses something, or cannot be read back.
    "unlike-mlir-opt.mlir",
    // mlir-opt drops the definition of an alias that only an opaque attribute uses.
    "alias-in-opaque-attribute.mlir",
    // It tests an op whose custom form mlirkit does not know.
    "generic-op-with-default-dialect.mlir",
];

/// The name and the text of each chunk under a folder.
fn chunks(folder: &Path) -> (Vec<String>, Vec<String>) {
    let mut chunks = Vec::new();
    for path in files(folder, "mlir") {
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        let name = path.strip_prefix(folder).unwrap().display();
        for (index, chunk) in text.split("\n// -----\n").enumerate() {
            chunks.push((format!("{name} chunk {index}"), chunk.into()));
        }
    }
    chunks.into_iter().unzip()
}

fn fixtures(folder: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("snapshots").join(folder)
}

#[test]
#[ignore = "needs mlir-opt"]
fn files_that_mlir_opt_accepts() {
    let corpus = std::env::var("MLIRKIT_CORPUS").map(|it| std::path::absolute(it).unwrap());
    let (names, texts) = chunks(corpus.as_ref().unwrap_or(&fixtures("")));
    let (mut agreed, mut without_generic, mut failures) = (0, Vec::new(), Vec::new());
    for (name, verdict) in names.into_iter().zip(verdicts(&texts)) {
        match verdict {
            Some(Verdict::Agrees) => agreed += 1,
            Some(Verdict::NoGenericForm) => without_generic.push(name),
            Some(Verdict::Differs(how)) => failures.push(format!("{name}: {how}")),
            Some(Verdict::Undecided) => failures.push(format!("{name}: mlir-opt reads no output")),
            None => {}
        }
    }
    println!(
        "Of the {} chunks that mlir-opt accepts, {agreed} agree, {} have no generic form and {} differ",
        agreed + without_generic.len() + failures.len(),
        without_generic.len(),
        failures.len(),
    );
    assert!(agreed > 0 && failures.is_empty(), "{}", failures.join("\n"));
    if corpus.is_err() {
        assert_beside(&fixtures("no-generic-form"), &without_generic.join("\n"));
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn mlir_opt_refuses_exactly_the_chunks_that_break_a_rule() {
    let (names, texts) = chunks(&fixtures("verify"));
    for ((name, text), output) in names.iter().zip(&texts).zip(mlir_opt_each("", &texts)) {
        assert_eq!(output.is_none(), text.trim_start().starts_with(BAD), "{name}: {text}");
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn a_thousand_generated_modules() {
    let module = |seed| Generator::new().careless(seed % 2 == 1).generate_seeded(seed);
    let verdicts = verdicts(&Vec::from_iter((0..1000).map(module))).into_iter().enumerate();
    let others = Vec::from_iter(verdicts.filter(|(_, verdict)| *verdict != Some(Verdict::Agrees)));
    assert_eq!(others, []);
}

#[test]
#[ignore = "needs mlir-opt"]
fn generated_programs_are_accepted_and_printed_alike() {
    for (mix, generator) in MIXES.iter().zip(&*GENERATORS) {
        let texts = Vec::from_iter((0..150).map(|seed| generator.generate_seeded(seed)));
        for (flags, is_generic) in [("", false), (GENERIC, true)] {
            for ((seed, text), theirs) in texts.iter().enumerate().zip(mlir_opt_each(flags, &texts))
            {
                let ours = mlirkit::load(text, &LoadOptions::new());
                let ours = ours.print(&PrintOptions::new().generic(is_generic)).ok();
                assert_eq!(ours, theirs, "{mix}, seed {seed} {flags}");
            }
        }
    }
}

/// A slip that keeps the syntax puts the verifiers to the test.
#[test]
#[ignore = "needs mlir-opt"]
fn a_generated_program_with_another_type_gets_no_false_alarm() {
    let slips =
        [("i32", "i64"), ("f32", "i32"), (": index", ": i64"), ("<4x", "<?x"), ("x2x", "x3x")];
    let mut texts = Vec::new();
    for generator in &*GENERATORS {
        for (seed, (old, new)) in (0..60).zip(slips.iter().cycle()) {
            texts.push(generator.clone().size(8).generate_seeded(seed).replace(old, new));
        }
    }
    let (mut refused, mut caught) = (0, 0);
    for (text, theirs) in texts.iter().zip(mlir_opt_each("", &texts)) {
        let ours = Module::parse(text);
        assert!(ours.is_ok() || theirs.is_none(), "{}\n{text}", ours.unwrap_err());
        refused += usize::from(theirs.is_none());
        caught += usize::from(ours.is_err());
    }
    assert!(refused > 50 && 100 * caught >= 95 * refused, "caught {caught} of {refused}");
}

#[test]
#[ignore = "needs mlir-opt"]
fn the_printer_matches_byte_for_byte() {
    let (names, texts) = chunks(&fixtures("print"));
    // mlir-opt cannot read an opaque op. `snapshots/text-only.snap` lists the fixtures with one.
    let has_generic_form = |text: &str| {
        mlirkit::load(text, &LoadOptions::new()).print(&PrintOptions::new().generic(true)).is_ok()
    };
    let is_comparable = |(name, text): &(String, String)| {
        has_generic_form(text) && !PRINTED_OTHERWISE.iter().any(|it| name.starts_with(it))
    };
    let (names, texts): (Vec<_>, Vec<_>) =
        names.into_iter().zip(texts).filter(is_comparable).unzip();
    // Locations would count lines in a batch.
    let located = texts.iter().map(|text| mlir_opt("--mlir-print-debuginfo", text).ok()).collect();
    let plain = PrintOptions::new;
    for (options, outputs) in [
        (plain(), mlir_opt_each("", &texts)),
        (plain().generic(true), mlir_opt_each(GENERIC, &texts)),
        (plain().local_scope(true), mlir_opt_each("--mlir-print-local-scope", &texts)),
        (plain().debuginfo(true), located),
    ] {
        for ((name, text), theirs) in names.iter().zip(&texts).zip(outputs) {
            let ours = mlirkit::load(text, &LoadOptions::new().name("<stdin>")).print(&options);
            assert_eq!(ours.unwrap(), theirs.expect(name), "{name} {options:?}");
        }
    }
}

/// For each text, the lowered module or `None` for a refusal, from mlirkit and from mlir-opt.
fn lowered_by_both(texts: &[String]) -> impl Iterator<Item = (Option<String>, Option<String>)> {
    let ours = texts.iter().map(|text| {
        let lowered = Module::parse(text).unwrap().lower().ok()?;
        Some(lowered.print(&PrintOptions::new().generic(true)).unwrap() + "\n")
    });
    ours.zip(mlir_opt_each(&format!("--convert-func-to-llvm {GENERIC}"), texts))
}

#[test]
#[ignore = "needs mlir-opt"]
fn lowering_matches_byte_for_byte() {
    let (names, texts) = chunks(&fixtures("lower"));
    for (name, (ours, theirs)) in names.iter().zip(lowered_by_both(&texts)) {
        assert_eq!(ours.expect(name), theirs.expect(name), "{name}");
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn each_linkage_is_lowered_or_refused_alike() {
    let linkages = "private internal available_externally linkonce weak common appending extern_weak \
                    linkonce_odr weak_odr external";
    let cases = Vec::from_iter(linkages.split(' ').flat_map(|it| [(it, ""), (it, "{ return }")]));
    let texts = Vec::from_iter(cases.iter().map(|(linkage, body)| {
        format!(
            "func.func private @f() attributes {{llvm.linkage = #llvm.linkage<{linkage}>}} {body}"
        )
    }));
    for ((linkage, body), (ours, theirs)) in cases.into_iter().zip(lowered_by_both(&texts)) {
        let is_valid = match body {
            "" => matches!(linkage, "external" | "extern_weak"),
            _ => linkage != "common",
        };
        assert_eq!((ours.is_some(), ours), (is_valid, theirs), "{linkage} {body}");
    }
}
