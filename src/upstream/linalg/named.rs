//! The named operations, such as `linalg.add` and `linalg.matmul`, whose indexing maps are implied.

use smallvec::{SmallVec, smallvec};

use super::maps::{memoized, memoized_terms};
use super::structured::{Maps, indexed_shape, operands_and_body, structured};
use crate::asm::brief;
use crate::ir::constant::{AffineMap, AttributeData, Context, Expression, ExpressionId, Operator};
use crate::ir::form::Form;
use crate::upstream::interfaces::maps::{dimension, dimensions, projected_permutation, shown};
use crate::verify::{Known, Stop, Subject, Verdict, fail, require};

const MEMOIZED: &str = "linalg.memoized_indexing_maps";

pub fn maps<'a>(op: &Subject<'a>) -> Verdict<Maps<'a>> {
    let context = op.context();
    if let Some(maps) = op.maps("indexing_maps").ok().filter(|maps| !maps.is_empty()) {
        return Ok(maps);
    }
    if op.has(MEMOIZED) {
        return op.maps(MEMOIZED);
    }
    if let Some(terms) = memoized_terms(op.definition) {
        let mut form = Form::new(op.literals, op.definition, Vec::new());
        form.fill_from(op.operation, op.layout);
        let Some(maps) = memoized(&form, terms) else {
            fail!("needs one `i64` for each spatial dimension in its strides and in its dilations");
        };
        return context
            .as_array(maps)
            .known()?
            .iter()
            .map(|&map| context.as_map(map).known())
            .collect();
    }
    // Any other operation works element by element, and broadcasts an operand of rank 0. A matmul
    // of another release may have no maps here either.
    if op.definition.attribute_named("indexing_maps").is_some() || op.name().contains("matmul") {
        return Err(Stop::Unknown);
    }
    let loops = op.ranked("outputs")?.rank() as u32;
    let identity = |results| {
        context.as_map(
            context.intern(AttributeData::AffineMap(context.minor_identity(loops, results))),
        )
    };
    let (scalar, whole) = (identity(0).known()?, identity(loops).known()?);
    op.operation
        .operands()
        .map(|it| Ok(if indexed_shape(it)?.is_empty() { scalar } else { whole }))
        .collect()
}

pub fn named(op: &Subject) -> Verdict {
    let Ok(maps) = maps(op) else {
        return operands_and_body(op, "outputs").and_then(|()| maps(op).map(drop));
    };
    let loops = match op.name() {
        "elementwise" => op.ranked("outputs")?.rank(),
        _ => maps.first().known()?.dimensions as usize,
    };
    if op.name().contains("conv_") || op.name().starts_with("pooling_") {
        convolution(op.context(), &maps)?;
    }
    structured(op, "outputs", &maps, loops)
}

/// The maps of a convolution can differ from the usual ones only in generic form.
fn convolution(context: &Context, maps: &[&AffineMap]) -> Verdict {
    let [input, filter, .., output] = maps else { return Ok(()) };
    let mut used = Vec::new();
    let mut is_term = |term: ExpressionId| {
        let scaled =
            context.with_constant(term, Operator::Multiply).map_or(term, |(scaled, _)| scaled);
        dimension(context, scaled).map(|it| used.push(it)).is_some()
    };
    let is_window = input.results.iter().all(|&result| match context.expression(result) {
        Expression::Binary(Operator::Add, left, right) => is_term(left) && is_term(right),
        Expression::Dimension(_) => is_term(result),
        _ => false,
    });
    used.sort_unstable();
    require!(
        is_window && used.is_sorted_by(|a, b| a < b),
        "needs each index of its input to be a loop or a sum of two, and each loop once, but has {}",
        shown(context, input)
    );
    for map in [filter, output] {
        require!(
            projected_permutation(context, map).is_some(),
            "needs to index its filter and its output by distinct loops, but has {}",
            shown(context, map)
        );
    }
    Ok(())
}

pub fn fill(op: &Subject) -> Verdict {
    let (value, output) = (op.typed("inputs")?, op.typed("outputs")?);
    let element = output.ty.element_or_self();
    // Earlier releases cast the value.
    require!(
        op.same(value.ty, element) || output.ty.is_open() || !op.is_current(),
        at = value,
        "needs {} to fill {output} with, but has {value}",
        brief(element)
    );
    named(op)
}

/// The maps of a matrix product may transpose and broadcast its operands.
pub fn matmul(op: &Subject) -> Verdict {
    let (maps, context) = (maps(op)?, op.context());
    let has_batch = op.name() != "matmul";
    let first = usize::from(has_batch);
    let [rows, columns, inner] = [first, first + 1, first + 2];
    for (map, free) in maps.iter().zip([rows, columns]) {
        let is_allowed =
            |it: Option<usize>| it.is_some_and(|it| it == free || it == inner || it < first);
        let used = || dimensions(context, map);
        let is_broadcast = map.results.len() < first + 2;
        let fits = match is_broadcast {
            true => used().any(|it| it == Some(inner)),
            false => !has_batch || used().next() == Some(Some(0)),
        };
        require!(
            used().all(is_allowed) && fits,
            "can only transpose an operand, or broadcast it along other loops than `d{inner}`, but has {}",
            shown(context, map)
        );
    }
    if let Some(output) = maps.get(2).filter(|_| has_batch) {
        let wanted = usize::from(op.name() == "batch_reduce_matmul")..inner;
        require!(
            dimensions(context, output).eq(wanted.map(Some)),
            "cannot transpose or broadcast its output, but has {}",
            shown(context, output)
        );
    }
    structured(op, "outputs", &maps, inner + 1)
}

pub fn contract(op: &Subject) -> Verdict {
    let (maps, context) = (op.maps("indexing_maps")?, op.context());
    let loops = maps.first().known()?.dimensions as usize;
    // Each loop is in some map, so there are no more loops than results.
    let results: usize = maps.iter().map(|map| map.results.len()).sum();
    require!(loops <= results, "has a loop that indexes no operand");
    structured(op, "outputs", &maps, loops)?;
    let mut uses: SmallVec<[[bool; 3]; 8]> = smallvec![[false; 3]; loops];
    for (operand, map) in maps.iter().take(3).enumerate() {
        let Some(indices) = projected_permutation(context, map) else {
            fail!("needs indexing maps of distinct dimensions, but has {}", shown(context, map));
        };
        for index in indices {
            uses.get_mut(index).known()?[operand] = true;
        }
    }
    if let Some(index) = uses.iter().position(|&[left, right, output]| left != right && !output) {
        fail!("has the loop `d{index}` in one input alone, so it is neither summed over nor kept");
    }
    require!(
        uses.contains(&[true, true, false]),
        "needs a loop that both inputs have and the output lacks"
    );
    Ok(())
}
