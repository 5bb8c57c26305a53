//! `init`, as a maintainer runs it.

use std::fs;

use crate::support::{Project, Run, mlir_include, mlirkit, read, run, td_dialect, td_operation};

const STALE: &str = "%n = arith.constant 1.5 : i8\n";
const SETTINGS: &str =
    "dialects = [\".mlirkit/imported\", \".mlirkit/overlays\"]\nbaseline = \".mlirkit/baseline\"\n";
const OVERLAY: &str = ".mlirkit/overlays/project.ops";

pub fn version_header(major: u32) -> String {
    format!("#define LLVM_VERSION_MAJOR {major}\n#define LLVM_VERSION_MINOR 1\n")
}

fn succeeded(done: Run) -> Run {
    assert_eq!(done.status, Some(0), "{}", done.err);
    done
}

fn init(project: &Project) -> Run {
    succeeded(project.run(&format!("init -I {}", mlir_include())))
}

/// As on a machine that has no LLVM installed.
fn init_without_llvm(project: &Project) -> Run {
    run(mlirkit("init").current_dir(project.path("")).env("PATH", ""), "")
}

fn check(project: &Project) -> Option<i32> {
    project.run("check --strict").status
}

#[test]
fn an_empty_folder_is_set_up() {
    let project = Project::new(&[] as &[(&str, &str)]);
    let done = succeeded(init_without_llvm(&project));
    assert_eq!(project.read("mlirkit.toml"), SETTINGS);
    // Git would lose a folder without a file, and the settings would fail in a clone.
    assert!(
        project.path(".mlirkit/imported/.gitattributes").exists() && project.path(OVERLAY).exists()
    );
    let (_, job) = done.out.split_once("\nname:").unwrap();
    assert!(read("docs/integrations.md").contains(job), "{job}");
    project.write("a.mlir", "my.op\n");
    assert_eq!(check(&project), Some(0));
}

#[test]
fn only_new_findings_fail_even_after_a_second_run() {
    let project = Project::new(&[("old.mlir", STALE.to_owned()), ("A.td", td_dialect("a"))]);
    let done = succeeded(init_without_llvm(&project));
    assert!(
        done.err.contains("nothing was imported") && done.err.contains("with -I"),
        "{}",
        done.err
    );
    assert!(done.err.contains(".mlirkit/baseline now holds back 1 finding."), "{}", done.err);
    assert_eq!(check(&project), Some(0));

    project.write("new.mlir", STALE);
    let again = succeeded(init_without_llvm(&project));
    assert!(again.err.contains("reports 1 finding outside any baseline"), "{}", again.err);
    assert_eq!(check(&project), Some(1));
}

#[test]
fn the_users_settings_and_overlays_are_kept() {
    let own = "# Ours\r\nindent = 4";
    let project = Project::new(&[("mlirkit.toml", own), ("old.mlir", STALE)]);
    succeeded(init_without_llvm(&project));
    assert_eq!(
        project.read("mlirkit.toml"),
        format!("{own}\r\n{}", SETTINGS.replace('\n', "\r\n"))
    );
    assert_eq!(check(&project), Some(0));

    project.write("mlirkit.toml", own);
    project.write(OVERLAY, "ops 1; // Ours");
    let again = succeeded(init_without_llvm(&project));
    assert!(again.err.contains("does not use the import"), "{}", again.err);
    assert_eq!([project.read("mlirkit.toml"), project.read(OVERLAY)], [own, "ops 1; // Ours"]);
}

#[test]
fn what_it_wrote_may_be_deleted_and_written_anew() {
    let project = Project::new(&[("old.mlir", STALE)]);
    succeeded(init_without_llvm(&project));
    fs::remove_dir_all(project.path(".mlirkit")).unwrap();
    succeeded(init_without_llvm(&project));
    assert_eq!((project.read("mlirkit.toml"), check(&project)), (SETTINGS.into(), Some(0)));
}

#[test]
fn faulty_settings_end_it_before_anything_is_written() {
    let project = Project::new(&[("mlirkit.toml", "idnent = 4")]);
    let done = init_without_llvm(&project);
    assert!(done.status == Some(2) && done.err.contains("unknown key"), "{done:?}");
    assert!(!project.path(".mlirkit").exists());
}

#[test]
fn the_folders_of_other_projects_are_excluded() {
    let project = Project::new(&[
        (".gitmodules", "[submodule \"x\"]\n\tpath = third_party/x\n\turl = ../x\n"),
        ("vendor/[v]/.git", "gitdir: elsewhere"),
        ("vendor/[v]/theirs.mlir", STALE),
    ]);
    let done = succeeded(init_without_llvm(&project));
    assert!(!done.err.contains("finding"), "{}", done.err);
    project.write("third_party/x/theirs.mlir", STALE);
    assert_eq!(check(&project), Some(0));
    project.write("third_party/ours.mlir", STALE);
    assert_eq!(check(&project), Some(1));
}

