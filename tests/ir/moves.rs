//! A symbol that moves to another module keeps its meaning.

use mlirkit::ir::{EditError, Module, SymbolTable};
use mlirkit::{Dialects, PrintOptions};

use super::{SAMPLE, assert_prints_as, refusal, text};

fn move_symbol(from: &mut Module, name: &str, to: &mut Module) -> Result<String, EditError> {
    SymbolTable::new(from.root()).move_to(from, name, (&mut SymbolTable::new(to.root()), to))
}

/// The target, after these symbols have moved there. A refusal must leave both modules as they were.
fn moved(from: &str, names: &[&str], to: &str) -> Result<Module, EditError> {
    let [mut from, mut to] = [from, to].map(|text| Module::parse(text).unwrap());
    for name in names {
        let before = [text(&from), text(&to)];
        move_symbol(&mut from, name, &mut to)
            .inspect_err(|_| assert_eq!([text(&from), text(&to)], before))?;
    }
    Ok(to)
}

/// A declaration that holds an attribute.
fn holder(name: &str, attribute: &str) -> String {
    format!("func.func private @{name}() attributes {{t.a = {attribute}}}\n")
}

fn caller(name: &str, callee: &str) -> String {
    format!("func.func @{name}() {{ call @{callee}() : () -> ()  return }}\n")
}

#[test]
fn a_symbol_moves_to_another_module() {
    let (mut from, mut to) =
        (Module::parse(SAMPLE).unwrap(), Module::parse("func.func private @inner()").unwrap());
    let (mut old, mut new) = (SymbolTable::new(from.root()), SymbolTable::new(to.root()));
    assert_eq!(old.move_to(&mut from, "inner", (&mut new, &mut to)).unwrap(), "inner_0");
    assert!(
        text(&to).contains("  module @inner_0 {\n    llvm.func weak @log(%arg0: !llvm.ptr, ...) {")
    );
    assert!(old.lookup(&from, "inner").is_none() && !text(&from).contains("@log"));

    old.erase(&mut from, "twice").unwrap();
    assert_eq!(from.verify()[0].message(), "`func.call` refers to `@twice`, which is not defined");
}

#[test]
fn distinct_attributes_stay_apart_and_stay_shared() {
    let with = |name, number| holder(name, &format!("distinct[{number}]<>"));
    let target = moved(&(with("f", 0) + &with("g", 0)), &["f", "g"], &with("h", 0)).unwrap();
    assert_prints_as(&target, &[with("h", 0), with("f", 1), with("g", 1)].concat());

    let [mut home, mut away] =
        [with("f", 0) + &with("g", 0), with("h", 0)].map(|it| Module::parse(it).unwrap());
    move_symbol(&mut home, "f", &mut away).unwrap();
    move_symbol(&mut away, "f", &mut home).unwrap();
    assert_prints_as(&home, &(with("g", 0) + &with("f", 0)));
}

#[test]
fn distinct_attributes_in_unknown_bodies_stay_apart() {
    let with = |name, number: u64| {
        holder(name, &format!("[distinct[{number}]<>, #x.y<distinct[{number}]<>>]"))
    };
    let taken = 1 << 32;
    let target = with("g", 0) + &holder("h", &format!("#x.y<distinct[{taken}]<>>"));
    assert_prints_as(
        &moved(&with("f", 0), &["f"], &target).unwrap(),
        &(target + &with("f", taken + 1)),
    );
}

#[test]
fn an_alias_in_an_unknown_body_keeps_its_value() {
    let uses = |name, alias| holder(name, &format!("[#x.y<{alias}, \"#m\">, !x.z<{alias}>]"));
    let (source, target) =
        (format!("#m = 1\n{}", uses("f", "#m")), format!("#m = 2\n{}", uses("g", "#m")));
    assert_prints_as(
        &moved(&source, &["f"], &target).unwrap(),
        &format!("#m_0 = 1\n{target}{}", uses("f", "#m_0")),
    );
    assert_prints_as(&moved(&source, &["f"], "").unwrap(), &source);

    let opaque = "#m = 2\nmy.op #m\n";
    assert_prints_as(
        &moved(&source, &["f"], opaque).unwrap(),
        &format!("#m_0 = 1\n{opaque}{}", uses("f", "#m_0")),
    );
}

