//! Findings point at the cause, and name what was probably meant.

use mlirkit::{Analysis, Code, Diagnostic, LoadOptions};

fn function(body: &str) -> String {
    format!(
        "func.func private @g()\nfunc.func @f(%count: i64, %x: f32, %c: i1) {{\n{body}\nreturn\n}}"
    )
}

fn findings(text: &str) -> Vec<Diagnostic> {
    Analysis::new(text, &LoadOptions::new().near_misses(true)).diagnostics().to_vec()
}

#[test]
fn a_finding_points_at_its_cause_and_suggests_the_fix() {
    use Code::*;
    for (body, code, place, help) in [
        ("%s = arith.addi %x, %x : f32", TypeMismatch, "%x", "`arith.addf` takes these types"),
        ("%s = arith.cmpf oeq, %count, %count : i64", TypeMismatch, "%count", "`arith.cmpi`"),
        (
            "%s = arith.trunci %c : i1 to i8",
            TypeMismatch,
            "%c",
            "`arith.extsi` or `arith.extui` takes",
        ),
        ("%s = llvm.add %x, %x : f32", TypeMismatch, "%x", "`llvm.fadd`"),
        ("%s = arith.addi %cuont, %count : i64", UndefinedName, "%cuont", "did you mean `%count`?"),
        ("cf.br ^exti\n^exit:", UndefinedName, "^exti", "did you mean `^exit`?"),
        ("scf.if %c { call @g() : () -> () }", UnknownName, "call", "did you mean `func.call`?"),
        ("%s = airth.mulf %x, %x : f32", NearMiss, "airth.mulf", "did you mean `arith.mulf`?"),
        (
            "%m = memref.alloc() {alignement = 8} : memref<f32>",
            NearMiss,
            "alignement",
            "`alignment`",
        ),
    ] {
        let text = function(body);
        let [only] = &findings(&text)[..] else { panic!("{body}: {:?}", findings(&text)) };
        assert_eq!((only.code(), &text[only.span().range()]), (code, place), "{only}");
        assert!(only.help().is_some_and(|it| it.contains(help)), "{only:?}");
    }
}

#[test]
fn a_wrong_type_is_traced_to_its_definition() {
    let text = function("%s = arith.addi %x, %x : f32");
    let error = &findings(&text)[0];
    let (origin, label) = error.related().next().unwrap();
    assert_eq!(
        (origin.start(), label),
        (text.find("%x").unwrap(), "`%x` gets the type `f32` here")
    );
}

#[test]
fn an_unrelated_operation_is_not_suggested() {
    for body in ["%s = arith.andi %x, %x : f32", "%s = llvm.intr.smax(%x, %x) : (f32, f32) -> f32"]
    {
        assert_eq!(Vec::from_iter(findings(&function(body)).iter().map(Diagnostic::help)), [None]);
    }
}

#[test]
fn names_that_only_look_alike_get_no_note() {
    for body in [
        "%s = mhlo.constant dense<1> : tensor<i8>",
        "%s = arth.frobnicate %x",
        "%m = memref.alloc() {my.alignement = 8, note} : memref<f32>",
        "%m = memref.alloc() {alignment = 8, alignments = [8]} : memref<f32>",
    ] {
        assert_eq!(findings(&function(body)), [], "{body}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn near_misses_fail_no_run_and_the_library_gives_them_only_on_request() {
    let text = function(&"airth.mulf %x, %x : f32\n".repeat(300));
    assert!(findings(&text).iter().all(|it| it.severity() == mlirkit::Severity::Note));
    assert_eq!(Analysis::new(&*text, &LoadOptions::new()).diagnostics(), []);
    let project = crate::support::Project::new(&[
        ("a.mlir", &*text),
        ("mlirkit.toml", "baseline = \"known\""),
    ]);
    assert!(project.run("check --update-baseline").err.contains("holds back 0 findings"));
    let done = project.run("check --strict");
    assert!(done.status == Some(0) && done.err.contains("`arith.mulf`?\n"), "{done:?}");
    assert!(done.err.contains("Checked 1 file: no errors.\n"), "{}", done.err);
}
