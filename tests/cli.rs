//! The real binary, on files in a scratch folder.

use std::fs;

use crate::support::{Project, mlirkit, run};

const UNTIDY: &str = "demo.op( %a,%b )\n";
const TIDY: &str = "demo.op(%a, %b)\n";
const BROKEN: &str = "demo.op( %a\n";

#[test]
fn fmt_rewrites_a_folder_and_honours_gitignore() {
    let project = Project::new(&[
        ("a.mlir", UNTIDY),
        ("deep/b.mlir", TIDY),
        ("build/c.mlir", UNTIDY),
        ("d.txt", UNTIDY),
        (".gitignore", "build/\n"),
    ]);
    let modified = || fs::metadata(project.path("deep/b.mlir")).unwrap().modified().unwrap();
    let before = modified();
    let done = project.run("fmt");
    assert_eq!((done.status, &*done.err), (Some(0), "1 file reformatted, 1 left unchanged.\n"));
    assert_eq!(
        [project.read("a.mlir"), project.read("build/c.mlir"), project.read("d.txt")],
        [TIDY, UNTIDY, UNTIDY]
    );
    assert_eq!(modified(), before);
}

#[test]
fn a_gitignore_above_a_repository_has_no_effect_in_it() {
    let project = Project::new(&[
        (".gitignore", "*.mlir\n"),
        ("outside.mlir", UNTIDY),
        ("repository/.git/HEAD", ""),
        ("repository/.gitignore", "built.mlir\n"),
        ("repository/test/a.mlir", UNTIDY),
        ("repository/test/built.mlir", UNTIDY),
    ]);
    for (folder, found) in [
        ("", "repository/test/a.mlir"),
        ("repository", "test/a.mlir"),
        ("repository/test", "a.mlir"),
    ] {
        let done = run(mlirkit("fmt --check").current_dir(project.path(folder)), "");
        assert_eq!((done.status, done.out), (Some(1), format!("Would reformat {found}\n")));
    }
}

#[test]
fn check_and_diff_write_nothing() {
    let project = Project::new(&[("a.mlir", UNTIDY)]);
    let (check, diff) = (project.run("fmt --check"), project.run("fmt --diff"));
    assert_eq!((check.status, &*check.out), (Some(1), "Would reformat a.mlir\n"));
    assert_eq!(
        (diff.status, diff.out),
        (Some(1), format!("--- a.mlir\n+++ a.mlir\n@@ -1 +1 @@\n-{UNTIDY}+{TIDY}"))
    );
    assert_eq!(project.read("a.mlir"), UNTIDY);
}

#[test]
fn standard_input_goes_to_standard_output() {
    let done =
        run(&mut mlirkit("fmt --indent 4 --width 20 -"), "a.b {\nc.d %first, %second : i8\n}");
    assert_eq!(
        (done.status, &*done.out, &*done.err),
        (Some(0), "a.b {\n    c.d %first,\n        %second : i8\n}\n", "")
    );
}

#[test]
fn broken_standard_input_comes_back_whole() {
    let done =
        run(&mut mlirkit("fmt --stdin-filename open.mlir --output-format concise -"), BROKEN);
    assert_eq!((done.status, &*done.out), (Some(1), BROKEN));
    assert_eq!(done.err, "open.mlir:1:12: error: expected `)`, found the end of the input\n");
}

#[test]
fn a_bad_file_is_named_and_stops_no_other() {
    let project = Project::new(&[("a.mlir", BROKEN), ("b.mlir", UNTIDY), ("c.mlir", UNTIDY)]);
    let mut permissions = fs::metadata(project.path("c.mlir")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("c.mlir"), permissions).unwrap();

    let done = project.run("fmt a.mlir missing.mlir c.mlir b.mlir");
    assert_eq!(done.status, Some(2));
    for message in
        ["a.mlir:1:12", "missing.mlir: error: cannot read", "c.mlir: error: cannot write"]
    {
        assert!(done.err.contains(message), "{}", done.err);
    }
    assert_eq!(
        ["a.mlir", "b.mlir", "c.mlir"].map(|name| project.read(name)),
        [BROKEN, TIDY, UNTIDY]
    );
}

#[test]
fn a_broken_chunk_is_kept_and_the_rest_formatted() {
    let project = Project::new(&[("a.mlir", format!("{BROKEN}// -----\n{UNTIDY}"))]);
    assert_eq!(project.run("fmt").status, Some(1));
    assert_eq!(project.read("a.mlir"), format!("{BROKEN}// -----\n{TIDY}"));
}

