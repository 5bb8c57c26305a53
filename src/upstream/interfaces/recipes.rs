//! The parts of the generator's recipes that tensors, memrefs and vectors share.

use super::sizes::product;
use super::slice::Slice;
use crate::ir::constant::{AffineMap, Context, DYNAMIC, Expression};
use crate::synthesis::{Draft, Shape};

/// Sets offsets, sizes and strides that stay inside `whole`. Some are dynamic.
pub fn slice(op: &mut Draft, whole: &Shape) -> Option<Slice> {
    let (offsets, sizes, strides) = Default::default();
    let mut slice = Slice { offsets, sizes, strides };
    let random = op.random();
    for &extent in &whole.sizes {
        let extent = if extent == DYNAMIC { 4 } else { extent };
        let offset = if random.one_in(2) { 0 } else { random.within(0..=extent - 1) };
        let stride = if random.one_in(5) { 2 } else { 1 };
        let most = (extent - offset + stride - 1) / stride;
        let size = if random.one_in(2) { most } else { random.within(1..=most) };
        let lists = [&mut slice.offsets, &mut slice.sizes, &mut slice.strides];
        for (list, number) in lists.into_iter().zip([offset, size, stride]) {
            list.push(if random.one_in(8) { DYNAMIC } else { number });
        }
    }
    set_slice(op, &slice)?;
    Some(slice)
}

pub fn set_slice(op: &mut Draft, slice: &Slice) -> Option<()> {
    op.set_mixed("static_offsets", "offsets", &slice.offsets)?;
    op.set_mixed("static_sizes", "sizes", &slice.sizes)?;
    op.set_mixed("static_strides", "strides", &slice.strides)
}

pub fn collapse_shape(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("src", 2)?;
    let random = op.random();
    let groups = Vec::from_iter(source.sizes.chunk_by(|_, _| !random.one_in(3)));
    set_reassociation(op, groups.iter().map(|group| group.len()))?;
    let sizes = Vec::from_iter(groups.into_iter().map(product));
    op.set_type("result", op.resized(&source, &sizes))
}

pub fn expand_shape(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("src", 1).filter(|it| it.rank() < 4)?;
    let split = |&size: &i64| match (size, op.random().below(3)) {
        (_, 0) => vec![size],
        (DYNAMIC, 1) => vec![DYNAMIC, 2],
        (_, 1) if size % 2 == 0 => vec![2, size / 2],
        _ => vec![size, 1],
    };
    let groups = Vec::from_iter(source.sizes.iter().map(split));
    set_reassociation(op, groups.iter().map(Vec::len))?;
    op.set_mixed("static_output_shape", "output_shape", &groups.concat())?;
    op.set_type("result", op.resized(&source, &groups.concat()))
}

fn set_reassociation(op: &mut Draft, lengths: impl Iterator<Item = usize>) -> Option<()> {
    let mut dimensions = 0..;
    let groups = lengths.map(|length| Vec::from_iter(dimensions.by_ref().take(length)));
    op.set_text("reassociation", &format!("{:?}", Vec::<Vec<u32>>::from_iter(groups)))
}

/// The size of a dimension that the source has.
pub fn dim(op: &mut Draft) -> Option<()> {
    let rank = op.choose_shaped("source", 1)?.rank();
    let dimension = op.random().below(rank) as i64;
    let index = op.new_index(Some(dimension))?;
    op.set_values("index", &[index])
}

/// Gives the result a static shape, and the operand `shape` one size for each of its dimensions.
pub fn reshape(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("source", 1)?;
    let sizes = [product(&source.sizes), 1];
    let sizes = &sizes[..1 + op.random().below(2)];
    op.set_type("shape", op.shaped(source.ty, &[sizes.len() as i64], op.scalar("index")?))?;
    op.set_type("result", op.resized(&source, sizes))
}

/// The map from `count` dimensions to the `chosen` ones.
pub fn projection(context: &Context, count: usize, chosen: &[i64]) -> AffineMap {
    let results =
        chosen.iter().map(|&it| context.intern_expression(Expression::Dimension(it as u32)));
    AffineMap { dimensions: count as u32, symbols: 0, results: results.collect() }
}

pub fn at(items: &[i64], positions: &[i64]) -> Vec<i64> {
    positions.iter().map(|&position| items[position as usize]).collect()
}

/// The dimensions below `rank` that are not `chosen`.
pub fn others(rank: usize, chosen: &[i64]) -> Vec<i64> {
    (0..rank as i64).filter(|it| !chosen.contains(it)).collect()
}
