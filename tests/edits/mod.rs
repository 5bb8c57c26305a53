//! Edits of the text change only their own bytes.

mod attributes;
mod erasing;
mod replacing;
mod symbols;

use mlirkit::{Code, Edit, ParseError, SourceFile, Symbol, Target};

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

/// Changes the first symbol called `@name`, or else the first operation of the IR called so.
fn attempt(
    text: &str,
    name: &str,
    change: impl Fn(&mut Edit, Target),
) -> Result<String, ParseError> {
    let file = mlirkit::parse(text).into_result().unwrap();
    let target = match name.strip_prefix('@') {
        Some(name) => symbol(&file, name).into(),
        None => {
            let module = file.to_ir().unwrap();
            module.root().descendants().find(|it| it.name() == name).unwrap().into()
        }
    };
    let mut edit = file.edit();
    change(&mut edit, target);
    edit.finish().map(SourceFile::into_text)
}

#[track_caller]
fn assert_refused(result: Result<String, ParseError>, reason: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), Code::InvalidEdit);
    assert!(error.to_string().contains(reason), "{error}");
}

/// A text without what stands between `«` and `»`, and with it.
fn without_and_with(marked: &str) -> (String, String) {
    (marked.split(['«', '»']).step_by(2).collect(), marked.replace(['«', '»'], ""))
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

#[test]
fn an_implied_operation_is_not_the_one_around_it() {
    for (text, implied) in [
        ("func.func @f(%a: memref<2xcomplex<f32>>) {
            linalg.mul ins(%a, %a : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%a : memref<2xcomplex<f32>>)
            return
          }", "complex.mul"),
        ("func.func @f(%a: memref<2xi1>) {
            linalg.select ins(%a, %a, %a : memref<2xi1>, memref<2xi1>, memref<2xi1>) outs(%a : memref<2xi1>)
            return
          }", "arith.select"),
        ("affine.for %i = 0 to 2 {\n}", "affine.yield"),
    ] {
        let reason = format!("this `{implied}` is not written in the file");
        assert_refused(attempt(text, implied, |edit, it| _ = edit.erase(it)), &reason);
        assert_refused(attempt(text, implied, |edit, it| _ = edit.set_attribute(it, "k", "")), &reason);
    }
}

#[test]
fn a_file_for_another_version_can_be_changed() {
    let text = "func @s(%a: i8) {\n  %b = arith.addi %a, %a, %a : i8\n  call @s(%b) : (i8) -> ()\n  return\n}";
    assert_eq!(
        edited(text, |edit, it| _ = edit.rename_symbol(it, "t").set_attribute(it, "k", "")),
        text.replace("@s", "@t").replace(") {", ") attributes {k} {")
    );
}

#[test]
fn a_grammar_of_ones_own_says_where_things_go() {
    let grammar = "ops 1; dialect t;
        op slot { attributes sym_name: symbol; traits symbol; syntax attr-dict $sym_name; }";
    let dialects = mlirkit::Dialects::upstream().with_grammar("t.ops", grammar).unwrap();
    let change = |edit: &mut Edit, it: Symbol| {
        edit.set_visibility(it, mlirkit::Visibility::Private).dialects(dialects.clone());
    };
    assert_eq!(edited("t.slot @s", change), "t.slot {sym_visibility = \"private\"} @s");
}
