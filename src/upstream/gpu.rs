//! The `gpu` dialect.

use super::func::builtin_function;
use crate::ir::hooks::DialectHooks;
use crate::verify::{Subject, Verdict, require, verifiers};

pub const HOOKS: DialectHooks =
    DialectHooks { verifiers: verifiers! { "func" => function }, ..DialectHooks::new("gpu") };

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
