//! The logs of pass managers, in `passes` and in the other commands.

use std::process::Command;

use mlirkit::editor::Document;
use mlirkit::log::Reader;
use mlirkit::{Analysis, Code, LoadOptions};

use crate::support::{Project, Run, mlirkit, read, run};

fn on(arguments: &str, log: impl AsRef<[u8]>) -> Run {
    run(&mut mlirkit(&format!("{arguments} -")), log)
}

fn dump(title: &str, ir: &str) -> String {
    format!("// -----// IR Dump {title} //----- //\n{ir}\n\n")
}

fn function(name: &str, body: &str) -> String {
    format!("t.func @{name}() {{\n  {body}\n}}")
}

fn module(members: &[&str]) -> String {
    format!("module {{\n{}\n}}", members.join("\n"))
}

/// The lines that `passes` lists, with single blanks.
fn listed(flags: &str, log: impl AsRef<[u8]>) -> Vec<String> {
    let done = on(&format!("passes {flags}"), log);
    assert_eq!(done.status, Some(0), "{done:?}");
    done.out.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

fn codes(log: &str) -> Vec<Code> {
    Analysis::new(log, &LoadOptions::new()).diagnostics().iter().map(|it| it.code()).collect()
}

#[test]
fn a_log_is_valid_and_comes_back_from_print_and_fmt_as_it_was() {
    let inputs =
        ["function-passes", "headers", "timing-report"].map(|it| format!("tests/inputs/{it}.mlir"));
    for log in inputs.into_iter().chain(["examples/scale.log".into()]).map(read) {
        let noisy = format!(
            "warning: it's {{\n\u{1b}[0m{}",
            log.replace("\n\n// --", "\n\nDebug: % \"\n// --")
        );
        for log in [log, noisy] {
            assert_eq!(on("roundtrip", &log).status, Some(0));
            assert_eq!(
                (codes(&log), &on("print", &log).out, &on("fmt", &log).out),
                (vec![], &log, &log)
            );
        }
    }
}

#[test]
fn a_dump_may_lack_its_parent_its_callees_and_its_aliases() {
    for ir in [
        "gpu.func @k() kernel {\n  gpu.return\n}",
        "func.func @f(%a: !elsewhere) {\n  call @g() {m = #map} : () -> () loc(#loc)\n  return\n}",
        "func.func @f() {\n  %0 = memref.get_global @g : memref<f32>\n  return\n}",
    ] {
        assert!(!codes(ir).is_empty());
        assert_eq!(codes(&dump("After A", ir)), []);
    }
}

#[test]
fn an_error_names_its_dump_unless_the_pass_failed() {
    let broken = "func.func @f() -> i8 {\n  return %gone : i8\n}";
    let done = on("check", dump("After A (a)", &module(&[])) + &dump("After B (b)", broken));
    assert!(
        done.status == Some(1)
            && done.err.contains("IR Dump After B")
            && done.err.contains("`%gone`"),
        "{done:?}"
    );
    let failed = dump("After B Failed (b)", broken);
    assert_eq!((codes(&failed), on("print", &failed).out), (vec![], failed));
}

#[test]
fn syntax_of_another_release_is_one_warning_for_its_dump() {
    let newer = "func.func @f(%a: i8) {\n  %0 = arith.addi <new> %a\n  %1 = arith.muli <new> %0\n  return\n}";
    assert_eq!(codes(&dump("After A", newer)), [Code::DialectMismatch]);
    assert_eq!(
        codes(&dump("After A", &newer.replace("> %0", "> %9"))),
        [Code::DialectMismatch, Code::UndefinedName]
    );
}

#[test]
fn a_log_that_is_cut_off_anywhere_has_no_error() {
    let log = read("tests/inputs/function-passes.mlir")
        + &dump("After A", "#a = loc(\"a\":1:1)\nmodule {\n} loc(#b)\n#b = loc(\"b\"(#a))");
    for end in log.find("IR Dump ").unwrap() + "IR Dump ".len()..log.len() {
        assert!(matches!(codes(&log[..end])[..], [] | [Code::CutOffDump]), "{}", &log[..end]);
    }
    let cut = &log[..log.find("affine.load %arg0[%arg1").unwrap()];
    assert_eq!((codes(cut), &*on("fmt", cut).out), (vec![Code::CutOffDump], cut));
    assert!(listed("", cut)[1].ends_with("cut off"));
}

#[test]
fn pretty_locations_are_one_error() {
    assert_eq!(codes("#loc = loc (\"a.py\":1:2)\n#loc1 = loc(fused [unknown])\n"), []);
    let module = read("tests/inputs/pretty-debuginfo.mlir");
    let declaration = dump("After A", "func.func private @f() a.mlir:2:1");
    assert!(on("passes", &declaration).err.contains("--mlir-pretty-debuginfo"));
    for text in [dump("After A", &module).repeat(2), module, declaration] {
        let done = on("check --output-format concise", text);
        assert!(
            done.err.lines().count() == 1 && done.err.contains("--mlir-pretty-debuginfo"),
            "{done:?}"
        );
    }
}

#[test]
fn outline_stats_and_the_editor_keep_the_headers() {
    let log = dump("After A (a)", &function("f", "t.x")) + &dump("Before B (b)", &module(&[]));
    let [first, second] =
        [0, 1].map(|at| log.lines().filter(|it| it.starts_with("//")).nth(at).unwrap());
    assert_eq!(
        on("outline", &log).out,
        format!("<stdin>\n  1  {first}\n  2  t.func public @f : () -> ()\n  6  {second}\n")
    );
    assert_eq!(
        on("stats --by-op", &log).out,
        format!("{first}\nt.func: 1\nt.x: 1\n{second}\nbuiltin.module: 1\n")
    );

    let mut document = Document::new(&*log, &LoadOptions::new());
    assert_eq!(Vec::from_iter(document.dumps().map(|it| it.0.text())), [first, second]);
    for (body, findings) in
        [("t.x %gone", 1), ("func.call @elsewhere() : () -> ()", 0), ("t.x {", 1)]
    {
        document.set_text(log.replace("t.x", body));
        let fresh = Analysis::new(document.text(), &LoadOptions::new());
        assert!(
            document.diagnostics().eq(fresh.diagnostics()) && fresh.diagnostics().len() == findings,
            "{body}"
        );
    }
}

#[test]
fn a_pass_is_blamed_only_for_what_it_did() {
    let [f, g, new_f, new_g] =
        [("f", "t.a"), ("g", "t.a"), ("f", "t.b"), ("g", "t.c")].map(|it| function(it.0, it.1));
    let log = [
        dump("After A (a)", &module(&[&f, &g])),
        dump("After B (b)", &new_f),
        dump("After C (c)", &module(&[&new_f, &g])),
        dump("After D (d)", &module(&[&new_f, &new_g])),
        dump("After E (e)", &new_g),
        dump("After F (f)", &module(&[&new_f])),
    ]
    .concat();
    let changed = [
        "2 after b @f 2 ops changed",
        "4 after d builtin.module 5 ops changed",
        "6 after f builtin.module 3 ops changed",
    ];
    assert_eq!(listed("--changed", &log), changed);
    let numbers =
        |flags| Vec::from_iter(listed(flags, &log).iter().map(|it| it[..1].to_owned())).join(" ");
    assert_eq!((&*numbers("--symbol @g"), &*numbers("--symbol g --changed")), ("1 3 4 5 6", "4 6"));
    let done = on("passes -U0 --diff 4", &log);
    let expected =
        "--- dump 3: after c\n+++ dump 4: after d\n@@ -22,1 +32,1 @@ @g\n-  t.a\n+  t.c\n";
    assert_eq!((done.status, &*done.out), (Some(1), expected));
    assert_eq!(on("passes --diff 3", &log).status, Some(0));
}

#[test]
fn a_dump_before_its_pass_names_the_earlier_pass_that_changed_it() {
    let [f, g, new_f] = [("f", "t.a"), ("g", "t.a"), ("f", "t.b")].map(|it| function(it.0, it.1));
    let log = [
        dump("Before A: a{x=1} ('t.func' operation: @f)", &module(&[&f, &g])),
        dump("Before B: b ('t.func' operation: @g)", &module(&[&new_f, &g])),
        dump("Before C: c ('builtin.module' operation)", &module(&[&new_f, &g])),
    ];
    let expected = [
        "1 before a @f 2 ops first",
        "2 before b @g 2 ops same",
        "3 before c builtin.module 5 ops changed by a",
    ];
    assert_eq!(listed("", log.concat()), expected);
}

#[test]
fn operations_of_one_name_are_told_apart() {
    let inner = |name, body| module(&[&function(name, body)]);
    let log = [
        dump("After A", &module(&[&inner("f", "t.a"), &inner("g", "t.a")])),
        dump("After B", &inner("g", "t.a")),
        dump("After B", &inner("f", "t.b")),
        dump("After C", &module(&[&inner("f", "t.b"), &inner("g", "t.a")])),
    ];
    assert_eq!(listed("--changed", log.concat()), ["3 after B builtin.module 3 ops changed"]);

    let table = |name| format!("t.table {{\n{}\n}}", function(name, "t.a"));
    let [f, g, inner] = [table("f"), table("g"), inner("h", "t.a")];
    let inside_out = [&f, &g, &inner, &module(&[&f, &g, &inner])].map(|it| dump("After A", it));
    assert_eq!(listed("--changed", inside_out.concat()), [""; 0]);
}

#[test]
fn dumps_are_shown_and_written_whole_and_missing_ones_are_refused() {
    let first = dump("After A (a/b)", &function("\"../f\"", "t.a"));
    let project = Project::new(&[
        ("log", first.clone() + "Noise.\n" + &dump("After B", "t.b")),
        ("none", "t.b".into()),
    ]);
    assert_eq!(project.run("passes log --show 1").out.trim_end(), first.trim_end());
    assert_eq!(project.run("passes log -o out").status, Some(0));
    assert_eq!(project.read("out/0001-after-a_b-___f.mlir").trim_end(), first.trim_end());
    let json: serde_json::Value =
        serde_json::from_str(&project.run("passes log --output-format json").out).unwrap();
    assert_eq!((&json[1]["line"], &json[1]["status"]), (&7.into(), &"first".into()));
    for (arguments, message) in [
        ("log --show 3", "no dump 3"),
        ("log --diff 3", "no dump 3"),
        ("log --symbol @x", "none has"),
        ("none", "no dump"),
    ] {
        let done = project.run(&format!("passes {arguments}"));
        assert!(done.status == Some(2) && done.err.contains(message), "{done:?}");
    }
}

#[test]
fn a_log_gives_one_list_however_it_was_saved() {
    let log = read("examples/scale.log");
    let utf16 = Vec::from_iter(format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes));
    let latin = [b"caf\xE9\n", log.as_bytes()].concat();
    for saved in [log.replace('\n', "\r\n").into_bytes(), log.trim_end().into(), utf16, latin] {
        assert_eq!(listed("", saved), listed("", &log));
    }
}

