//! The `gpu` dialect.

use super::func::builtin_type_problem;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Operation;
use crate::ir::hooks::{DialectHooks, OperationHooks};
use crate::verify::error;

pub const HOOKS: DialectHooks = DialectHooks {
    operations: &[("gpu.func", OperationHooks::verified_by(verify_function))],
    ..DialectHooks::new("gpu")
};

fn verify_function(operation: Operation) -> Option<Diagnostic> {
    let function = operation.as_function()?;
    let has_results = function.ty().signature().is_some_and(|(_, results)| !results.is_empty());
    let is_kernel = operation.attribute("gpu.kernel").is_some();
    let problem = builtin_type_problem(function)
        .or((is_kernel && has_results).then_some("is a kernel, so it cannot have results"))?;
    Some(error(Code::InvalidFunction, operation, problem))
}
