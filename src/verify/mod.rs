//! What must hold of IR whatever its operations compute: their `shape`, the `structure` of blocks
//! and regions, `dominance`, `symbols` and the rules of `functions`.
//!
//! An opaque operation is held to nothing but its place among the others.

mod dominance;
mod functions;
mod shape;
mod structure;
mod symbols;

use rustc_hash::FxHashMap;

use crate::asm::Literals;
use crate::diagnostic::{Code, Diagnostic, Findings, quoted};
use crate::ir::layout::Layout;
use crate::ir::{Module, Operation, OperationId, TypeId};

struct Verifier<'m> {
    module: &'m Module,
    literals: &'m Literals<'m>,
    findings: &'m mut Findings,
    layout: Layout,
    order: dominance::Order,
    tables: FxHashMap<OperationId, symbols::Table<'m>>,
}

impl Module {
    /// What is wrong with its structure. The spans are in its [`source`](Self::source).
    pub fn verify(&self) -> Vec<Diagnostic> {
        let mut findings = Findings::default();
        verify(self, &mut findings);
        findings.kept().into()
    }
}

pub(crate) fn verify(module: &Module, findings: &mut Findings) {
    let (literals, order) = (Literals::new(&module.context), dominance::Order::of(module));
    Verifier {
        module,
        literals: &literals,
        findings,
        layout: Layout::new(),
        order,
        tables: FxHashMap::default(),
    }
    .operation(module.root(), None);
}

impl<'m> Verifier<'m> {
    /// `isolation` is the nearest operation around it that no value may enter.
    fn operation(&mut self, operation: Operation<'m>, isolation: Option<Operation<'m>>) {
        let definition = operation.definition();
        self.place(operation, definition);
        if !operation.is_opaque() {
            self.operands_dominate(operation, isolation);
            self.linkage_attribute(operation);
            if let Some(definition) =
                definition.filter(|definition| self.shape(operation, definition))
            {
                self.branches(operation, definition);
                self.symbol(operation, definition);
                self.function_rules(operation, definition);
            }
        }
        if operation.regions().len() > 0 {
            self.regions(operation, definition);
            let is_isolated = definition
                .is_some_and(|definition| definition.has(crate::dialect::Trait::Isolated));
            let isolation = if is_isolated { Some(operation) } else { isolation };
            crate::stack::with_room(|| {
                operation.children().for_each(|child| self.operation(child, isolation))
            });
        }
    }

    fn report(&mut self, code: Code, operation: Operation, problem: impl AsRef<str>) {
        self.findings.push(error(code, operation, problem));
    }

    fn is_same_type(&self, left: Option<TypeId>, right: Option<TypeId>) -> bool {
        left.zip(right).is_none_or(|(left, right)| {
            self.module
                .context
                .may_be_same(left, right, || !self.module.written.operations.is_empty())
        })
    }
}

/// `problem` follows the operation's name.
fn error(code: Code, operation: Operation, problem: impl AsRef<str>) -> Diagnostic {
    Diagnostic::new(
        code,
        operation.span(),
        format!("{} {}", quoted(operation.name()), problem.as_ref()),
    )
}