#[test]
fn the_reader_finds_dumps_of_any_size_among_any_amount_of_text() {
    let bodies = [1, 500_000, 3, 90_000, 1].map(|lines| function("f", &"t.x\n  ".repeat(lines)));
    let noise = ["", "x\n", &"Debug {\n".repeat(400_000), "", "x"];
    let log =
        String::from_iter(bodies.iter().zip(noise).map(|(ir, noise)| dump("After A", ir) + noise));
    let dumps = Vec::from_iter(Reader::new(log.as_bytes()).map(Result::unwrap));
    assert!(
        dumps
            .iter()
            .map(|it| it.text().to_owned() + "\n")
            .eq(bodies.iter().map(|ir| dump("After A", ir)))
    );
    let lines = log.lines().zip(1..).filter(|it| it.0.starts_with("//")).map(|it| it.1);
    assert!(dumps.iter().map(|it| it.line()).eq(lines));
}

#[test]
#[ignore = "needs mlir-opt"]
fn the_changes_are_those_that_mlir_opt_reports() {
    let log = |flags: &str| {
        let mut command = Command::new(std::env::var("MLIR_OPT").unwrap_or("mlir-opt-22".into()));
        let passes =
            "func.func(cse), inline, func.func(loop-invariant-code-motion, cse, lower-affine)";
        command
            .arg(format!("--pass-pipeline=builtin.module({passes})"))
            .arg("--mlir-disable-threading");
        run(command.args(flags.split(' ')), read("examples/scale.mlir")).err
    };
    assert_eq!(log("--mlir-print-ir-after-all"), read("examples/scale.log"));
    let passes = |flags, log| {
        Vec::from_iter(listed(flags, log).iter().map(|it| it.split(' ').nth(2).unwrap().to_owned()))
    };
    let changed = passes("", log("--mlir-print-ir-after-all --mlir-print-ir-after-change"));
    assert!(changed.len() > 2);
    for flags in [
        "--mlir-print-op-generic",
        "--mlir-print-debuginfo",
        "--mlir-timing",
        "--mlir-print-ir-module-scope",
    ] {
        let log = log(&format!("--mlir-print-ir-before-all --mlir-print-ir-after-all {flags}"));
        assert_eq!(codes(&log), []);
        let after = Vec::from_iter(
            listed("--changed", &log).into_iter().filter(|it| it.contains(" after ")),
        );
        let own = Vec::from_iter(after.iter().map(|it| it.split(' ').nth(2).unwrap()));
        assert!(
            own.iter().all(|it| changed.contains(&it.to_string()))
                && own.ends_with(&["loop-invariant-code-motion", "lower-affine"]),
            "{own:?}"
        );
    }
}
