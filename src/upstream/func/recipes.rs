//! How the generator makes a function's address.

use crate::synthesis::{Draft, Recipes};

pub const RECIPES: Recipes =
    Recipes { operations: |name| (name == "constant").then_some(constant), ..Recipes::new("func") };

fn constant(op: &mut Draft) -> Option<()> {
    let ty = op.choose_symbol("value")?.as_function()?.ty().raw_id();
    op.set_type("result0", ty)
}
