use super::{assert_refused, attempt, edited, without_and_with};

#[test]
fn an_attribute_goes_where_its_operation_keeps_them() {
    for (before, after) in [
        ("func.func private @s() // stays", "func.func private @s() attributes {a.b = 1} // stays"),
        ("func.func @s()  { return }", "func.func @s() attributes {a.b = 1}  { return }"),
        ("tt.func @s() attributes { z,  a.b=7 } {}", "tt.func @s() attributes { z,  a.b=1 } {}"),
        ("module @s {}", "module @s attributes {a.b = 1} {}"),
        ("memref.global @s : memref<f32>", "memref.global @s : memref<f32> {a.b = 1}"),
        (
            "\"t.op\"() {sym_name = \"s\"} : () -> ()",
            "\"t.op\"() {sym_name = \"s\", a.b = 1} : () -> ()",
        ),
    ] {
        assert_eq!(edited(before, |edit, it| _ = edit.set_attribute(it, "a.b", "1")), after);
    }
}

#[test]
fn removing_the_last_attribute_removes_its_dictionary() {
    for (before, after) in [
        ("t.func @s() attributes {a, b = 2} {}", "t.func @s() attributes {b = 2} {}"),
        ("t.func @s() attributes {b = 2, a} {}", "t.func @s() attributes {b = 2} {}"),
        ("t.func @s() attributes {a} {}", "t.func @s() {}"),
        ("t.func @s() {}", "t.func @s() {}"),
    ] {
        assert_eq!(edited(before, |edit, it| _ = edit.remove_attribute(it, "a")), after);
    }
}

fn in_function(operation: &str) -> String {
    format!(
        "func.func @f(%i: index, %c: i1, %x: f32, %m: memref<2xf32>, %t: tensor<2xf32>) {{\n{operation}\nreturn\n}}"
    )
}

const GENERIC: &str =
    "linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]}";
const BODY: &str =
    "outs(%m : memref<2xf32>)« attrs = {k = 1}» {\n^b(%a: f32):\nlinalg.yield %a : f32\n}";

#[test]
fn a_grammar_says_where_a_dictionary_comes_and_goes() {
    let aliased = in_function(&format!("linalg.generic #traits {BODY}"));
    let aliased = format!("#traits = {}\n{aliased}", &GENERIC["linalg.generic ".len()..]);
    let inner = [
        ("arith.constant", "%0 = arith.constant« {k = 1}» 1 : i32"),
        ("index.constant", "%0 = index.constant« {k = 1}» 1"),
        ("index.bool.constant", "%0 = index.bool.constant« {k = 1}» true"),
        ("ub.poison", "%0 = ub.poison« {k = 1}» : i32"),
        ("arith.addf", "%0 = arith.addf %x, %x« {k = 1}»: f32 %1 = arith.mulf %x, %x {j} : f32"),
        ("affine.if", "affine.if affine_set<() : (0 == 0)>() {} else {}« {k = 1}»"),
        ("scf.if", "scf.if %c {\n}« {k = 1}» loc(unknown)"),
        ("linalg.copy", "linalg.copy« {k = 1}» ins(%m : memref<2xf32>) outs(%m : memref<2xf32>)"),
        (
            "tensor.pad",
            "%0 = tensor.pad %t low[1] high[1] {\n^b(%j: index):\ntensor.yield %x : f32\n}« {k = 1}» : tensor<2xf32> to tensor<4xf32>",
        ),
        ("llvm.inline_asm", "llvm.inline_asm« {k = 1}» \"nop\", \"\" : () -> ()"),
        ("t.op", "t.op %x« {k = 1}» : f32"),
    ];
    let whole = [
        ("func.return", "func.func @f(%a: i8) -> i8 { return« {k = 1}» %a : i8 }".to_owned()),
        ("linalg.generic", aliased),
    ];
    for (name, marked) in inner.map(|(name, it)| (name, in_function(it))).into_iter().chain(whole) {
        let (without, with) = without_and_with(&marked);
        assert_eq!(
            attempt(&without, name, |edit, it| _ = edit.set_attribute(it, "k", "1")).unwrap(),
            with
        );
        assert_eq!(
            attempt(&with, name, |edit, it| _ = edit.remove_attribute(it, "k")).unwrap(),
            without
        );
    }
}

