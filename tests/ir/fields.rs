//! The parts of operations, types and attributes by name.

use mlirkit::ir::{Attribute, AttributeKind, Location, Module, TypeKind, Value};
use mlirkit::{Dialects, FieldRole};

use super::named;

const LOOP: &str = r#"func.func @f(%m: memref<4x4xf32>, %n: index loc("a.py":1:2), %x: f32) {
  %pair:2, %flag = "t.three"() : () -> (index, index, i1)
  %view = memref.subview %m[%n, 0] [1, %pair#1] [1, 1] : memref<4x4xf32> to memref<1x?xf32, strided<[4, 1], offset: ?>>
  %sum = scf.for %i = %n to %n step %pair#0 iter_args(%a = %x) -> f32 {
    %less = arith.cmpf olt, %a, %x fastmath<nnan,ninf> : f32
    scf.yield %a : f32
  } loc("a.py":3:4)
  cf.cond_br %flag, ^no, ^yes(%sum : f32)
^no:
  return
^yes(%r: f32):
  return
}"#;

fn names<'m>(values: Option<impl Iterator<Item = Value<'m>>>) -> Vec<String> {
    values.unwrap().map(|value| value.name().unwrap().into()).collect()
}

fn with_attribute<T>(text: &str, ask: impl FnOnce(Attribute) -> T) -> T {
    let module = Module::parse("").unwrap();
    ask(module.attribute(module.parse_attribute(text).unwrap()))
}

#[test]
fn operands_results_regions_and_successors_have_the_names_of_the_grammar() {
    let module = Module::parse(LOOP).unwrap();
    let view = named(&module, "memref.subview");
    assert_eq!(view.operand("source").unwrap().name().unwrap(), "%m");
    let lists = ["offsets", "sizes", "strides"].map(|name| names(view.operands_named(name)));
    assert_eq!(lists, [&["%n"][..], &["%pair#1"], &[]]);
    assert_eq!((view.operand("strides"), view.operand("result")), (None, None));
    assert_eq!(view.result("result"), view.results().next());

    let looping = named(&module, "scf.for");
    assert_eq!(looping.region("region"), looping.regions().next());
    assert_eq!(names(looping.arguments_named("carried")), ["%a"]);
    assert_eq!(names(looping.results_named("results")), ["%sum"]);
    assert_eq!(named(&module, "cf.cond_br").successor("falseDest").unwrap().name(), Some("^yes"));
    assert!(named(&module, "t.three").results_named("results").is_none());
}

#[test]
fn a_value_is_named_as_a_use_would_be() {
    let module = Module::parse(LOOP).unwrap();
    assert_eq!(names(Some(named(&module, "t.three").results())), ["%pair#0", "%pair#1", "%flag"]);
    let unnamed = Module::parse("arith.constant 1 : i8").unwrap();
    assert_eq!(named(&unnamed, "arith.constant").result("result").unwrap().name(), None);
}

