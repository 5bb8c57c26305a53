//! The rules of PDL's patterns, whose matcher must reach every value from one root.

use rustc_hash::FxHashSet;

use crate::diagnostic::quoted;
use crate::ir::hooks::OperationVerifier;
use crate::ir::{Operation, Value};
use crate::verify::{Known, Subject, Verdict, require, verifiers};

pub const ALL: fn(&str) -> Option<OperationVerifier> = verifiers! {
    "pattern" => pattern,
    "operand" | "operands" => bound,
    "attribute" => attribute,
    "operation" => operation,
    "type" => |op| if op.has("constantType") { Ok(()) } else { bound(op) },
    "types" => |op| if op.has("constantTypes") { Ok(()) } else { bound(op) },
};

fn is_in(op: Operation, parent: &str) -> bool {
    op.parent().is_some_and(|it| it.name() == parent)
}

fn users(op: Operation<'_>) -> impl Iterator<Item = Operation<'_>> {
    op.results().flat_map(Value::uses).map(|it| it.operation())
}

fn is_result(op: Operation) -> bool {
    matches!(op.name(), "pdl.result" | "pdl.results")
}

/// A value of the matcher has a use. Taking its result is one only if that has a use in turn.
fn bound(op: &Subject) -> Verdict {
    let binds = |user: Operation| !is_result(user) || users(user).next().is_some();
    require!(
        !is_in(op.operation, "pdl.pattern") || users(op.operation).any(binds),
        "is never used, so no match can give it a value"
    );
    Ok(())
}

fn attribute(op: &Subject) -> Verdict {
    if op.has("value") {
        return Ok(());
    }
    require!(!is_in(op.operation, "pdl.rewrite"), "needs a value in a `pdl.rewrite`");
    bound(op)
}

fn operation(op: &Subject) -> Verdict {
    require!(
        op.has("opName") || !is_in(op.operation, "pdl.rewrite"),
        "needs a name in a `pdl.rewrite`"
    );
    bound(op)
}

fn pattern(op: &Subject) -> Verdict {
    let body = op.block("bodyRegion")?;
    (!body.operations().any(Operation::is_opaque)).then_some(()).known()?;
    require!(
        body.last().known()?.name() == "pdl.rewrite",
        code = InvalidStructure,
        "must end with `pdl.rewrite`"
    );
    for inner in body.operations() {
        require!(
            inner.name().starts_with("pdl."),
            code = InvalidStructure,
            "can hold only operations of `pdl`, but has {}",
            quoted(inner.name())
        );
    }
    require!(
        body.operations().any(|it| it.name() == "pdl.operation"),
        "needs a `pdl.operation` to match"
    );

    let is_rewrite = |it: Operation| it.name() == "pdl.rewrite" || is_in(it, "pdl.rewrite");
    let is_matched = |it: &Operation| {
        is_result(*it) || matches!(it.name(), "pdl.operand" | "pdl.operands" | "pdl.operation")
    };
    let needed = Vec::from_iter(
        body.operations().filter(is_matched).filter(|&it| users(it).any(is_rewrite)),
    );
    let (mut pending, mut reached) =
        (Vec::from_iter(needed.first().copied()), FxHashSet::default());
    while let Some(next) = pending.pop() {
        if !is_rewrite(next) && reached.insert(next.raw_id()) {
            pending
                .extend(next.operands().filter_map(Value::defining_operation).chain(users(next)));
        }
    }
    require!(
        needed.iter().all(|it| reached.contains(&it.raw_id())),
        "needs the operations that its rewrite uses to be connected by values"
    );
    Ok(())
}