#[test]
fn removing_takes_only_what_belongs_to_the_attribute() {
    for (name, marked) in [
        ("linalg.generic", in_function(&format!("{GENERIC} {BODY}"))),
        ("@s", "func.func private @s() attributes { // a\r\n «k = 1» // b\r\n}".into()),
        (
            "@s",
            "func.func private @s() attributes {j«,» // a\n «k =» // b\n «[1,» // c\n «2]»}".into(),
        ),
        ("@s", "\"t.op\"()« <{k}>» {sym_name = \"s\"} : () -> ()".into()),
    ] {
        let (without, with) = without_and_with(&marked);
        assert_eq!(
            attempt(&with, name, |edit, it| _ = edit.remove_attribute(it, "k")).unwrap(),
            without
        );
    }
}

#[test]
fn a_lone_key_with_a_dot_is_a_dictionary() {
    let text = "t.global @s {a.b} : i8";
    assert_eq!(edited(text, |edit, it| _ = edit.remove_attribute(it, "a.b")), "t.global @s : i8");
    assert_eq!(
        edited(text, |edit, it| _ = edit.set_attribute(it, "k", "")),
        "t.global @s {a.b, k} : i8"
    );
}

#[test]
fn an_opaque_operation_with_a_syntax_of_its_own_gets_no_first_dictionary() {
    for syntax in
        ["dense<1.0> : tensor<f32>", "1 : i32", "\"s\" : i8", "#t.a : i8", "%x to %x : f32", "1"]
    {
        let text = in_function(&format!("%0 = t.op {syntax}"));
        let added = attempt(&text, "t.op", |edit, it| _ = edit.set_attribute(it, "k", "1"));
        assert_refused(added, "where its attributes go");
    }
}

#[test]
fn a_dictionary_that_may_be_a_value_is_left_alone() {
    let text = "t.global @s = {a} : !t.map";
    let added = attempt(text, "@s", |edit, it| _ = edit.set_attribute(it, "k", ""));
    assert_refused(added, "where its attributes go");
    let removed = attempt(text, "@s", |edit, it| _ = edit.remove_attribute(it, "a"));
    assert_refused(removed, "whether `a` is its own");
}

#[test]
fn a_value_must_be_one_attribute() {
    let text = "#a = 1\nfunc.func private @s() attributes {k = 2, j = 3\n}";
    let set = |value| attempt(text, "@s", |edit, it| _ = edit.set_attribute(it, "k", value));
    assert_refused(set("1 // why"), "a value cannot hold a comment");
    assert_refused(set("300 : i8"), "cannot have `300 : i8` as its `k`");
    assert_refused(set("1, l = 2"), "cannot have `1, l = 2` as its `k`");
    assert_refused(set("#b"), "2:40: error: the change would leave an error: the alias `#b`");
    assert_eq!(set("[#a, \"//\"]").unwrap(), text.replace('2', "[#a, \"//\"]"));
}

#[test]
fn what_no_dictionary_of_the_operation_decides_is_refused() {
    let own = "in its own syntax";
    for (text, name, key, value, reason) in [
        (
            &*in_function("%0 = arith.addi %i, %i overflow<nsw> : index"),
            "arith.addi",
            "overflowFlags",
            "#arith.overflow<nuw>",
            own,
        ),
        (
            &in_function("call @g() : () -> ()")
                .replace("func.func", "func.func private @g()\nfunc.func"),
            "func.call",
            "callee",
            "@f",
            own,
        ),
        ("llvm.func internal @s() { llvm.return }", "@s", "linkage", "#llvm.linkage<weak>", own),
        ("llvm.func @s()", "@s", "function_type", "!llvm.func<i8 ()>", own),
        ("\"t.op\"() {sym_name = \"s\"} : () -> ()", "@s", "sym_name", "\"t\"", "has its name in"),
        ("#p = {k}\n\"t.op\"() <#p> : () -> ()", "t.op", "k", "1", "in an alias"),
    ] {
        assert_refused(attempt(text, name, |edit, it| _ = edit.remove_attribute(it, key)), reason);
        assert_refused(
            attempt(text, name, |edit, it| _ = edit.set_attribute(it, key, value)),
            reason,
        );
    }
    let plain = in_function("%0 = arith.addi %i, %i : index");
    let removed =
        attempt(&plain, "arith.addi", |edit, it| _ = edit.remove_attribute(it, "overflowFlags"));
    assert_eq!(removed.unwrap(), plain);
}

#[test]
fn a_change_that_breaks_a_rule_of_the_operation_is_refused() {
    let set = |text, name| attempt(text, name, |edit, it| _ = edit.set_attribute(it, "k", "1"));
    assert_refused(set("module @s {}", "@s"), "1:1: error: the change would leave an error");
    assert_refused(
        set("t.loop {\n  t.end\n}", "t.loop"),
        "no grammar that tells where its attributes go",
    );
}
