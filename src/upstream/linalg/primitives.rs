//! `map`, `reduce`, `transpose`, `broadcast` and `softmax`, whose shapes follow from their attributes.

use super::structured::operands_and_body;
use crate::upstream::interfaces::destination::require_results;
use crate::upstream::interfaces::sizes::{
    distinct_dimensions, permuted, require_compatible_shape, require_shape, without,
};
use crate::verify::{Subject, Typed, Verdict, counted, if_known, require};

/// Checks that every value of a field has this shape.
fn require_shapes(op: &Subject, name: &str, role: &str, shape: &[i64]) -> Verdict {
    op.values(name)?.try_for_each(|value| {
        if_known(
            Typed::of(value).and_then(Typed::ranked).and_then(|it| require_shape(it, role, shape)),
        )
    })
}

pub fn map(op: &Subject) -> Verdict {
    if_known(operands_and_body(op, "init"))?;
    require_shapes(op, "inputs", "input", op.ranked("init")?.shape)
}

pub fn reduce(op: &Subject) -> Verdict {
    if_known(operands_and_body(op, "inits"))?;
    let input = op.ranked("inputs")?;
    require_shapes(op, "inputs", "input", input.shape)?;
    let is_reduced = distinct_dimensions("dimensions", &op.integers("dimensions")?, input.rank())?;
    require_shapes(op, "inits", "output", &without(input.shape, &is_reduced))
}

pub fn transpose(op: &Subject) -> Verdict {
    if_known(operands_and_body(op, "init"))?;
    let shape = permuted("permutation", &op.integers("permutation")?, op.ranked("input")?.shape)?;
    require_shape(op.ranked("init")?, "output", &shape)
}

pub fn broadcast(op: &Subject) -> Verdict {
    if_known(operands_and_body(op, "init"))?;
    let (input, output, added) =
        (op.ranked("input")?, op.ranked("init")?, op.integers("dimensions")?);
    require!(
        input.rank() + added.len() == output.rank(),
        at = output,
        "adds {} to {input}, so it needs an output of rank {}, but has {output}",
        counted(added.len(), "dimension"),
        input.rank() + added.len()
    );
    let is_added = distinct_dimensions("dimensions", &added, output.rank())?;
    require_shape(input, "input", &without(output.shape, &is_added))
}

pub fn softmax(op: &Subject) -> Verdict {
    if_known(require_results(op, op.values("output")?))?;
    let input = op.ranked("input")?;
    distinct_dimensions("dimension", &[op.integer("dimension")?], input.rank())?;
    require_compatible_shape(op.ranked("output")?, "output", input.shape)
}
