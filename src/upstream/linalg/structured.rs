//! The rules of every structured operation: a nest of loops that reaches the elements of its
//! operands through indexing maps, and runs its region on them.

use smallvec::{SmallVec, smallvec};

use crate::ir::constant::{AffineMap, Context, DYNAMIC, Expression, ExpressionId, fold};
use crate::ir::{Operation, Region, Type, Value};
use crate::stack;
use crate::upstream::interfaces::destination::require_results;
use crate::upstream::interfaces::maps::{dimension, shown};
use crate::upstream::interfaces::regions::{
    require_arguments, require_parent, require_yielded, terminator,
};
use crate::verify::{Known, Subject, Typed, Verdict, counted, fail, if_known, require};

pub type Maps<'a> = SmallVec<[&'a AffineMap; 4]>;

pub fn generic(op: &Subject) -> Verdict {
    let blocks = op.operation.regions().next().known()?.blocks().len();
    require!(blocks > 0, code = InvalidStructure, "needs a region that computes each element");
    let loops = op.attribute("iterator_types")?.as_array().known()?.len();
    structured(op, "outputs", &op.maps("indexing_maps")?, loops)
}

pub fn structured(op: &Subject, outputs: &str, maps: &[&AffineMap], loops: usize) -> Verdict {
    if_known(indexing(op, maps, loops))?;
    operands_and_body(op, outputs)
}

/// All rules but those of the indexing maps. `outputs` is the field of the operands that are written.
pub fn operands_and_body(op: &Subject, outputs: &str) -> Verdict {
    let (operands, outputs) = (op.operation.operands(), op.values(outputs)?);
    if_known(require_results(op, outputs.clone()))?;
    let mut typed = operands.clone().filter_map(|it| Typed::of(it).ok());
    if let (Some(tensor), Some(memref)) =
        (typed.clone().find(|it| it.is_tensor()), typed.find(|it| it.is_memref()))
    {
        fail!(at = memref, "works on tensors or on memrefs, but has both {tensor} and {memref}");
    }
    let is_whole = |value| Typed::of(value).is_ok_and(|it| scalar_of(it) == Some(it.ty));
    require!(
        operands.len() == 0 || !operands.clone().all(is_whole) || !op.is_current(),
        "needs a tensor or a memref among its operands"
    );
    let body = op.operation.regions().next().and_then(Region::entry_block).known()?;
    let scalar = |value| scalar_of(Typed::of(value).ok()?);
    // Before MLIR 22, the region of `linalg.map` had no argument for its output.
    let is_old_map =
        op.name() == "map" && !op.is_current() && body.arguments().len() + 1 == operands.len();
    let count = operands.len() - usize::from(is_old_map);
    require_arguments(op, body, operands.take(count).map(scalar), "operand")?;
    require_yielded(op, terminator(body, "linalg.yield")?, outputs.map(scalar), "output")
}

/// What the region sees of an operand. A vector is passed whole.
fn scalar_of<'a>(operand: Typed<'a>) -> Option<Type<'a>> {
    let is_indexed = operand.is_tensor() || operand.is_memref();
    (!operand.ty.is_open())
        .then(|| if is_indexed { operand.ty.element_or_self() } else { operand.ty })
}

/// The sizes that an indexing map ranges over. A scalar or a vector has none.
pub fn indexed_shape(operand: Value<'_>) -> Verdict<&[i64]> {
    let operand = Some(Typed::of(operand)?).filter(|it| !it.ty.is_open()).known()?;
    if operand.is_tensor() || operand.is_memref() { Ok(operand.ranked()?.shape) } else { Ok(&[]) }
}

