//! Operations on the part of a vector at some position.

use super::lanes::{Extent, extents, require_part, require_vector, vector};
use crate::ir::constant::DYNAMIC;
use crate::upstream::interfaces::sizes::mixed;
use crate::verify::{Shaped, Subject, Verdict, counted, require, sizes};

/// An index that stands for an undefined element.
const POISON: i64 = -1;

/// `extract` and `insert`: the field `part` is what the position leaves of the vector `whole`.
pub fn part(op: &Subject, whole: &str, part: &str) -> Verdict {
    let (whole, position) = (vector(op, whole)?, mixed(op, "static_position", "dynamic_position")?);
    require_at_most_rank(whole, position.len(), "index")?;
    for (dimension, (&index, &size)) in position.iter().zip(whole.shape).enumerate() {
        require!(
            index == DYNAMIC || (POISON..size).contains(&index),
            code = InvalidOperation,
            at = whole,
            "has the index {index} in dimension {dimension} of {whole}, which is out of bounds"
        );
    }
    let (part, rest) = (op.typed(part)?, &extents(whole)[position.len()..]);
    let own_rank = part.ranked().ok().filter(|_| part.is_vector()).map(Shaped::rank);
    if op.name() == "insert" {
        // mlir-opt compares only the ranks.
        if own_rank.unwrap_or(0) == rest.len() && (own_rank != Some(0) || !op.is_current()) {
            return Ok(());
        }
        return require_part(op, part, "value", rest, whole.element);
    }
    // A vector of one element may stand for a scalar, and the reverse.
    let found = part.ranked().ok().filter(|_| part.is_vector());
    let is_single = match found {
        Some(found) => {
            rest.is_empty() && (found.shape == [1] || (found.rank() == 0 && !op.is_current()))
        }
        None => matches!(rest, [Extent { size: 1, .. }]),
    };
    if is_single && op.same(part.ty.element_or_self(), whole.element) {
        return Ok(());
    }
    require_part(op, part, "result", rest, whole.element)
}

fn require_at_most_rank(whole: Shaped, count: usize, noun: &str) -> Verdict {
    require!(
        count <= whole.rank(),
        code = InvalidOperation,
        at = whole,
        "can have at most {} for {whole}, but has {count}",
        counted(whole.rank(), noun)
    );
    Ok(())
}

fn require_unit_strides(op: &Subject, count: usize) -> Verdict {
    let strides = op.integers("strides")?;
    require!(
        strides.len() == count && strides.iter().all(|&stride| stride == 1),
        "needs {} of 1, but has {}",
        counted(count, "stride"),
        sizes(&strides)
    );
    Ok(())
}

fn require_inside(whole: Shaped, dimension: usize, offset: i64, size: i64) -> Verdict {
    let extent = whole.shape[dimension];
    require!(
        (0..extent).contains(&offset) && (1..=extent - offset).contains(&size),
        code = InvalidOperation,
        at = whole,
        "has the offset {offset} and the size {size} in dimension {dimension} of {whole}, which are out of bounds"
    );
    require!(
        !whole.scalable()[dimension] || size == extent,
        code = InvalidOperation,
        at = whole,
        "must cover all of dimension {dimension} of {whole}, which is scalable"
    );
    Ok(())
}

pub fn extract_strided_slice(op: &Subject) -> Verdict {
    let (source, offsets, lengths) =
        (vector(op, "source")?, op.integers("offsets")?, op.integers("sizes")?);
    require!(
        offsets.len() == lengths.len(),
        "has {}, but {}",
        counted(offsets.len(), "offset"),
        counted(lengths.len(), "size")
    );
    require_at_most_rank(source, offsets.len(), "offset")?;
    require_unit_strides(op, offsets.len())?;
    let mut wanted = extents(source);
    for (dimension, (&offset, &size)) in offsets.iter().zip(&lengths).enumerate() {
        require_inside(source, dimension, offset, size)?;
        wanted[dimension].size = size;
    }
    require_vector(op, op.typed("result0")?, "result", &wanted, source.element)
}

pub fn insert_strided_slice(op: &Subject) -> Verdict {
    let (part, whole, offsets) =
        (vector(op, "valueToStore")?, vector(op, "dest")?, op.integers("offsets")?);
    require!(
        part.rank() <= whole.rank(),
        at = part,
        "cannot insert {part} into {whole}, whose rank is lower"
    );
    require!(
        offsets.len() == whole.rank(),
        code = InvalidOperation,
        at = whole,
        "needs {} for {whole}, but has {}",
        counted(whole.rank(), "offset"),
        offsets.len()
    );
    require_unit_strides(op, part.rank())?;
    let (outer, own) = (whole.rank() - part.rank(), extents(part));
    for (dimension, &offset) in offsets.iter().enumerate() {
        let Some(extent) = dimension.checked_sub(outer).map(|inner| own[inner]) else {
            require!(
                (0..whole.shape[dimension]).contains(&offset),
                code = InvalidOperation,
                at = whole,
                "has the offset {offset} in dimension {dimension} of {whole}, which is out of bounds"
            );
            continue;
        };
        require!(
            extent.is_scalable == whole.scalable()[dimension],
            at = part,
            "needs the same dimensions to be scalable in {part} and {whole}"
        );
        require_inside(whole, dimension, offset, extent.size)?;
    }
    Ok(())
}

pub fn shuffle(op: &Subject) -> Verdict {
    let (first, second) = (vector(op, "v1")?, vector(op, "v2")?);
    require!(
        first.rank() == second.rank() && first.shape.get(1..) == second.shape.get(1..),
        at = second,
        "needs vectors that differ only in their first size, but has {first} and {second}"
    );
    let rows = |vector: Shaped| vector.shape.first().copied().unwrap_or(1);
    let count = rows(first).saturating_add(rows(second));
    for index in op.integers("mask")? {
        require!(
            (POISON..count).contains(&index),
            "has the index {index} in its mask, but its operands have only {count} positions"
        );
    }
    Ok(())
}
