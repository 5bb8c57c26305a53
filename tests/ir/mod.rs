//! The library's IR.

mod blocks;
mod building;
mod changes;
mod fields;
mod ids;
mod moves;
mod printing;
mod reading;
mod symbols;

use mlirkit::PrintOptions;
use mlirkit::ir::{Module, Operation, OperationId, ValueId};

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

/// The operations of a name, in the order of the text.
fn all<const COUNT: usize>(module: &Module, name: &str) -> [OperationId; COUNT] {
    let found = module.root().descendants().filter(|operation| operation.name() == name);
    found.map(Operation::id).collect::<Vec<_>>().try_into().unwrap()
}

fn result(module: &Module, operation: OperationId) -> ValueId {
    module.operation(operation).results().next().unwrap().id()
}

fn text(module: &Module) -> String {
    module.print(&PrintOptions::new()).unwrap()
}

/// The module prints as `expected` does, and that text can be read again.
#[track_caller]
fn assert_prints_as(module: &Module, expected: &str) {
    assert_eq!(text(module), text(&Module::parse(expected).unwrap()));
    Module::parse(text(module)).unwrap();
}

#[track_caller]
fn refusal<T: std::fmt::Debug>(outcome: Result<T, impl ToString>) -> String {
    outcome.unwrap_err().to_string()
}