#[test]
fn a_named_struct_must_have_one_body() {
    let with = |name, member| format!("llvm.func @{name}(!llvm.struct<\"s\", ({member})>)\n");
    for target in [with("g", "i64"), "my.op : !llvm.struct<\"s\", (i64)>".into()] {
        assert_eq!(
            refusal(moved(&with("f", "i32"), &["f"], &target)),
            "`llvm.func` uses the struct `s`, whose body is written differently in the other module"
        );
    }
    let both = with("g", "i32") + &with("f", "i32");
    assert_prints_as(&moved(&with("f", "i32"), &["f"], &with("g", "i32")).unwrap(), &both);

    let [mut from, mut to] =
        [with("f", "i32"), with("g", "i64")].map(|it| Module::parse(it).unwrap());
    SymbolTable::new(to.root()).erase(&mut to, "g").unwrap();
    assert_eq!(move_symbol(&mut from, "f", &mut to).unwrap(), "f");
}

#[test]
fn locations_move_along() {
    let source = "\nfunc.func @f(%x: i32 loc(\"src\":7:7), %y: i32) {\n  return\n}";
    let (mut from, mut to) = (Module::parse(source).unwrap(), Module::new(&Dialects::upstream()));
    let located = |module: &Module| {
        module.print(&PrintOptions::new().debuginfo(true).local_scope(true)).unwrap()
    };
    let before = located(&from);
    move_symbol(&mut from, "f", &mut to).unwrap();
    assert!(before.contains("loc(\"src\":7:7)") && before.contains(":3:3)"));
    assert_eq!(located(&to), before);
}

#[test]
fn references_follow_a_renamed_symbol() {
    let (source, target) = (caller("f", "f") + &caller("g", "f"), caller("f", "f"));
    let expected = [caller("f", "f"), caller("f_0", "f_0"), caller("g", "f_0")].concat();
    assert_prints_as(&moved(&source, &["f", "g"], &target).unwrap(), &expected);

    let inner = format!("module {{ module @f {{ {target} }} }}");
    assert_prints_as(
        &moved(&inner, &["f"], &target).unwrap(),
        &format!("{target} module @f_0 {{ {target} }}"),
    );
}

#[test]
fn a_reference_is_not_led_astray() {
    let target = caller("f", "f");
    assert_eq!(
        refusal(moved(&(caller("f", "f") + &caller("g", "f")), &["g"], &target)),
        "`func.func` refers to `@f`, which is another definition in the table that it would move to"
    );
    for source in [holder("f", "#x.y<@f>"), format!("#m = @f\n{}", holder("f", "#x.y<#m>"))] {
        assert_eq!(
            refusal(moved(&source, &["f"], &target)),
            "`func.func` refers to `@f` in a part without a grammar, which cannot take the new name"
        );
    }
    let declared = format!("func.func private @f()  {}", caller("g", "f"));
    assert_prints_as(&moved(&declared, &["g"], &target).unwrap(), &(target + &caller("g", "f")));
}

#[test]
fn only_the_resources_in_use_move() {
    let user = |name, key| {
        holder(
            name,
            &format!("[dense_resource<{key}> : tensor<1xi8>, #x.y<dense_resource<{key}>>]"),
        )
    };
    let blobs = |entries| format!("{{-# dialect_resources: {{ builtin: {{ {entries} }} }} #-}}");
    let source = [user("w", "b"), holder("f", "1"), blobs(r#"b: "0x0100000001""#)].concat();
    let target = user("g", "b") + &blobs(r#"b: "0x0100000002""#);
    assert_prints_as(
        &moved(&source, &["f"], &target).unwrap(),
        &format!("{target}\n{}", holder("f", "1")),
    );
    let both = blobs(r#"b: "0x0100000002", b_0: "0x0100000001""#);
    assert_prints_as(
        &moved(&source, &["w"], &target).unwrap(),
        &[user("g", "b"), user("w", "b_0"), both].concat(),
    );

    let elided = [user("g", "b"), user("w", "b_0"), blobs(r#"b_0: "0x0100000001""#)].concat();
    assert_prints_as(&moved(&source, &["w"], &user("g", "b")).unwrap(), &elided);
}

#[test]
fn a_resource_of_another_dialect_moves_unless_its_name_is_taken() {
    let resource = |value| format!("{{-# dialect_resources: {{ x: {{ key: \"{value}\" }} }} #-}}");
    let source = holder("f", "#x.y<key>") + &resource("one");
    assert_prints_as(&moved(&source, &["f"], "").unwrap(), &source);
    assert_eq!(
        refusal(moved(&source, &["f"], &resource("two"))),
        "`func.func` mentions the resource `key` of `x`, whose name is taken in the other module"
    );
}
