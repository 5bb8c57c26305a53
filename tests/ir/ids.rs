//! An id works in its own module and in later clones of that, and nowhere else.

use mlirkit::ir::{Module, OperationBuilder, SymbolTable};

use super::{SAMPLE, named, refusal, result, text};

#[test]
fn every_change_refuses_an_id_of_another_module_even_of_the_same_text() {
    let (mut module, twin) = (Module::parse(SAMPLE).unwrap(), Module::parse(SAMPLE).unwrap());
    let ids = |module: &Module| {
        let call = named(module, "func.call");
        let constants = (module.parse_type("i8").unwrap(), module.string("s"));
        (call.id(), call.block().unwrap().id(), result(module, call.id()), constants.0, constants.1)
    };
    let (own_operation, own_block, own_value, ..) = ids(&module);
    let ((operation, block, value, ty, attribute), before) = (ids(&twin), text(&module));
    let new = || OperationBuilder::new("t.a");
    let mut table = SymbolTable::new(module.root());
    for (noun, outcome) in [
        ("operation", module.erase(operation)),
        ("operation", module.append(own_block, operation)),
        ("operation", module.insert_before(operation, own_operation)),
        ("operation", module.remove_attribute(operation, "callee")),
        ("operation", table.insert(&mut module, operation).map(drop)),
        ("block", module.append(block, own_operation)),
        ("block", module.erase_blocks([block])),
        ("block", module.push(block, new()).map(drop)),
        ("block", module.build(new().successors([block])).map(drop)),
        ("value", module.set_operand(own_operation, 0, value)),
        ("value", module.replace_uses(own_value, value)),
        ("value", module.build(new().operands([value])).map(drop)),
        ("type", module.set_type(own_value, ty)),
        ("type", module.add_argument(own_block, ty).map(drop)),
        ("type", module.build(new().results([ty])).map(drop)),
        ("attribute", module.set_attribute(own_operation, "k", attribute)),
        ("attribute", module.set_location(own_operation, attribute)),
        ("attribute", module.build(new().attribute("k", attribute)).map(drop)),
    ] {
        assert_eq!(refusal(outcome), format!("this {noun} is of another module"));
    }
    assert_eq!(text(&module), before);
}

#[test]
#[should_panic = "this operation is of another module"]
fn looking_up_an_id_of_another_module_says_so() {
    let (module, twin) = (Module::parse(SAMPLE).unwrap(), Module::parse(SAMPLE).unwrap());
    module.operation(twin.root().id());
}

#[test]
fn a_clone_shares_only_the_ids_from_before_it() {
    let mut original = Module::parse(SAMPLE).unwrap();
    let mut clone = original.clone();
    let [late, own] =
        [&mut original, &mut clone].map(|it| it.build(OperationBuilder::new("t.a")).unwrap());
    let second = clone.clone();
    assert_eq!(second.root().id(), original.root().id());
    let modules = [&original, &clone, &second];
    assert_eq!(modules.map(|it| late.is_of(it)), [true, false, false]);
    assert_eq!(modules.map(|it| own.is_of(it)), [false, true, true]);
}
