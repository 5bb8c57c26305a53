//! The `affine` dialect.

mod bound;
pub mod recipes;
mod roles;

use crate::dialect::Codec;
use crate::ir::constant::{Signedness, TypeData};
use crate::ir::form::field_codec;
use crate::ir::hooks::DialectHooks;
use crate::ir::subject::AffineRole;
use crate::verify::{Subject, Typed, Verdict, counted, fail, require, verifiers};
use roles::Roles;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::LoopBound, field_codec!(bound::read, bound::write))],
    verifiers: verifiers! {
        "apply" => apply,
        "min" | "max" => min_max,
        "load" | "store" | "vector_load" | "vector_store" => access,
        "dma_start" => dma_start,
        "prefetch" | "dma_wait" => |op| Roles::new(op).require(op.values("indices")?, u32::MAX),
        "for" => for_loop,
        "if" => |op| Roles::new(op).require(op.operation.operands(), op.map("condition")?.dimensions),
        "parallel" => parallel,
    },
    ..DialectHooks::new("affine")
};

fn apply(op: &Subject) -> Verdict {
    for symbol in op.values("symbols")?.filter(|_| op.is_current()) {
        require!(
            Roles::new(op).of(symbol) != AffineRole::Dimension,
            code = InvalidOperation,
            at = symbol,
            help = "pass it as a dimension, in `(…)`",
            "uses a value as a symbol that depends on an affine loop"
        );
    }
    Ok(())
}

fn min_max(op: &Subject) -> Verdict {
    require!(
        !op.map("map")?.results.is_empty() || !op.is_current(),
        "needs a map with at least one result"
    );
    Ok(())
}

fn access(op: &Subject) -> Verdict {
    // Earlier releases let a dimension stand for a symbol here.
    let dimensions = if op.is_current() { op.map("map")?.dimensions } else { u32::MAX };
    Roles::new(op).require(op.values("indices")?, dimensions)
}

fn dma_start(op: &Subject) -> Verdict {
    let (roles, lists) = (Roles::new(op), ["source_indices", "target_indices", "tag_indices"]);
    lists.into_iter().try_for_each(|list| roles.require(op.values(list)?, u32::MAX))
}

fn for_loop(op: &Subject) -> Verdict {
    for (name, values) in
        [("lowerBoundMap", "lowerBoundOperands"), ("upperBoundMap", "upperBoundOperands")]
    {
        let map = op.map(name)?;
        require!(
            !map.results.is_empty() || !op.is_current(),
            "needs at least one result in its `{name}`"
        );
        if map.dimensions > 0 || map.symbols > 0 {
            Roles::new(op).require(op.values(values)?, map.dimensions)?;
        }
    }
    Ok(())
}

fn parallel(op: &Subject) -> Verdict {
    let (loops, steps) = (op.count("variables")?, op.integers("steps")?.len());
    require!(steps == loops, "has {}, but {}", counted(loops, "loop"), counted(steps, "step"));
    for (noun, map, groups, values) in [
        ("lower bound", "lowerBoundsMap", "lowerBoundsGroups", "lower"),
        ("upper bound", "upperBoundsMap", "upperBoundsGroups", "upper"),
    ] {
        let (map, groups) = (op.map(map)?, op.integers(groups)?);
        require!(
            groups.len() == loops,
            "has {}, but {}",
            counted(loops, "loop"),
            counted(groups.len(), noun)
        );
        let total: i128 = groups.iter().map(|&it| i128::from(it)).sum();
        require!(
            total == map.results.len() as i128,
            "has {total} expressions in the groups of its {noun}s, but {} in their map",
            map.results.len()
        );
        Roles::new(op).require(op.values(values)?, map.dimensions)?;
    }
    let (kinds, results) = (op.cases("reductions")?, op.values("results")?);
    require!(
        kinds.len() == results.len(),
        "needs {} in `reduce (…)`, one for each result, but has {}",
        counted(results.len(), "kind"),
        kinds.len()
    );
    kinds.iter().zip(results).try_for_each(|(kind, result)| reduction(kind, Typed::of(result)?))
}

fn reduction(kind: &str, result: Typed) -> Verdict {
    let is_integer = |wanted| matches!(result.ty.data(), TypeData::Integer(_, it) if *it == wanted);
    let (fits, wanted) = match kind {
        "addf" | "mulf" | "maximumf" | "minimumf" => {
            (result.ty.context.may_be_float(result.ty.id), "a float")
        }
        "addi" | "muli" | "andi" | "ori" => (result.ty.integer_width().is_some(), "an integer"),
        "maxs" | "mins" => (is_integer(Signedness::Signed), "a signed integer such as `si32`"),
        "maxu" | "minu" => (is_integer(Signedness::Unsigned), "an unsigned integer such as `ui32`"),
        "assign" => return Ok(()),
        _ => fail!("cannot reduce by `{kind}`"),
    };
    require!(fits, at = result, "needs {wanted} to reduce by `{kind}`, but has {result}");
    Ok(())
}
