//! Operations that combine the elements of vectors.

use smallvec::{SmallVec, smallvec};

use super::lanes::{Extent, Extents, extents, require_part, require_vector, vector};

use crate::upstream::interfaces::maps::{projected_permutation, shown};

use crate::verify::{Known, Shaped, Subject, Verdict, counted, fail, require};

pub fn multi_reduction(op: &Subject) -> Verdict {
    let source = vector(op, "source")?;
    // mlir-opt passes over an entry that names no dimension.
    let mut is_reduced: SmallVec<[bool; 8]> = smallvec![false; source.rank()];
    for dimension in op.integers("reduction_dims")? {
        usize::try_from(dimension)
            .ok()
            .and_then(|it| is_reduced.get_mut(it))
            .into_iter()
            .for_each(|it| *it = true);
    }
    let kept = extents(source).into_iter().zip(is_reduced).filter(|(_, is_reduced)| !is_reduced);
    let wanted: Extents = kept.map(|(extent, _)| extent).collect();
    require_part(op, op.typed("dest")?, "result", &wanted, source.element)
}

/// The loop of each dimension of the two operands and of the result of a contraction.
type Loops = [SmallVec<[usize; 8]>; 3];

fn loops_of_operands(op: &Subject, count: usize) -> Verdict<Loops> {
    let maps = op.maps("indexing_maps")?;
    let mut loops = Loops::default();
    for ((map, name), own) in maps.into_iter().zip(["lhs", "rhs", "acc"]).zip(&mut loops) {
        let (operand, text) = (op.typed(name)?, || shown(op.context(), map));
        require!(
            map.dimensions as usize == count,
            "has {}, but the indexing map {}",
            counted(count, "iterator type"),
            text()
        );
        let rank = vector(op, name).map_or(0, Shaped::rank);
        require!(
            map.results.len() == rank,
            at = operand,
            "needs an indexing map with {} for {operand}, but has {}",
            counted(rank, "result"),
            text()
        );
        *own = match projected_permutation(op.context(), map) {
            Some(dimensions) => dimensions,
            None => fail!(
                "needs indexing maps of distinct dimensions, without symbols, but has {}",
                text()
            ),
        };
    }
    Ok(loops)
}

/// For each loop, its extent in the first operand and in the second.
fn loop_extents(op: &Subject, loops: &Loops, count: usize) -> Verdict<Vec<[Option<Extent>; 2]>> {
    let mut all = vec![[None; 2]; count];
    for (side, name) in ["lhs", "rhs"].into_iter().enumerate() {
        for (&index, extent) in loops[side].iter().zip(extents(vector(op, name)?)) {
            all.get_mut(index).known()?[side] = Some(extent);
        }
    }
    Ok(all)
}

/// The extent of each loop of a contraction.
pub fn iteration_space(op: &Subject) -> Verdict<Extents> {
    let count = op.cases("iterator_types")?.len();
    let loops = loops_of_operands(op, count).ok().known()?;
    loop_extents(op, &loops, count)?
        .into_iter()
        .map(|[left, right]| right.or(left).known())
        .collect()
}

pub fn contract(op: &Subject) -> Verdict {
    let (left, right, kinds) =
        (vector(op, "lhs")?, vector(op, "rhs")?, op.cases("iterator_types")?);
    let loops = loops_of_operands(op, kinds.len())?;
    let all = loop_extents(op, &loops, kinds.len())?;
    let is_contracted =
        |index: usize| kinds[index] == "reduction" && all[index].iter().all(Option::is_some);
    require!(
        (0..kinds.len()).any(is_contracted),
        "needs a `reduction` dimension that both operands have"
    );
    for (index, pair) in all.iter().enumerate() {
        if let [Some(first), Some(second)] = pair {
            require!(
                first.size == second.size,
                at = right,
                "has the size {first} for `d{index}` in {left}, but {second} in {right}"
            );
        }
    }
    let result = op.typed("result0")?;
    let element = result.ty.element_or_self();
    let is_scalar = (0..kinds.len()).all(|index| is_contracted(index) || all[index] == [None; 2]);
    let mut wanted = Extents::new();
    if !is_scalar {
        if let Some(index) = all.iter().position(|pair| *pair == [None; 2]) {
            fail!("has the dimension `d{index}`, which neither operand has");
        }
        // Whether a dimension is scalable is taken from the result itself.
        let scalable = result.ranked().map_or(&[][..], Shaped::scalable);
        for (place, &index) in loops[2].iter().enumerate() {
            let size = all.get(index).and_then(|[first, second]| first.or(*second)).known()?.size;
            wanted.push(Extent { size, is_scalable: scalable.get(place) == Some(&true) });
        }
        require!(
            result.is_vector(),
            at = result,
            "keeps some dimensions, so it needs a vector as its result, but has {result}"
        );
        require_vector(op, op.typed("acc")?, "accumulator", &wanted, element)?;
        require_vector(op, result, "result", &wanted, element)?;
    }
    for value in [result, op.typed("acc")?].into_iter().filter(|_| is_scalar) {
        require!(
            !value.is_vector(),
            at = value,
            "reduces every dimension, so it accumulates a scalar, but has {value}"
        );
    }
    Ok(())
}
