//! Values, functions, walks and attributes of a module that was read.

use mlirkit::ir::{Definer, Module, Order, Walk};
use mlirkit::{Code, Linkage, LoadOptions, Reporter, Severity, Visibility};

use super::{SAMPLE, named, text};

#[test]
fn a_value_knows_its_owner_number_type_and_uses() {
    let mut module = Module::parse(SAMPLE).unwrap();
    let sum = named(&module, "arith.addui_extended");
    let (argument, carry) = (sum.operands().next().unwrap(), sum.results().nth(1).unwrap());
    assert_eq!(argument.definer(), Definer::Block { owner: sum.block().unwrap(), number: 0 });
    assert_eq!(carry.definer(), Definer::Operation { owner: sum, number: 1 });
    assert_eq!((carry.ty().unwrap().integer_width(), carry.uses().count()), (Some(1), 0));
    let uses: Vec<_> = argument.uses().map(|it| (it.operation(), it.number())).collect();
    assert_eq!(uses, [(sum, 1), (sum, 0)]);
    assert_ne!(sum, named(&Module::parse(SAMPLE).unwrap(), "arith.addui_extended"));

    let (argument, wide) = (argument.id(), module.parse_type("i64").unwrap());
    module.set_type(argument, wide).unwrap();
    assert_eq!(module.value(argument).to_string(), "<block argument> of type 'i64' at index: 0");
    assert_eq!(module.verify()[0].code(), Code::InvalidFunction);
}

#[test]
fn functions_show_their_heads() {
    let module = Module::parse(SAMPLE).unwrap();
    let heads: Vec<_> = module
        .functions()
        .map(|it| (it.ty().to_string(), it.visibility(), it.linkage(), it.is_external()))
        .collect();
    assert_eq!(
        heads,
        [
            ("(i32) -> i32".into(), Visibility::Public, None, false),
            ("(i32) -> i32".into(), Visibility::Private, None, true),
            ("!llvm.func<void (ptr, ...)>".into(), Visibility::Public, Some(Linkage::Weak), false),
        ]
    );
    let [main, twice, log] = module.functions().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(main.argument_attributes(0).next().unwrap().1.as_integer(), Some(3));
    assert_eq!(twice.result_attributes(0).next().unwrap().0, "demo.pure");
    assert_eq!(named(&module, "func.call").resolve(&["inner", "log"]), Some(log.operation()));
}

#[test]
fn walks_go_in_either_order_and_can_skip_or_stop() {
    let module =
        Module::parse("\"t.a\"() ({ \"t.b\"() : () -> () }) : () -> ()  \"t.c\"() : () -> ()")
            .unwrap();
    let walk = |order, at_a| {
        let mut seen = String::new();
        module.root().walk(order, |operation| {
            seen.extend(operation.name().strip_prefix("t."));
            if operation.name() == "t.a" { at_a } else { Walk::Continue }
        });
        seen
    };
    assert_eq!(
        [walk(Order::Pre, Walk::Continue), walk(Order::Post, Walk::Continue)],
        ["abc", "bac"]
    );
    assert_eq!([walk(Order::Pre, Walk::Skip), walk(Order::Post, Walk::Stop)], ["ac", "ba"]);
}

#[test]
fn a_finding_can_be_attached_to_any_operation() {
    let module = Module::parse(SAMPLE).unwrap();
    let warning = named(&module, "func.call").warning("this could be inlined");
    assert_eq!(warning.severity(), Severity::Warning);
    let shown = Reporter::new("a.mlir", module.source()).concise(&warning);
    assert_eq!(shown, "a.mlir:4:12: warning: this could be inlined\n");
}

#[test]
fn what_a_custom_form_cannot_say_is_printed_in_generic_form() {
    for (inputs, operation) in [
        ("%a: f32", "%r = \"tensor.rank\"(%a) : (f32) -> index"),
        ("%a: f32, %b: f64", "%r = \"arith.addf\"(%a, %b) : (f32, f64) -> f32"),
        ("", "%r = \"arith.constant\"() <{value = \"text\"}> : () -> i32"),
    ] {
        let source = format!("func.func @f({inputs}) {{ {operation}  return }}");
        let analysis = mlirkit::Analysis::new(source, &mlirkit::LoadOptions::new());
        let printed = text(analysis.modules().next().unwrap());
        assert!(printed.contains(" = \""), "{printed}");
    }
}

/// A big module is read, verified and printed in pieces on several threads. Small ones are not.
#[test]
fn a_big_module_behaves_like_its_parts() {
    const COUNT: usize = 12_000;
    let part = format!("module {{{SAMPLE}\n}}\n");
    let one = text(&Module::parse(&part).unwrap())
        .lines()
        .map(|line| format!("  {line}\n"))
        .collect::<String>();
    assert!(
        text(&Module::parse(part.repeat(COUNT)).unwrap())
            == format!("module {{\n{}}}\n", one.repeat(COUNT))
    );

    let half = part.repeat(COUNT / 2);
    for (first, second, code) in [
        ("%x = arith.constant 1 : i8", "%x = arith.constant 2 : i8", Code::Redefinition),
        ("", "\"t.use\"(%x) : (i8) -> ()", Code::UndefinedName),
        ("func.func private @f()", "func.func private @f()", Code::InvalidSymbol),
        (
            "module attributes {t.a = distinct[0]<1>} {}",
            "module attributes {t.a = distinct[0]<2>} {}",
            Code::InvalidAttribute,
        ),
    ] {
        let loaded =
            mlirkit::load([&half, first, "\n", &half, second].concat(), &LoadOptions::new());
        assert_eq!(loaded.diagnostics().iter().map(|it| it.code()).collect::<Vec<_>>(), [code]);
    }
}

#[test]
fn elements_are_signed_or_not_as_their_type_is() {
    let module = Module::parse("").unwrap();
    let integers = |text| {
        let attribute = module.attribute(module.parse_attribute(text).unwrap());
        attribute.as_integers().map(Vec::from_iter)
    };
    assert_eq!(
        integers("dense<[18446744073709551615, 1]> : tensor<2xui64>"),
        Some(vec![u64::MAX.into(), 1])
    );
    assert_eq!(integers("dense<[255, 1]> : tensor<2xi8>"), Some(vec![-1, 1]));
    assert_eq!(integers("dense<-18446744073709551616> : tensor<1xi128>"), Some(vec![-1 << 64]));
    assert_eq!(integers("dense<1> : tensor<1xui128>"), None);
}

#[test]
fn a_native_property_is_found_before_an_attribute_of_its_name() {
    for op in [
        "llvm.add %a, %a {overflowFlags = 1 : i32} : i8",
        r#""llvm.add"(%a, %a) {overflowFlags = 1 : i32} : (i8, i8) -> i8"#,
    ] {
        let module = Module::parse(format!("%a = llvm.mlir.undef : i8\n{op}")).unwrap();
        let flags = named(&module, "llvm.add").attribute("overflowFlags").unwrap();
        assert_eq!(flags.to_string(), "0 : i32");
    }
}
