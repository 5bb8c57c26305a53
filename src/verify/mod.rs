//! Decides whether IR is valid, be it read from a custom form, read from the generic form, or built:
//! the `shape` that a grammar gives an operation, the `structure` of blocks and regions,
//! `dominance`, `symbols`, the rules of `functions`, and the verifiers in the dialects' hooks.
//!
//! A hand-written verifier reads a [`Subject`] and gives a [`Verdict`].
//!
//! Of an opaque operation, only its place among the others is checked.

mod attributes;
mod dominance;
mod dominator_tree;
mod functions;
mod members;
mod near_miss;
mod requirements;
mod shape;
mod structure;
mod subject;
mod symbols;
mod typed;
mod valid_shapes;
mod verdict;
mod violation;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::cache::Digest;
use crate::diagnostic::{Code, Diagnostic, Findings, quoted};
use crate::dialect::{Definition, Trait};
use crate::ir::form::{Cell, Literals};
use crate::ir::graph::OperationRange;
use crate::ir::layout::Layout;
use crate::ir::subject::Memo;
use crate::ir::{Block, Module, Operation, RawOperationId, RawTypeId, Region};
use crate::pipeline::{self, Share};
use crate::syntax::Damage;

pub(crate) use crate::ir::subject::Subject;
pub(crate) use members::{verify_joined, verify_members};
pub(crate) use subject::{Integers, integers};
pub(crate) use typed::{Shaped, Typed, counted, size, sizes};
pub(crate) use valid_shapes::ValidShapes;
pub(crate) use verdict::{Known, Stop, Verdict, fail, if_known, require, verifiers};
pub(crate) use violation::Violation;

struct Verifier<'m> {
    module: &'m Module,
    literals: &'m Literals<'m>,
    findings: Findings,
    layout: Layout,
    dominance: dominance::Dominance<'m>,
    /// The cells of the last form, whose memory is reused.
    spare_cells: Vec<Cell>,
    valid_shapes: &'m ValidShapes,
    /// After [`look_ahead`](Self::look_ahead), the digest of each operation by its id.
    digests: Vec<Digest>,
    respellings: near_miss::Respellings,
    memo: RefCell<Memo>,
    /// For each symbol table that was asked about, whether it may hold symbols that the IR lacks.
    open_tables: FxHashMap<RawOperationId, bool>,
    damage: &'m Damage,
    /// The operations that refer to a symbol of another piece.
    waiting: Vec<RawOperationId>,
}

impl Module {
    /// Everything that `check` would report of this IR. The spans are in its
    /// [`source`](Self::source).
    pub fn verify(&self) -> Vec<Diagnostic> {
        let mut findings = Findings::default();
        verify(self, &Damage::default(), &mut findings);
        findings.kept().into()
    }
}

/// Skips the operations that `damage` covers.
pub(crate) fn verify(module: &Module, damage: &Damage, findings: &mut Findings) {
    let (literals, walk_order) = (Literals::new(&module.context), dominance::walk_order(module));
    let valid_shapes = ValidShapes::new(module.store.operations.len());
    let mut verifier = Verifier::new(module, &literals, &walk_order, damage, &valid_shapes);
    verifier.operation(module.root(), None);
    findings.absorb(verifier.findings);
}

/// Whether an operation has no findings, leaving aside dominance and the operations inside it.
pub(crate) fn is_valid_itself<'m>(operation: Operation<'m>, literals: &'m Literals<'m>) -> bool {
    let (damage, valid_shapes) = (Damage::default(), ValidShapes::new(0));
    let mut verifier = Verifier::new(operation.module(), literals, &[], &damage, &valid_shapes);
    verifier.itself(operation, |_| {});
    verifier.findings.is_empty()
}

impl<'m> Verifier<'m> {
    fn new(
        module: &'m Module,
        literals: &'m Literals<'m>,
        walk_order: &'m dominance::WalkOrder,
        damage: &'m Damage,
        valid_shapes: &'m ValidShapes,
    ) -> Self {
        let (findings, layout, spare_cells, digests, respellings, memo, open_tables) =
            Default::default();
        Verifier {
            module,
            literals,
            findings,
            layout,
            dominance: dominance::Dominance::new(walk_order),
            spare_cells,
            valid_shapes,
            digests,
            respellings,
            memo,
            open_tables,
            damage,
            waiting: Vec::new(),
        }
    }

