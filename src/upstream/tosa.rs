//! The `tosa` dialect.

use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks::new("tosa");
