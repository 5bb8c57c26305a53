//! The `ml_program` dialect.

use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks::new("ml_program");
