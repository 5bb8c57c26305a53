//! The `gpu` dialect.

use super::func::builtin_function;
use crate::ir::hooks::{DialectHooks, OperationHooks};
use crate::ir::{Operation, Region, Value};
use crate::verify::{Known, Subject, Typed, Verdict, fail, if_known, require, verifiers};

pub const HOOKS: DialectHooks = DialectHooks {
    operations: &[(
        "gpu.launch_func",
        OperationHooks { is_reference_free: is_on_device, ..OperationHooks::NONE },
    )],
    verifiers: verifiers! { "func" => function, "launch" => launch, "warp_execute_on_lane_0" => warp },
    ..DialectHooks::new("gpu")
};

fn function(op: &Subject) -> Verdict {
    let signature = builtin_function(op)?.ty().signature();
    let has_results = signature.is_some_and(|(_, results)| !results.is_empty());
    require!(
        !has_results || op.operation.attribute("gpu.kernel").is_none(),
        code = InvalidFunction,
        "is a kernel, so it cannot have results"
    );
    Ok(())
}

fn is_on_device(launch: Operation) -> bool {
    launch.ancestors().any(|outer| outer.name() == "gpu.module")
}

fn launch(op: &Subject) -> Verdict {
    let ends = op.operation.regions().flat_map(Region::blocks).filter_map(|block| block.last());
    for end in ends.filter(|it| it.upstream_definition().is_some() && it.successors().len() == 0) {
        require!(
            end.name() == "gpu.terminator",
            code = InvalidStructure,
            "needs each block to end with `gpu.terminator` or a branch, but one ends with `{}`",
            end.name()
        );
    }
    Ok(())
}

/// Inside the region a vector is whole, and outside it each lane has a share.
fn warp(op: &Subject) -> Verdict {
    let (body, lanes) = (op.block("warpRegion")?, op.integer("warp_size")?);
    let yielded = body.last().filter(|it| !it.is_opaque()).known()?.operands();
    let mut pairs =
        body.arguments().zip(op.values("args")?).chain(yielded.zip(op.values("results")?));
    pairs.try_for_each(|(whole, share)| if_known(distributed(op, whole, share, lanes)))
}

fn distributed(op: &Subject, whole: Value, share: Value, lanes: i64) -> Verdict {
    let (whole, share) = (Typed::of(whole)?, Typed::of(share)?);
    if op.same(whole.ty, share.ty) {
        return Ok(());
    }
    if !whole.is_vector() || !share.is_vector() {
        fail!(
            at = share,
            "can distribute only vectors, but has {whole} inside and {share} outside"
        );
    }
    let (whole, share) = (whole.ranked()?, share.ranked()?);
    let mut sizes = whole.shape.iter().zip(share.shape);
    let parts = sizes.try_fold(1i64, |parts, (&whole, &share)| {
        (whole.checked_rem(share)? == 0).then(|| parts.checked_mul(whole / share))?
    });
    require!(
        whole.rank() == share.rank()
            && op.same(whole.element, share.element)
            && parts == Some(lanes),
        at = share,
        "cannot share {whole} out among {lanes} lanes as {share}"
    );
    Ok(())
}
