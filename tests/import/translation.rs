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

#[test]
#[ignore = "needs llvm-tblgen"]
fn imported_constraints_refuse_what_breaks_them() {
    let uses = read("snapshots/import/constraints.mlir");
    let project = Project::new(&[("D.td", &read("snapshots/import/constraints.td"))]);
    project.run(&format!("import D.td -I {} -o d.ops", mlir_include()));
    project.write("more.ops", "ops 2; dialect d; constraint isSimple = float;");
    let check = |grammars: &str, text: &str| {
        project.write("uses.mlir", text);
        project.run(&format!("check --output-format concise {grammars} uses.mlir")).err
    };
    for (right, wrong, complaint) in [
        ("xi8", "xf32", "the element type of `left` to be a signless integer, but has `f32`"),
        ("-> vector<4xi8>", "-> vector<8xi8>", "one kind and shape of vector or tensor"),
        ("-> vector<4xi8>", "-> vector<4xi16>", "results to be the same"),
        ("2x3xf32", "6xf32", "the rank of `input` to be 2, but has 1"),
        ("-> tensor<2x3", "-> tensor<3x2", "which is [3, 2], but has [2, 3]"),
        ("axis = 1", "axis = 2", "`axis` to be at most 1, but has 2"),
        ("[1, 2]", "[1]", "the length of `sizes` to be at least 2"),
        ("-> i1", "-> i8", "`content` to be the `content_type` of `box`"),
        ("2xf16", "3xf16", "to be 2 or 4, but has 3"),
        ("f32", "i32", "`both` to be a float"),
        ("tile<f16>", "tile<i8>", "`!d.tile` needs `element` to be `i1` or `f16`"),
        ("-> i64", "-> i8", "`total` to be `i32` or `i64`"),
    ] {
        let said = check("--dialect d.ops", &uses.replace(right, wrong));
        assert!(said.contains(complaint), "{wrong}: {said}");
    }
    let of_tile = r#"func.func @f(%t: !d.tile<f16>) {
        %mask, %lane = "d.test"(%t) : (!d.tile<f16>) -> (!d.tile<i1>, f16)
        return
    }"#;
    assert_eq!(check("--dialect d.ops", of_tile), "Checked 1 file: no errors.\n");
    let said = check("--dialect d.ops --dialect more.ops", &uses);
    assert!(said.contains("`d.simple` needs `no` not to be a float"), "{said}");
}

#[test]
fn a_malformed_record_does_not_spoil_the_others() {
    let operation = |name: &str, result: &str| {
        format!(
            r#""{name}": {{"!name": "{name}", "!superclasses": ["Op"], "opName": "{name}",
                "opDialect": {{"def": "Toy", "kind": "def"}},
                "results": {{"args": [[{{"def": "Any", "kind": "def"}}, "{result}"]]}}}}"#
        )
    };
    let mut importer = mlirkit::Importer::new();
    let records = [operation("good", "made"), operation("odd", "{-#")].join(", ");
    let dump = format!(
        r#"{{"!instanceof": {{"Op": ["good", "odd"]}}, "Any": {{"!superclasses": ["TypeConstraint"]}},
            "Toy": {{"!superclasses": ["Dialect"], "name": "toy"}}, {records}}}"#
    );
    importer.add(&dump).unwrap();
    let grammar = importer.finish().text();
    assert!(mlirkit::Dialects::upstream().with_grammar("toy.ops", &grammar).is_ok(), "{grammar}");
    assert!(grammar.contains("open ops") && grammar.contains("results made;"), "{grammar}");
}
