//! `check --lit`.

use std::process::Command;

use mlirkit::{Analysis, Code, LoadOptions};

use crate::support::{Project, read, run};

const PLAIN: &str = "opt %s | FileCheck %s";

/// Checks that FileCheck skips, each with the word that is reported. None matches `input`.
const SKIPPED: [(&str, &str); 18] = [
    ("CHECK-SAME-LITERAL: [[a]]", "CHECK-SAME-LITERAL"),
    ("CHECK--SAME: absent", "CHECK--SAME"),
    ("CHECK NEXT: absent", "CHECK NEXT"),
    ("CHECK- NEXT: absent", "CHECK- NEXT"),
    ("CHECK-SAME -> i32", "CHECK-SAME"),
    ("CHECK-NO: input", "CHECK-NO"),
    ("CHECK-DAG-NEXT: absent", "CHECK-DAG-NEXT"),
    ("CHECK{LITERL}: absent", "CHECK{LITERL}"),
    ("CHECK a.b", "CHECK"),
    ("CHECK : absent", "CHECK"),
    ("CHECK; a.b", "CHECK"),
    ("CHECK-NEXT }", "CHECK-NEXT"),
    ("CHECK-NXT: absent", "CHECK-NXT"),
    ("CHECK-next: absent", "CHECK-next"),
    ("CHEKC-SAME: absent", "CHEKC-SAME"),
    ("CHECK{literal}: absent", "CHECK{literal}"),
    ("GPU-NEXT: absent", "GPU-NEXT"),
    ("CHECK-2: absent", "CHECK-2"),
];

/// The options of FileCheck, checks that match `1 1 1`, and the variable that they use too early.
const VARIABLES: [(&str, &str, Option<&str>); 11] = [
    ("", "CHECK: [[A]] [[A:1]]", Some("A")),
    ("", "CHECK: [[A:[0-9]]] [[A]]", None),
    ("", "CHECK: [[#A:]]\nCHECK: [[#add(A,B)]]", Some("B")),
    ("", "CHECK: [[#%x,A:]]\nCHECK: [[#A+0]] {{[[:digit:]]}}", None),
    ("", "CHECK-NOT: x[[A]]\nCHECK: [[A:1]]", None),
    ("", "CHECK-DAG: [[A]]\nCHECK-DAG: [[A:1]]", Some("A")),
    ("", "CHECK: 1\nCHECK-NOT{LITERAL}: [[A]]\nCOM: CHECK: [[B]]", None),
    ("-DA=1 -D#B=1", "CHECK: [[A]] [[#B]]", None),
    ("", "CHECK: [[A:1]]\nCHECK-LABEL: {{ 1 }}\nCHECK: [[A]]", None),
    ("--enable-var-scope", "CHECK: [[A:1]]\nCHECK-LABEL: {{ 1 }}\nCHECK: [[A]]", Some("A")),
    ("--check-prefixes CHECK,X", "X: [[A:1]]\nCHECK: [[A]]", None),
];

fn comments(lines: &str) -> String {
    lines.lines().map(|line| format!("// {line}\n")).collect()
}

/// The words that get a warning.
fn reported(command: &str, lines: &str) -> Vec<String> {
    let analysis =
        Analysis::new(comments(&format!("RUN: {command}\n{lines}")), &LoadOptions::new().lit(true));
    assert!(analysis.diagnostics().iter().all(|it| it.code() == Code::IdleCheck));
    analysis.diagnostics().iter().map(|it| analysis.text()[it.span().range()].into()).collect()
}

#[test]
fn a_line_that_file_check_skips_is_reported() {
    for (line, word) in SKIPPED {
        assert_eq!(reported(PLAIN, line), [word]);
    }
}

#[test]
fn a_variable_must_be_defined_by_the_time_that_it_is_matched() {
    for (options, lines, undefined) in VARIABLES {
        assert_eq!(reported(&format!("{PLAIN} {options}"), lines), undefined.as_slice(), "{lines}");
    }
    let twice = "opt %s | FileCheck %s --check-prefixes=CHECK,X\nRUN: opt %s | FileCheck %s";
    assert_eq!(reported(twice, "X: [[A:1]]\nCHECK: [[A]]"), ["A"]);
}

