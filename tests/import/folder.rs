//! `import` on folders, laid out as projects lay them out.

use crate::support::{Project, Run, file_name, files, mlir_include};
use crate::support::{td_dialect as dialect, td_operation as operation};

fn import(project: &Project, folder: &str) -> Run {
    project.run(&format!("import {folder} -I {} -o out", mlir_include()))
}

fn written(project: &Project) -> Vec<String> {
    files(project.path("out"), "ops").iter().map(|file| file_name(file).into()).collect()
}

/// What the imported grammars make of an operation.
fn verdict(project: &Project, name: &str) -> &'static str {
    project.write("use.mlir", name);
    let done = project.run("check --strict --dialect out use.mlir");
    match done.status {
        Some(0) if done.err.contains("structure only") => "open",
        Some(0) => "exact",
        Some(1) => "unknown",
        _ => panic!("{done:?}"),
    }
}

fn assert_whole(project: &Project, folder: &str, operations: &[&str]) {
    let done = import(project, folder);
    assert!(done.status == Some(0) && !done.err.contains("warning"), "{done:?}");
    for name in operations {
        assert_eq!(verdict(project, name), "exact", "{name}");
        assert_eq!(verdict(project, &format!("{name}_zz")), "unknown", "{name}");
    }
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn fragments_passes_and_other_projects_are_passed_over() {
    let lit_test = "// RUN: my-tblgen %s\n".to_owned() + &dialect("lit");
    let project = Project::new(&[
        ("include/p/A/Dialect.td", dialect("a")),
        ("include/p/A/Fragment.td", operation(&[], "a.x")),
        ("include/p/A/More.td.inc", operation(&[], "a.y").replace('\n', "\r\n")),
        (
            "include/p/A/A.td",
            "include \"p/A/Dialect.td\"\ninclude \"Fragment.td\"\ninclude \"p/A/More.td.inc\""
                .into(),
        ),
        ("include/p/A/Passes.td", "include \"absent/PassBase.td\"\ndef P : Pass<\"p\">;".into()),
        (
            "include/p/A/Notes.td",
            "/* /* */ def N : a_Op<\"n\">; */ def D { code c = [{ def M : a_Op<\"m\">; }]; } ("
                .into(),
        ),
        ("test/backend.td", lit_test + &operation(&[], "lit.x")),
        ("sub/.git", "gitdir: elsewhere".into()),
        ("sub/S.td", dialect("sub") + &operation(&[], "sub.x")),
        ("llvm/mlir/include/mlir/IR/OpBase.td", String::new()),
        ("llvm/mlir/test/T.td", dialect("copy") + &operation(&[], "copy.x")),
        (".gitignore", "ignored/".into()),
        ("ignored/I.td", dialect("ignored") + &operation(&[], "ignored.x")),
    ]);
    assert_whole(&project, ".", &["a.x", "a.y"]);
    assert_eq!(written(&project), ["a.ops"]);
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn each_include_is_found_in_the_nearest_place() {
    let project = Project::new(&[
        ("one/include/ir/Base.td", dialect("one")),
        ("one/lib/Ops.td", operation(&["ir/Base.td"], "one.x")),
        ("two/include/ir/Base.td", dialect("two")),
        ("two/lib/Ops.td", operation(&["ir/Base.td"], "two.x")),
        ("deep/er/Base.td", dialect("rooted")),
        ("deep/er/ops/Ops.td", operation(&["deep/er/Base.td"], "rooted.x")),
        ("Base.td", dialect("top") + &operation(&[], "top.x")),
        ("near/Base.td", dialect("near")),
        ("near/Ops.td", operation(&["Base.td"], "near.x")),
        ("gen/Base.td", dialect("gen")),
        ("gen/All.td", "include \"Base.td\"\ninclude \"gen/Generated.td\"".into()),
        ("build/CMakeCache.txt", String::new()),
        ("build/include/gen/Generated.td", operation(&[], "gen.x")),
    ]);
    assert_whole(&project, ".", &["one.x", "two.x", "rooted.x", "top.x", "near.x", "gen.x"]);
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn loops_and_multiclasses_define_operations() {
    let multiclass = "multiclass Pair<string n> { def _l : a_Op<n # \"l\"> { let assemblyFormat = \"attr-dict\"; } }";
    let each =
        "foreach n = [\"p\", \"q\"] in def a_#n : a_Op<n> { let assemblyFormat = \"attr-dict\"; }";
    let project = Project::new(&[
        ("Base.td", dialect("a") + multiclass),
        ("Pairs.td", "include \"Base.td\"\ndefm X : Pair<\"x\">;".into()),
        ("Loop.td", format!("include \"Base.td\"\n{each}")),
    ]);
    assert_whole(&project, ".", &["a.xl", "a.q"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs llvm-tblgen"]
fn links_serve_for_includes_and_add_no_second_dialect() {
    let project = Project::new(&[
        ("src/Base.td", dialect("a")),
        ("src/Ops.td", operation(&["project/Base.td"], "a.x")),
        ("include/README", String::new()),
    ]);
    for (target, link) in
        [("../src", "include/project"), ("src/Base.td", "Alias.td"), (".", "loop")]
    {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    assert_whole(&project, ".", &["a.x"]);
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_file_that_fails_is_named_and_leaves_only_its_dialect_open() {
    let project = Project::new(&[
        ("a/Base.td", dialect("a")),
        ("a/Good.td", operation(&["Base.td"], "a.good")),
        ("a/Fragment.td", operation(&[], "a.fragment")),
        (
            "a/All.td",
            "include \"Good.td\"\ninclude \"ext/Absent.td\"\ninclude \"Fragment.td\"".into(),
        ),
        ("b/B.td", dialect("b") + &operation(&[], "b.x")),
        ("c/C.td", dialect("c") + &operation(&[], "c.x")),
        ("c/Broken.td", "include \"C.td\"\ndef Y : c_Op<\"y\"> { let nothing = 1; }".into()),
    ]);
    let done = import(&project, ".");
    assert_eq!(done.status, Some(0), "{}", done.err);
    for line in [
        "a/Fragment.td: warning: not imported, which leaves `a` open: it lacks the include \"ext/Absent.td\"",
        "c/Broken.td: warning: not imported, which leaves `c` open: ",
        "Broken.td:2:",
    ] {
        assert!(done.err.contains(line), "{}", done.err);
    }
    assert!(!done.err.contains("Good.td"), "{}", done.err);
    let verdicts =
        ["a.good", "a.fragment", "b.x", "b.other", "c.x", "c.yyy"].map(|it| verdict(&project, it));
    assert_eq!(verdicts, ["exact", "open", "exact", "unknown", "exact", "open"]);
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_dialect_that_is_only_included_stays_open() {
    let includes = ["other/Part.td", "mlir/Dialect/Arith/IR/ArithOps.td", "Base.td"];
    let project = Project::new(&[
        ("mine/Base.td", dialect("mine")),
        ("mine/Ops.td", operation(&includes, "mine.x")),
        ("other/Part.td", dialect("other") + &operation(&[], "other.seen")),
        ("other/Rest.td", operation(&["Part.td"], "other.not_included")),
    ]);
    assert_whole(&project, "mine", &["mine.x"]);
    assert_eq!(written(&project), ["mine.ops", "other.ops"]);
    assert_eq!(verdict(&project, "other.seen"), "exact");
    assert_eq!(verdict(&project, "other.not_included"), "open");
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_part_of_a_built_in_dialect_does_not_pass_for_the_whole() {
    let project = Project::new(&[
        ("theirs/Part.td", dialect("chlo") + &operation(&[], "chlo.seen")),
        (
            "mine/Ops.td",
            "include \"theirs/Part.td\"\n".to_owned()
                + &dialect("mine")
                + &operation(&[], "mine.x"),
        ),
    ]);
    assert_whole(&project, "mine", &["mine.x"]);
    assert_eq!(written(&project), ["mine.ops"]);
    project.write("mine/More.td", operation(&["theirs/Part.td"], "chlo.added"));
    assert_eq!(import(&project, "mine").status, Some(0));
    assert_eq!(
        ["chlo.added", "chlo.not_included"].map(|it| verdict(&project, it)),
        ["exact", "open"]
    );
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn two_dialects_of_one_name_are_merged() {
    let version = |name| dialect("a") + &operation(&[], name);
    let project = Project::new(&[("v1/A.td", version("a.old")), ("v2/A.td", version("a.new"))]);
    let done = import(&project, ".");
    assert!(done.err.contains("v2/A.td: warning: v1/A.td defines `a` too"), "{}", done.err);
    assert_eq!(["a.old", "a.new"].map(|name| verdict(&project, name)), ["exact"; 2]);
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn the_output_may_be_one_file_or_standard_output() {
    let project = Project::new(&[("A.td", dialect("a") + &operation(&[], "a.x"))]);
    let command = format!("import . -I {}", mlir_include());
    assert_eq!(project.run(&format!("{command} -o all.ops")).status, Some(0));
    assert!(project.read("all.ops").contains("op x {"));
    assert_eq!(project.run(&command).out, project.read("all.ops"));
}

#[test]
fn nothing_to_import_is_a_failure_and_writes_nothing() {
    let project = Project::new(&[
        ("mlir/include/mlir/IR/OpBase.td", String::new()),
        ("mlir/include/llvm/Config/llvm-config.h", crate::init::version_header(22)),
        ("passes/Passes.td", "def P : Pass<\"p\">;".into()),
        ("dialect/A.td", dialect("a")),
    ]);
    for (arguments, complaint) in [
        ("passes", "passes: error: cannot import: no .td file in it defines a dialect"),
        ("dialect --tblgen no-such-tblgen", "apt-get install llvm-22"),
        ("dialect absent.json", "absent.json: error: cannot read"),
    ] {
        let done = project.run(&format!("import {arguments} -I mlir/include -o out"));
        assert!(done.status == Some(2) && done.err.contains(complaint), "{done:?}");
        assert!(!project.path("out").exists());
    }
}

#[test]
fn the_grammars_of_a_folder_may_refer_to_each_other() {
    let project = Project::new(&[
        ("out/a.ops", "ops 1; dialect a; op x { attributes v?: #b.unit; syntax attr-dict; }"),
        ("out/b.ops", "ops 1; dialect b; attribute unit {}"),
        ("out/._a.ops", "\0\x05"),
        ("out/notes.txt", "no grammar"),
    ]);
    assert_eq!(["a.x", "a.other"].map(|name| verdict(&project, name)), ["exact", "unknown"]);
    project.write("mlirkit.toml", "dialects = ['out']");
    assert_eq!(project.run("check --strict use.mlir").status, Some(1));
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn operations_that_a_build_may_add_leave_their_dialect_open() {
    let whole = |name: &str| dialect(name) + &operation(&[], &format!("{name}.x"));
    let optional = format!("#ifdef WITH_GPU\n{}#endif\n", operation(&[], "c.y"));
    let project = Project::new(&[
        ("a/A.td", whole("a")),
        ("a/All.td", "include \"a/A.td\"\ndef Unrelated;\ninclude \"a/Generated.td\"".into()),
        ("b/B.td", whole("b")),
        ("gen/All.td", "include \"b/B.td\"\ninclude \"Ops.td.inc\"".into()),
        ("c/C.td", whole("c") + &optional),
        ("d/D.td", whole("d")),
        ("lib/Patterns.td", "include \"d/D.td\"\ninclude \"other/Ops.td\"\ndef Rewrite;".into()),
    ]);
    assert_eq!(import(&project, ".").status, Some(0));
    let verdicts = ["a.y", "b.y", "c.y", "d.y"].map(|name| verdict(&project, name));
    assert_eq!(verdicts, ["open", "open", "open", "unknown"]);
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_projects_dialect_may_have_the_name_of_a_built_in_one() {
    let quant =
        dialect("quant").replace("let name", "let cppNamespace = \"::mlir::quant\"; let name");
    let tile = "include \"mlir/IR/AttrTypeBase.td\"
        def Tile : TypeDef<tt_Dialect, \"Tile\"> { let mnemonic = \"tile\"; }";
    let project = Project::new(&[
        ("Quant.td", quant + &operation(&[], "quant.qcast")),
        ("Tile.td", dialect("tt") + tile),
    ]);
    assert_whole(&project, ".", &["quant.qcast"]);
    assert_eq!(verdict(&project, "func.func private @f(!tt.tile)"), "exact");
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_hand_written_grammar_is_not_replaced() {
    let project = Project::new(&[
        ("A.td", dialect("a") + &operation(&[], "a.x")),
        ("out/a.ops", "ops 1;".into()),
    ]);
    let done = import(&project, ".");
    assert!(done.status == Some(2) && done.err.contains("no import wrote it"), "{done:?}");
    assert_eq!(project.read("out/a.ops"), "ops 1;");
}
