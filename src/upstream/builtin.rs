//! The `builtin` dialect.

use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::Operation;
use crate::ir::hooks::{DialectHooks, OperationHooks};
use crate::keywords::MODULE;
use crate::verify::error;

pub const HOOKS: DialectHooks = DialectHooks {
    operations: &[(MODULE, OperationHooks::verified_by(verify_module))],
    ..DialectHooks::new("builtin")
};

fn verify_module(module: Operation) -> Option<Diagnostic> {
    let is_plain =
        |name: &str| !name.contains('.') && !matches!(name, "sym_name" | "sym_visibility");
    let (name, _) = module.attributes().find(|(name, _)| is_plain(name))?;
    let problem =
        format!("can have only attributes with a dialect's prefix, not {}", quoted(&name));
    Some(error(Code::InvalidOperation, module, problem))
}
