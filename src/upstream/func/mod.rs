//! The `func` dialect.

pub mod recipes;

use crate::ir::constant::TypeData;
use crate::ir::hooks::{DialectHooks, OperationHooks};
use crate::ir::{Function, Operation, RawTypeId};
use crate::keywords::Visibility;
use crate::verify::{Known, Subject, Verdict, require, verifiers};

pub const HOOKS: DialectHooks = DialectHooks {
    operations: &[(
        "func.constant",
        OperationHooks { verify_callee: Some(verify_constant), ..OperationHooks::NONE },
    )],
    verifiers: verifiers! { "func" => function },
    ..DialectHooks::new("func")
};

fn function(op: &Subject) -> Verdict {
    let function = builtin_function(op)?;
    require!(
        !function.is_external() || function.visibility() != Visibility::Public,
        code = InvalidFunction,
        "has no body, so it must be `private` or `nested`"
    );
    Ok(())
}

/// The operation as a function, which must have a builtin function type.
pub fn builtin_function<'a>(op: &Subject<'a>) -> Verdict<Function<'a>> {
    let function = op.operation.as_function().known()?;
    require!(
        matches!(function.ty().data(), TypeData::Function { .. }),
        code = InvalidFunction,
        "needs a function type as its `function_type`"
    );
    Ok(function)
}

fn verify_constant(constant: Operation, function_type: RawTypeId) -> Option<&'static str> {
    let own = constant.results().next()?.type_id()?;
    (!constant.module().may_be_same(own, function_type))
        .then_some("must have the type of the function that it refers to")
}
