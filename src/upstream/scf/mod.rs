//! The `scf` dialect.

pub mod recipes;

use std::iter::repeat_n;

use super::interfaces::regions::{require_arguments, require_yielded, terminator};
use super::interfaces::sizes::{constant, mixed};
use crate::ir::hooks::DialectHooks;
use crate::ir::{Definer, Region, Value};
use crate::verify::{Known, Subject, Verdict, counted, fail, require, verifiers};

pub const HOOKS: DialectHooks = DialectHooks {
    verifiers: verifiers! {
        "parallel" => parallel,
        "reduce" => reduce,
        "forall" => forall,
        "forall.in_parallel" => in_parallel,
    },
    ..DialectHooks::new("scf")
};

fn parallel(op: &Subject) -> Verdict {
    for step in op.values("step")? {
        if let Some(size @ ..=0) = constant(step) {
            fail!(code = InvalidOperation, at = step, "needs steps above 0, but has {size}");
        }
    }
    let (reduce, results) = (terminator(op.block("region")?, "scf.reduce")?, op.values("results")?);
    require_yielded(op, reduce, results.map(Value::ty), "result")
}

fn reduce(op: &Subject) -> Verdict {
    let (values, regions) = (op.operation.operands(), op.operation.regions());
    require!(
        regions.len() == values.len() || !op.is_current(),
        "needs {}, one for each operand, but has {}",
        counted(values.len(), "region"),
        regions.len()
    );
    for (value, body) in values.zip(regions.filter_map(Region::entry_block)) {
        require_arguments(op, body, repeat_n(value.ty(), 2), "value that it combines")?;
        let last = body.last().filter(|last| !last.is_opaque()).known()?;
        require!(
            last.name() == "scf.reduce.return",
            code = InvalidStructure,
            "needs `scf.reduce.return` at the end of its region"
        );
        require_yielded(op, last, repeat_n(value.ty(), 1), "reduction")?;
    }
    Ok(())
}

fn forall(op: &Subject) -> Verdict {
    let rank = op.integers("staticUpperBound")?.len();
    for (statics, values) in [
        ("staticLowerBound", "dynamicLowerBound"),
        ("staticUpperBound", "dynamicUpperBound"),
        ("staticStep", "dynamicStep"),
    ] {
        let count = mixed(op, statics, values)?.len();
        require!(
            count == rank,
            "has {}, but {count} in its `{statics}`",
            counted(rank, "upper bound")
        );
    }
    let mapping = op.attribute("mapping")?.as_array().known()?;
    // A mask stands beside the attributes that map the loops.
    let names: Vec<_> = mapping.map(|it| it.upstream_name().known()).collect::<Verdict<_>>()?;
    let count = names.iter().filter(|&&name| name != "gpu.mask").count();
    require!(
        names.is_empty() || count == rank,
        "has {}, but {count} in its `mapping`",
        counted(rank, "loop")
    );
    Ok(())
}

fn in_parallel(op: &Subject) -> Verdict {
    let body = op.operation.block().known()?;
    for inner in op.block("region")?.operations().filter(|it| it.upstream_definition().is_some()) {
        require!(
            inner.name() == "tensor.parallel_insert_slice",
            code = InvalidStructure,
            "can hold only operations that combine results, such as `tensor.parallel_insert_slice`, but has `{}`",
            inner.name()
        );
        let destination = inner.operands().nth(1).known()?;
        require!(
            matches!(destination.definer(), Definer::Block { owner, .. } if owner == body)
                || destination.definer() == Definer::Opaque,
            code = InvalidOperation,
            at = destination,
            "can insert only into the `shared_outs` of its loop"
        );
    }
    Ok(())
}
