//! Operations that make and apply masks.

use super::codec::mask_type;
use super::lanes::{Extents, extents, require_vector, vector};
use super::reductions::iteration_space;
use crate::ir::{Operation, Value};
use crate::upstream::interfaces::regions::{require_yielded, terminator};
use crate::verify::{Known, Shaped, Stop, Subject, Typed, Verdict, counted, fail, require, sizes};

pub fn constant_mask(op: &Subject) -> Verdict {
    let (result, set) = (vector(op, "result0")?, op.integers("mask_dim_sizes")?);
    let shape = if result.rank() == 0 { &[1] } else { result.shape };
    require!(
        set.len() == shape.len(),
        "needs {} for {result}, but has {}",
        counted(shape.len(), "size"),
        set.len()
    );
    for (dimension, (&set, &size)) in set.iter().zip(shape).enumerate() {
        require!(
            (0..=size).contains(&set),
            "sets {set} elements in dimension {dimension} of {result}, which is out of bounds"
        );
        require!(
            result.scalable().get(dimension) != Some(&true) || set == 0 || set == size,
            "must set all or none of dimension {dimension} of {result}, which is scalable"
        );
    }
    require!(
        !set.contains(&0) || set.iter().all(|&it| it == 0),
        "sets no element if one size is 0, so it needs all to be 0, but has {}",
        sizes(&set)
    );
    Ok(())
}

pub fn mask(op: &Subject) -> Verdict {
    let (body, results, passthru) =
        (op.block("maskRegion")?, op.values("results")?, op.values("passthru")?.next());
    let count = body.operations().count();
    require!(count <= 2, code = InvalidStructure, "masks one operation, but has {}", count - 1);
    let end = terminator(body, "vector.yield")?;
    // The results of an opaque operation are unknown, and so is what it passes on.
    if end.previous().is_some_and(Operation::is_opaque) {
        return Ok(());
    }
    require!(
        end.operands().len() == results.len(),
        "has {}, but its region yields {}",
        counted(results.len(), "result"),
        end.operands().len()
    );
    let Some(masked) = end.previous() else { return Ok(()) };
    require!(
        passthru.is_none() || results.len() > 0,
        "has a passthru value, but no result to pass it to"
    );
    let name = masked.upstream_definition().known()?.name.strip_prefix("vector.");
    let is_maskable = matches!(
        name,
        Some(
            "contract"
                | "reduction"
                | "multi_reduction"
                | "outerproduct"
                | "transfer_read"
                | "transfer_write"
                | "gather"
        )
    );
    if !is_maskable {
        require!(!op.is_current(), code = InvalidStructure, "cannot mask `{}`", masked.name());
        return Ok(());
    }
    require!(
        masked.results().len() == results.len()
            && (!op.is_current() || masked.results().eq(end.operands())),
        "must yield the results of the `{}` that it masks",
        masked.name()
    );
    require_yielded(op, end, results.clone().map(Value::ty), "result")?;
    if let Some(passthru) = passthru {
        if !matches!(name, Some("transfer_read" | "gather")) {
            fail!(
                code = InvalidOperation,
                at = passthru,
                "cannot have a passthru value for `{}`",
                masked.name()
            );
        }
        let (passthru, result) = (Typed::of(passthru)?, op.typed("results")?);
        require!(
            op.same(passthru.ty, result.ty),
            at = passthru,
            "needs {result} as its passthru value, but has {passthru}"
        );
    }
    let mask = vector(op, "mask")?;
    require_vector(op, *mask, "mask", &op.inspect(masked, masked_extents)?, mask.element)
}

/// The extents of the mask that a maskable operation takes.
fn masked_extents(op: &Subject) -> Verdict<Extents> {
    let transferred = |vector: Shaped| {
        let mask = mask_type(op.context(), vector.ty.id, op.map("permutation_map")?).known()?;
        Ok(extents(Typed { ty: op.operation.module().type_at(mask), ..*vector }.ranked()?))
    };
    match op.name() {
        "contract" => iteration_space(op),
        "reduction" => vector(op, "vector").map(extents),
        "multi_reduction" => vector(op, "source").map(extents),
        "outerproduct" => vector(op, "result0").map(extents),
        "gather" => vector(op, "indices").map(extents),
        "transfer_read" => transferred(vector(op, "vector")?),
        "transfer_write" => transferred(vector(op, "valueToStore")?),
        _ => Err(Stop::Unknown),
    }
}
