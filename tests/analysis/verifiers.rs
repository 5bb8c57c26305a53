//! The hand-written verifiers say nothing where they cannot know, and end on any input. Their rules
//! are tested in `snapshots/verify`.

use mlirkit::Code;

use super::{assert_verdicts, errors};

#[test]
fn a_type_or_an_attribute_of_another_project_may_implement_an_interface() {
    for (arguments, body) in [
        // A layout.
        (
            "%m: memref<8xf32, #my.tiled>",
            "%0 = memref.subview %m[2] [4] [1] : memref<8xf32, #my.tiled> to memref<4xf32, #my.other>",
        ),
        // A float.
        ("%v: vector<4x!my.float>", "%0 = vector.reduction <maxnumf>, %v : vector<4x!my.float> into !my.float"),
        ("%z: complex<!my.float>", ""),
        // A shaped type.
        (
            "%b: !my.buffer",
            "linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]}
                outs(%b : !my.buffer) { ^bb0(%x: f32): linalg.yield %x : f32 }",
        ),
        // A type that LLVM has.
        ("%p: !my.pointer {llvm.noalias}", "%0 = llvm.freeze %p : !my.pointer"),
    ] {
        let text = format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}");
        assert_eq!(errors(&text), [], "{text}");
    }
}

#[test]
fn an_operation_of_another_project_may_have_any_trait() {
    for body in [
        // A constant.
        "affine.for %i = 0 to 4 {\n%n = my.size : index\n%0 = affine.load %m[symbol(%n)] : memref<4xf32>\n}",
        // An affine scope.
        "scf.for %i = %a to %a step %a {\nmy.launch {\n%0 = affine.load %m[%i] : memref<4xf32>\n}\n}",
        // A structured operation.
        "my.loops {\n%0 = linalg.index 7 : index\nlinalg.yield\n}",
        // A maskable operation.
        "%0 = vector.mask %k { my.read %m : memref<4xf32> } : vector<4xi1> -> vector<4xf32>",
    ] {
        let text = format!(
            "func.func @f(%m: memref<4xf32>, %a: index, %k: vector<4xi1>) {{\n{body}\nreturn\n}}"
        );
        assert_eq!(errors(&text), [], "{text}");
    }
}

#[test]
fn what_is_known_is_verified_beside_what_is_not() {
    let text = "func.func @f(%m: memref<8xf32, #my.tiled>) {
%0 = memref.subview %m[0] [4] [1] : memref<8xf32, #my.tiled> to memref<2xf32, #my.tiled>
return
}";
    assert_eq!(errors(text), [(Code::TypeMismatch, "memref.subview")]);
}

#[test]
fn a_rule_that_earlier_releases_lack_binds_only_the_built_in_one() {
    let release = "dialect affine replace;
        op min { operands operands*: \"index\"; results result0: \"index\"; attributes map: affine_map;
            require unknown; syntax opaque; }
        op apply { operands mapOperands*: \"index\"; results result0: \"index\"; attributes map: affine_map;
            require unknown; syntax opaque; }";
    let [min, apply] =
        ["min", "apply"].map(|name| format!("%0 = affine.{name} affine_map<() -> ()>()"));
    assert_verdicts("dialect d;", &[(&min, "at least one result"), (&apply, "one result")]);
    assert_verdicts(release, &[(&min, "exact"), (&apply, "one result")]);
    assert_verdicts(&release.replace("require unknown;", ""), &[(&apply, "exact")]);
}

#[test]
fn a_long_chain_of_affine_symbols_is_followed_once() {
    const LINKS: usize = 20_000;
    let link = |n| format!("%s{} = arith.addi %s{n}, %s{n} : index\n", n + 1);
    let chain = String::from_iter((0..LINKS).map(link));
    let text = |start| {
        format!(
            "func.func @f(%m: memref<4xf32>, %n: index) {{ affine.for %i = 0 to 4 {{
            %s0 = arith.addi %n, {start} : index\n{chain}
            %0 = affine.load %m[%s{LINKS}] : memref<4xf32> }} return }}"
        )
    };
    assert_eq!(errors(&text("%n")), []);
    assert_eq!(errors(&text("%i")), [(Code::InvalidOperation, "%s20000")]);
}

#[test]
fn a_constant_that_aliases_double_at_each_level_is_verified_once() {
    let level = |n| format!("#v{} = [#v{n}, #v{n}]\n!t{0} = !llvm.array<2 x !t{n}>\n", n + 1);
    let levels = String::from_iter((0..60).map(level));
    let text = format!(
        "#v0 = [1 : i32]\n!t0 = !llvm.struct<(i32)>\n{levels}%0 = llvm.mlir.constant(#v60) : !t60"
    );
    assert_eq!(errors(&text), []);
}
