//! A change is made, or is refused by the time that the module is printed.

use mlirkit::PrintOptions;
use mlirkit::ir::{Module, OperationBuilder};

use super::{SAMPLE, all, assert_prints_as, named, refusal, result, text};

fn function(body: &str) -> String {
    format!("func.func @f(%c: i1) {{\n{body}\nreturn\n}}")
}

fn print_error(module: &Module) -> String {
    refusal(module.print(&PrintOptions::new()))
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
fn what_was_erased_cannot_be_used() {
    let mut module = Module::parse(SAMPLE).unwrap();
    let ([main, twice], [call], [end]) =
        (all(&module, "func.func"), all(&module, "func.call"), all(&module, "llvm.return"));
    let (block, gone) = (module.operation(call).block().unwrap().id(), result(&module, call));
    let kept = named(&module, "llvm.func").as_function().unwrap().entry_block().unwrap();
    let kept = kept.arguments().next().unwrap().id();
    let user = module.build(OperationBuilder::new("t.use").operands([kept])).unwrap();
    module.insert_before(end, user).unwrap();
    module.erase(main).unwrap();
    let before = text(&module);

    let no_value = "`func.call` has been erased, and its values with it";
    assert_eq!(refusal(module.set_operand(user, 0, gone)), no_value);
    assert_eq!(refusal(module.replace_uses(kept, gone)), no_value);
    assert_eq!(refusal(module.build(OperationBuilder::new("t.a").operands([gone]))), no_value);
    let no_block = "`func.func` has been erased, and its blocks with it";
    assert_eq!(refusal(module.append(block, twice)), no_block);
    assert_eq!(refusal(module.insert_before(call, twice)), no_block);
    assert_eq!(refusal(module.push(block, OperationBuilder::new("t.a"))), no_block);
    assert_eq!(
        refusal(module.set_attribute(call, "k", module.string(""))),
        "`func.call` has been erased"
    );
    assert_eq!(text(&module), before);
}

#[test]
fn a_value_is_printed_only_where_its_name_reaches() {
    let mut module = Module::parse(SAMPLE).unwrap();
    let ([call], [end], [far]) =
        (all(&module, "func.call"), all(&module, "func.return"), all(&module, "llvm.return"));
    let ty = module.parse_type("i32").unwrap();
    let new = module.build(OperationBuilder::new("t.new").results([ty])).unwrap();
    module.set_operand(end, 0, result(&module, new)).unwrap();
    assert_eq!(
        print_error(&module),
        "`func.return` takes its operand 0 from `t.new`, which is in no block"
    );
    module.insert_before(far, new).unwrap();
    assert_eq!(
        print_error(&module),
        "`func.return` takes its operand 0 from `t.new`, but is not in the region that defines it"
    );
    module.insert_before(call, new).unwrap();
    assert!(text(&module).contains("return %0 : i32"));
}

#[test]
fn a_branch_is_printed_only_in_the_region_of_its_target() {
    let mut module = Module::parse(function("scf.if %c {}\ncf.br ^next\n^next:")).unwrap();
    let ([end], [branch]) = (all(&module, "scf.yield"), all(&module, "cf.br"));
    module.insert_before(end, branch).unwrap();
    assert_eq!(print_error(&module), "`cf.br` branches to a block of another region");
}

/// Hoists the first of two `%x` out of an `scf.if`. Each has a user, which may be opaque.
fn hoisted(inner_use: &str, outer_use: &str) -> Module {
    let body = format!(
        "scf.if %c {{\n%x = arith.constant 1 : i32\n{inner_use}\nscf.yield\n}}\n%x = arith.constant 2 : i32\n{outer_use}"
    );
    let mut module = Module::parse(function(&body)).unwrap();
    let ([branch], [first, _]) = (all(&module, "scf.if"), all(&module, "arith.constant"));
    module.insert_before(branch, first).unwrap();
    module
}

#[test]
fn of_two_clashing_names_the_one_in_opaque_text_stays() {
    let generic = |name| format!("\"t.use\"({name}) : (i32) -> ()");
    let expected = |[first, second]: [&str; 2], inner: &str, outer: &str| {
        function(&format!(
            "{first} = arith.constant 1 : i32\nscf.if %c {{\n{inner}\nscf.yield\n}}\n{second} = arith.constant 2 : i32\n{outer}"
        ))
    };
    let opaque = "my.use %x : i32";
    assert_prints_as(
        &hoisted(&generic("%x"), opaque),
        &expected(["%v", "%x"], &generic("%v"), opaque),
    );
    assert_prints_as(
        &hoisted(opaque, &generic("%x")),
        &expected(["%x", "%v"], opaque, &generic("%v")),
    );
    assert_eq!(
        print_error(&hoisted(opaque, opaque)),
        "`arith.constant` would define `%x` a second time, and opaque text needs both names"
    );
}

#[test]
fn a_moved_value_avoids_the_names_that_opaque_text_may_define() {
    let (the_loop, other) = ("my.loop %i {\nmy.use %i\n}", "my.define %v {\n}");
    let mut module =
        Module::parse(function(&format!("{other}\n{the_loop}\n%i = arith.constant 1 : i32")))
            .unwrap();
    let ([first], [constant]) = (all(&module, "my.loop"), all(&module, "arith.constant"));
    module.insert_before(first, constant).unwrap();
    assert_prints_as(
        &module,
        &function(&format!("{other}\n%v_0 = arith.constant 1 : i32\n{the_loop}")),
    );
}

#[test]
fn opaque_text_does_not_lose_what_it_mentions() {
    let lost = |user, name| {
        format!("`{user}` mentions `{name}`, which would no longer stand for the same value")
    };
    let mut module =
        Module::parse(function("my.loop %i {\n\"t.use\"(%i) : (i32) -> ()\n}")).unwrap();
    let ([the_loop], [user]) = (all(&module, "my.loop"), all(&module, "t.use"));
    module.insert_before(the_loop, user).unwrap();
    assert_eq!(print_error(&module), lost("t.use", "%i"));

    let mut module = Module::parse("my.use %later\n%later = arith.constant 1 : i32").unwrap();
    let [constant] = all(&module, "arith.constant");
    let refusal = module.erase(constant).unwrap_err().to_string();
    assert_eq!(refusal, "`arith.constant` defines a value that is still used");
}

#[test]
fn a_value_from_outside_can_be_used_in_an_opaque_region() {
    let mut module = Module::parse(function("my.if %c {\nmy.end\n}")).unwrap();
    let (condition, [end]) =
        (named(&module, "my.if").operands().next().unwrap().id(), all(&module, "my.end"));
    let user = module.build(OperationBuilder::new("t.use").operands([condition])).unwrap();
    module.insert_before(end, user).unwrap();
    assert_prints_as(&module, &function("my.if %c {\n\"t.use\"(%c) : (i1) -> ()\nmy.end\n}"));

    assert_eq!(
        refusal(module.set_type(condition, module.parse_type("i8").unwrap())),
        "`my.if` is opaque, so only an edit of the text can change it"
    );
}

#[test]
fn opaque_text_without_a_dialect_stays_in_its_kind_of_operation() {
    let mut module = Module::parse("my.func @g() {\nfinish\n}").unwrap();
    let [finish] = all(&module, "finish");
    assert_eq!(
        refusal(module.append(module.body().id(), finish)),
        "`finish` is opaque without its dialect, so it could mean another operation there"
    );
}
