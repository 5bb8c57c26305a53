//! What is known of an operation without a grammar.

use mlirkit::ir::Module;
use mlirkit::{Code, PrintOptions};

use super::errors;

#[test]
fn a_name_that_nothing_could_define_is_an_error() {
    for (text, name) in [
        ("t.func @f(%a: i8) {\n  t.use %a, %typo\n}", "%typo"),
        ("t.func @f(%a: i8) {\n  t.if %a {\n    t.use {x = %typo}\n  }\n}", "%typo"),
        ("t.func @f() {\n  t.use %b\n}\nt.func @g(%b: i8) {\n  t.use %b\n}", "%b"),
        ("t.func @f() {\n  t.use %b\n}\nt.func @g() {\n  %b = t.make\n}", "%b"),
        ("func.func @f() -> i8 { return %b : i8 }\nfunc.func @g(%b: i8) { return }", "%b"),
        ("t.func @f() {\n  t.loop %i {\n    t.use %i\n  }\n  t.use %i\n}", "%i"),
        ("t.func @f() {\n  t.instance @g(x: %typo: i8)\n}", "%typo"),
        ("t.func @f() {\n  t.use %typo\n  return\n}", "%typo"),
        ("t.op %typo {nsw} : i8", "%typo"),
        ("t.op %typo {t.unit} : i8", "%typo"),
        ("t.op %typo {} : i8", "%typo"),
        ("t.case %typo { 1: a, 2: b } : f32", "%typo"),
        ("t.connect @x, %typo : i8", "%typo"),
        ("t.func @f() {\n  t.call @g(%typo : i8)\n}", "%typo"),
        ("t.func @f() {\n  t.br ^typo\n^next:\n  t.return\n}", "^typo"),
    ] {
        assert_eq!(errors(text), [(Code::UndefinedName, name)], "{text}");
    }
}

#[test]
fn a_name_that_something_may_define_is_none() {
    for text in [
        "t.func @f() {\n  t.use %later\n  %later = t.make\n}",
        "t.func @f() {\n  t.when {\n    t.use %later\n  }\n  %later = t.make\n}",
        "t.module.extern @e(in %a: i1, out b: i1)",
        "t.func private @f(%a: i8) -> %a",
        "t.func @f() {\n  t.declare @g(%a: i8)\n}",
        "t.lambda (%x: i8) {}",
        "t.lambda (%x: i8) { halt } : i8",
        "t.foreign \"name\"(%x: i8) -> i8",
        "%a = t.make\nt.fill %a : i8 -> %label as i8",
        "%p:2 = t.make\nt.when %p#1 {\n  t.use %p#0, %p#1\n}",
        "t.lambda (%x: i8) { t.halt }",
        "t.try (%x: i8)\nbody {\n  t.use %x\n}\notherwise {\n  t.use %x\n}",
        "t.func @f() {\n  t.first %x = second\n  t.use %x\n}",
        "t.func @f() {\n  t.br ^next ^next(%x: i8): t.use %x\n}",
    ] {
        assert_eq!(errors(text), [], "{text}");
    }
}

#[test]
fn blanks_prove_no_difference_between_types() {
    let returning = |own: &str, used: &str| {
        let text = format!("func.func @f(%a: {own}) -> {used} {{ return %a : {used} }}");
        errors(&text).len()
    };
    assert_eq!(returning("tensor<2x!t.a<[2],i8>>", "tensor<2x!t.a<[2], i8>>"), 0);
    assert_eq!(returning("!t.a<[2],i8>", "!t.a<[3],i8>"), 1);
    assert_eq!(returning("!t.a<\"x y\">", "!t.a<\"xy\">"), 1);
}

#[test]
fn the_outline_and_the_verifier_agree_on_symbols() {
    let clash = "func.func private @f()\nt.func private @f()";
    assert_eq!(mlirkit::parse(clash).symbols().count(), 2);
    assert_eq!(errors(clash), [(Code::InvalidSymbol, "t.func")]);

    let reference = "func.func private @f()\nt.export @f";
    assert_eq!((mlirkit::parse(reference).symbols().count(), errors(reference)), (1, vec![]));
}

#[test]
fn a_trailing_location_is_the_location() {
    let module =
        Module::parse("t.a loc(#l)\nt.b at = loc(unknown)\nt.c\n#l = loc(\"m.py\":3:4)").unwrap();
    let locations = module.body().operations().map(|it| it.location().map(|it| it.to_string()));
    assert_eq!(Vec::from_iter(locations), [Some("loc(\"m.py\":3:4)".into()), None, None]);
    let printed = module.print(&PrintOptions::new().debuginfo(true).local_scope(true)).unwrap();
    assert!(
        printed.contains("  t.a loc(\"m.py\":3:4)\n  t.b at = loc(unknown)\n  t.c\n"),
        "{printed}"
    );
}

#[test]
fn results_past_the_limit_stay_in_the_text() {
    for operation in
        ["%a:16000000 = t.make", "%a:16000000 = vector.to_elements %v : vector<16000000xi8>"]
    {
        let module = Module::parse(format!("%v = t.make\n{operation}\nt.use %a#9")).unwrap();
        assert!(module.body().operations().all(|it| it.results().len() <= 1));
        assert!(module.print(&PrintOptions::new()).unwrap().contains(operation));
    }
}
