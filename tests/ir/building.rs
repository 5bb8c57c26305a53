//! Operations that are built, and not read.

use mlirkit::ir::{Module, OperationBuilder};
use mlirkit::{Dialects, PrintOptions};

use super::{all, refusal, result, text};

#[test]
fn a_built_operation_prints_like_one_that_was_read() {
    let mut module = Module::new(&Dialects::upstream());
    let ty = module.parse_type("f32").unwrap();
    let value = module.parse_attribute("1.5 : f32").unwrap();
    let body = module.body().id();
    let constant = module
        .push(body, OperationBuilder::new("arith.constant").attribute("value", value).results([ty]))
        .unwrap();
    let constant = module.operation(constant).results().next().unwrap().id();
    module
        .push(body, OperationBuilder::new("arith.negf").operands([constant]).results([ty]))
        .unwrap();
    let read = Module::parse("%a = arith.constant 1.5 : f32  %b = arith.negf %a : f32").unwrap();
    assert_eq!(text(&module), text(&read));
}

#[test]
fn a_built_operation_gets_its_default_properties_and_its_segment_sizes() {
    let start = "%a = arith.constant 1 : index";
    let mut module = Module::parse(start).unwrap();
    let (body, [constant]) = (module.body().id(), all(&module, "arith.constant"));
    let [index, memref] = ["index", "memref<2xf32>"].map(|it| module.parse_type(it).unwrap());
    let a = result(&module, constant);
    module
        .push(body, OperationBuilder::new("arith.subi").operands([a, a]).results([index]))
        .unwrap();
    let alloc = OperationBuilder::new("memref.alloc").results([memref]);
    module.push(body, alloc.clone()).unwrap();
    let read =
        format!("{start}  %b = arith.subi %a, %a : index  %c = memref.alloc() : memref<2xf32>");
    let generic = |module: &Module| module.print(&PrintOptions::new().generic(true)).unwrap();
    assert_eq!(generic(&module), generic(&Module::parse(read).unwrap()));
    assert_eq!(module.verify(), []);

    let alloc = alloc.operands([a]);
    assert_eq!(
        refusal(module.build(alloc.clone())),
        "`memref.alloc` needs `operandSegmentSizes` to say which of its fields each operand belongs to"
    );
    let sizes = module.parse_attribute("array<i32: 0, 1>").unwrap();
    let built = module.build(alloc.attribute("operandSegmentSizes", sizes)).unwrap();
    assert_eq!(module.operation(built).attribute("operandSegmentSizes").unwrap().id(), sizes);
}

#[test]
fn names_cannot_be_empty() {
    let mut module = Module::parse("").unwrap();
    let (body, root, value) = (module.body().id(), module.root().id(), module.string("x"));
    assert_eq!(
        refusal(module.push(body, OperationBuilder::new(""))),
        "the name of an operation cannot be empty or hold a NUL"
    );
    assert_eq!(
        refusal(module.push(body, OperationBuilder::new("t.a").attribute("", value))),
        "`t.a` cannot have an attribute with an empty name"
    );
    assert!(module.set_attribute(root, "", value).is_err());
    assert_eq!(text(&module), "module {\n}\n");
}

#[test]
fn a_name_with_two_meanings_is_not_printed() {
    for (old, new, message) in [
        ("distinct[0]<1>", "distinct[0]<2>", "`distinct[0]` holds two different attributes"),
        (
            r#"!llvm.struct<"s", (i32)>"#,
            r#"!llvm.struct<"s", (i64)>"#,
            "the struct `s` has two different bodies",
        ),
    ] {
        let mut module = Module::parse(format!("module attributes {{t.a = {old}}} {{}}")).unwrap();
        let root = module.root().id();
        module.set_attribute(root, "t.b", module.parse_attribute(new).unwrap()).unwrap();
        assert_eq!(refusal(module.print(&PrintOptions::new())), message);
        module.remove_attribute(root, "t.a").unwrap();
        assert!(text(&module).contains("t.b"));
    }
}
