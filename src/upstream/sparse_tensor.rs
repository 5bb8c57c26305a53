//! The `sparse_tensor` dialect.

use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks::new("sparse_tensor");
