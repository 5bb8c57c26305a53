//! The `builtin` dialect.

use crate::diagnostic::quoted;
use crate::ir::hooks::DialectHooks;
use crate::verify::{Subject, Verdict, fail, verifiers};

pub const HOOKS: DialectHooks =
    DialectHooks { verifiers: verifiers! { "module" => module }, ..DialectHooks::new("builtin") };

fn module(op: &Subject) -> Verdict {
    let is_plain =
        |name: &str| !name.contains('.') && !matches!(name, "sym_name" | "sym_visibility");
    if let Some((name, _)) = op.operation.attributes().find(|(name, _)| is_plain(name)) {
        fail!("can have only attributes with a dialect's prefix, not {}", quoted(&name));
    }
    Ok(())
}