    /// The body of the root, on several threads if it is big.
    fn body(&mut self, body: Block<'m>) {
        let (module, walk_order, pieces) = (self.module, self.dominance.walk_order, body.pieces());
        let (damage, valid_shapes) = (self.damage, self.valid_shapes);
        let worker = |share: Share<OperationRange<'m>, Findings>| {
            let literals = Literals::new(&module.context);
            let mut verifier = Verifier::new(module, &literals, walk_order, damage, valid_shapes);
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

    /// `isolation` is the nearest ancestor that is isolated from above.
    fn operation(&mut self, operation: Operation<'m>, isolation: Option<Operation<'m>>) {
        if self.damage.covers(operation.span().start()) && operation != self.module.root() {
            return;
        }
        let definition = operation.definition();
        self.itself(operation, |verifier| verifier.operands_dominate(operation, isolation));
        if operation.regions().len() > 0 {
            if operation == self.module.root() {
                return operation
                    .regions()
                    .flat_map(Region::blocks)
                    .for_each(|body| self.body(body));
            }
            let is_isolated = definition.is_some_and(|definition| definition.has(Trait::Isolated));
            let isolation = if is_isolated { Some(operation) } else { isolation };
            crate::stack::with_room(|| {
                operation.children().for_each(|child| self.operation(child, isolation))
            });
            // Few references lead into a table from outside, so its memory serves the next one.
            if definition.is_some_and(|definition| definition.has(Trait::SymbolTable)) {
                self.memo.get_mut().symbols.forget(operation);
            }
        }
    }

    /// All checks of an operation but those of the operations inside it.
    #[inline]
    fn itself(&mut self, operation: Operation<'m>, check_dominance: impl FnOnce(&mut Self)) {
        let definition = operation.definition();
        self.place(operation, definition);
        let is_known = definition.is_some() && !operation.is_opaque();
        let recalled = is_known.then(|| self.recall(operation));
        let (shape, earlier_findings) = (recalled.and_then(Result::ok), self.findings.pushed());
        if self.module.source.wants_near_misses && shape.is_none() {
            self.near_misses(operation, definition);
        }
        if !operation.is_opaque() {
            check_dominance(self);
            if shape.is_none_or(|it| it.has_dialect_attribute) {
                self.dialect_attributes(operation);
            }
            if let Some(definition) =
                definition.filter(|it| shape.is_some() || self.shape(operation, it))
            {
                if let Some(Err(key)) = recalled
                    && self.findings.pushed() == earlier_findings
                {
                    self.remember(key, operation);
                }
                self.hand_written(operation, definition);
                self.branches(operation, definition);
                self.yields(operation, definition);
                self.symbol(operation, definition);
                self.function_rules(operation, definition);
                if self.memo.get_mut().symbols.take_miss() {
                    self.waiting.push(operation.raw_id());
                }
            }
        }
        if operation.regions().len() > 0 {
            self.regions(operation, definition);
        }
    }

    #[inline]
    fn hand_written(&mut self, operation: Operation<'m>, definition: &'m Definition) {
        if let Some(verify) = self.module.context.name(operation.data().name).1.verifier {
            let (layout, literals, memo) = (&self.layout, self.literals, &self.memo);
            self.findings.extend(verify(&Subject {
                operation,
                definition,
                layout,
                literals,
                memo,
            }));
        }
    }

    fn report(&mut self, code: Code, operation: Operation, problem: impl AsRef<str>) {
        self.findings.push(error(code, operation, problem));
    }

    fn is_same_type(&self, left: Option<RawTypeId>, right: Option<RawTypeId>) -> bool {
        left.zip(right).is_none_or(|(left, right)| self.module.may_be_same(left, right))
    }
}

/// An error that reads as the operation's name and then `problem`.
pub(crate) fn error(code: Code, operation: Operation, problem: impl AsRef<str>) -> Diagnostic {
    Diagnostic::new(
        code,
        operation.span(),
        format!("{} {}", quoted(operation.name()), problem.as_ref()),
    )
}
