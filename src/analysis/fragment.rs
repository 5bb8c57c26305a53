//! Checks a chunk of a log, which may be from another release of MLIR and lacks its parent.

use super::ChunkAnalysis;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Module;

/// Leaves opaque what does not fit its grammar, with one warning for the whole fragment.
pub fn fit(chunk: ChunkAnalysis) -> ChunkAnalysis {
    let Some(mut fitted) = chunk.without_misfits() else { return chunk };
    let first = chunk.syntax_findings.kept().first().map(|first| {
        Diagnostic::new(Code::DialectMismatch, first.span(), first.message()).with_help(
            "the log may be from another release of MLIR, so what does not fit in this dump is \
             checked for structure only",
        )
    });
    fitted.syntax_findings.extend(first);
    fitted
}

/// Calls `verify` with an opaque root in place of an implied module, so that no rule can depend on
/// the parent or on its other symbols.
pub fn with_unknown_parent(module: &mut Module, verify: impl FnOnce(&Module)) {
    if module.root().whole_span().is_some() {
        return verify(module);
    }
    let (root, nameless) = (module.root, module.context.intern_name(""));
    let data = module.store.operation(root);
    let name = std::mem::replace(&mut data.name, nameless);
    data.is_opaque = true;
    verify(module);
    let data = module.store.operation(root);
    (data.name, data.is_opaque) = (name, false);
}