#[test]
fn the_mlir_of_a_cmake_build_is_found() {
    for (layout, header) in [("include", "include"), ("src/mlir/include", "include")] {
        let llvm = Project::new(&[
            (&format!("{layout}/mlir/IR/OpBase.td"), String::new()),
            (&format!("{header}/llvm/Config/llvm-config.h"), version_header(19)),
        ]);
        let prefix = llvm.path("").canonicalize().unwrap().display().to_string();
        if layout != header {
            let cache = format!(
                "LLVM_BINARY_DIR:STATIC={prefix}\nLLVM_SOURCE_DIR:STATIC={prefix}/src/llvm\n"
            );
            llvm.write("CMakeCache.txt", cache);
        }
        let cache = format!("MLIR_DIR_HINT:PATH=x\r\nMLIR_DIR:PATH={prefix}/lib/cmake/mlir\r\n");
        let project = Project::new(&[("build/debug/CMakeCache.txt", cache)]);
        let done = succeeded(init_without_llvm(&project));
        assert!(
            done.err.starts_with(&format!("Using MLIR 19.1 in {prefix}/{layout}.")),
            "{}",
            done.err
        );
    }
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn the_report_ranks_what_is_opaque_and_its_stubs_work() {
    let opaque = r#"
        def a_say : a_Op<"say"> { let hasCustomAssemblyFormat = 1; }
        def a_show : a_Op<"show"> {
          let arguments = (ins AnyType:$x);
          let assemblyFormat = "custom<Typed>($x, type($x)) attr-dict";
        }"#;
    let uses = "%c = arith.constant 1 : i8\na.show %c : i8\na.show %c : i8\na.say\nother.op\n";
    let project = Project::new(&[("A.td", &*(td_dialect("a") + opaque)), ("uses.mlir", uses)]);
    let report = "
Exact: 20% of 5 op uses.
Ops that no grammar has: other (1).

    Uses  Opaque op
       2  a.show
       1  a.say

    Uses  Unknown directive
       2  custom<Typed> in a

.mlirkit/overlays/project.ops has 2 stubs to fill in.
";
    let done = init(&project);
    assert!(done.out.starts_with(report), "{}", done.out);

    let filled = (project.read(OVERLAY).replace("// dialect", "dialect"))
        .replace("// fragment Typed($p1, $p2) = …", "fragment Typed($p1, $p2) = $p1 `:` $p2")
        .replace("// op say { syntax …", "op say { syntax attr-dict");
    project.write(OVERLAY, filled);
    let again = init(&project);
    assert!(
        again
            .out
            .starts_with("\nExact: 80% of 5 op uses.\nOps that no grammar has: other (1).\n\nTo"),
        "{again:?}"
    );
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_second_run_refreshes_the_grammars() {
    let whole = |dialect: &str, name| td_dialect(dialect) + &td_operation(&[], name);
    let project = Project::new(&[("A.td", whole("a", "a.old")), ("b/B.td", whole("b", "b.x"))]);
    init(&project);
    assert!(project.path(".mlirkit/imported/b.ops").exists());
    project.write("A.td", whole("a", "a.fresh"));
    project.write("mlirkit.toml", format!("{SETTINGS}exclude = ['b/']"));
    project.write(".mlirkit/imported/mine.ops", "ops 1;");
    project.write("uses.mlir", "a.fresh\n");
    assert_eq!(check(&project), Some(1));

    // Without MLIR, the grammars are not lost.
    succeeded(init_without_llvm(&project));
    assert!(project.read(".mlirkit/imported/a.ops").contains("op old"));
    init(&project);
    assert_eq!(check(&project), Some(0));
    assert!(!project.path(".mlirkit/imported/b.ops").exists());
    assert!(project.path(".mlirkit/imported/mine.ops").exists());
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_file_that_fails_later_costs_no_grammar() {
    let whole = td_dialect("a") + &td_operation(&[], "a.x");
    let project = Project::new(&[("A.td", &*whole), ("uses.mlir", "a.x\n")]);
    init(&project);
    project.write("A.td", format!("include \"absent.td\"\n{whole}"));
    assert!(init(&project).err.contains("Kept the earlier grammar of `a`."));
    project.write("uses.mlir", "a.y\n");
    assert_eq!(check(&project), Some(1));
}

#[test]
#[cfg(unix)]
#[ignore = "needs llvm-tblgen"]
fn another_mlir_replaces_the_built_in_dialects() {
    let llvm = Project::new(&[
        ("llvm/Config/llvm-config.h", version_header(19)),
        ("mlir/Dialect/Math.td", td_dialect("math") + &td_operation(&[], "math.bygone")),
    ]);
    for folder in ["mlir/IR", "mlir/Interfaces"] {
        std::os::unix::fs::symlink(format!("{}/{folder}", mlir_include()), llvm.path(folder))
            .unwrap();
    }
    let project = Project::new(&[] as &[(&str, &str)]);
    let done = succeeded(project.run(&format!("init -I {}", llvm.path("").display())));
    assert!(done.err.contains("Its dialects replace the built-in ones."), "{}", done.err);
    project.write("a.mlir", "math.bygone\n");
    assert_eq!(check(&project), Some(0));
    project.write("a.mlir", "%c = arith.constant 1.0 : f32\n%s = math.sin %c : f32\n");
    assert_eq!(check(&project), Some(1));

    let forgetful = project.run("init");
    assert!(forgetful.status == Some(2) && forgetful.err.contains("of MLIR 19.1"), "{forgetful:?}");
    assert_eq!(check(&project), Some(1));
    init(&project);
    assert_eq!(check(&project), Some(0));
}
