//! Which values may be the dimensions and the symbols of an affine map.
//!
//! A symbol is fixed throughout its affine scope, which is usually a function. A dimension may also
//! depend on the induction variables of affine loops. Wherever an operation is not upstream's, the
//! most permissive answer is taken.

use crate::ir::subject::AffineRole;
use crate::ir::{Definer, Operation, Value};
use crate::stack;
use crate::upstream::interfaces::effects::has_effects;
use crate::verify::{Subject, Verdict, require};

/// Whether an operation starts an affine scope, or may.
fn is_scope(operation: Operation) -> bool {
    let dialect = operation.upstream_definition().map(|definition| definition.split_name().0);
    !matches!(dialect, Some("affine" | "scf" | "linalg" | "memref" | "tensor" | "vector"))
}

/// The nearest affine scope among `operation` and its ancestors.
fn scope_of(operation: Operation) -> Option<Operation> {
    operation.ancestors().find(|&it| is_scope(it))
}

pub struct Roles<'a> {
    op: &'a Subject<'a>,
    scope: Option<Operation<'a>>,
}

impl<'a> Roles<'a> {
    pub fn new(op: &'a Subject<'a>) -> Self {
        Roles { op, scope: op.operation.parent().and_then(scope_of) }
    }

    /// Checks the operands of a map, of which the first `dimensions` are dimensions.
    pub fn require(&self, values: impl Iterator<Item = Value<'a>>, dimensions: u32) -> Verdict {
        for (number, value) in values.enumerate() {
            let role = self.of(value);
            require!(
                role == AffineRole::Symbol || number < dimensions as usize,
                code = InvalidOperation,
                at = value,
                help = "a symbol is a constant, a value from the top level of the function, or computed from those alone",
                "uses a value as a symbol that may change inside its function"
            );
            require!(
                role >= AffineRole::Dimension,
                code = InvalidOperation,
                at = value,
                help = "a dimension is a symbol, the variable of an affine loop, or an `affine.apply` of those",
                "uses a value as a dimension that is not an affine function of its loops"
            );
        }
        Ok(())
    }

    pub fn of(&self, value: Value<'a>) -> AffineRole {
        let holder = match value.definer() {
            Definer::Block { owner, .. } => owner.region().map(|region| region.operation()),
            Definer::Operation { owner, .. } => owner.parent(),
            Definer::Opaque => None,
        };
        // What is defined at the top of the scope, or outside it, is fixed.
        let Some(holder) = holder.filter(|&it| !is_scope(it) && scope_of(it) == self.scope) else {
            return AffineRole::Symbol;
        };
        let Some(definer) = value.defining_operation() else {
            let is_loop = matches!(holder.name(), "affine.for" | "affine.parallel");
            // Earlier releases take what a loop carries for a dimension too.
            let is_carried = holder.name() == "affine.for"
                && self.op.is_current()
                && !matches!(value.definer(), Definer::Block { number: 0, .. });
            return if is_loop && !is_carried { AffineRole::Dimension } else { AffineRole::None };
        };
        let memo = self.op.memo;
        if let Some(&role) = memo.borrow().affine_roles.get(&value.raw_id()) {
            return role;
        }
        // This entry ends a cycle of definitions, which is reported as a fault of dominance.
        memo.borrow_mut().affine_roles.insert(value.raw_id(), AffineRole::Symbol);
        let role = stack::with_room(|| self.of_result(definer));
        let results = definer.results().map(|result| (result.raw_id(), role));
        memo.borrow_mut().affine_roles.extend(results);
        role
    }

    fn of_result(&self, definer: Operation<'a>) -> AffineRole {
        if definer.upstream_definition().is_none() {
            return AffineRole::Symbol;
        }
        let of_operand = |value: Value<'a>| match value.ty() {
            Some(ty) if !ty.is_index() => AffineRole::None,
            _ => self.of(value),
        };
        let weakest = || definer.operands().map(of_operand).min().unwrap_or(AffineRole::Symbol);
        match definer.name() {
            "affine.apply" | "affine.delinearize_index" | "affine.linearize_index" => weakest(),
            "memref.dim" | "tensor.dim" => self.of_size(definer),
            _ if has_effects(definer) || weakest() < AffineRole::Symbol => AffineRole::None,
            _ => AffineRole::Symbol,
        }
    }

    /// The size of a dimension is fixed if the shaped value is, and may be if an operation made it.
    fn of_size(&self, dim: Operation<'a>) -> AffineRole {
        match dim.operands().next().map(Value::definer) {
            Some(Definer::Block { owner, .. })
                if owner.region().is_some_and(|it| !is_scope(it.operation())) =>
            {
                AffineRole::None
            }
            _ => AffineRole::Symbol,
        }
    }
}
