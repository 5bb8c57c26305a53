//! The baseline, through the real binary.

use std::fs;

use mlirkit::limits::{MAX_DIAGNOSTICS, MAX_RECORDED_DIAGNOSTICS};

use crate::support::{Project, Run, mlirkit, run};

const STALE: &str = "\
func.func @f(%a: i32) {
  %0 = arith.addi   %a,%missing : i32
  return
}
func.func @g(%a: f32) {
  %0 = arith.maxf %a, %a : f32
  return
}
";

fn adopted(files: &[(&str, &[u8])]) -> Project {
    let project = Project::new(&[files, &[("mlirkit.toml", b"baseline = 'known/all'")]].concat());
    let done = project.run("check --update-baseline");
    assert_eq!(done.status, Some(0), "{}", done.err);
    project
}

fn check_with(project: &Project, text: &str) -> Run {
    fs::write(project.path("a.mlir"), text).unwrap();
    project.run("check --strict --output-format concise")
}

fn entries(project: &Project) -> Vec<String> {
    project.read("known/all").lines().skip(3).map(String::from).collect()
}

fn paths(project: &Project) -> Vec<String> {
    let mut paths = Vec::from_iter(entries(project).iter().map(|it| it[..6].to_owned()));
    paths.dedup();
    paths
}

/// Users have stored these very lines, so they may never change.
#[test]
fn version_1_is_written_and_read() {
    let project = adopted(&[
        ("sub/a.mlir", STALE.as_bytes()),
        ("#odd \"é\".mlir", b"// caf\xe9\n"),
        ("twice.mlir", b"my.op {a, a}\nmy.op {a, a}\n"),
    ]);
    assert_eq!(project.read("known/all").lines().nth(2), Some("baseline 1"));
    let expected = [
        r##""#odd \"é\".mlir" not-text - 1"##,
        "sub/a.mlir undefined-name arith.addi:0184494595bf8e9f 1",
        "sub/a.mlir unknown-name arith.maxf:b3736c716d9cfe8c 1",
        "twice.mlir duplicate-key my.op:2bfe7cb13772306f 2",
    ];
    assert_eq!(entries(&project), expected);
    let done = project.run("check --strict");
    assert_eq!(done.status, Some(0));
    assert!(done.err.contains("no errors.\nThe baseline held back 5 findings."), "{}", done.err);
    assert!(project.run("check --ignore-baseline").err.contains("4 errors, 1 warning."));
}

