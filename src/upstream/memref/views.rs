//! Operations whose result has a layout that follows from that of their source.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::ir::constant::{AttributeData, DYNAMIC};
use crate::upstream::interfaces::maps::{projected_permutation, shown};
use crate::upstream::interfaces::reassociation::{Groups, groups, output_shape};
use crate::upstream::interfaces::sizes::{
    may_be_equal, permuted, require_shape, require_static_entries, times,
};
use crate::upstream::interfaces::slice::Slice;
use crate::upstream::interfaces::strides::{
    Strided, has_identity_layout, layout_and_space, require_identity_layout, require_same_space,
    require_strides, strides,
};
use crate::verify::{Integers, Known, Shaped, Subject, Verdict, fail, if_known, require};

pub fn subview(op: &Subject) -> Verdict {
    let (source, result) = (op.ranked("source")?, op.ranked("result")?);
    let slice = Slice::between(op, source, result)?;
    require_same_space(*source, *result)?;
    let mut wanted = slice.layout_in(&require_strides(source, "source")?);
    let found = strides(result)?;
    if result.rank() < source.rank() {
        let kept = found.as_ref().map_or(&[][..], |it| &it.strides);
        wanted.strides = reduced_strides(&slice.sizes, &wanted.strides, kept, result.shape);
    }
    require_layout(result, found, wanted)
}

/// The strides that remain when dimensions of size 1 are dropped to leave `shape`. Where there is a
/// choice, those are dropped whose strides are not in `kept`.
fn reduced_strides(sizes: &[i64], strides: &[i64], kept: &[i64], shape: &[i64]) -> Integers {
    let mut surplus = FxHashMap::<i64, isize>::default();
    strides.iter().for_each(|&stride| *surplus.entry(stride).or_default() += 1);
    kept.iter().for_each(|&stride| *surplus.entry(stride).or_default() -= 1);
    let mut is_dropped = |&(&size, stride): &(&i64, &i64)| {
        surplus
            .get_mut(stride)
            .filter(|count| size == 1 && **count > 0)
            .map(|count| *count -= 1)
            .is_some()
    };
    let chosen: Integers =
        sizes.iter().zip(strides).filter(|it| !is_dropped(it)).map(|it| *it.1).collect();
    if chosen.len() == shape.len() {
        return chosen;
    }
    let mut rest = shape.iter().peekable();
    sizes
        .iter()
        .zip(strides)
        .filter(|(size, _)| rest.next_if_eq(size).is_some())
        .map(|it| *it.1)
        .collect()
}

fn require_layout(result: Shaped, found: Option<Strided>, wanted: Strided) -> Verdict {
    require!(
        found.as_ref() == Some(&wanted),
        at = result,
        "needs the layout {wanted} in its result, but has {result}"
    );
    Ok(())
}

pub fn transpose(op: &Subject) -> Verdict {
    let (source, result, map) = (op.ranked("in")?, op.ranked("result0")?, op.map("permutation")?);
    let order =
        projected_permutation(op.context(), map).filter(|it| it.len() == map.dimensions as usize);
    let Some(order) = order else {
        fail!("needs a permutation of its dimensions, but has {}", shown(op.context(), map));
    };
    let order: Integers = order.iter().map(|&it| it as i64).collect();
    require_shape(result, "result", &permuted("permutation", &order, source.shape)?)?;

    require_same_space(*source, *result)?;
    let Strided { strides: outer, offset } = require_strides(source, "source")?;
    let wanted = Strided { strides: permuted("permutation", &order, &outer)?, offset };
    require_layout(result, strides(result)?, wanted)
}

pub fn expand_shape(op: &Subject) -> Verdict {
    let (source, result) = (op.ranked("src")?, op.ranked("result")?);
    let groups = regroup(op, result, source)?;
    require_static_entries(result, "size", result.shape, &output_shape(op, result)?)?;
    require_regrouped_layout(source, result, |outer| {
        let mut strides: Integers = smallvec![1; result.rank()];
        for (group, &innermost) in groups.iter().zip(outer) {
            group.clone().rev().fold(innermost, |stride, dimension| {
                strides[dimension] = stride;
                times(stride, result.shape[dimension])
            });
        }
        Ok(strides)
    })
}

pub fn collapse_shape(op: &Subject) -> Verdict {
    let (source, result) = (op.ranked("src")?, op.ranked("result")?);
    let groups = regroup(op, source, result)?;
    require_regrouped_layout(source, result, |outer| {
        let stride = |group: &Range<usize>| collapsed_stride(source, outer, group.clone());
        groups.iter().map(stride).collect()
    })
}

fn regroup(op: &Subject, expanded: Shaped, collapsed: Shaped) -> Verdict<Groups> {
    let groups = groups(op, expanded, collapsed)?;
    require!(
        collapsed.rank() > 0 || expanded.shape.iter().all(|&size| size == 1),
        at = expanded,
        "can turn a memref of rank 0 only into one whose sizes are all 1, or back, but has {expanded}"
    );
    Ok(groups)
}

/// The stride of a group of dimensions, which must be contiguous in memory.
fn collapsed_stride(source: Shaped, strides: &[i64], group: Range<usize>) -> Verdict<i64> {
    let is_used = |&dimension: &usize| source.shape[dimension] != 1;
    let innermost = group.clone().rfind(is_used).unwrap_or(group.start);
    // A dynamic size may turn out to be 1, and then the next dimension gives the stride.
    let is_sure = innermost == group.start || source.shape.get(innermost) != Some(&DYNAMIC);
    let stride = strides.get(innermost).filter(|_| !group.is_empty()).known()?;
    let stride = if is_sure { *stride } else { DYNAMIC };
    let mut extent = stride;
    for dimension in group.skip(1).rev() {
        extent = times(extent, source.shape[dimension]);
        require!(
            !is_used(&(dimension - 1)) || may_be_equal(extent, strides[dimension - 1]),
            at = source,
            help = "copy it to a contiguous buffer first",
            "cannot merge dimensions {} and {dimension} of {source}, which are not contiguous",
            dimension - 1
        );
    }
    Ok(stride)
}

/// The result has no layout if the source has none, and otherwise exactly a `strided<…>`.
fn require_regrouped_layout(
    source: Shaped,
    result: Shaped,
    regroup: impl FnOnce(&[i64]) -> Verdict<Integers>,
) -> Verdict {
    require_same_space(*source, *result)?;
    if has_identity_layout(*source)? {
        let is_plain = layout_and_space(result.ty)?.0.is_none();
        require!(
            is_plain,
            at = result,
            "needs a result without a layout, as its source is, but has {result}"
        );
        return Ok(());
    }
    let outer = require_strides(source, "source")?;
    let wanted = Strided { strides: regroup(&outer.strides)?, offset: outer.offset };
    let layout = layout_and_space(result.ty)?.0.map(|it| result.ty.context.attribute(it));
    let is_spelt = matches!(layout, Some(AttributeData::Strided { .. }));
    require_layout(result, if is_spelt { strides(result)? } else { None }, wanted)
}

pub fn extract_strided_metadata(op: &Subject) -> Verdict {
    let source = op.ranked("source")?;
    if_known(require_strides(source, "source").map(drop))?;
    let base = op.ranked("base_buffer")?;

    require_identity_layout(*base, "first result")?;
    require_same_space(*source, *base)
}
