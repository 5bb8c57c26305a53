//! Operations that give the elements of a vector another shape or type.

use super::lanes::{Extent, bits, extents, require_vector, vector};
use crate::asm::brief;

use crate::upstream::interfaces::strides::{require_same_space, row_major, strides};
use crate::verify::{Integers, Subject, Verdict, require, sizes};

pub fn broadcast(op: &Subject) -> Verdict {
    let (source, result) = (op.typed("source")?, vector(op, "vector")?);
    if !source.is_vector() {
        require!(
            op.same(source.ty, result.element),
            at = source,
            "needs {} or a vector of it to make {result}, but has {source}",
            brief(result.element)
        );
        return Ok(());
    }
    let source = source.ranked()?;
    require!(
        source.rank() <= result.rank(),
        at = source,
        "cannot lower the rank, as from {source} to {result}"
    );
    for (from, to) in extents(source).into_iter().rev().zip(extents(result).into_iter().rev()) {
        let is_size_right = from.size == to.size || from.size == 1;
        require!(
            from == to || from == Extent::ONE || (is_size_right && !op.is_current()),
            at = source,
            help = "the dimensions are matched from the last, and only a size of 1 is stretched",
            "cannot stretch the size {from} of {source} to the {to} of {result}"
        );
    }
    Ok(())
}

pub fn shape_cast(op: &Subject) -> Verdict {
    let (source, result) = (vector(op, "source")?, vector(op, "result")?);
    let [from, to] = [source, result].map(|it| it.scalable().iter().filter(|&&it| it).count());
    require!(
        from == to || !op.is_current(),
        at = source,
        "needs as many scalable dimensions in {result} as in {source}"
    );
    Ok(())
}

pub fn bitcast(op: &Subject) -> Verdict {
    let (source, result) = (vector(op, "source")?, vector(op, "result")?);
    let [(from, outer), (to, kept)] =
        [source, result].map(|it| it.shape.split_last().unwrap_or((&1, &[])));
    require!(
        outer == kept && source.rank() == result.rank(),
        at = source,
        "can change only the last dimension, so it cannot cast {source} to {result}"
    );
    let (from, to) = (
        i128::from(*from) * bits(op, source.element)?,
        i128::from(*to) * bits(op, result.element)?,
    );
    require!(
        from == to,
        at = source,
        "cannot cast the {from} bits in the last dimension of {source} to the {to} of {result}"
    );
    Ok(())
}

pub fn type_cast(op: &Subject) -> Verdict {
    let (source, result) = (op.ranked("memref")?, op.ranked("result")?);
    let [from, to] = [source, result].map(|memref| -> Integers {
        memref
            .shape
            .iter()
            .chain(memref.element.data().shape().unwrap_or_default())
            .copied()
            .collect()
    });
    require!(
        from == to,
        at = source,
        "cannot cast {source} to {result}, since their sizes {} and {} differ",
        sizes(&from),
        sizes(&to)
    );
    require!(
        op.same(source.element.element_or_self(), result.element.element_or_self()),
        at = source,
        "needs one scalar type in {source} and {result}"
    );
    for memref in [source, result] {
        // A stride of a dimension of size 1 plays no part.
        let is_plain =
            memref.shape.contains(&1) || strides(memref)? == Some(row_major(memref.shape));
        require!(is_plain, at = memref, "needs contiguous memrefs, but has {memref}");
    }
    require_same_space(*source, *result)
}

/// The vector `whole` is as `half`, with twice the size in its last dimension.
pub fn doubled(op: &Subject, half: &str, whole: &str) -> Verdict {
    let (half, whole) = (vector(op, half)?, vector(op, whole)?);
    let mut wanted = extents(half);
    let last = wanted.pop().unwrap_or(Extent::ONE);
    wanted.push(Extent { size: last.size.wrapping_mul(2), ..last });
    require_vector(op, *whole, "interleaved vector", &wanted, half.element)
}
