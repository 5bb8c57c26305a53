//! `linalg.map` and `linalg.reduce`, whose operands have shapes that follow from each other.

use super::structured::operands_and_body;
use crate::upstream::interfaces::sizes::{distinct_dimensions, require_shape, without};
use crate::verify::{Subject, Typed, Verdict, if_known};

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
