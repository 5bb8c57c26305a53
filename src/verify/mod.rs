//! What must hold of IR whatever its operations compute: their `shape`, the `structure` of blocks
//! and regions, `dominance`, `symbols` and the rules of `functions`.
//!
//! An opaque operation is held to nothing but its place among the others.

mod dominance;
mod dominator_tree;
mod functions;
mod shape;
mod structure;
mod symbols;

pub(crate) use functions::declared_linkage;
use rustc_hash::FxHashMap;

use crate::asm::Literals;
use crate::diagnostic::{Code, Diagnostic, Findings, quoted};
use crate::ir::graph::Piece;
use crate::ir::layout::Layout;
use crate::ir::{Block, Module, Operation, OperationId, Region, TypeId};
use crate::pipeline::{self, Share};

struct Verifier<'m> {
    module: &'m Module,
    literals: &'m Literals<'m>,
    findings: Findings,
    layout: Layout,
    order: dominance::Order<'m>,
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
    let (literals, places) = (Literals::new(&module.context), dominance::places(module));
    let mut verifier = Verifier::new(module, &literals, &places);
    verifier.operation(module.root(), None);
    findings.absorb(verifier.findings);
}

impl<'m> Verifier<'m> {
    fn new(module: &'m Module, literals: &'m Literals<'m>, places: &'m dominance::Places) -> Self {
        let (findings, layout, tables) = Default::default();
        Verifier {
            module,
            literals,
            findings,
            layout,
            order: dominance::Order::new(places),
            tables,
        }
    }

    /// The body of the root, on several threads if it is big.
    fn body(&mut self, body: Block<'m>) {
        let (module, places, pieces) = (self.module, self.order.places, body.pieces());
        let worker = |share: Share<Piece<'m>, Findings>| {
            let literals = Literals::new(&module.context);
            let mut verifier = Verifier::new(module, &literals, places);
            share.work(|piece| {
                piece.operations().for_each(|child| verifier.operation(child, Some(module.root())));
                Some(std::mem::take(&mut verifier.findings))
            });
        };
        pipeline::run_ahead(&pieces, worker, |next| {
            for piece in &pieces {
                match next() {
                    Some(findings) => self.findings.absorb(findings),
                    None => piece
                        .operations()
                        .for_each(|child| self.operation(child, Some(module.root()))),
                }
            }
        });
    }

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
                self.yields(operation, definition);
                self.symbol(operation, definition);
                self.function_rules(operation, definition);
            }
        }
        if operation.regions().len() > 0 {
            self.regions(operation, definition);
            if operation == self.module.root() {
                return operation
                    .regions()
                    .flat_map(Region::blocks)
                    .for_each(|body| self.body(body));
            }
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
pub(crate) fn error(code: Code, operation: Operation, problem: impl AsRef<str>) -> Diagnostic {
    Diagnostic::new(
        code,
        operation.span(),
        format!("{} {}", quoted(operation.name()), problem.as_ref()),
    )
}
