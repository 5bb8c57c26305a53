//! `diff`: what makes a difference, and how it is shown.

use mlirkit::diff::{DiffOptions, LineKind, compare};
use mlirkit::ir::Module;
use mlirkit::roundtrip::Generator;
use mlirkit::{FormatOptions, PrintOptions};

use crate::support::{Project, mlirkit, read, run};

/// The removed and the added lines, without their indentation.
fn changes(old: &str, new: &str) -> Vec<String> {
    let diff = compare(old, new, &DiffOptions::new());
    let lines = diff.hunks().iter().flat_map(|hunk| hunk.lines());
    let lines = lines.filter(|line| line.kind() != LineKind::Context).map(|line| line.to_string());
    let lines =
        Vec::from_iter(lines.map(|line| format!("{}{}", &line[..1], line[1..].trim_start())));
    assert_eq!(lines.is_empty(), diff.is_empty(), "{old}\n{new}");
    lines
}

#[test]
fn spelling_makes_no_difference() {
    for [old, new] in [
        ["%a = t.x\nt.y %a // Use it.", "module {\n  %0 = t.x\n  t.y   %0 loc(\"a\":1:2)\n}"],
        ["%a:2 = t.x\nt.y %a#1, %a#0", "%p, %q = t.x\nt.y %q, %p"],
        [
            "t.f @f(%a: i8 loc(#l)) {\n  t.br ^x\n^x:\n  t.y %a\n}\n#l = loc(unknown)",
            "t.f @f(%b: i8) {\n t.br ^y\n^y:\n t.y %b\n}",
        ],
        [
            "#m = affine_map<(d0) -> (d0)>\n!t = !t.a<#m, 2>\nt.x : !t",
            "t.x : !t.a<affine_map<(d0)->(d0)>,2>",
        ],
        [
            "#m = [1]\n\"t.x\"() {a = #t.a<#m>} : () -> ()",
            "#n = [1]\n\"t.x\"() {a = #t.a< #n >} : () -> ()",
        ],
        [
            "%c = arith.constant 0x10 : i8",
            "%0 = \"arith.constant\"() <{value = 16 : i8}> : () -> i8",
        ],
        [
            "func.func private @a()\nfunc.func private @b()",
            "func.func private @b()\nfunc.func private @a()",
        ],
        [
            "t.x {a = distinct[4]<>, b = distinct[2]<>}",
            "t.x {a = distinct[0]<>, b = distinct[1]<>}",
        ],
        ["t.x dense<[1, -2,\n 3]> : tensor<3 x i8>", "t.x dense<[1,-2, 3]> : tensor<3xi8>"],
        ["%a = t.x\n  with(%a) {\n  t.y\n}", "%a = t.x\nwith(%a) {\nt.y\n}"],
        ["t.y %undefined", "t.y %other"],
        ["t.x {}", "t.x {\n}"],
        ["", "module {\n}"],
    ] {
        assert_eq!(changes(old, new), [""; 0], "{old}");
    }
}

#[test]
fn each_change_of_meaning_shows_as_its_own_line() {
    let function =
        "func.func @f(%a: i8, %b: i8) -> i8 {\n  %0 = arith.subi %a, %b : i8\n  return %0 : i8\n}";
    let opaque = "t.f @f(%a: i8, %b: i8) {\n  t.loop %i = %a {\n    t.y %i, %b\n  }\n  t.always %p {\n    t.z\n  }\n  %p = t.p\n  %q = t.q\n}";
    for (text, old, new) in [
        (function, "%a, %b : i8", "%b, %a : i8"),
        (function, "arith.subi %a, %b", "arith.muli %a, %b"),
        (function, "%b : i8\n", "%b overflow<nsw> : i8\n"),
        (function, "return %0 : i8", "return %0 : i16"),
        (function, "@f", "@g"),
        (opaque, "t.y %i, %b", "t.y %a, %b"),
        (opaque, "t.y %i, %b", "t.y %i, %a"),
        (opaque, "%i = %a", "%i = %b"),
        (opaque, "always %p", "always %q"),
        ("t.x #t.url<http://a>", "//a", "//b"),
        ("t.x {a = distinct[0]<>, b = distinct[1]<>}", "[1]", "[0]"),
        (
            "%c = \"arith.constant\"() <{value = 1 : i8, newer = 1}> : () -> i8",
            "newer = 1",
            "newer = 2",
        ),
        ("t.x 1)\nt.y", "1)", "2)"),
        ("//--- a.py\nprint(1)\n//--- b.mlir\nt.x", "(1)", "(2)"),
    ] {
        let lines = changes(text, &text.replace(old, new));
        assert!(
            lines.len() == 2 && lines[0].contains(old.trim()) && lines[1].contains(new.trim()),
            "{new}: {lines:?}"
        );
    }
}