#[test]
#[ignore = "needs FileCheck"]
fn file_check_agrees() {
    let file_check = |options: &str, lines: &str, input: &str| {
        let project = Project::new(&[("checks", comments(lines))]);
        let mut command = Command::new(std::env::var("FILECHECK").unwrap_or("FileCheck-22".into()));
        run(command.arg(project.path("checks")).args(options.split_whitespace()), input)
    };
    for (line, _) in SKIPPED {
        assert_eq!(
            file_check("", &format!("CHECK: input\n{line}"), "input").status,
            Some(0),
            "{line}"
        );
    }
    for (options, lines, undefined) in VARIABLES {
        let done = file_check(options, lines, "1 1 1");
        let complaint =
            done.err.lines().find_map(|it| Some(it.split_once("undefined variable: ")?.1));
        assert_eq!(
            (complaint, done.status == Some(0)),
            (undefined, undefined.is_none()),
            "{lines}"
        );
    }
}

#[test]
fn prose_and_checks_that_are_off_on_purpose_are_not_reported() {
    for line in [
        "CHECK that the loop is gone.",
        "CHECK-DAG is needed here, since the order varies.",
        "CHECK lines are generated, e.g. [[X]] below.",
        "CHECK-LABEL blocks keep {{.*}} from matching too much.",
        "CHECK-DAG (e.g. below) is needed",
        "CHECK canonicalization",
        "CHECKS: that it folds",
        "CHECKED: by hand",
        "HINT: %[[X]] is captured above",
        "COM: expected-error @+1 {{a}}",
        "Check: a.b is kept",
        "VITAL: Must use %[[A]] here",
        "UNSUPPORTED: target={{.*}}",
        "COM: CHECK-NXT: a",
        "TODO-CHECK-NEXT: a",
        "C-HECK: a",
        "RUN-LATER: opt %s | FileCheck %s --check-prefix=GPU\nGPU-NEXT: a",
        "mlirkit: ignore[idle-check]\nCHECK-NXT: a",
    ] {
        assert_eq!(reported(PLAIN, line), [""; 0], "{line}");
    }
    assert_eq!(Analysis::new("// CHECK-NXT: a", &LoadOptions::new().lit(true)).diagnostics(), []);
}

#[test]
fn the_run_lines_decide_unless_a_substitution_hides_them() {
    let lines = "GPU-LABEL: [[A]]\nexpected-error @below {{a}}";
    for (command, expected) in [
        ("opt %s", &["GPU-LABEL", "expected-error"][..]),
        ("opt %s -verify-diagnostics|FileCheck-22 \\\nRUN: -check-prefix GPU %s", &["A"]),
        (
            "true\nDEFINE: %{p} = GPU\nDEFINE: %{c} = FileCheck %s --check-prefix=%{p}\nRUN: %{c}",
            &["A", "expected-error"],
        ),
        ("%if gpu %{ opt %s | FileCheck %s --check-prefix=GPU -DA=1 %}", &["expected-error"]),
        ("(opt %s -verify-diagnostics | FileCheck.exe %s --check-prefix=GPU)", &["A"]),
        ("opt %options %s", &["GPU-LABEL"]),
        ("opt %s -verify-diagnostics | FileCheck %s %prefixes", &[]),
        ("%check_all %s", &[]),
        ("ROUND_TRIP", &[]),
        ("true", &[]),
        ("python3 %S/run.py %s", &[]),
    ] {
        assert_eq!(reported(command, lines), expected, "{command}");
    }
}

#[test]
fn it_is_off_until_a_flag_or_a_setting_asks_and_a_baseline_holds_it_back() {
    let project = Project::new(&[("a.mlir", read("tests/inputs/filecheck-typos.mlir"))]);
    let warnings = |flags| {
        project
            .run(&format!("check --output-format concise {flags}"))
            .err
            .matches("warning: ")
            .count()
    };
    assert_eq!([warnings(""), warnings("--lit"), warnings("--lit --syntax-only")], [0, 4, 4]);
    project.write("mlirkit.toml", "lit = true\nbaseline = 'baseline'");
    assert_eq!([warnings("--update-baseline"), warnings("--ignore-baseline")], [0, 4]);
    project.write("a.mlir", project.read("a.mlir").replace("// FOO:", "// CHECK-NOT a.b\n// FOO:"));
    assert_eq!(warnings(""), 1);
}
