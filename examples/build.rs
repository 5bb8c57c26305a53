//! Builds a function that doubles a number, and prints its module.
//!
//! `cargo run --example build`

use mlirkit::ir::{Module, OperationBuilder};
use mlirkit::{Dialects, PrintOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = Module::new(&Dialects::upstream());
    let i32 = module.parse_type("i32")?;

    let function = OperationBuilder::new("func.func")
        .attribute("sym_name", module.string("double"))
        .attribute("function_type", module.parse_attribute("(i32) -> i32")?)
        .regions(1);
    let function = module.push(module.body().id(), function)?;
    let body = module.operation(function).regions().next().unwrap().id();
    let entry = module.push_block(body, [i32]);

    let x = module.block(entry).arguments().next().unwrap().id();
    let sum =
        module.push(entry, OperationBuilder::new("arith.addi").operands([x, x]).results([i32]))?;
    let sum = module.operation(sum).results().next().unwrap().id();
    module.push(entry, OperationBuilder::new("func.return").operands([sum]))?;

    assert_eq!(module.verify(), []);
    print!("{}", module.print(&PrintOptions::new())?);
    Ok(())
}