#[test]
fn an_inserted_operation_shows_with_its_users_among_any_number_of_its_like() {
    let step = |at: usize, from: &str| format!("%v{at} = t.step {from}\nt.log %v{at}\n");
    let chain =
        |count: usize| String::from_iter((1..count).map(|at| step(at, &format!("%v{}", at - 1))));
    let old = format!("%v0 = t.start\n{}", chain(300));
    let new = old.replace("%v150 = t.step %v149", "%new = t.step %v149\n%v150 = t.step %new");
    assert_eq!(changes(&old, &new).len(), 3);
}

#[test]
fn the_diff_of_two_models_is_the_new_operation_and_its_users() {
    let [old, new] = ["python/examples/model.mlir", "tests/inputs/model-1.mlir"].map(read);
    let lines = changes(&old, &new);
    assert_eq!(lines[0], "+%0 = stablehlo.tanh %arg0 : tensor<8x16xf32>");
    // It has four users.
    assert_eq!(lines.len(), 1 + 2 * 4);
    for pair in lines[1..].chunks(2) {
        assert!(pair[0].contains("%arg0") && pair[1].contains("%0"), "{pair:?}");
    }
}

#[test]
fn the_users_of_a_moved_operation_do_not_show() {
    let old = "t.loop {\n  %c = t.one\n  t.use %c\n}";
    assert_eq!(changes(old, "%c = t.one\nt.loop {\n  t.use %c\n}"), ["+%c = t.one", "-%c = t.one"]);
}

#[test]
fn a_change_in_what_the_text_implies_shows_on_its_operation() {
    let old = "func.func @f(%c: i1) {\n  scf.if %c {\n    t.x\n  }\n  return\n}";
    let lines = changes(old, &old.replace("  }\n", "  } else {\n    t.y\n  }\n"));
    assert_eq!(lines, ["+} else {", "+t.y"]);
}

#[test]
fn aliases_resources_and_big_literals_show_briefly() {
    let old = "#m = affine_map<(d0) -> (d0)>\nt.x #m";
    let lines = changes(old, &old.replace("(d0)>", "(0)>"));
    assert_eq!(
        lines,
        ["-#m = affine_map<(d0) -> (d0)>", "+#m = affine_map<(d0) -> (0)>", "-t.x #m", "+t.x #m"]
    );

    let blob = format!("\"0x04000000{}\"", "AB".repeat(500));
    let resource = format!(
        "t.x dense_resource<w> : tensor<500xi8>\n{{-# dialect_resources: {{builtin: {{w: {blob}}}}} #-}}"
    );
    for old in [resource, format!("t.x dense<{blob}> : tensor<504xi8>")] {
        let lines = changes(&old, &old.replace("AB\"", "AC\""));
        assert!(lines.len() == 2 && lines[0][1..] != lines[1][1..], "{lines:?}");
        assert!(
            lines.iter().all(|it| it.contains("elided: 1012 bytes") && it.len() < 90),
            "{lines:?}"
        );
    }
}

#[test]
fn locations_count_on_request() {
    let [old, new] = [1, 2].map(|line| format!("t.x loc(#l)\n#l = loc(\"a\":{line}:1)"));
    assert!(compare(&old, &new, &DiffOptions::new()).is_empty());
    assert!(
        compare(old, new, &DiffOptions::new().locations(true))
            .to_string()
            .contains("+#l = loc(\"a\":2:1)")
    );
}

#[test]
fn generated_modules_equal_their_other_spellings_and_no_other_module() {
    for seed in 0..60 {
        let text = Generator::new().generate_seeded(seed);
        let wrapped =
            mlirkit::format(&mlirkit::parse(&*text), &FormatOptions::new().width(30)).into_text();
        assert_eq!(changes(&text, &wrapped), [""; 0], "{seed}");
        let print = |text: &str, is_generic| {
            Module::parse(text).unwrap().print(&PrintOptions::new().generic(is_generic)).unwrap()
        };
        assert_eq!(changes(&print(&text, true), &print(&text, false)), [""; 0], "{seed}");
        assert!(!changes(&text, &Generator::new().generate_seeded(seed + 1)).is_empty());
    }
}

