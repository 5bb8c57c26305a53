//! How the generator makes structured operations: it picks the sizes of the loops, and the indexing
//! maps then give the shape of each operand.

use super::maps::{memoized, memoized_terms};
use crate::ir::constant::{AffineMap, Context, DYNAMIC, Expression, ExpressionId, TypeData, fold};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::synthesis::{Draft, Recipes, RegionPlan, Shape};
use crate::upstream::interfaces::maps::projected_permutation;
use crate::upstream::interfaces::recipes::{at, others, projection};

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "generic" => generic,
            "contract" => contract,
            "map" => map,
            "reduce" => reduce,
            "transpose" => transpose,
            "broadcast" => broadcast,
            "softmax" => softmax,
            "pack" => |op| pack(op, "source", "dest"),
            "unpack" => |op| pack(op, "dest", "source"),
            "index" => |op| op.set_integer("dim", 0),
            "yield" => return None,
            _ => named,
        })
    },
    ..Recipes::new("linalg")
};

/// The loops of a structured operation, and what its operands have in common.
struct Nest {
    sizes: Vec<i64>,
    /// A tensor or a memref, as all shaped operands are.
    like: RawTypeId,
    element: RawTypeId,
}

impl Nest {
    /// A nest for these maps, if possible such that a value in scope fits one of them.
    fn new(op: &mut Draft, maps: &[AffineMap]) -> Option<Nest> {
        let (context, loops) = (op.context(), maps.first()?.dimensions);
        let mut sizes =
            Vec::from_iter((0..loops).map(|_| op.any_size().min(if loops > 4 { 3 } else { 8 })));
        let plain =
            Vec::from_iter(maps.iter().filter_map(|map| projected_permutation(context, map)));
        let fitting =
            |shape: &Shape| plain.iter().find(|it| !it.is_empty() && it.len() == shape.rank());
        let shape_of = |ty| Shape::of(context, ty).filter(|_| is_buffer(context, ty));
        let found = op.find_value(|it| {
            it.type_id().and_then(shape_of).is_some_and(|it| fitting(&it).is_some())
        });
        let found = found.and_then(|value| shape_of(op.module().value_at(value).type_id()?));
        if let Some(shape) = found.filter(|_| !op.random().one_in(4)) {
            fitting(&shape)?.iter().zip(&shape.sizes).for_each(|(&at, &size)| sizes[at] = size);
            return Some(Nest { sizes, like: shape.ty, element: shape.element });
        }
        if op.random().one_in(4) {
            *sizes.first_mut()? = DYNAMIC;
        }
        let element = op.any_scalar()?;
        let is_memref = op.may_draw("memref.alloc") && op.random().one_in(2);
        let like = if is_memref { op.memref(&[], element, None) } else { op.tensor(&[], element) };
        Some(Nest { sizes, like, element })
    }

    fn operand(&self, op: &Draft, map: &AffineMap, element: RawTypeId) -> RawTypeId {
        let size =
            |&index: &ExpressionId| self.last(op.context(), index).map_or(DYNAMIC, |it| it + 1);
        op.shaped(self.like, &Vec::from_iter(map.results.iter().map(size)), element)
    }

    /// The value of an index in the last iteration, if that is static.
    fn last(&self, context: &Context, index: ExpressionId) -> Option<i64> {
        match context.expression(index) {
            Expression::Constant(value) => Some(value),
            Expression::Dimension(at) => self.sizes.get(at as usize)?.checked_sub(1),
            Expression::Symbol(_) => None,
            Expression::Binary(operator, left, right) => {
                fold(operator, self.last(context, left)?, self.last(context, right)?)
            }
        }
    }

    /// Sets one input for each of the maps but the last, which is that of the output.
    fn set_operands(&self, op: &mut Draft, maps: &[AffineMap]) -> Option<()> {
        let (output, inputs) = maps.split_last()?;
        let input = |(number, map): (usize, &AffineMap)| {
            let element = match (op.name(), number) {
                ("select", 0) => op.scalar("i1")?,
                ("fill_rng_2d", _) => op.scalar(if number < 2 { "f64" } else { "i32" })?,
                _ => self.element,
            };
            Some(if map.results.is_empty() { element } else { self.operand(op, map, element) })
        };
        let inputs = inputs.iter().enumerate().map(input).collect::<Option<Vec<_>>>()?;
        let output = self.operand(op, output, self.element);
        op.set_types("inputs", inputs)?;
        op.set_type("outputs", output)?;
        op.set_types("result_tensors", if_tensor(op, output))
    }
}

fn is_buffer(context: &Context, ty: RawTypeId) -> bool {
    !matches!(context.ty(ty), TypeData::Vector { .. })
}

fn if_tensor(op: &Draft, ty: RawTypeId) -> Option<RawTypeId> {
    matches!(op.context().ty(ty), TypeData::Tensor { .. }).then_some(ty)
}

fn maps_in(context: &Context, array: RawAttributeId) -> Option<Vec<AffineMap>> {
    context.as_array(array)?.iter().map(|&map| context.as_map(map).cloned()).collect()
}

