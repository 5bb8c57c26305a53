//! How the generator makes switches.

use crate::synthesis::{Draft, Recipes};

pub const RECIPES: Recipes = Recipes {
    operations: |name| (name == "switch").then_some(|op| switch(op, "flag")),
    ..Recipes::new("cf")
};

/// Gives a switch of `cf` or `llvm` one distinct value for each case.
pub fn switch(op: &mut Draft, flag: &str) -> Option<()> {
    let (ty, count) = (*op.choose(flag)?.first()?, op.successor_count().checked_sub(1)?);
    let ty = op.module().type_at(ty).to_string();
    let values = op.random().subset(if ty == "i1" { 2 } else { 5 }, count);
    op.set_text("case_values", &format!("dense<{values:?}> : vector<{count}x{ty}>"))
}
