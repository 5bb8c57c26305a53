//! Side effects, which grammars do not record.

use crate::ir::Operation;

/// Whether an operation is known to touch memory or to call. Any other may be pure.
pub fn has_effects(operation: Operation) -> bool {
    let Some((dialect, name)) = operation.upstream_definition().map(|it| it.split_name()) else {
        return false;
    };
    match dialect {
        "func" => matches!(name, "call" | "call_indirect"),
        "llvm" => matches!(
            name,
            "alloca" | "load" | "store" | "call" | "invoke" | "atomicrmw" | "cmpxchg" | "fence"
        ),
        "memref" => matches!(
            name,
            "alloc" | "alloca" | "dealloc" | "load" | "store" | "copy" | "atomic_rmw"
        ),
        "affine" => matches!(name, "load" | "store" | "vector_load" | "vector_store"),
        "vector" => matches!(name, "load" | "store" | "print"),
        _ => false,
    }
}
