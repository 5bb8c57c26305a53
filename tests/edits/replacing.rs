//! An attribute gets another value wherever it is written.

use super::{assert_refused, attempt};

fn in_function(operation: &str) -> String {
    format!(
        "#seven = 7 : i8\nfunc.func private @a()\nfunc.func private @b()\n\
         func.func @f(%i: i8, %x: f32, %t: tensor<2x2xf32>, %v: vector<2x2xf32>) {{\n{operation}\nreturn\n}}"
    )
}

fn replace(
    name: &str,
    operation: &str,
    key: &str,
    value: &str,
) -> Result<String, mlirkit::ParseError> {
    attempt(&in_function(operation), name, |edit, it| _ = edit.replace_attribute(it, key, value))
}

#[test]
fn only_the_value_changes() {
    // The text has `«old|new»`.
    for (name, key, value, marked) in [
        ("arith.constant", "value", "2", "%0 = arith.constant  «1|2» : i8 // stays"),
        ("arith.constant", "value", "-2.5 : f32", "%0 = arith.constant «1 : i8|-2.5 : f32»"),
        ("arith.constant", "value", "true", "%0 = arith.constant «1 : i8|true»"),
        ("arith.constant", "value", "#seven", "%0 = arith.constant «1 : i8|#seven»"),
        (
            "arith.constant",
            "value",
            "dense<[1, 2]>",
            "%0 = arith.constant «dense<0>|dense<[1, 2]>» : vector<2xi8>",
        ),
        (
            "arith.constant",
            "value",
            "2",
            "%0 = \"arith.constant\"() <{value = «1|2» : i8}> : () -> i8",
        ),
        ("arith.constant", "value", "2", "%0 = arith.constant «#seven|2 : i8»"),
        ("arith.constant", "value", "0", "%0 = arith.constant «true|0 : i1»"),
        ("arith.constant", "value", "2", "%0 = arith.constant «1.0|2.0»"),
        ("arith.constant", "value", "2e3", "%0 = arith.constant «1.0|2.0e3» : f32"),
        ("arith.constant", "value", "-inf", "%0 = arith.constant «1.0|0xFF800000» : f32"),
        (
            "arith.constant",
            "value",
            "0",
            "%0 = arith.constant dense<«[1.0, 2.0]|0.0»> : vector<2xf32>",
        ),
        ("smt.int.constant", "value", "12", "%0 = smt.int.constant «1|12»"),
        (
            "memref.global",
            "initial_value",
            "dense<2> : tensor<2xi8>",
            "module { memref.global @g : memref<2xi8> = dense<«1|2»> }",
        ),
        (
            "llvm.add",
            "overflowFlags",
            "nuw",
            "%0 = llvm.add %i, %i overflow<«nsw|nuw»> {overflowFlags = 2 : i32} : i8",
        ),
        ("func.call", "callee", "b", "call «@a|@b»() : () -> ()"),
        ("index.constant", "value", "2 : index", "%0 = index.constant «1|2»"),
        ("llvm.mlir.constant", "value", "2", "%0 = llvm.mlir.constant(«1|2» : i8) : i8"),
        (
            "stablehlo.constant",
            "value",
            "dense<2.0>",
            "%0 = stablehlo.constant dense<«1|2».0> : tensor<f32>",
        ),
        ("func.call", "callee", "@b", "call «@a|@b»() : () -> ()"),
        ("func.call", "callee", "@b", "\"func.call\"() {callee = «@a|@b»} : () -> ()"),
        ("arith.cmpi", "predicate", "slt", "%0 = arith.cmpi «eq|slt», %i, %i : i8"),
        ("arith.cmpi", "predicate", "2 : i64", "%0 = arith.cmpi «eq|slt», %i, %i : i8"),
        (
            "arith.cmpi",
            "predicate",
            "slt",
            "%0 = \"arith.cmpi\"(%i, %i) <{predicate = «0|2» : i64}> : (i8, i8) -> i1",
        ),
        ("llvm.icmp", "predicate", "slt", "%0 = llvm.icmp \"«eq|slt»\" %i, %i : i8"),
        (
            "arith.addf",
            "fastmath",
            "nnan,ninf",
            "%0 = arith.addf %x, %x fastmath<«fast|nnan,ninf»> : f32",
        ),
        (
            "stablehlo.compare",
            "comparison_direction",
            "LT",
            "%0 = stablehlo.compare «GT|LT», %t, %t : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xi1>",
        ),
        (
            "vector.transpose",
            "permutation",
            "array<i64: 1, 0>",
            "%0 = vector.transpose %v, [«0, 1|1, 0»] : vector<2x2xf32> to vector<2x2xf32>",
        ),
        (
            "vector.transpose",
            "permutation",
            "[1, 0]",
            "%0 = vector.transpose %v, [«0, 1|1, 0»] : vector<2x2xf32> to vector<2x2xf32>",
        ),
        ("t.a", "level", "3", "t.a %i {level = «#seven|3 : i8»}"),
        ("t.a", "level", "3", "t.a %i {level = «2|3» : i8}"),
        ("t.a", "level", "\"high\"", "t.a %i {level = «2 : i8|\"high\"»}"),
    ] {
        let parts = Vec::from_iter(marked.split(['«', '|', '»']));
        let [old, new] = [1, 2].map(|which| [parts[0], parts[which], parts[3]].concat());
        assert_eq!(replace(name, &old, key, value).unwrap(), in_function(&new));
    }
}

#[test]
fn a_value_that_does_not_fit_or_has_no_place_is_refused() {
    let comparison = "%0 = arith.cmpi eq, %i, %i : i8";
    for (name, operation, key, value, reason) in [
        (
            "arith.cmpi",
            comparison,
            "predicate",
            "less",
            "cannot have `less` as its `predicate`: expected `eq`",
        ),
        ("arith.cmpi", comparison, "predicate", "ne, %i, %i : i8 //", "cannot have"),
        ("arith.cmpi", comparison, "predicat", "ne", "has no attribute `predicat`"),
        ("arith.constant", "%0 = arith.constant 1 : i8", "value", "300", "would leave an error"),
        (
            "arith.constant",
            "%0 = arith.constant 1 : i8",
            "value",
            "1 : i8 %1 = arith.constant 2 : i8",
            "cannot have",
        ),
        ("func.call", "call @a() : () -> ()", "callee", "@missing", "would leave an error"),
        (
            "arith.addf",
            "%0 = arith.addf %x, %x : f32",
            "fastmath",
            "fast",
            "has no one place for `fastmath`",
        ),
        (
            "t.call",
            "t.call @a()",
            "callee",
            "@b",
            "has no grammar that tells where `callee` is written",
        ),
        ("@a", "", "sym_name", "@c", "has its name in `sym_name`"),
        ("@a", "", "function_type", "(i8) -> ()", "takes `function_type` from other parts"),
        (
            "spirv.Variable",
            "%0 = spirv.Variable : !spirv.ptr<i1, Function>",
            "storage_class",
            "Function",
            "from other parts",
        ),
        (
            "stablehlo.constant",
            "%0 = stablehlo.constant dense<1.0> : tensor<2x2xf32>\n%1 = stablehlo.add %0, %t : tensor<2x2xf32>",
            "value",
            "dense<1> : tensor<i8>",
            "would leave an error",
        ),
        ("t.a", "t.a {k = 1 : i8}", "k", "2 // x", "cannot hold a comment"),
        ("arith.constant", "%0 = arith.constant 1 : i8", "value", "2 // x", "cannot have"),
    ] {
        assert_refused(replace(name, operation, key, value), reason);
    }
}
