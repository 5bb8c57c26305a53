//! Operations that move vectors to and from memrefs and tensors.

use super::codec::mask_type;
use super::lanes::{bits, vector};
use crate::asm::brief;
use crate::ir::constant::TypeData;
use crate::upstream::interfaces::destination::require_results;
use crate::upstream::interfaces::maps::{dimension, shown};
use crate::upstream::interfaces::sizes::product;
use crate::upstream::interfaces::strides::strides;
use crate::verify::{Integers, Known, Shaped, Subject, Verdict, counted, if_known, require};

/// `load` and `store`, whose vector is the field `name`.
pub fn contiguous(op: &Subject, name: &str) -> Verdict {
    let (base, vector) = (op.ranked("base")?, vector(op, name)?);
    if matches!(base.element.data(), TypeData::Vector { .. }) {
        require!(
            op.same(base.element, vector.ty),
            at = vector,
            "needs the element type of {base} as its vector, but has {vector}"
        );
    } else {
        require!(
            op.same(base.element, vector.element),
            at = vector,
            "needs one element type in {base} and {vector}"
        );
    }
    require!(
        base.rank() >= vector.rank() || !op.is_current(),
        at = vector,
        "needs a memref with at least the rank of {vector}, but has {base}"
    );
    let is_single = product(vector.shape) == 1 && !vector.scalable().contains(&true);
    require!(
        is_single
            || strides(base)?.is_some_and(|it| it.strides.last().is_none_or(|&last| last == 1)),
        at = base,
        help = "`vector.transfer_read` and `vector.transfer_write` take any strides",
        "needs a memref whose last stride is 1, but has {base}"
    );
    Ok(())
}

/// `transfer_read` and `transfer_write`, whose vector is the field `name`.
pub fn transfer(op: &Subject, name: &str) -> Verdict {
    require!(
        op.operation.attribute("masked").is_none(),
        help = "write `in_bounds` instead",
        "no longer has the attribute `masked`"
    );
    let (base, vector, map) = (op.typed("base")?, vector(op, name)?, op.map("permutation_map")?);
    let (base, text) = (base.ranked()?, || shown(op.context(), map));
    let inner = base
        .element
        .data()
        .shape()
        .filter(|_| matches!(base.element.data(), TypeData::Vector { .. }));
    let inner_rank = inner.map_or(0, <[_]>::len);
    require!(
        inner_rank <= vector.rank(),
        at = vector,
        "needs a vector with at least the rank of the elements of {base}, but has {vector}"
    );
    require!(
        map.dimensions as usize == base.rank()
            && map.symbols == 0
            && map.results.len() == vector.rank() - inner_rank,
        "needs a `permutation_map` with {} and {} for {base} and {vector}, but has {}",
        counted(base.rank(), "dimension"),
        counted(vector.rank() - inner_rank, "result"),
        text()
    );
    let is_plain = |&result| {
        dimension(op.context(), result).is_some() || op.context().constant(result) == Some(0)
    };
    require!(
        map.results.iter().all(is_plain),
        "needs a dimension or 0 as each result of its `permutation_map`, but has {}",
        text()
    );
    let mut used: Integers =
        map.results.iter().filter_map(|&it| Some(dimension(op.context(), it)? as i64)).collect();
    used.sort_unstable();
    require!(
        used.is_sorted_by(|a, b| a < b),
        "has a dimension twice in its `permutation_map`, {}",
        text()
    );
    let flags = op.attribute("in_bounds")?.as_array().known()?.len();
    require!(
        flags == map.results.len(),
        "needs {} in its `in_bounds`, one for each dimension that it transfers, but has {flags}",
        counted(map.results.len(), "flag")
    );
    if_known(whole_elements(op, base, vector))?;
    let Some(mask) = op.optional("mask")? else { return Ok(()) };
    require!(
        inner.is_none(),
        at = mask,
        "cannot have a mask, since the elements of {base} are vectors"
    );
    let wanted = op.operation.module().type_at(mask_type(op.context(), vector.ty.id, map).known()?);
    require!(
        op.same(mask.ty, wanted),
        at = mask,
        "needs {} as its mask, but has {mask}",
        brief(wanted)
    );
    Ok(())
}

/// Each row of the vector covers a whole number of rows of the elements in memory.
fn whole_elements(op: &Subject, base: Shaped, vector: Shaped) -> Verdict {
    let row = |shape: &[i64]| i128::from(shape.last().copied().unwrap_or(1));
    let unit = bits(op, base.element.element_or_self())?
        * row(base.element.data().shape().unwrap_or_default());
    let moved = bits(op, vector.element)? * row(vector.shape);
    require!(
        moved.checked_rem(unit).known()? == 0,
        at = vector,
        "moves {moved} bits in a row of {vector}, which is no multiple of the {unit} in an element of {base}"
    );
    Ok(())
}

pub fn transfer_write(op: &Subject) -> Verdict {
    let map = op.map("permutation_map")?;
    require!(
        map.results.iter().all(|&result| op.context().constant(result) != Some(0)),
        "cannot broadcast, so its `permutation_map` cannot have 0 as a result"
    );
    if_known(transfer(op, "valueToStore"))?;
    require_results(op, op.values("base")?)
}