#[test]
fn it_holds_in_each_format_and_from_each_folder() {
    let project = adopted(&[("sub/a.mlir", STALE.as_bytes())]);
    assert_eq!(project.run("check --output-format json").out, "[]\n");
    assert_eq!(project.run("check --output-format github").out, "");
    assert!(project.run("check --output-format sarif").out.contains(r#""results": []"#));
    for (arguments, status) in [
        ("check", 0),
        ("check ../sub/./a.mlir", 0),
        ("check --config ../mlirkit.toml", 0),
        ("check --stdin-filename a.mlir -", 0),
        ("check --stdin-filename b.mlir -", 1),
        ("check --isolated", 1),
    ] {
        let done = run(mlirkit(arguments).current_dir(project.path("sub")), STALE);
        assert_eq!(done.status, Some(status), "{arguments}");
    }
}

#[test]
fn it_survives_moving_and_reformatting() {
    let project = adopted(&[("a.mlir", STALE.as_bytes())]);
    let (first, second) = STALE.split_at(STALE.find("func.func @g").unwrap());
    for text in [
        format!("// A note.\n\nmy.op\n{second}// -----\n{first}"),
        STALE.replace("@f(", "@renamed(").replace("  return", "  my.op\n  return"),
        STALE.replace("%a,", "%a, // why\n      "),
        format!("\u{feff}{}", STALE.replace('\n', "\r\n")),
    ] {
        assert_eq!(check_with(&project, &text).status, Some(0), "{text}");
    }
    assert!(project.run("fmt --width 20 --indent 4").err.starts_with("1 file reformatted"));
    let baseline = project.read("known/all");
    fs::write(project.path("known/all"), format!("\u{feff}{}", baseline.replace('\n', "\r\n")))
        .unwrap();
    assert_eq!(project.run("check --strict").status, Some(0));
}

#[test]
fn what_is_missing_belongs_to_the_op_that_lacks_it() {
    let project = adopted(&[("a.mlir", b"%c = arith.constant\n// -----\nmy.outer {\n  my.a\n")]);
    let grown = "%c = arith.constant\n%d = my.op\n// -----\nmy.outer {\n  my.a\n  my.b\n";
    assert_eq!(entries(&project).len(), 2);
    assert_eq!(check_with(&project, grown).status, Some(0));
}

#[test]
fn a_new_finding_fails_and_so_does_one_more_equal_one() {
    let project = adopted(&[("a.mlir", STALE.as_bytes())]);
    let done = check_with(&project, &format!("{STALE}my.op %other\n"));
    assert_eq!(done.status, Some(1));
    assert!(done.err.starts_with("a.mlir:9:7: error") && done.err.contains(": 1 error."));
    let copy = STALE[STALE.find("func.func @g").unwrap()..].replace("@g", "@h");
    let done = check_with(&project, &format!("{STALE}{copy}"));
    assert_eq!(done.status, Some(1));
    assert!(done.err.contains("a.mlir:6:") && done.err.contains("a.mlir:10:"), "{}", done.err);
    let done = check_with(&project, &STALE.replace("%missing", "%a"));
    assert!(done.err.contains("The baseline lists 1 finding that no file has."));
}

#[test]
fn a_new_finding_is_seen_among_more_than_are_shown() {
    let stale = |count| -> String {
        (0..count).map(|n| format!("func.func @f{n}() {{ my.op {{a, a}} }}\n")).collect()
    };
    let text = stale(3 * MAX_DIAGNOSTICS);
    let project = adopted(&[("a.mlir", text.as_bytes())]);
    assert_eq!(check_with(&project, &text).status, Some(0));
    let done = check_with(&project, &format!("{text}func.func @new() -> i8 {{ return }}\n"));
    assert!(done.err.starts_with("a.mlir:301:") && done.err.contains(": 1 error."), "{}", done.err);

    let text = stale(MAX_RECORDED_DIAGNOSTICS + 5);
    let project = adopted(&[("a.mlir", text.as_bytes())]);
    assert_eq!(check_with(&project, &text).status, Some(0));
    let done = check_with(&project, &format!("{text}my.op {{b, b}}\n"));
    assert_eq!(done.status, Some(1));
    assert!(done.err.contains("6 further findings"), "{}", done.err);
}

#[test]
fn updating_some_paths_keeps_the_others_and_drops_deleted_files() {
    let project = adopted(&["a.mlir", "b.mlir", "c.mlir"].map(|name| (name, STALE.as_bytes())));
    fs::write(project.path("a.mlir"), "").unwrap();
    fs::write(project.path("b.mlir"), "").unwrap();
    fs::rename(project.path("c.mlir"), project.path("d.mlir")).unwrap();
    let done = project.run("check --update-baseline a.mlir d.mlir");
    assert!(done.err.contains("known/all now holds back 4 findings."), "{}", done.err);
    assert_eq!(paths(&project), ["b.mlir", "d.mlir"]);
    assert_eq!(project.run("check --update-baseline absent.mlir").status, Some(2));
    assert_eq!(paths(&project), ["b.mlir", "d.mlir"]);
}

#[test]
fn a_faulty_baseline_is_named_and_left_alone() {
    let project = adopted(&[("a.mlir", STALE.as_bytes())]);
    for (text, complaint) in [
        ("baseline 2\n", "known/all:1:1: error: this version of the baseline needs a later"),
        ("baseline 1\n<<<<<<< HEAD\n", "known/all:2:1: error: expected a path, a code"),
        ("My notes\n", "known/all:1:1: error: this is no baseline"),
    ] {
        fs::write(project.path("known/all"), text).unwrap();
        let done = project.run("check --update-baseline --output-format concise");
        assert_eq!((done.status, &*project.read("known/all")), (Some(2), text));
        assert!(done.err.starts_with(complaint), "{}", done.err);
    }
    fs::remove_file(project.path("known/all")).unwrap();
    for (settings, arguments, complaint) in [
        ("baseline = 'known/all'", "check", "--update-baseline` writes it"),
        ("baseline = '../all'", "check", "without `..`"),
        ("", "check --update-baseline", "add `baseline ="),
    ] {
        fs::write(project.path("mlirkit.toml"), settings).unwrap();
        let done = project.run(arguments);
        assert!(done.status == Some(2) && done.err.contains(complaint), "{}", done.err);
    }
}
