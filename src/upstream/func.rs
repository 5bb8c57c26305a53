//! The `func` dialect.

use crate::diagnostic::{Code, Diagnostic};
use crate::ir::constant::TypeData;
use crate::ir::hooks::{DialectHooks, OperationHooks};
use crate::ir::{Function, Operation, TypeId};
use crate::keywords::Visibility;
use crate::verify::error;

pub const HOOKS: DialectHooks = DialectHooks {
    operations: &[
        ("func.func", OperationHooks::verified_by(verify_function)),
        (
            "func.constant",
            OperationHooks { verify_callee: Some(verify_constant), ..OperationHooks::NONE },
        ),
    ],
    ..DialectHooks::new("func")
};

fn verify_function(operation: Operation) -> Option<Diagnostic> {
    let function = operation.as_function()?;
    let is_public_declaration =
        function.is_external() && function.visibility() == Visibility::Public;
    let problem = builtin_type_problem(function)
        .or(is_public_declaration.then_some("has no body, so it must be `private` or `nested`"))?;
    Some(error(Code::InvalidFunction, operation, problem))
}

/// An error message unless the function has a builtin function type.
pub fn builtin_type_problem(function: Function) -> Option<&'static str> {
    let is_builtin = matches!(function.ty().data(), TypeData::Function { .. });
    (!is_builtin).then_some("needs a function type as its `function_type`")
}

fn verify_constant(constant: Operation, function_type: TypeId) -> Option<&'static str> {
    let own = constant.results().next()?.type_id()?;
    (!constant.module().may_be_same(own, function_type))
        .then_some("must have the type of the function that it refers to")
}
