use super::{assert_refused, attempt, edited, symbol, without_and_with};

#[test]
fn erasing_takes_whole_lines_only_from_an_operation_that_has_them() {
    let erase = |text| edited(text, |edit, it| _ = edit.erase(it));
    assert_eq!(
        erase("// a\r\nmodule {\r\n  t.func @s() {\r\n  }\r\n}\r\n"),
        "// a\r\nmodule {\r\n}\r\n"
    );
    assert_eq!(erase("t.func @s() {} // stays\n"), "// stays\n");
}

#[test]
fn erasing_ends_where_the_operation_does() {
    for (name, marked) in [
        (
            "arith.constant",
            "func.func @f() {\n «%0 = arith.constant 1 : i32 »func.call @f() : () -> ()\n return }",
        ),
        (
            "func.call",
            "func.func @f() {\n %0 = arith.constant 1 : i32« func.call @f() : () -> ()»\n return }",
        ),
        (
            "memref.dealloc",
            "func.func @f(%m: memref<f32>) { «memref.dealloc %m : memref<f32> »return }",
        ),
        ("@s", "\u{feff}«t.func @s()\r\n»t.end"),
        ("@s", "t.start\n«  t.func @s()»"),
        ("@s", "«memref.global @s : memref<f32> -> of another version\n»t.end"),
        ("@s", "«func.func private @s()\n»func.func @f() {\n call @s() : () -> ()\n return\n}"),
    ] {
        let (without, with) = without_and_with(marked);
        assert_eq!(attempt(&with, name, |edit, it| _ = edit.erase(it)).unwrap(), without);
    }
}

#[test]
fn a_line_goes_with_the_last_of_its_operations() {
    let file = mlirkit::parse("  %a = index.constant 1 %b = index.constant 2\n// stays\n");
    let (module, mut edit) = (file.to_ir().unwrap(), file.edit());
    for operation in module.body().operations() {
        edit.erase(operation);
    }
    assert_eq!(edit.finish().unwrap().text(), "// stays\n");
}

#[test]
fn an_operation_whose_end_is_in_doubt_is_refused() {
    for text in ["t.first 1 t.second 2", "t.first \"t.second\"() : () -> ()"] {
        let erased = attempt(text, "t.first", |edit, it| _ = edit.erase(it));
        assert_refused(erased, "no grammar that tells where it ends");
    }
}

#[test]
fn a_word_after_the_end_of_a_grammar_is_in_doubt() {
    let erased =
        attempt("memref.global @s : memref<f32> next", "@s", |edit, it| _ = edit.erase(it));
    assert_refused(erased, "no grammar that tells where it ends");
}

#[test]
fn erasing_must_not_join_the_neighbours() {
    let erased = attempt("t.first\nt.global @s\nnext", "@s", |edit, it| _ = edit.erase(it));
    assert_eq!(erased.unwrap(), "t.first\nnext");
    let text = "t.first\n  t.global @s\n  next";
    assert_refused(
        attempt(text, "@s", |edit, it| _ = edit.erase(it)),
        "`next` would be read differently",
    );
}

#[test]
fn a_missing_brace_does_not_cost_the_rest_of_the_file() {
    let file = mlirkit::parse("t.func @s() {\n  t.end\nt.func @other() {\n}");
    let erased = file.edit().erase(symbol(&file, "s")).finish();
    assert_refused(erased.map(|it| it.into_text()), "the text has a syntax error");
}
