//! Operations in destination-passing style, which write to a memref or return a changed tensor.

use crate::ir::Value;
use crate::verify::{Subject, Typed, Verdict, counted, require};

/// Checks that the operation has one result for each tensor among `outputs`, of the same type.
pub fn require_results<'a>(
    op: &Subject<'a>,
    outputs: impl Iterator<Item = Value<'a>> + Clone,
) -> Verdict {
    let mut count = 0;
    for output in outputs.clone() {
        let output = Typed::of(output)?;
        if output.ty.is_open() {
            return Ok(());
        }
        require!(
            output.is_tensor() || output.is_memref(),
            at = output,
            "needs a tensor or a memref to write to, but has {output}"
        );
        count += usize::from(output.is_tensor());
    }
    let results = op.operation.results();
    require!(
        results.len() == count,
        help =
            "an output tensor is returned with its new contents, and a memref is changed in place",
        "writes to {}, so it needs {}, but has {}",
        counted(count, "tensor"),
        counted(count, "result"),
        results.len()
    );
    for (output, result) in outputs.flat_map(Typed::of).filter(|it| it.is_tensor()).zip(results) {
        let result = Typed::of(result)?;
        require!(
            op.same(output.ty, result.ty),
            at = output,
            "writes to {output}, but returns {result}"
        );
    }
    Ok(())
}
