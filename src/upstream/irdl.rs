//! The `irdl` dialect.

use crate::ir::hooks::{DialectHooks, OperationHooks};

pub const HOOKS: DialectHooks = DialectHooks {
    // A reference such as `@cmath::@complex` is resolved from outside the enclosing `irdl.dialect`.
    operations: &[(
        "irdl.dialect",
        OperationHooks { sees_outer_symbols: true, ..OperationHooks::NONE },
    )],
    ..DialectHooks::new("irdl")
};