fn indexing(op: &Subject, maps: &[&AffineMap], loops: usize) -> Verdict {
    let (operands, context) = (op.operation.operands(), op.context());
    require!(
        maps.len() == operands.len(),
        "needs {}, one for each operand, but has {}",
        counted(operands.len(), "indexing map"),
        maps.len()
    );
    // The first dimension of an operand that a loop indexes directly gives the size of the loop.
    let mut ranges: SmallVec<[Option<(i64, Value)>; 8]> = smallvec![None; loops];
    for (map, operand) in maps.iter().zip(operands.clone()) {
        require!(
            map.dimensions as usize == loops && map.symbols == 0,
            "needs indexing maps with {} and no symbols, but has {}",
            counted(loops, "dimension"),
            shown(context, map)
        );
        let shape = indexed_shape(operand)?;
        require!(
            shape.len() == map.results.len(),
            at = operand,
            "indexes an operand by {}, so it needs the rank {}, but has {}",
            shown(context, map),
            map.results.len(),
            Typed::of(operand)?
        );
        for (&result, &size) in map.results.iter().zip(shape) {
            if let Some(range) = dimension(context, result).and_then(|it| ranges.get_mut(it)) {
                range.get_or_insert((size, operand));
            }
        }
    }
    if let Some(index) = ranges.iter().position(Option::is_none) {
        fail!("cannot tell the size of its loop `d{index}`, which indexes no dimension by itself");
    }
    let ranges: SmallVec<[_; 8]> = ranges.into_iter().flatten().collect();
    if ranges.iter().any(|&(size, _)| size == DYNAMIC) {
        return Ok(());
    }
    maps.iter().zip(operands).try_for_each(|(map, operand)| inside(context, map, operand, &ranges))
}

/// Checks that the first and the last round of the loops stay inside an operand.
fn inside(context: &Context, map: &AffineMap, operand: Value, ranges: &[(i64, Value)]) -> Verdict {
    let typed = Typed::of(operand)?;
    for (place, (&result, &size)) in map.results.iter().zip(indexed_shape(operand)?).enumerate() {
        if size == DYNAMIC || size == 0 {
            continue;
        }
        if let Some(&(range, origin)) = dimension(context, result).and_then(|it| ranges.get(it)) {
            require!(
                range == size,
                at = operand,
                "needs the size {range} in dimension {place} of {typed}, to match {}",
                Typed::of(origin)?
            );
            continue;
        }
        let [first, last] = ends(context, result, ranges).known()?;
        let reached = if first.min(last) < 0 { first.min(last) } else { first.max(last) };
        require!(
            (0..size).contains(&reached),
            at = operand,
            "reaches index {reached} in dimension {place} of {typed}, which is out of bounds"
        );
    }
    Ok(())
}

/// The values of an expression in the first round of all loops and in the last.
fn ends(context: &Context, expression: ExpressionId, ranges: &[(i64, Value)]) -> Option<[i64; 2]> {
    match context.expression(expression) {
        Expression::Constant(value) => Some([value; 2]),
        Expression::Dimension(index) => Some([0, ranges.get(index as usize)?.0 - 1]),
        Expression::Symbol(_) => None,
        Expression::Binary(operator, left, right) => stack::with_room(|| {
            let (left, right) = (ends(context, left, ranges)?, ends(context, right, ranges)?);
            Some([fold(operator, left[0], right[0])?, fold(operator, left[1], right[1])?])
        }),
    }
}

/// The structured operation whose region holds this one.
pub fn enclosing<'a>(op: &Subject<'a>) -> Verdict<Operation<'a>> {
    require_parent(op, "a structured operation such as `linalg.generic`", |name| {
        name.starts_with("linalg.")
    })
}

pub fn index(op: &Subject) -> Verdict {
    let loops = op.inspect(enclosing(op)?, |parent| match parent.name() {
        "generic" => Ok(parent.attribute("iterator_types")?.as_array().known()?.len()),
        "reduce" => Ok(parent.ranked("inputs")?.rank()),
        "map" | "transpose" | "broadcast" => Ok(parent.ranked("init")?.rank()),
        _ => Ok(super::named::maps(parent)?.first().known()?.dimensions as usize),
    })?;
    let wanted = op.integer("dim")?;
    require!(
        wanted < loops as i64,
        "asks for the loop {wanted}, but its operation has only {}",
        counted(loops, "loop")
    );
    Ok(())
}
