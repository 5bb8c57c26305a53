use mlirkit::Visibility;

use super::{assert_refused, attempt, edited, symbol};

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
            "module @s {}",
            Visibility::Nested,
            "module @s attributes {sym_visibility = \"nested\"} {}",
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
fn a_visibility_that_cannot_be_written_or_had_is_refused() {
    for (text, to, reason) in [
        (
            "wasmssa.import_global \"a\" from \"b\" as @s : i32",
            Visibility::Private,
            "has no place for attributes",
        ),
        ("func.func private @s()", Visibility::Public, "the change would leave an error"),
    ] {
        assert_refused(attempt(text, "@s", |edit, it| _ = edit.set_visibility(it, to)), reason);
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
fn a_rename_changes_the_uses_and_nothing_else() {
    for text in [
        "emitc.func @NAME() {emitc.return}\nemitc.declare_func @NAME",
        "t.func @NAME() {\n}\nt.func @u() {\n t.call @NAME(%a) {\n }\n t.call @NAME()\n}",
        "func.func private @NAME()\nt.launch @NAME {\n}",
        "#r = @NAME\nmodule @m { func.func private @NAME()\n\"a.b\"() {r = #r} : () -> () }\nmodule @n {}",
        "#r = @NAME\n#q = #t.list<#r>\n#o = @s\nmodule @m { func.func private @NAME()\nt.use #q }\nt.use #o",
        "module @m { func.func private @NAME() }\nt.use {r = @m // c\n::@NAME}",
        "func.func private @NAME()\nmodule @m { \"a.b\"() {r = @s} : () -> () }",
        "func.func private @NAME()\nt.scope {\n  \"a.b\"() {r = @NAME} : () -> ()\n}",
        "module attributes {t.entry = @NAME} { func.func private @NAME() }",
        "module attributes {sym_name = \"NAME\"} {}\nt.use {r = @NAME::@s}",
        "irdl.dialect @d {\n irdl.type @NAME\n irdl.type @u {\n %0 = irdl.base @d::@NAME\n }\n}",
    ] {
        let renamed =
            edited(&text.replace("NAME", "s"), |edit, it| _ = edit.rename_symbol(it, "g"));
        assert_eq!(renamed, text.replace("NAME", "g"));
    }
}

#[test]
fn a_rename_that_is_in_doubt_is_refused() {
    for (text, reason) in [
        ("t.func @s()\nt.func @s()", "its old name is defined twice"),
        (
            "t.func @s()\nt.func @u() {\n t.call_func @s()\n}",
            "a use cannot be told from a definition",
        ),
        (
            "#r = @s\nfunc.func private @s()\nt.use #r\nmodule { func.func private @s()\nt.use #r }",
            "may also mean something else",
        ),
        (
            "func.func private @s()\nt.global @x { t.use @s }",
            "a use cannot be told from a definition",
        ),
        (
            "func.func private @s()\nt.scope {\n t.func @g()\n t.use {r = @s}\n}",
            "would then mean another symbol",
        ),
    ] {
        assert_refused(attempt(text, "@s", |edit, it| _ = edit.rename_symbol(it, "g")), reason);
    }
}

#[test]
fn names_can_be_swapped_and_taken_over() {
    let file = mlirkit::parse("t.func @a()\nt.func @b()\nt.use {r = [@a, @b]}");
    let (a, b) = (symbol(&file, "a"), symbol(&file, "b"));
    let swapped = file.edit().rename_symbol(a, "b").rename_symbol(b, "a").finish().unwrap();
    assert_eq!(swapped.text(), "t.func @b()\nt.func @a()\nt.use {r = [@b, @a]}");
    let replaced = file.edit().erase(a).rename_symbol(b, "a").finish().unwrap();
    assert_eq!(replaced.text(), "t.func @a()\nt.use {r = [@a, @a]}");
}