#[test]
fn an_operation_has_its_whole_text_and_its_place() {
    let module = Module::parse(LOOP).unwrap();
    let looping = named(&module, "scf.for");
    let text = &LOOP[looping.whole_span().unwrap().range()];
    assert!(text.starts_with("%sum = scf.for") && text.ends_with("} loc(\"a.py\":3:4)"), "{text}");
    assert_eq!(looping.position().unwrap().to_string(), "4:10");
    assert_eq!((module.root().whole_span(), module.root().position()), (None, None));

    let arguments = module.functions().next().unwrap().entry_block().unwrap().arguments();
    let places = arguments.chain(looping.results()).map(|it| it.location_or_position().to_string());
    let expected = [r#""":1:14"#, r#""a.py":1:2"#, r#""":1:62"#, r#""a.py":3:4"#];
    assert_eq!(Vec::from_iter(places), expected.map(|it| format!("loc({it})")));
}

#[test]
fn debug_says_what_and_where() {
    let module = Module::parse(LOOP).unwrap();
    let (branch, looping) = (named(&module, "cf.cond_br"), named(&module, "scf.for"));
    let shown = format!(
        "{:?}",
        (
            looping.parent().unwrap(),
            looping.region("region").unwrap(),
            branch.successor("trueDest").unwrap(),
            looping.operand("step").unwrap()
        )
    );
    assert_eq!(
        shown,
        "(Operation(func.func @f at 1:1), Region(0 of scf.for at 4:10), \
         Block(^no of func.func @f at 1:1), Value(%pair#0: index))"
    );
}

#[test]
fn an_enum_has_its_case_however_it_is_stored() {
    let module = Module::parse(LOOP).unwrap();
    let comparison = named(&module, "arith.cmpf");
    assert_eq!(comparison.case("predicate").unwrap(), "olt");
    assert_eq!(comparison.case("fastmath").unwrap(), "nnan,ninf");
    assert_eq!(comparison.attribute("predicate").unwrap().as_case(), None);
    assert_eq!(with_attribute("#llvm.linkage<weak>", |it| it.as_case()).unwrap(), "weak");
    let effects = "#llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, \
        errnoMem = none, targetMem0 = none, targetMem1 = none>";
    assert_eq!(with_attribute(effects, |it| it.case("argMem")).unwrap(), "read");
}

#[test]
fn types_and_attributes_have_kinds_and_parameters() {
    use AttributeKind::*;
    for (text, kind) in [
        ("true", Bool),
        ("1 : ui1", Integer),
        ("@a::@b", SymbolReference),
        ("dense<\"a\"> : tensor<2x!t.text>", DenseElements),
        ("dense_resource<w> : tensor<2xi8>", DenseResource),
        ("#t.unknown<1>", Dialect),
    ] {
        assert_eq!(with_attribute(text, |it| it.kind()), kind, "{text}");
    }
    with_attribute("memref<2xui8, strided<[2]>, 3>", |it| {
        let ty = it.as_type().unwrap();
        assert_eq!((ty.kind(), ty.element().unwrap().is_signed()), (TypeKind::MemRef, Some(false)));
        assert_eq!(ty.layout().unwrap().kind(), StridedLayout);
        assert_eq!((ty.memory_space().unwrap().as_integer(), ty.name()), (Some(3), None));
    });
    let describe = |it: Attribute| {
        let ty = it.as_type().unwrap();
        let parameters = ty.parameters().map(|(name, value)| format!(" {name}={value}"));
        ty.name().unwrap().into_owned() + &parameters.collect::<std::string::String>()
    };
    assert_eq!(with_attribute("!llvm.ptr", describe), "llvm.ptr addressSpace=0 : ui64");
    assert_eq!(with_attribute("!t.box<1>", describe), "t.box");
    assert_eq!(with_attribute("!t<box 1>", describe), "t.box");
}

#[test]
fn a_resource_reads_as_the_dense_elements_that_it_stands_for() {
    let text = r#""t.a"() {w = dense_resource<w> : tensor<2xi16>, short = dense_resource<w> : tensor<3xi16>} : () -> ()
        {-# dialect_resources: { builtin: { w: "0x020000000100FEFF" } } #-}"#;
    let (module, twin) = (Module::parse(text).unwrap(), Module::parse(text).unwrap());
    let [fitting, short] = ["w", "short"].map(|it| named(&module, "t.a").attribute(it).unwrap());
    let dense = module.resource_elements(fitting).unwrap();
    assert_eq!(dense.to_string(), "dense<[1, -2]> : tensor<2xi16>");
    assert_eq!(dense.as_raw_elements().unwrap().1, [1, 0, 0xFE, 0xFF]);
    assert_eq!((module.resource_elements(short), twin.resource_elements(fitting)), (None, None));
}

#[test]
fn frames_follow_call_sites_and_the_first_part_of_a_fusion_that_has_a_file() {
    let frames = |text: &str| {
        with_attribute(text, |it| {
            let all = it.frames().into_iter();
            Vec::from_iter(
                all.map(|it| format!("{}@{}", it.name.unwrap_or_default(), it.range.line)),
            )
        })
    };
    assert_eq!(
        frames(r#"loc("op"(callsite("f"("a":1) at callsite("a":2 at "g"("a":3)))))"#),
        ["f@1", "@2", "g@3"]
    );
    assert_eq!(
        frames(r#"loc(callsite(fused["x", "f"("a":1), "a":9] at "f"("a":1)))"#),
        ["f@1", "f@1"]
    );
    assert_eq!(
        frames(r#"loc(callsite(fused["a":1, "a":9] at fused["a":1, "a":9]))"#),
        ["@1", "@1"]
    );
    assert_eq!(frames(r#"loc("only a name")"#), [""; 0]);
    with_attribute(r#"loc("a.py":3:8 to 4:1)"#, |it| {
        let Some(Location::File(range)) = it.as_location() else { panic!() };
        assert_eq!([range.line, range.column, range.end_line, range.end_column], [3, 8, 4, 1]);
    });
}

#[test]
fn an_opaque_operation_offers_its_dictionary() {
    let dictionary = |operation: &str| {
        let text = format!("#wide = 64 : i32\n%n = arith.constant 1 : i8\n{operation}");
        Module::parse(text).unwrap().body().last().unwrap().dictionary().map(|it| it.to_string())
    };
    for (operation, expected) in [
        ("t.a %n", "{}"),
        ("%r = t.a %n {t.flag} : i8", "{t.flag}"),
        (
            "t.a <{p = 1}> %n {w = #wide, // why\n size = %n, l = #llvm.linkage<weak>}",
            "{l = #llvm.linkage<weak>, p = 1 : i64, w = 64 : i32}",
        ),
        ("t.func @f(%a: i8 {argument}) attributes {own} { t.b {inner = 1} }", "{own}"),
        ("t.loop %n { t.b {inner = 1} } {after = \"x\"} loc(unknown)", "{after = \"x\"}"),
        ("t.a init = {value = 1}", "{}"),
    ] {
        assert_eq!(dictionary(operation).unwrap(), expected, "{operation}");
    }
    assert_eq!(dictionary("arith.addi %n, %n {k} : i8"), None);
}

#[test]
fn a_grammar_lists_its_fields() {
    let grammar = r#"ops 1; dialect t;
        enum Size: i32 { small = 0, large = 1 }
        op buy { operands coins*: "i8"; attributes size: Size, note?: string; traits terminator;
            syntax $size $coins attr-dict; }
        type cup {}"#;
    let dialects = Dialects::upstream().with_grammar("t.ops", grammar).unwrap();
    let buy = dialects.grammar("t.buy").unwrap();
    let fields = buy.fields().map(|it| (it.name(), it.role(), it.is_variadic(), it.is_optional()));
    assert_eq!(
        Vec::from_iter(fields),
        [
            ("coins", FieldRole::Operand, true, false),
            ("size", FieldRole::Attribute, false, false),
            ("note", FieldRole::Attribute, false, true),
        ]
    );
    assert_eq!(Vec::from_iter(buy.fields().flat_map(|it| it.cases())), ["small", "large"]);
    assert_eq!(Vec::from_iter(buy.traits()), ["terminator"]);
    assert_eq!(buy.syntax().unwrap(), "t.buy size %coins… {…}?");
    assert_eq!(
        ["!t.cup", "t.cup", "#t.cup"].map(|it| dialects.grammar(it).is_some()),
        [true, false, false]
    );
}
