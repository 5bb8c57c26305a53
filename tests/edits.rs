//! Edits of the text change only their own bytes.

use mlirkit::{Code, Edit, SourceFile, Symbol, Visibility};

fn symbol<'a>(file: &'a SourceFile, name: &str) -> Symbol<'a> {
    file.symbols().find(|symbol| symbol.name() == name).unwrap()
}

/// `change` gets the symbol `@s`.
fn edited(text: &str, change: impl Fn(&mut Edit, Symbol)) -> String {
    let file = mlirkit::parse(text).into_result().unwrap();
    let mut edit = file.edit();
    change(&mut edit, symbol(&file, "s"));
    edit.finish().unwrap().into_text()
}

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

#[test]
fn visibility_is_spelt_as_its_operation_does() {
    for (before, to, after) in [
        ("func.func @s() { return }", Visibility::Private, "func.func private @s() { return }"),
        ("func.func nested @s() { return }", Visibility::Public, "func.func @s() { return }"),
        ("util.global public @s : i8", Visibility::Private, "util.global private @s : i8"),
        (
            "memref.global @s : memref<f32>",
            Visibility::Private,
            "memref.global \"private\" @s : memref<f32>",
        ),
        (
            "llvm.func @s()",
            Visibility::Private,
            "llvm.func @s() attributes {sym_visibility = \"private\"}",
        ),
    ] {
        assert_eq!(edited(before, |edit, it| _ = edit.set_visibility(it, to)), after);
    }
}

#[test]
fn a_rename_follows_the_symbol_tables() {
    let text = r#"
module @m {
  func.func private @NAME() // @s
  t.use @NAME {list = [@NAME], text = "@s"}
}
func.func private @s()
t.use {inner = @m::@NAME, outer = @s}
// -----
t.use {inner = @m::@s}"#;
    let renamed =
        edited(&text.replace("NAME", "s"), |edit, it| _ = edit.rename_symbol(it, "new name"));
    assert_eq!(renamed, text.replace("NAME", "\"new name\""));
}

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
fn the_ir_finds_what_the_text_changes() {
    let file = mlirkit::parse(
        "%used = arith.constant 1 : i8\n%spare = arith.constant 2 : i8\n%n = arith.addi %used, %used : i8\n",
    );
    let (module, mut edit) = (file.to_ir().unwrap(), file.edit());
    for operation in module.body().operations() {
        match operation.name() {
            "arith.addi" => edit.set_attribute(operation, "t.seen", "unit"),
            _ if operation.results().all(|result| result.uses().count() == 0) => {
                edit.erase(operation)
            }
            _ => continue,
        };
    }
    assert_eq!(
        edit.finish().unwrap().text(),
        "%used = arith.constant 1 : i8\n%n = arith.addi %used, %used {t.seen} : i8\n"
    );
}

#[test]
fn a_change_that_cannot_be_made_is_an_error_at_its_operation() {
    let file = mlirkit::parse("func.func private @a()\nfunc.func private @b()");
    let second = symbol(&file, "b");
    for result in [
        file.edit().rename_symbol(second, "a").finish(),
        file.edit().set_attribute(second, "k", "[").finish(),
    ] {
        let error = result.unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), Code::InvalidEdit);
        assert!(error.to_string().starts_with("2:"), "{error}");
    }
}
