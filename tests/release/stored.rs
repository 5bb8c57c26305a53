//! Files that users keep: grammars, settings and formatted MLIR.

use crate::support::{Project, Run, files, mlirkit, read, run};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/frozen");

fn run_on_frozen(arguments: &str) -> Run {
    run(mlirkit(&format!("{arguments} --isolated")).current_dir(FROZEN), "")
}

#[test]
fn each_construct_of_the_notation_keeps_its_meaning() {
    let with_grammar = |arguments| {
        let done = run_on_frozen(&format!("{arguments} --dialect notation.ops"));
        assert_eq!(done.status, Some(0), "{arguments}: {}", done.err);
        done
    };
    let generic = with_grammar("print --generic notation.mlir").out;
    assert_eq!(generic, read(format!("{FROZEN}/notation.generic")));

    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let custom = with_grammar("print notation.mlir").out;
    assert_eq!(words(&custom), words(&read(format!("{FROZEN}/notation.printed"))));

    assert!(with_grammar("roundtrip notation.mlir").err.contains("1 chunk by meaning"));
    let checked = with_grammar("check --strict notation.mlir notation-opaque.mlir").err;
    assert!(checked.starts_with("Checked 2 files: no errors."), "{checked}");
}

#[test]
fn formatted_files_stay_as_they_are() {
    for (folder, flags) in [("default", ""), ("width-60", ""), ("width-60", "--width 60")] {
        let count = files(format!("{FROZEN}/formatted/{folder}"), "mlir").len();
        let done = run_on_frozen(&format!("fmt --diff {flags} formatted/{folder}"));
        assert!(done.out.is_empty(), "fmt {flags} changes them:\n{}", done.out);
        assert!(
            count > 50 && done.err.contains(&format!(" {count} left unchanged")),
            "{}",
            done.err
        );
    }
}

#[test]
fn each_key_of_the_settings_keeps_its_effect() {
    let project = Project::new(&[
        ("mlirkit.toml", &*read(format!("{FROZEN}/settings.toml"))),
        ("grammars/toy.ops", "ops 1; dialect toy; op halt { syntax `now` attr-dict; }"),
        ("test/good.mlir", "module {\ntoy.halt now {first_attribute, second_attribute}\n}\n"),
        ("test/old.mlir", "toy.stop\n"),
        ("test/third_party/bad.mlir", "("),
    ]);
    let check = |flags: &str| {
        run(
            mlirkit(&format!("check --output-format concise {flags}"))
                .current_dir(project.path("test")),
            "",
        )
    };
    assert!(check("").err.starts_with("old.mlir:1:1: error: "), "{:?}", check(""));
    assert!(check("--mode default").err.starts_with("old.mlir:1:1: warning: "));
    assert_eq!(check("--syntax-only").err, "Checked 2 files: no errors.\n");
    assert_eq!(project.run("print --generic test/good.mlir").status, Some(0));
    assert_eq!(project.run("fmt").status, Some(0));
    let formatted = project.read("test/good.mlir");
    assert!(formatted.starts_with("module {\n    toy.halt") && formatted.lines().count() > 3);
}

/// These had no grammar in the first release, so users described them.
#[test]
fn a_grammar_for_what_upstream_parses_in_cpp_keeps_its_meaning() {
    let grammar = "ops 1;
        dialect spirv;
        op Constant { results r; syntax $value `is` type($r) attr-dict; }
        op Load { syntax $ptr attr-dict `:` qualified(type($ptr)) `->` type($value); }";
    let text = "func.func @f(%p: !spirv.ptr<f32, Function>) {
        %one = spirv.Constant 1 : i32 is i32
        %x = spirv.Load %p : !spirv.ptr<f32, Function> -> f32
        return
    }";
    let project = Project::new(&[("mine.ops", grammar), ("a.mlir", text)]);
    let done = project.run("print --generic --dialect mine.ops a.mlir");
    assert!(done.out.contains(r#""spirv.Constant"() <{value = 1 : i32}> : () -> i32"#), "{done:?}");
    assert!(done.out.contains(r#""spirv.Load"(%arg0) : (!spirv.ptr<f32, Function>) -> f32"#));
}
