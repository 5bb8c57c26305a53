//! The `expand_shape` and `collapse_shape` operations of tensors and memrefs.

use std::ops::Range;

use smallvec::SmallVec;

use super::sizes::{mixed, product};
use crate::verify::{Integers, Known, Shaped, Subject, Verdict, counted, integers, require, sizes};

/// For each collapsed dimension, the expanded dimensions that it stands for.
pub type Groups = SmallVec<[Range<usize>; 8]>;

/// Checks the `reassociation` against both shapes.
pub fn groups(op: &Subject, expanded: Shaped, collapsed: Shaped) -> Verdict<Groups> {
    require!(
        expanded.rank() >= collapsed.rank(),
        at = collapsed,
        help = "`expand_shape` raises the rank, and `collapse_shape` lowers it",
        "needs its expanded type, {expanded}, to have at least the rank of {collapsed}"
    );
    require!(
        op.same(expanded.element, collapsed.element),
        at = collapsed,
        "needs one element type in {expanded} and {collapsed}"
    );
    let lists = op.attribute("reassociation")?.as_array().known()?;
    require!(
        lists.len() == collapsed.rank(),
        code = InvalidOperation,
        at = collapsed,
        "needs {} of dimensions for {collapsed}, but has {}",
        counted(collapsed.rank(), "group"),
        lists.len()
    );
    let (mut groups, mut end) = (Groups::new(), 0);
    for list in lists {
        let (list, start) = (integers(list)?, end);
        end += list.len();
        require!(
            list.iter().copied().eq(start as i64..end as i64),
            "needs groups that count up from 0 without a gap, but has {} where {start} is next",
            sizes(&list)
        );
        groups.push(start..end);
    }
    require!(
        end == expanded.rank() || groups.is_empty(),
        code = InvalidOperation,
        at = expanded,
        "has {} in its groups, but {expanded} has {}",
        counted(end, "dimension"),
        expanded.rank()
    );
    let shape: Integers =
        groups.iter().map(|group| product(&expanded.shape[group.clone()])).collect();
    require!(
        collapsed.shape == &shape[..],
        at = collapsed,
        "has groups that collapse {expanded} to {}, not to {collapsed}",
        collapsed.with_shape(&shape)
    );
    Ok(groups)
}

/// The `output_shape` of an `expand_shape`, which has one size for each dimension of the result.
pub fn output_shape(op: &Subject, result: Shaped) -> Verdict<Integers> {
    let shape = mixed(op, "static_output_shape", "output_shape")?;
    require!(
        shape.len() == result.rank(),
        code = InvalidOperation,
        at = result,
        "needs {} in its `output_shape` for {result}, but has {}",
        counted(result.rank(), "size"),
        shape.len()
    );
    Ok(shape)
}
