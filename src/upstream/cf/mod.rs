//! The `cf` dialect.

pub mod recipes;

use crate::asm::brief;
use crate::ir::hooks::DialectHooks;
use crate::verify::{Known, Subject, Typed, Verdict, counted, if_known, require, verifiers};

pub const HOOKS: DialectHooks = DialectHooks {
    verifiers: verifiers! { "cond_br" => weights, "switch" => switch },
    ..DialectHooks::new("cf")
};

/// A branch of `cf` or `llvm` that has weights has one for each successor.
pub fn weights(op: &Subject) -> Verdict {
    let (count, wanted) = (op.integers("branch_weights")?.len(), op.operation.successors().len());
    require!(
        count == 0 || count == wanted || !op.is_current(),
        "needs {}, one for each successor, but has {count}",
        counted(wanted, "weight")
    );
    Ok(())
}

/// `cf.switch` and `llvm.switch` have a value of the flag's type for each case.
pub fn switch(op: &Subject) -> Verdict {
    if_known(weights(op))?;
    let wanted = op.count("caseDestinations")?;
    if !op.has("case_values") {
        require!(wanted == 0, "has {}, but no `case_values`", counted(wanted, "case"));
        return Ok(());
    }
    let values = op.attribute("case_values")?.ty().known()?;
    let (flag, element) =
        (Typed::of(op.operation.operands().next().known()?)?, values.element().known()?);
    require!(
        op.same(flag.ty, element),
        at = flag,
        "switches on {flag}, but its cases are of type {}",
        brief(element)
    );
    let count = values.data().element_count().known()?;
    require!(
        count == wanted as u64,
        "has {}, but {count} in its `case_values`",
        counted(wanted, "case")
    );
    Ok(())
}