#[test]
fn the_command_has_a_status_and_three_forms_of_output() {
    let old = "module @m {\n  t.func @f() {\n    t.a\n    t.b \"\u{1b}\"\n  }\n}\n";
    let project = Project::new(&[("old", old), ("new", &old.replace("    t.a\n", ""))]);
    let status_and_output =
        |arguments| Some(project.run(arguments)).map(|it| (it.status.unwrap(), it.out)).unwrap();
    assert_eq!(status_and_output("diff old old"), (0, String::new()));
    assert_eq!(status_and_output("diff old missing"), (2, String::new()));
    assert_eq!(status_and_output("diff --summary old new"), (1, "t.a: 1 removed\n".into()));
    let unified = "--- old\n+++ new\n@@ -2,3 +2,2 @@ @m::@f\n   t.func @f() {\n-    t.a\n     t.b \"\\u{1b}\"\n";
    assert_eq!(status_and_output("diff -U1 old new"), (1, unified.into()));
    assert!(
        project.run("diff --color always old new").out.contains("\u{1b}[31m-    t.a\u{1b}[0m\n")
    );

    let json: serde_json::Value =
        serde_json::from_str(&project.run("diff -U0 --output-format json old new").out).unwrap();
    let hunk = serde_json::json!({"symbol": "@m::@f", "lines": [{"kind": "removed", "line": 3, "text": "    t.a"}]});
    assert_eq!((&json["same"], &json["hunks"][0]), (&false.into(), &hunk));
}

#[test]
fn versions_from_git_take_the_grammars_of_the_current_folder() {
    let grammar = "ops 1; dialect t; op nop { syntax attr-dict; }";
    let project = Project::new(&[("t.ops", grammar), ("mlirkit.toml", "dialects = ['t.ops']")]);
    let elsewhere = Project::new(&[("old", "t.nop"), ("new", "\"t.nop\"() : () -> ()")]);
    let mut command = mlirkit("diff");
    command.args([elsewhere.path("old"), elsewhere.path("new")]);
    assert_eq!(run(command.current_dir(project.path("")), "").status, Some(0));
    assert_eq!(run(command.current_dir(elsewhere.path("")), "").status, Some(1));
}

#[test]
fn an_implied_module_does_not_show_beside_a_change() {
    assert_eq!(changes("t.x 1", "module {\n  t.x 2\n}"), ["-t.x 1", "+t.x 2"]);
    assert_eq!(changes("t.x", "module @m {\n  t.x\n}"), ["+module @m {", "+}"]);
}

#[test]
fn the_place_of_an_operation_counts_but_for_a_symbol_in_a_table() {
    let named = "\"t.a\"() {sym_name = \"a\"} : () -> ()";
    for [old, new] in [
        ["t.if {\n  t.y\n} else {\n}", "t.if {\n} else {\n  t.y\n}"].map(String::from),
        [format!("{named}\nt.b"), format!("t.b\n{named}")]
            .map(|it| format!("t.func @f() {{\n{it}\n}}")),
        ["func.func @f() {\n  return\n}", "func.func @f() {\n  return\n"].map(String::from),
        [2, 3].map(|count| format!("%r:{count} = \"t.x\"() : () -> (i1, i1)")),
    ] {
        assert!(!changes(&old, &new).is_empty(), "{new}");
    }
    let [a, b] = [("a", 0), ("b", 1)]
        .map(|(name, id)| format!("t.global private @{name} = distinct[{id}]<>\n"));
    assert_eq!(
        changes(&format!("t.circuit {{\n{a}{b}}}"), &format!("t.circuit {{\n{b}{a}}}")),
        [""; 0]
    );
}

#[test]
fn a_hunk_starts_at_the_lines_of_its_first_operation() {
    let old = "t.func @f() {\n  // One.\n  // Two.\n  t.a\n\n\n  t.b 1\n}";
    let diff = compare(old, format!("\n{}", old.replace(" 1", " 2")), &DiffOptions::new());
    assert_eq!(diff.hunks()[0].to_string(), "@@ -1,4 +2,4 @@ @f");
}
