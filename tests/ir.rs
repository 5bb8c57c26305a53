//! The library's IR: values, symbols, walks and changes.

use mlirkit::ir::{Definer, Module, Operation, OperationBuilder, Order, SymbolTable, Walk};
use mlirkit::{Code, Dialects, Linkage, LoadOptions, PrintOptions, Reporter, Severity, Visibility};

const SAMPLE: &str = "
func.func @main(%a: i32 {demo.flag = 3}) -> i32 {
  %pair:2 = arith.addui_extended %a, %a : i32, i1
  %twice = call @twice(%pair#0) : (i32) -> i32
  return %twice : i32
}
func.func private @twice(i32) -> (i32 {demo.pure})
module @inner {
  llvm.func weak @log(%text: !llvm.ptr, ...) { llvm.return }
}";

fn named<'m>(module: &'m Module, name: &str) -> Operation<'m> {
    module.root().descendants().find(|operation| operation.name() == name).unwrap()
}

fn text(module: &Module) -> String {
    module.print(&PrintOptions::new()).unwrap()
}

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
    module.set_type(argument, wide);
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
fn a_taken_name_gets_the_next_suffix() {
    let mut module = Module::parse("func.func private @f()  func.func private @f_1()").unwrap();
    let mut table = SymbolTable::new(module.root());
    let mut insert = || {
        let symbol = module
            .build(OperationBuilder::new("demo.global").attribute("sym_name", module.string("f")));
        table.insert(&mut module, symbol).unwrap()
    };
    assert_eq!([insert(), insert(), insert()], ["f_0", "f_2", "f_3"]);
    assert_eq!(std::iter::repeat_with(insert).nth(20_000).unwrap(), "f_20004");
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
    assert!(old.lookup("inner").is_none() && !text(&from).contains("@log"));

    old.erase(&mut from, "twice").unwrap();
    assert_eq!(from.verify()[0].message(), "`func.call` refers to `@twice`, which is not defined");
}

#[test]
fn an_operation_is_erased_only_when_unused() {
    let mut module = Module::parse(SAMPLE).unwrap();
    let call = named(&module, "func.call");
    let (id, input, output) =
        (call.id(), call.operands().next().unwrap().id(), call.results().next().unwrap().id());
    assert_eq!(
        module.erase(id).unwrap_err().to_string(),
        "`func.call` defines a value that is still used"
    );
    module.replace_uses(output, input).unwrap();
    module.erase(id).unwrap();
    assert!(text(&module).contains("%arg0, %arg0 : i32, i1\n    return %sum : i32"));
    assert_eq!(module.verify(), []);
}

#[test]
fn a_built_operation_prints_like_one_that_was_read() {
    let mut module = Module::new(&Dialects::upstream());
    let ty = module.parse_type("f32").unwrap();
    let value = module.parse_attribute("1.5 : f32").unwrap();
    let body = module.body().id();
    let constant = module.push(
        body,
        OperationBuilder::new("arith.constant").attribute("value", value).results([ty]),
    );
    let constant = module.operation(constant).results().next().unwrap().id();
    module.push(body, OperationBuilder::new("arith.negf").operands([constant]).results([ty]));
    let read = Module::parse("%a = arith.constant 1.5 : f32  %b = arith.negf %a : f32").unwrap();
    assert_eq!(text(&module), text(&read));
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
        let module =
            Module::parse(format!("func.func @f({inputs}) {{ {operation}  return }}")).unwrap();
        assert!(text(&module).contains(" = \""), "{}", text(&module));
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
