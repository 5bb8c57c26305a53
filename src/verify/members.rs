//! Verifies the members of a module a piece at a time, and then what ties the pieces together.

use super::valid_shapes::ValidShapes;
use super::{Verifier, dominance};
use crate::diagnostic::Findings;
use crate::ir::form::Literals;
use crate::ir::{Module, RawOperationId};
use crate::syntax::Damage;

/// Verifies the body of a module that holds only some members. Returns the operations that refer to
/// a symbol which it lacks, in the order of the text.
pub fn verify_members(
    module: &Module,
    literals: &Literals,
    valid_shapes: &ValidShapes,
    findings: &mut Findings,
) -> Vec<RawOperationId> {
    let (walk_order, damage) = (dominance::walk_order(module), Damage::default());
    let mut verifier = Verifier::new(module, literals, &walk_order, &damage, valid_shapes);
    verifier.memo.get_mut().symbols.treat_as_partial(module.root());
    verifier.look_ahead();
    module.root().children().for_each(|it| verifier.operation(it, Some(module.root())));
    findings.absorb(verifier.findings);
    verifier.waiting
}

/// Verifies the root of a module that was joined from pieces, and the references that were waiting.
pub fn verify_joined(module: &Module, waiting: &[RawOperationId], findings: &mut Findings) {
    let (literals, damage) = (Literals::new(&module.context), Damage::default());
    let valid_shapes = ValidShapes::new(0);
    let mut verifier = Verifier::new(module, &literals, &[], &damage, &valid_shapes);
    verifier.itself(module.root(), |_| {});
    for operation in waiting.iter().map(|&id| module.operation_at(id)) {
        if let Some(definition) = operation.definition()
            && operation.lay_out(definition, &mut verifier.layout).is_ok()
        {
            verifier.hand_written(operation, definition);
            verifier.references(operation, definition);
        }
    }
    findings.absorb(verifier.findings);
}
