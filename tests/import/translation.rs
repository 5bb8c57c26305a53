//! Each `.td` file in `snapshots/import`, with valid uses of its dialect beside it.

use crate::snapshots::assert_beside;
use crate::support::{Project, files, mlir_include, read};

#[test]
#[ignore = "needs llvm-tblgen"]
fn an_import_accepts_every_valid_use_and_keeps_its_meaning() {
    for input in files("snapshots/import", "td") {
        let uses = read(input.with_extension("mlir"));
        let project = Project::new(&[("D.td", &read(&input)), ("uses.mlir", &uses)]);
        let imported = project.run(&format!("import D.td -I {} -o d.ops", mlir_include()));
        assert_eq!(imported.status, Some(0), "{}", imported.err);
        for command in ["check --strict", "roundtrip"] {
            let done = project.run(&format!("{command} --dialect d.ops uses.mlir"));
            assert_eq!(done.status, Some(0), "{}: {done:?}", input.display());
        }
        project.write("first.mlir", uses.split("// -----").next().unwrap());
        let generic =
            project.run("print --generic --output-format concise --dialect d.ops first.mlir");
        let parts = [imported.err, project.read("d.ops"), generic.out + &generic.err];
        assert_beside(&input, &parts.join("========\n"));
    }
}
