//! The `affine` dialect.

mod bound;
mod roles;

use super::interfaces::sizes::{mixed, require_same_element};
use crate::dialect::Codec;
use crate::ir::constant::{DYNAMIC, Signedness, TypeData};
use crate::ir::form::field_codec;
use crate::ir::hooks::DialectHooks;
use crate::ir::subject::AffineRole;
use crate::verify::{Subject, Typed, Verdict, counted, fail, if_known, require, verifiers};
use roles::Roles;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::LoopBound, field_codec!(bound::read, bound::write))],
    verifiers: verifiers! {
        "apply" => apply,
        "min" | "max" => min_max,
        "load" | "store" => access,
        "vector_load" => |op| access(op).and_then(|()| require_same_element(op, "memref", "result")),
        "vector_store" => |op| access(op).and_then(|()| require_same_element(op, "memref", "value")),
        "prefetch" => prefetch,
        "dma_start" => dma_start,
        "dma_wait" => |op| Roles::new(op).require(op.values("indices")?, u32::MAX),
        "for" => for_loop,
        "if" => |op| Roles::new(op).require(op.operation.operands(), op.map("condition")?.dimensions),
        "parallel" => parallel,
        "delinearize_index" | "linearize_index" => basis,
    },
    ..DialectHooks::new("affine")
};

fn apply(op: &Subject) -> Verdict {
    let count = op.map("map")?.results.len();
    require!(count == 1, "needs a map with one result, but has {count}");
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
    require!(!op.map("map")?.results.is_empty(), "needs a map with at least one result");
    Ok(())
}

/// Checks that the map takes the indices, and gives one subscript for each dimension of the memref.
fn subscripts(op: &Subject) -> Verdict {
    let (map, count) = (op.map("map")?, op.count("indices")?);
    let wanted = map.dimensions as usize + map.symbols as usize;
    require!(count == wanted, "needs {} for its map, but has {count}", counted(wanted, "operand"));
    let memref = op.ranked("memref")?;
    require!(
        map.results.len() == memref.rank(),
        code = InvalidOperation,
        at = memref,
        "needs {} for {memref}, but has {}",
        counted(memref.rank(), "index"),
        map.results.len()
    );
    Ok(())
}

fn access(op: &Subject) -> Verdict {
    if_known(subscripts(op))?;
    // Earlier releases let a dimension stand for a symbol here.
    let dimensions = if op.is_current() { op.map("map")?.dimensions } else { u32::MAX };
    Roles::new(op).require(op.values("indices")?, dimensions)
}

fn prefetch(op: &Subject) -> Verdict {
    if_known(subscripts(op))?;
    Roles::new(op).require(op.values("indices")?, u32::MAX)
}

fn dma_start(op: &Subject) -> Verdict {
    let count = op.count("strides")?;
    require!(
        count == 0 || count == 2,
        "needs a stride together with a number of elements for each stride, or neither"
    );
    for (buffer, indices) in
        [("source", "source_indices"), ("target", "target_indices"), ("tag", "tag_indices")]
    {
        if let Ok(found) = op.typed(buffer) {
            require!(
                found.is_memref() && found.ranked().is_ok(),
                at = found,
                "needs a ranked memref as its {buffer}, but has {found}"
            );
        }
        Roles::new(op).require(op.values(indices)?, u32::MAX)?;
    }
    Ok(())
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
        "addf" | "mulf" | "maximumf" | "minimumf" => (result.ty.may_be_float(), "a float"),
        "addi" | "muli" | "andi" | "ori" => (result.ty.integer_width().is_some(), "an integer"),
        "maxs" | "mins" => (is_integer(Signedness::Signed), "a signed integer such as `si32`"),
        "maxu" | "minu" => (is_integer(Signedness::Unsigned), "an unsigned integer such as `ui32`"),
        _ => return Ok(()),
    };
    require!(fits, at = result, "needs {wanted} to reduce by `{kind}`, but has {result}");
    Ok(())
}

/// The outermost index needs no size in the basis.
fn basis(op: &Subject) -> Verdict {
    let (basis, count) = (mixed(op, "static_basis", "dynamic_basis")?, op.count("multi_index")?);
    require!(
        count == basis.len() || count == basis.len() + 1,
        "has {} in its basis, so it needs {} or {} indices, but has {count}",
        counted(basis.len(), "size"),
        basis.len(),
        basis.len() + 1
    );
    let is_empty = |&&size: &&i64| size <= 0 && size != DYNAMIC;
    if let Some(size) = basis.iter().find(is_empty).filter(|_| op.name() == "delinearize_index") {
        fail!("needs sizes above 0 in its basis, but has {size}");
    }
    Ok(())
}
