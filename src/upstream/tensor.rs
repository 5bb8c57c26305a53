//! The `tensor` dialect.

use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks::new("tensor");
