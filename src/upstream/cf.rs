//! The `cf` dialect.

use crate::asm::brief;
use crate::ir::hooks::DialectHooks;
use crate::verify::{Known, Subject, Typed, Verdict, counted, require, verifiers};

pub const HOOKS: DialectHooks =
    DialectHooks { verifiers: verifiers! { "switch" => switch }, ..DialectHooks::new("cf") };

/// `cf.switch` and `llvm.switch` have a value of the flag's type for each case.
pub fn switch(op: &Subject) -> Verdict {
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
