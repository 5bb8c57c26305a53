//! Calls, and the operations that handle exceptions.

use super::types::{array_of, may_be};
use crate::asm::brief;
use crate::ir::hooks::Signature;
use crate::ir::{Operation, Type, Value};
use crate::verify::{Known, Subject, Typed, Verdict, counted, fail, if_known, require};

pub fn call(op: &Subject) -> Verdict {
    if_known(bundles(op))?;
    let mut arguments = op.values("callee_operands")?;
    if !op.has("callee") {
        let Some(pointer) = arguments.next() else {
            fail!("needs a `callee` or a pointer to call")
        };
        if let (Ok(pointer), "call") = (Typed::of(pointer), op.name()) {
            require!(
                may_be(pointer.ty, "llvm.ptr"),
                at = pointer,
                "needs a pointer to call, but has {pointer}"
            );
        }
    }
    if let Ok(ty) = indirect_function_type(op) {
        if_known(require_signature(op, arguments.clone(), ty, "of its callee"))?;
    }
    let ty = op.attribute("var_callee_type")?.as_type().known()?;
    let is_variadic = op.context().signature(ty.id).known()?.is_variadic;
    require!(
        is_variadic,
        "needs a function type with `...` in its `vararg(…)`, but has {}",
        brief(ty)
    );
    require_signature(op, arguments, ty, "in its `vararg(…)`")
}

/// The type of the `llvm.mlir.ifunc` that a call names. An `invoke` is not held to its callee.
fn indirect_function_type<'a>(op: &Subject<'a>) -> Verdict<Type<'a>> {
    let callee = Some(op.symbol(op.attribute("callee")?)?).filter(|_| op.name() == "call");
    callee
        .filter(|it| it.name() == "llvm.mlir.ifunc")
        .and_then(|it| it.attribute("i_func_type")?.as_type())
        .known()
}

/// `origin` says where the function type `ty` comes from.
fn require_signature<'a>(
    op: &Subject<'a>,
    arguments: impl ExactSizeIterator<Item = Value<'a>>,
    ty: Type,
    origin: &str,
) -> Verdict {
    let Signature { inputs, results, is_variadic } = op.context().signature(ty.id).known()?;
    let fits = |(value, &wanted): (Value, _)| {
        value.type_id().is_none_or(|found| op.operation.module().may_be_same(found, wanted))
    };
    let own = op.operation.results();
    require!(
        (inputs.len() == arguments.len() || (is_variadic && inputs.len() < arguments.len()))
            && results.len() == own.len()
            && arguments.zip(&*inputs).chain(own.zip(&*results)).all(fits),
        code = TypeMismatch,
        "has arguments or a result that do not fit the type {origin}, {}",
        brief(ty)
    );
    Ok(())
}

/// Each operand bundle has a tag.
pub fn bundles(op: &Subject) -> Verdict {
    let count = op.context().integers(op.attribute("op_bundle_sizes")?.id).known()?.len();
    let tags =
        op.attribute("op_bundle_tags").ok().and_then(|it| it.as_array()).map_or(0, |it| it.len());
    require!(
        tags == count,
        "has {}, but {}",
        counted(count, "operand bundle"),
        counted(tags, "tag")
    );
    Ok(())
}

pub fn invoke(op: &Subject) -> Verdict {
    if_known(call(op))?;
    let weights = op.integers("branch_weights").map_or(0, |it| it.len());
    require!(
        weights <= 2 || !op.is_current(),
        "needs at most 2 weights, one for each successor, but has {weights}"
    );
    for (block, name) in op.operation.successors().zip(["normalDestOperands", "unwindDestOperands"])
    {
        let (given, wanted) = (op.values(name)?, block.arguments());
        require!(
            given.len() == wanted.len(),
            code = TypeMismatch,
            "passes {} to a block that takes {}",
            counted(given.len(), "value"),
            wanted.len()
        );
        for (given, wanted) in given.map(Typed::of).zip(wanted.map(Typed::of)) {
            if let (Ok(given), Ok(wanted)) = (given, wanted) {
                require!(
                    op.same(given.ty, wanted.ty),
                    at = given,
                    "passes {given} to a block that takes {wanted}"
                );
            }
        }
    }
    let first = op.operation.successors().nth(1).and_then(|it| it.operations().next()).known()?;
    require!(
        first.name() == "llvm.landingpad",
        code = InvalidStructure,
        "must unwind to a block that starts with `llvm.landingpad`"
    );
    Ok(())
}

pub fn landing_pad(op: &Subject) -> Verdict {
    if let Some(function) = op.operation.ancestors().find(|it| it.name() == "llvm.func") {
        require!(
            function.is_opaque() || function.attribute("personality").is_some(),
            code = InvalidStructure,
            "must stand in a function with a `personality`"
        );
    }
    require!(
        op.has("cleanup") || op.operation.operands().len() > 0,
        "needs `cleanup` or at least one clause"
    );
    for clause in op.operation.operands() {
        let is_filter = array_of(op.context(), Typed::of(clause)?.ty.id).is_some();
        let is_named =
            |operation: Option<Operation>, name| operation.is_some_and(|it| it.name() == name);
        let definer = clause.defining_operation();
        let uncast = match definer {
            Some(cast) if cast.name() == "llvm.bitcast" => {
                cast.operands().next().and_then(Value::defining_operation)
            }
            _ => definer,
        };
        require!(
            is_filter
                || is_named(uncast, "llvm.mlir.addressof")
                || is_named(definer, "llvm.mlir.zero"),
            code = InvalidOperation,
            at = clause,
            "can catch only the address of a global, or `llvm.mlir.zero`"
        );
    }
    Ok(())
}

pub fn intrinsic(op: &Subject) -> Verdict {
    let name = op.attribute("intrin")?.as_bytes().known()?;
    require!(
        name.starts_with(b"llvm.") || !op.is_current(),
        "needs the name of an intrinsic, which starts with `llvm.`"
    );
    bundles(op)
}
