//! How the generator makes the operations whose attributes depend on shapes.

use crate::ir::Definer;
use crate::ir::constant::DYNAMIC;
use crate::synthesis::{Draft, Recipes, RegionPlan, Shape};
use crate::upstream::interfaces::recipes::{
    at, collapse_shape, dim, expand_shape, others, reshape, slice,
};
use crate::upstream::interfaces::sizes::plus;

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "extract_slice" => extract_slice,
            "insert_slice" => insert_slice,
            "parallel_insert_slice" => parallel_insert_slice,
            "collapse_shape" => collapse_shape,
            "expand_shape" => expand_shape,
            "reshape" => reshape,
            "dim" => dim,
            "concat" => concat,
            "pad" => pad,
            "generate" => |op| {
                let result = op.choose_shaped("result", 0)?;
                element_body(op, "body", &result)
            },
            "gather" => |op| coordinates(op, "gather_dims", "source", "result").map(drop),
            "scatter" => |op| {
                let whole = coordinates(op, "scatter_dims", "dest", "source")?;
                op.set_type("result", whole.ty)
            },
            _ => return None,
        })
    },
    ..Recipes::new("tensor")
};

fn extract_slice(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("source", 1)?;
    let mut sizes = slice(op, &source)?.sizes;
    if op.random().one_in(3) {
        sizes.retain(|size| *size != 1);
    }
    op.set_type("result", op.resized(&source, &sizes))
}

fn insert_slice(op: &mut Draft) -> Option<()> {
    let whole = op.choose_shaped("dest", 1)?;
    let sizes = slice(op, &whole)?.sizes;
    op.set_type("source", op.resized(&whole, &sizes))
}

/// It writes to an argument of the loop around it.
fn parallel_insert_slice(op: &mut Draft) -> Option<()> {
    let body = op.parent()?.block()?.raw_id();
    let shared = op.find_value(|it| {
        matches!(it.definer(), Definer::Block { owner, .. } if owner.raw_id() == body)
            && it.ty().is_some_and(|ty| !ty.is_index())
    })?;
    op.set_values("dest", &[shared])?;
    insert_slice(op)
}

fn concat(op: &mut Draft) -> Option<()> {
    let first = op.choose_shaped("result", 1)?;
    let joined = op.random().below(first.rank());
    let (mut sizes, mut inputs, mut total) = (first.sizes.clone(), Vec::new(), 0);
    for _ in 0..=op.random().below(3) {
        inputs.push(op.resized(&first, &sizes));
        total = plus(total, sizes[joined]);
        sizes[joined] = op.any_size();
    }
    sizes[joined] = total;
    op.set_integer("dim", joined as i64)?;
    op.set_types("inputs", inputs)?;
    op.set_type("result", op.resized(&first, &sizes))
}

fn pad(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("source", 1)?;
    let mut sizes = source.sizes.clone();
    for (statics, values) in [("static_low", "low"), ("static_high", "high")] {
        let amounts = sizes.iter().map(|_| op.random().pick(&[0, 0, 0, 1, 2, DYNAMIC]));
        let amounts = amounts.collect::<Option<Vec<_>>>()?;
        sizes.iter_mut().zip(&amounts).for_each(|(size, &amount)| *size = plus(*size, amount));
        op.set_mixed(statics, values, &amounts)?;
    }
    op.set_type("result", op.resized(&source, &sizes))?;
    element_body(op, "region", &source)
}

fn element_body(op: &mut Draft, region: &str, result: &Shape) -> Option<()> {
    let indices = vec![op.scalar("index")?; result.rank()];
    op.set_regions(region, [RegionPlan::scalar(indices, vec![result.element])])
}

/// Sets the dimensions `name` of `whole` that the indices address, and the type of its `parts`.
fn coordinates(op: &mut Draft, name: &str, whole: &str, parts: &str) -> Option<Shape> {
    let whole = op.choose_shaped(whole, 1)?;
    let (count, batch) = (1 + op.random().below(whole.rank()), op.any_size());
    let indexed = op.random().subset(whole.rank(), count);
    let sizes = [vec![batch], at(&whole.sizes, &others(whole.rank(), &indexed))].concat();
    op.set_integers(name, &indexed)?;
    op.set_type("indices", op.tensor(&[batch, count as i64], op.scalar("index")?))?;
    op.set_type(parts, op.resized(&whole, &sizes))?;
    Some(whole)
}
