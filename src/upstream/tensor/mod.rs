//! The `tensor` dialect.

pub mod recipes;

use std::iter::repeat_n;
use std::ops::Range;

use super::interfaces::reassociation::{groups, output_shape};
use super::interfaces::regions::{require_arguments, require_parent, require_yielded, terminator};
use super::interfaces::sizes::{
    distinct_dimensions, may_be_equal, plus, require_compatible_shape, require_shape, without,
};
use super::interfaces::slice::Slice;
use crate::ir::constant::DYNAMIC;
use crate::ir::hooks::DialectHooks;
use crate::verify::{
    Integers, Shaped, Subject, Typed, Verdict, counted, if_known, require, size, sizes, verifiers,
};

pub const HOOKS: DialectHooks = DialectHooks {
    verifiers: verifiers! {
        "extract_slice" => |op| Slice::between(op, op.ranked("source")?, op.ranked("result")?).map(drop),
        "insert_slice" => insert_slice,
        "parallel_insert_slice" => parallel_insert_slice,
        "expand_shape" => expand_shape,
        "collapse_shape" => collapse_shape,
        "concat" => concat,
        "pad" => pad,
        "generate" => |op| element_body(op, "body"),
        "gather" => |op| coordinates(op, "gather_dims", "source", "result"),
        "scatter" => |op| coordinates(op, "scatter_dims", "dest", "source"),
    },
    ..DialectHooks::new("tensor")
};

fn insert_slice(op: &Subject) -> Verdict {
    Slice::between(op, op.ranked("dest")?, op.ranked("source")?).map(drop)
}

fn parallel_insert_slice(op: &Subject) -> Verdict {
    let parent = "scf.forall.in_parallel";
    if_known(require_parent(op, "`scf.forall.in_parallel`", |name| name == parent).map(drop))?;
    insert_slice(op)
}

fn expand_shape(op: &Subject) -> Verdict {
    let result = op.ranked("result")?;
    output_shape(op, result)?;
    groups(op, result, op.ranked("src")?).map(drop)
}

fn collapse_shape(op: &Subject) -> Verdict {
    let groups = groups(op, op.ranked("src")?, op.ranked("result")?)?;
    require!(!groups.iter().any(Range::is_empty) || !op.is_current(), "cannot have an empty group");
    Ok(())
}

fn concat(op: &Subject) -> Verdict {
    let (inputs, result, joined) = (op.values("inputs")?, op.ranked("result")?, op.integer("dim")?);

    let is_joined = distinct_dimensions("dim", &[joined], result.rank())?;
    let mut shape: Integers = is_joined.iter().map(|&it| if it { 0 } else { DYNAMIC }).collect();
    for input in inputs {
        let input = Typed::of(input)?.ranked()?;
        for (dimension, (total, &own)) in shape.iter_mut().zip(input.shape).enumerate() {
            require!(
                is_joined[dimension] || may_be_equal(*total, own),
                at = input,
                "joins along dimension {joined}, so it needs the size {total} in dimension {dimension} of each input, but has {input}"
            );
            *total = if is_joined[dimension] { plus(*total, own) } else { own.max(*total) };
        }
    }
    require_compatible_shape(result, "result", &shape)
}

fn pad(op: &Subject) -> Verdict {
    let (source, result) = (op.ranked("source")?, op.ranked("result")?);
    let (low, high) = (op.integers("static_low")?, op.integers("static_high")?);
    require!(
        [low.len(), high.len(), result.rank()] == [source.rank(); 3],
        at = source,
        "needs the rank of {source} in its `low`, its `high` and its result, but has {}, {} and {result}",
        sizes(&low),
        sizes(&high)
    );
    let padded: Integers =
        (0..source.rank()).map(|it| plus(source.shape[it], plus(low[it], high[it]))).collect();
    let fits = padded
        .iter()
        .zip(result.shape)
        .all(|(&padded, &found)| padded == found || padded == DYNAMIC);
    if !fits {
        require_shape(result, "result", &padded)?;
    }
    element_body(op, "region")
}

/// A region that takes the indices of an element of the result, and yields that element.
fn element_body(op: &Subject, region: &str) -> Verdict {
    let (body, result) = (op.block(region)?, op.ranked("result")?);
    let index = op.literals.scalar_type("index").map(|ty| op.operation.module().type_at(ty));
    require_arguments(op, body, repeat_n(index, result.rank()), "dimension of its result")?;
    require_yielded(
        op,
        terminator(body, "tensor.yield")?,
        repeat_n(Some(result.element), 1),
        "element",
    )
}

/// The last dimension of `indices` holds coordinates in the dimensions `name` of `whole`, and
/// `parts` has one slice of `whole` for each list of coordinates.
fn coordinates(op: &Subject, name: &str, whole: &str, role: &str) -> Verdict {
    let (dimensions, indices) = (op.integers(name)?, op.ranked("indices")?);
    let (whole, parts): (Shaped, Shaped) = (op.ranked(whole)?, op.ranked(role)?);

    let is_indexed = distinct_dimensions(name, &dimensions, whole.rank())?;
    let (length, batch) = indices.shape.split_last().unwrap_or((&0, &[]));
    require!(
        *length == dimensions.len() as i64 || !op.is_current(),
        at = indices,
        "has {} in its `{name}`, but the last size of {indices} is {}",
        counted(dimensions.len(), "dimension"),
        size(*length)
    );
    if parts.shape.strip_prefix(batch) == Some(&without(whole.shape, &is_indexed)) {
        return Ok(());
    }
    let slice = whole.shape.iter().zip(&is_indexed).map(|(&size, &it)| if it { 1 } else { size });
    require_shape(parts, role, &Integers::from_iter(batch.iter().copied().chain(slice)))
}
