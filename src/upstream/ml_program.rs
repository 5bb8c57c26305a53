//! The `ml_program` dialect.

use crate::asm::brief;
use crate::dialect::Trait;
use crate::ir::hooks::{DialectHooks, OperationHooks};
use crate::verify::{Known, Subject, Typed, Verdict, require, verifiers};

pub const HOOKS: DialectHooks = DialectHooks {
    operations: &[
        ("ml_program.global_load", LOOKS_OUTWARDS),
        ("ml_program.global_store", LOOKS_OUTWARDS),
    ],
    verifiers: verifiers! {
        "global_load" | "global_load_const" | "global_load_graph" => |op| access(op, op.typed("result")?),
        "global_store" | "global_store_graph" => |op| access(op, op.typed("value")?),
    },
    ..DialectHooks::new("ml_program")
};

/// In a nested module, the global may be one of a module around it.
const LOOKS_OUTWARDS: OperationHooks = OperationHooks {
    is_reference_free: |op| op.ancestors().filter(|it| it.has(Trait::SymbolTable)).count() > 1,
    ..OperationHooks::NONE
};

fn access(op: &Subject, value: Typed) -> Verdict {
    let global = op.symbol(op.attribute("global")?)?;
    let ty = global.attribute("type").and_then(|it| it.as_type()).known()?;
    require!(op.same(value.ty, ty), at = value, "uses a global of type {} as {value}", brief(ty));
    let is_mutable = global.attribute("is_mutable").is_some();
    require!(is_mutable || !op.name().contains("store"), "needs a global that is `mutable`");
    require!(
        !is_mutable || op.name() != "global_load_const",
        help = "use `ml_program.global_load`",
        "needs a global that is not `mutable`"
    );
    Ok(())
}
