//! How the generator makes the operations whose attributes depend on shapes.

use crate::ir::constant::DYNAMIC;
use crate::synthesis::{Contents, Draft, Recipes, RegionPlan, Shape};
use crate::upstream::interfaces::recipes::{at, others, projection};

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "extract" => |op| position(op, "source", "result"),
            "insert" => |op| position(op, "dest", "valueToStore"),
            "extract_strided_slice" => |op| {
                let sizes = strided_slice(op, "source", "result0")?;
                op.set_integers("sizes", &sizes)
            },
            "insert_strided_slice" => |op| strided_slice(op, "dest", "valueToStore").map(drop),
            "interleave" => |op| doubled(op, "lhs", "result"),
            "deinterleave" => |op| doubled(op, "res1", "source"),
            "shuffle" => shuffle,
            "constant_mask" => constant_mask,
            "multi_reduction" => multi_reduction,
            "contract" => contract,
            "transfer_read" => |op| transfer(op, "vector"),
            "transfer_write" => |op| transfer(op, "valueToStore"),
            "type_cast" => |op| {
                let memref = op.choose_shaped("memref", 1)?;
                op.set_type("memref", op.memref(&memref.sizes, memref.element, None))?;
                op.set_type(
                    "result",
                    op.memref(&[], op.vector(&memref.sizes, memref.element), None),
                )
            },
            // mlir-opt prints neither a bare `print` nor a `kind` without `acc` so that it reads back.
            "print" => |op| op.choose("source").filter(|it| !it.is_empty()).map(drop),
            "outerproduct" => |op| op.set("kind", None),
            "mask" => mask,
            "reduction" => reduction,
            _ => return None,
        })
    },
    ..Recipes::new("vector")
};

/// A vector of these sizes, or a scalar if there are none.
fn part(op: &Draft, whole: &Shape, sizes: &[i64]) -> crate::ir::RawTypeId {
    if sizes.is_empty() { whole.element } else { op.resized(whole, sizes) }
}

fn position(op: &mut Draft, whole: &str, piece: &str) -> Option<()> {
    let whole = op.choose_shaped(whole, 1)?;
    let (outer, inner) = whole.sizes.split_at(1 + op.random().below(whole.rank()));
    let random = op.random();
    let index = |&size: &i64| if random.one_in(6) { DYNAMIC } else { random.within(0..=size - 1) };
    let indices = Vec::from_iter(outer.iter().map(index));
    op.set_mixed("static_position", "dynamic_position", &indices)?;
    op.set_type(piece, part(op, &whole, inner))
}

fn strided_slice(op: &mut Draft, whole: &str, piece: &str) -> Option<Vec<i64>> {
    let whole = op.choose_shaped(whole, 1)?;
    let random = op.random();
    let window = |&extent: &i64| {
        let size = random.within(1..=extent);
        (random.within(0..=extent - size), size)
    };
    let (offsets, sizes): (Vec<_>, Vec<_>) = whole.sizes.iter().map(window).unzip();
    op.set_integers("offsets", &offsets)?;
    op.set_integers("strides", &vec![1; whole.rank()])?;
    op.set_type(piece, op.resized(&whole, &sizes))?;
    Some(sizes)
}

/// Gives `whole` twice the last size of `half`.
fn doubled(op: &mut Draft, half: &str, whole: &str) -> Option<()> {
    let mut half = op.choose_shaped(half, 1)?;
    *half.sizes.last_mut()? *= 2;
    op.set_type(whole, op.resized(&half, &half.sizes))
}

fn shuffle(op: &mut Draft) -> Option<()> {
    let first = op.choose_shaped("v1", 1)?;
    let (length, random) = (op.any_size(), op.random());
    // -1 stands for poison.
    let mask = Vec::from_iter((0..length).map(|_| random.within(-1..=2 * first.sizes[0] - 1)));
    op.set_type("v2", first.ty)?;
    op.set_integers("mask", &mask)
}

fn constant_mask(op: &mut Draft) -> Option<()> {
    let mask = op.choose_shaped("result0", 1)?;
    let is_set = i64::from(!op.random().one_in(5));
    let sizes =
        Vec::from_iter(mask.sizes.iter().map(|&size| is_set * op.random().within(1..=size)));
    op.set_integers("mask_dim_sizes", &sizes)
}

fn multi_reduction(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("source", 1)?;
    let count = 1 + op.random().below(source.rank());
    let reduced = op.random().subset(source.rank(), count);
    op.set_integers("reduction_dims", &reduced)?;
    op.set_type("acc", part(op, &source, &at(&source.sizes, &others(source.rank(), &reduced))))
}

/// The last loop is summed over. Each other loop indexes the left vector or the right one.
fn contract(op: &mut Draft) -> Option<()> {
    let left = op.choose_shaped("lhs", 1)?;
    let (mut sizes, inner) = (left.sizes.clone(), left.rank() - 1);
    if op.random().one_in(2) {
        sizes.insert(inner, op.any_size());
    }
    let sum = sizes.len() as i64 - 1;
    let mut right = Vec::from_iter(inner as i64..=sum);
    op.random().shuffle(&mut right);
    let loops = [(0..inner as i64).chain([sum]).collect(), right, Vec::from_iter(0..sum)];
    op.set_type("rhs", op.resized(&left, &at(&sizes, &loops[1])))?;
    op.set_type("result0", part(op, &left, &at(&sizes, &loops[2])))?;
    op.set_maps("indexing_maps", &loops.map(|it| projection(op.context(), sizes.len(), &it)))?;
    op.set_cases("iterator_types", &[vec!["parallel"; sum as usize], vec!["reduction"]].concat())
}

fn transfer(op: &mut Draft, vector: &str) -> Option<()> {
    let base = op.choose_shaped("base", 1)?;
    let mut order = op.random().permutation(base.rank());
    order.truncate(1 + op.random().below(base.rank()));
    let sizes = Vec::from_iter(order.iter().map(|_| op.any_size()));
    let in_bounds = Vec::from_iter(order.iter().map(|_| op.random().one_in(2)));
    op.set_type(vector, op.vector(&sizes, base.element))?;
    op.set_map("permutation_map", projection(op.context(), base.rank(), &order))?;
    op.set_text("in_bounds", &format!("{in_bounds:?}"))?;
    // The conversion gives the mask its type.
    let mask = Some(base.element).filter(|_| op.random().one_in(4));
    op.set_types("mask", mask)?;
    op.convert()
}

fn mask(op: &mut Draft) -> Option<()> {
    let (size, element) = (op.any_size(), op.any_scalar()?);
    op.set_type("mask", op.vector(&[size], op.scalar("i1")?))?;
    op.set_types("passthru", [])?;
    op.set_type("results", element)?;
    let plan = RegionPlan::scalar(Vec::new(), vec![element]);
    let first = Some("vector.reduction");
    op.set_regions("maskRegion", [RegionPlan { contents: Contents::Nothing, first, ..plan }])
}

/// Under a mask, it has the shape of that and the type of its result.
fn reduction(op: &mut Draft) -> Option<()> {
    let Some(mask) = op.parent().filter(|it| it.name() == "vector.mask") else { return Some(()) };
    let shape = Shape::of(op.context(), mask.operands().next()?.type_id()?)?;
    let element = mask.results().next()?.type_id()?;
    op.set_type("vector", op.vector(&shape.sizes, element))
}
