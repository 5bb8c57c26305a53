//! Changes to blocks, branches and locations.

use mlirkit::PrintOptions;
use mlirkit::ir::{BlockId, Module, OperationBuilder};

use super::{all, assert_prints_as, named, refusal, text};

const BRANCHES: &str = "func.func @f(%x: i8) -> i8 {
  cf.br ^loop(%x : i8)
^loop(%a: i8):
  %b = arith.addi %a, %a : i8
  cf.br ^again
^again:
  cf.br ^loop(%b : i8)
^exit(%r: i8):
  return %r : i8
}";

fn blocks(module: &Module) -> [BlockId; 4] {
    let body = named(module, "func.func").regions().next().unwrap();
    Vec::from_iter(body.blocks().map(BlockId::from)).try_into().unwrap()
}

#[test]
fn a_loop_is_erased_once_nothing_leads_into_it() {
    let mut module = Module::parse(BRANCHES).unwrap();
    let ([_, header, again, exit], [enter, ..]) = (blocks(&module), all::<3>(&module, "cf.br"));
    let argument = module.block(header).arguments().next().unwrap().id();
    let before = text(&module);
    assert_eq!(
        refusal(module.erase_blocks([header])),
        "`cf.br` still uses a value of a block to be erased"
    );
    assert_eq!(
        refusal(module.erase_blocks([header, again])),
        "`cf.br` still branches to a block to be erased"
    );
    assert_eq!(refusal(module.set_successor(enter, 1, exit)), "`cf.br` has no successor 1");
    assert_eq!(text(&module), before);

    module.set_successor(enter, 0, exit).unwrap();
    module.erase_blocks([again, header, again]).unwrap();
    assert_eq!(module.verify(), []);
    assert_prints_as(
        &module,
        "func.func @f(%x: i8) -> i8 { cf.br ^e(%x : i8) ^e(%r: i8): return %r : i8 }",
    );
    let gone = "the block `^loop` has been erased";
    assert_eq!(refusal(module.set_successor(enter, 0, header)), gone);
    assert_eq!(refusal(module.set_operand(enter, 0, argument)), gone);
    assert_eq!(refusal(module.erase_blocks([header])), gone);
}

#[test]
fn a_branch_that_was_in_no_block_cannot_reach_an_erased_one() {
    let mut module = Module::parse(BRANCHES).unwrap();
    let [entry, _, _, exit] = blocks(&module);
    let branch = module.build(OperationBuilder::new("t.jump").successors([exit])).unwrap();
    module.erase_blocks([exit]).unwrap();
    module.append(entry, branch).unwrap();
    let printed = module.print(&PrintOptions::new());
    assert_eq!(refusal(printed), "`t.jump` branches to a block that has been erased");
    module.verify();
}

#[test]
fn a_block_gains_an_argument_and_the_verifier_asks_for_its_operand() {
    let mut module = Module::parse(BRANCHES).unwrap();
    let ([_, header, again, _], [_, jump, back]) = (blocks(&module), all(&module, "cf.br"));
    let sum = module.operation(back).operands().next().unwrap().id();
    let argument = module.add_argument(again, module.parse_type("i8").unwrap()).unwrap();
    module.set_operand(back, 0, argument).unwrap();
    assert_eq!(module.verify().len(), 1);

    module.erase(jump).unwrap();
    module
        .push(header, OperationBuilder::new("cf.br").operands([sum]).successors([again]))
        .unwrap();
    assert_eq!(module.verify(), []);
    let expected = BRANCHES.replace("^again\n^again:", "^again(%b : i8)\n^again(%c: i8):");
    assert_prints_as(&module, &expected.replace("^loop(%b", "^loop(%c"));
}

#[test]
fn the_body_of_the_module_and_what_opaque_text_names_stay() {
    let mut module = Module::parse("t.loop %i {\n  t.use %i\n}").unwrap();
    let (body, ty) = (module.body().id(), module.parse_type("i8").unwrap());
    let entry = named(&module, "t.use").block().unwrap().id();
    assert!(refusal(module.erase_blocks([body])).contains("needs its body"));
    assert!(refusal(module.erase_blocks([entry])).contains("`t.loop` is opaque"));
    assert!(refusal(module.add_argument(entry, ty)).contains("`t.loop` is opaque"));
}

#[test]
fn locations_are_set() {
    let source = "func.func @f(%x: i8) {\n  t.placed loc(unknown)\n  t.bare\n  return\n}";
    let mut module = Module::parse(source).unwrap();
    let [here, number] = ["loc(\"a.py\":1:2)", "1"].map(|it| module.parse_attribute(it).unwrap());
    let [placed, bare, end] =
        ["t.placed", "t.bare", "func.return"].map(|it| named(&module, it).id());
    let argument = module.operation(end).block().unwrap().arguments().next().unwrap().id();
    module.set_location(placed, here).unwrap();
    module.set_location(end, here).unwrap();
    module.set_argument_location(argument, here).unwrap();
    assert!(refusal(module.set_location(bare, here)).contains("is opaque"));
    assert!(refusal(module.set_location(end, number)).starts_with("expected a location"));

    let printed = module.print(&PrintOptions::new().debuginfo(true).local_scope(true)).unwrap();
    for located in ["%x: i8", "t.placed", "return"] {
        assert!(printed.contains(&format!("{located} loc(\"a.py\":1:2)")), "{printed}");
    }
}