fn named(op: &mut Draft) -> Option<()> {
    let context = op.context();
    let window = op.name().split('_').find_map(|word| word.strip_suffix('d')?.parse().ok());
    let window =
        window.or(op.name().strip_prefix("pooling_").and_then(|it| Some(it.find('_')? - 2)));
    for name in ["strides", "dilations"] {
        let (step, count) = (op.random().within(1..=2), window.unwrap_or(1));
        op.set_text(name, &format!("dense<{step}> : tensor<{count}xi64>"));
    }
    // The implied body depends on these, where the operation has them.
    op.choose_attribute("cast");
    op.choose_attribute("kind");
    let own = op.choose_attribute("indexing_maps").and_then(|it| maps_in(context, it));
    let known = own
        .filter(|it| !it.is_empty())
        .or_else(|| maps_in(context, memoized(op.form(), memoized_terms(op.form().definition)?)?));
    let maps = match known {
        Some(maps) => maps,
        None => {
            let inputs = op.count("inputs").unwrap_or_else(|| 1 + op.random().below(2));
            let rank = 1 + op.random().below(2) as u32;
            let input = context.minor_identity(rank, if op.name() == "fill" { 0 } else { rank });
            [vec![input; inputs], vec![context.minor_identity(rank, rank)]].concat()
        }
    };
    Nest::new(op, &maps)?.set_operands(op, &maps)?;
    op.convert()
}

fn contract(op: &mut Draft) -> Option<()> {
    let mut loops = [[0, 2], [2, 1], [0, 1]];
    loops.iter_mut().for_each(|indices| op.random().shuffle(indices));
    op.set_maps("indexing_maps", &loops.map(|it| projection(op.context(), 3, &it)))?;
    named(op)
}

fn generic(op: &mut Draft) -> Option<()> {
    let random = op.random();
    let loops = 1 + random.below(3);
    let kept = loops - usize::from(random.one_in(3));
    let mut indices = vec![random.permutation(loops)];
    for _ in 0..random.below(3) {
        let count = random.below(loops + 1);
        indices.push(random.subset(loops, count));
    }
    indices.push((0..kept as i64).collect());
    let maps = Vec::from_iter(indices.iter().map(|it| projection(op.context(), loops, it)));
    let nest = Nest::new(op, &maps)?;
    nest.set_operands(op, &maps)?;
    op.set_maps("indexing_maps", &maps)?;
    op.set_cases(
        "iterator_types",
        &[vec!["parallel"; kept], vec!["reduction"; loops - kept]].concat(),
    )?;
    let first = op.random().one_in(2).then_some("linalg.index");
    let plan = RegionPlan::scalar(vec![nest.element; maps.len()], vec![nest.element]);
    op.set_regions("region", [RegionPlan { first, ..plan }])
}

fn map(op: &mut Draft) -> Option<()> {
    let (init, count) = (op.choose_shaped("init", 1)?, 1 + op.random().below(2));
    op.set_types("inputs", vec![init.ty; count])?;
    op.set_regions(
        "mapper",
        [RegionPlan::scalar(vec![init.element; count + 1], vec![init.element])],
    )
}

fn reduce(op: &mut Draft) -> Option<()> {
    let input = op.choose_shaped("inputs", 1)?;
    let count = 1 + op.random().below(input.rank());
    let reduced = op.random().subset(input.rank(), count);
    op.set_integers("dimensions", &reduced)?;
    op.set_type("inputs", input.ty)?;
    op.set_type("inits", op.resized(&input, &at(&input.sizes, &others(input.rank(), &reduced))))?;
    op.set_regions("combiner", [RegionPlan::scalar(vec![input.element; 2], vec![input.element])])
}

fn transpose(op: &mut Draft) -> Option<()> {
    let input = op.choose_shaped("input", 1)?;
    let order = op.random().permutation(input.rank());
    op.set_integers("permutation", &order)?;
    op.set_type("init", op.resized(&input, &at(&input.sizes, &order)))?;
    op.convert()
}

fn broadcast(op: &mut Draft) -> Option<()> {
    let mut input = op.choose_shaped("input", 0).filter(|it| it.rank() < 4)?;
    let added = op.random().below(input.rank() + 1);
    input.sizes.insert(added, op.any_size());
    op.set_integers("dimensions", &[added as i64])?;
    op.set_type("init", op.resized(&input, &input.sizes))?;
    op.convert()
}

fn softmax(op: &mut Draft) -> Option<()> {
    let input = op.choose_shaped("input", 1).filter(|it| is_buffer(op.context(), it.ty))?;
    op.set_type("output", input.ty)?;
    op.set_types("result", if_tensor(op, input.ty))
}

/// Tiles one dimension by a size that divides it.
fn pack(op: &mut Draft, plain: &str, packed: &str) -> Option<()> {
    let mut plain = op.choose_shaped(plain, 1).filter(|it| it.rank() < 4)?;
    let tiled = op.random().below(plain.rank());
    let tile = if plain.sizes[tiled] % 2 == 0 { 2 } else { 1 };
    if plain.sizes[tiled] != DYNAMIC {
        plain.sizes[tiled] /= tile;
    }
    plain.sizes.push(tile);
    op.set_integers("inner_dims_pos", &[tiled as i64])?;
    op.set_mixed("static_inner_tiles", "inner_tiles", &[tile])?;
    op.set_type(packed, op.resized(&plain, &plain.sizes))
}