#[cfg(unix)]
#[test]
fn permissions_and_links_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(&[("real.txt", UNTIDY)]);
    fs::set_permissions(project.path("real.txt"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("real.txt", project.path("link.mlir")).unwrap();

    assert_eq!(project.run("fmt").status, Some(0));
    assert_eq!(project.read("real.txt"), TIDY);
    assert!(project.path("link.mlir").is_symlink());
    assert_eq!(fs::metadata(project.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn check_reports_findings_but_not_expected_errors() {
    let project = Project::new(&[
        ("good.mlir", format!("// expected-error @+1 {{{{bad}}}}\n{BROKEN}")),
        ("bad.mlir", BROKEN.into()),
    ]);
    assert_eq!(project.run("check --syntax-only good.mlir").status, Some(0));
    let done = project.run("check --syntax-only");
    assert_eq!(done.status, Some(1));
    assert!(
        done.err.contains("1 │ demo.op( %a") && done.err.ends_with("Checked 2 files: 1 error.\n"),
        "{}",
        done.err
    );
}

#[test]
fn a_wrong_option_is_a_failure() {
    assert_eq!(run(&mut mlirkit("fmt --width 0 -"), "").status, Some(2));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = mlirkit("generate --seed 1").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn generate_depends_only_on_its_seed() {
    let module = |arguments| run(&mut mlirkit(arguments), "").out;
    assert_eq!(module("generate --seed 5"), module("generate --seed 5"));
    assert_ne!(module("generate --seed 5"), module("generate --seed 6"));
    assert!(
        module("generate --seed 5 --size 400").len()
            > 5 * module("generate --seed 5 --size 10").len()
    );
}

#[test]
fn roundtrip_sums_up_and_reports_invalid_input() {
    let project = Project::new(&[("a.mlir", UNTIDY), ("b.mlir", "// expected-error {{bad}}\n(")]);
    let done = project.run("roundtrip");
    assert_eq!(
        (done.status, &*done.err),
        (
            Some(0),
            "The round trip holds on 2 files and fails on 0. Tested 0 chunks by meaning, and 2 as text only.\n"
        )
    );
    assert_eq!(run(&mut mlirkit("roundtrip -"), BROKEN).status, Some(1));
}

#[test]
fn the_three_check_modes_differ_on_old_and_misspelt_operations() {
    let project = Project::new(&[
        ("old.mlir", "arith.maxf\nmy.op\n"),
        ("slip.mlir", "%c = arith.addi %a %b : i8\n"),
    ]);
    let status = |arguments| project.run(arguments).status.unwrap();
    assert_eq!(
        ["check --syntax-only old.mlir", "check old.mlir", "check --strict old.mlir"].map(status),
        [0, 0, 1]
    );
    assert_eq!(["check --syntax-only slip.mlir", "check slip.mlir"].map(status), [0, 1]);
    std::fs::copy(project.path("slip.mlir"), project.path("again.mlir")).unwrap();
    assert!(project.run("check").err.contains("2 files do not fit MLIR 22's grammars"));
    let slip = project.run("check slip.mlir").err;
    assert!(slip.contains("--syntax-only") && !slip.contains("structure only"), "{slip}");
    assert!(
        project.run("check old.mlir").err.contains("structure only: 2 ops of arith (1), my (1).")
    );
}

#[test]
fn print_gives_all_or_nothing() {
    let done = run(&mut mlirkit("print --debuginfo --local-scope -"), "\"a.b\"() : () -> ()");
    assert_eq!(
        done.out,
        "module {\n  \"a.b\"() : () -> () loc(\"<stdin>\":1:1)\n} loc(\"<stdin>\":0:0)\n"
    );
    let done = run(&mut mlirkit("print --generic -"), "module {}\n// -----\nmy.op");
    assert!(
        done.status == Some(1) && done.out.is_empty() && done.err.contains("`my.op`"),
        "{done:?}"
    );
}

#[test]
fn stats_counts_the_parts_of_the_ir() {
    let done = run(
        &mut mlirkit("stats -"),
        "func.func @f(%a: i8, %b: i8) { %c = arith.constant 1 : i8  return }",
    );
    assert_eq!(
        done.out,
        "operations: 4\nattributes: 3\nregions: 2\nblocks: 2\nvalues: 3\nblock arguments: 2\nop results: 1\n"
    );
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    assert!(run(&mut mlirkit("fmt --help"), "").out.contains("\n  mlirkit fmt --diff"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&mut mlirkit(&format!("completions {shell}")), "").out.contains("syntax-only"));
    }
}

#[cfg(not(feature = "exec"))]
#[test]
fn run_says_how_to_get_the_engine() {
    let done = run(&mut mlirkit("run -"), "");
    assert!(done.status == Some(2) && done.err.contains("--features exec"), "{done:?}");
}
