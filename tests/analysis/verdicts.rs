//! Validity does not depend on how IR came to be.

use mlirkit::ir::{Module, OperationBuilder};
use mlirkit::{Code, Dialects, LoadOptions, PrintOptions};

use super::errors;
use crate::support::read;

/// The codes for an operation in custom form, in generic form, and built.
fn verdicts(custom: &str, name: &str, inputs: &[&str], results: &[&str]) -> [Vec<Code>; 3] {
    let values = ["%a", "%b"][..inputs.len()].join(", ");
    let source =
        format!("%a, %b = \"t.make\"() : () -> ({}, {})\n", inputs[0], inputs[inputs.len() - 1]);
    let generic =
        format!("\"{name}\"({values}) : ({}) -> ({})", inputs.join(", "), results.join(", "));
    let read =
        |operation: &str| errors(&(source.clone() + operation)).iter().map(|it| it.0).collect();

    let mut module = Module::parse(&*source).unwrap();
    let operands: Vec<_> =
        module.body().last().unwrap().results().map(|it| it.id()).take(inputs.len()).collect();
    let results: Vec<_> = results.iter().map(|ty| module.parse_type(ty).unwrap()).collect();
    let parts = OperationBuilder::new(name).operands(operands).results(results);
    module.push(module.body().id(), parts).unwrap();
    [read(custom), read(&generic), module.verify().iter().map(|it| it.code()).collect()]
}

#[test]
fn custom_generic_and_built_operations_get_one_verdict() {
    let thrice = |codes: &[Code]| [(); 3].map(|()| codes.to_vec());
    let freed = |ty| verdicts(&format!("memref.dealloc %a : {ty}"), "memref.dealloc", &[ty], &[]);
    assert_eq!(freed("i32"), thrice(&[Code::TypeMismatch]));
    assert_eq!(freed("memref<i32>"), thrice(&[]));

    let added = |ty| verdicts("arith.addi %a, %b : i8", "arith.addi", &["i8", ty], &["i8"]);
    assert_eq!(added("i16"), thrice(&[Code::TypeMismatch]));
    assert_eq!(added("i8"), thrice(&[]));

    let stored = |ty| {
        verdicts("memref.store %a, %b[] : memref<i8>", "memref.store", &[ty, "memref<i8>"], &[])
    };
    assert_eq!(stored("f32"), thrice(&[Code::TypeMismatch]));
    assert_eq!(stored("i8"), thrice(&[]));
}

#[test]
fn a_users_function_has_the_rules_of_upstreams() {
    let grammar = "ops 1; dialect t; op func {
        attributes sym_name: symbol, function_type: type, sym_visibility?: string, arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>;
        regions body; arguments $body inputs*; traits function, isolated, no_terminator; syntax Function(); }";
    let options =
        LoadOptions::new().dialects(Dialects::upstream().with_grammar("t.ops", grammar).unwrap());
    for rest in ["(i8, ...)", "(%a: i8, i8)", "() {}", "(%a: i8) {\n^entry:\n  t.stop\n}"] {
        let [own, upstream] = ["t", "func"].map(|dialect| {
            let loaded = mlirkit::load(format!("{dialect}.func private @f{rest}"), &options);
            let errors = loaded.diagnostics().iter().filter(|it| it.code() != Code::UnknownName);
            Vec::from_iter(
                errors.map(|it| (it.code(), it.message().replace(&format!("{dialect}."), ""))),
            )
        });
        assert_eq!((own.len(), &own), (1, &upstream), "{rest}");
    }
}

#[test]
fn malformed_resources_are_errors() {
    for (resources, is_valid) in [
        (r#"dialect_resources: { builtin: { b: "0x100000002A" } }"#, true),
        (r#"dialect_resources: { builtin: { b: "0x000000002A" } }"#, false),
        (r#"dialect_resources: { "builtin": { b: "0x100000002A" } }"#, false),
        (r#"dialect_resources: { arith: { b: "0x100000002A" } }"#, false),
        (r#"dialect_resources: { mine: { b: "0x03" } }"#, true),
        (r#"external_resources: { tool: { b: "0x030000002A" } }"#, false),
        (r#"external_resources: { tool: { b: "text" } }"#, true),
    ] {
        assert_eq!(errors(&format!("{{-# {resources} #-}}")).is_empty(), is_valid, "{resources}");
    }
}

#[test]
fn only_a_whole_trailing_location_may_be_a_later_alias() {
    for (operation, count) in
        [("t.op loc(#l)", 0), ("t.op loc(fused[#l])", 1), ("t.op {a = loc(#l)}", 1)]
    {
        let text = format!("{operation}\n#l = loc(unknown)");
        assert_eq!(errors(&text), vec![(Code::UndefinedName, "#l"); count]);
    }
}

#[test]
fn an_arguments_location_keeps_the_aliases_of_its_parts() {
    let module =
        Module::parse(read("snapshots/cases/analysis/argument-location-alias.mlir")).unwrap();
    let printed = module.print(&PrintOptions::new().debuginfo(true)).unwrap();
    assert!(printed.contains(r#"16 : i32} loc("src"(#loc)))"#), "{printed}");
}

#[test]
fn a_long_chain_of_fused_locations_is_merged_when_it_is_printed() {
    const LINKS: usize = 20_000;
    let link = |line| format!("#l{line} = loc(fused[#l{}, \"f\":{line}:1, \"f\":0:1])\n", line - 1);
    let aliases: String = (1..=LINKS).map(link).collect();
    let module =
        Module::parse(format!("#l0 = loc(\"f\":0:1)\n{aliases}t.op loc(#l{LINKS})")).unwrap();
    let parts = Vec::from_iter((0..=LINKS).map(|line| format!("\"f\":{line}:1")));
    let location = module.body().last().unwrap().location().unwrap();
    assert!(location.to_string() == format!("loc(fused[{}])", parts.join(", ")));
}

#[test]
fn an_invoke_is_not_held_to_its_callee() {
    let text = "llvm.func @f(i8)
llvm.func @g() attributes {personality = @g} {
llvm.invoke @f() to ^a unwind ^a : () -> ()
^a:
%0 = llvm.landingpad cleanup : i8
llvm.call @f() : () -> ()
llvm.return
}";
    assert_eq!(errors(text), [(Code::TypeMismatch, "llvm.call")]);
}

#[test]
fn a_rule_of_the_custom_form_alone_does_not_bind_the_generic_form() {
    let clamp = "\"spirv.GL.SClamp\"(%0#0, %0#1, %0#1) : (i32, si32, si32) -> i32";
    let module =
        Module::parse(format!("%0:2 = \"t.make\"() : () -> (i32, si32)\n%1 = {clamp}")).unwrap();
    assert!(module.print(&PrintOptions::new()).unwrap().contains(clamp));
}
