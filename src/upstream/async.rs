//! The `async` dialect.

use crate::asm::brief;
use crate::ir::hooks::DialectHooks;
use crate::verify::{Known, Subject, Typed, Verdict, counted, require, verifiers};

pub const HOOKS: DialectHooks =
    DialectHooks { verifiers: verifiers! { "return" => returned }, ..DialectHooks::new("async") };

/// A function returns the contents of its `!async.value` results, and nothing for its token.
fn returned(op: &Subject) -> Verdict {
    let function = op.operation.parent().and_then(|it| it.as_function()).known()?;
    let (context, (_, results)) = (op.context(), function.ty().signature().known()?);
    let contents = results.iter().filter_map(|ty| {
        context.as_type(
            context.parameter(context.as_defined(ty.raw_id(), "async.value")?, "valueType")?,
        )
    });
    let (wanted, given) = (Vec::from_iter(contents), op.operation.operands());
    require!(
        given.len() == wanted.len(),
        code = TypeMismatch,
        "returns {}, but its function has {}",
        counted(given.len(), "value"),
        wanted.len()
    );
    for (value, ty) in given.zip(wanted) {
        let (value, ty) = (Typed::of(value)?, op.operation.module().type_at(ty));
        require!(
            op.same(value.ty, ty),
            at = value,
            "returns {value}, but its function promises {}",
            brief(ty)
        );
    }
    Ok(())
}
