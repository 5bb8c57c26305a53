//! From TableGen to `check`, with the real llvm-tblgen.

mod folder;
mod translation;

use std::process::Command;

use crate::support::{Project, file_name, files, mlir_include, read, run};

fn toy() -> Project {
    Project::new(
        &["Toy.td", "overlay.ops", "uses.mlir"]
            .map(|name| (name, read(format!("examples/toy/{name}")))),
    )
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn an_imported_dialect_accepts_good_uses_and_rejects_bad_ones() {
    let (project, include) = (toy(), mlir_include());
    let imported = project.run(&format!("import Toy.td -I {include} -o toy.ops"));
    assert_eq!(imported.status, Some(0), "{}", imported.err);
    assert!(imported.err.starts_with("toy.print: note: left opaque"), "{}", imported.err);

    let opaque = project.run("check --strict --dialect toy.ops uses.mlir");
    assert!(opaque.status == Some(0) && opaque.err.contains("1 op of toy"), "{opaque:?}");
    let check =
        "check --strict --dialect toy.ops --dialect overlay.ops --output-format concise uses.mlir";
    assert_eq!(project.run(check).err, "Checked 1 file: no errors.\n");

    let good = project.read("uses.mlir");
    for (right, wrong, complaint) in [
        ("%a, %b :", "%a %b :", "3:28: error: in `toy.divide`: expected `,`, found `%b`"),
        ("divide up", "divide dwon", "did you mean `down`?"),
        ("toy.alloc", "toy.aloc", "did you mean `toy.alloc`?"),
        (": !toy.buffer<16>", ": !toy.buffer<f32>", "2:37: error:"),
        ("%b : i32", "%b : i64", "`%a` is used as `i64`, but its type is `i32`"),
        ("(%half, %buffer)", " %half", "in `toy.print`: expected `(`"),
    ] {
        std::fs::write(project.path("uses.mlir"), good.replace(right, wrong)).unwrap();
        let done = project.run(check);
        assert!(done.status == Some(1) && done.err.contains(complaint), "{wrong}: {done:?}");
    }
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn a_missing_include_says_what_to_pass() {
    let done = toy().run("import Toy.td");
    assert!(done.status == Some(2) && done.err.contains("with -I"), "{done:?}");
}

#[test]
fn a_missing_tool_says_what_to_install() {
    let done = toy().run("import Toy.td --tblgen no-such-tblgen");
    assert!(done.status == Some(2) && done.err.contains("apt-get install llvm-22"), "{done:?}");
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn the_embedded_grammars_are_what_the_import_gives() {
    let folder = tempfile::tempdir().unwrap();
    let mut import = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/grammar/dialects/import"));
    let done = run(import.arg(folder.path()).env("MLIRKIT", env!("CARGO_BIN_EXE_mlirkit")), "");
    assert_eq!(done.status, Some(0), "{}", done.err);
    let (fresh, embedded) =
        (files(folder.path(), "ops"), files("grammar/dialects/imported", "ops"));
    assert_eq!(fresh.len(), embedded.len());
    for (fresh, embedded) in fresh.iter().zip(&embedded) {
        assert!(
            read(fresh) == read(embedded),
            "{} is stale; run grammar/dialects/import",
            file_name(embedded)
        );
    }
}
