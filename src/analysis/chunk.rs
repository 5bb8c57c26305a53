//! The analysis of one chunk, in stages: the tree, the verified IR, and the index of names.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::links::Links;
use super::names::NameIndex;
use super::{Dialects, fragment, lenient};
use crate::asm::{Tally, read_chunk};
use crate::diagnostic::Findings;
use crate::dialect::Registry;
use crate::ir::Module;
use crate::ir::graph::Source;
use crate::lexer::Slice;
use crate::syntax::{Damage, Node, Symbol, Tree};
use crate::verify::verify;

pub struct ChunkAnalysis {
    source: Arc<Source>,
    pub dialects: Dialects,
    pub has_grammars: bool,
    tree: Tree,
    pub syntax_findings: Findings,
    checked: OnceLock<Box<Checked>>,
    links: OnceLock<Links>,
    names: OnceLock<NameIndex>,
}

/// What reading and verifying a tree gives.
pub struct Checked {
    /// An operation with an error is opaque.
    pub module: Module,
    /// All findings, those of the syntax included.
    pub findings: Findings,
    pub tally: Tally,
}

impl ChunkAnalysis {
    pub fn new(source: &Arc<Source>, slice: impl Into<Slice>, dialects: &Dialects) -> Self {
        let chunk = Self::parse(source, slice.into(), dialects, Some(&dialects.0), &[]);
        let chunk = if chunk.slice().is_fragment { fragment::fit(chunk) } else { chunk };
        // A syntax error may be a misfit of a lenient dialect, which needs another tree.
        if !chunk.syntax_findings.has_errors() || !lenient::is_named_in(chunk.text(), dialects) {
            return chunk;
        }
        let (other, checked) = lenient::relax(&chunk, chunk.read());
        ChunkAnalysis { checked: Box::new(checked).into(), ..other.unwrap_or(chunk) }
    }

    /// Parses no operation by its grammar, but still knows its traits.
    pub fn without_grammars(
        source: &Arc<Source>,
        slice: impl Into<Slice>,
        dialects: &Dialects,
    ) -> Self {
        Self::parse(source, slice.into(), dialects, None, &[])
    }

    /// Parses by the grammars as far as the text fits them, and reports no misfit.
    pub fn tolerant(source: &Arc<Source>, slice: impl Into<Slice>, dialects: &Dialects) -> Self {
        let chunk = Self::parse(source, slice.into(), dialects, Some(&dialects.0), &[]);
        chunk.without_misfits().unwrap_or(chunk)
    }

    /// If only the grammars cause syntax errors, the same text with the operations at fault opaque,
    /// or else with all of them.
    pub(super) fn without_misfits(&self) -> Option<Self> {
        let is_clean = |chunk: &Self| !chunk.syntax_findings.has_errors();
        if is_clean(self) {
            return None;
        }
        let misfits = lenient::misfits(self.root(), &self.syntax_findings, |_| true);
        Some(self.parse_again(&self.dialects, &misfits)).filter(is_clean).or_else(|| {
            let plain = Self::without_grammars(&self.source, self.slice().clone(), &self.dialects);
            Some(ChunkAnalysis { has_grammars: true, ..plain }).filter(is_clean)
        })
    }

    /// The same text by other dialects, or with the operations named at `misfits` opaque.
    pub(super) fn parse_again(&self, dialects: &Dialects, misfits: &[usize]) -> Self {
        Self::parse(&self.source, self.slice().clone(), dialects, Some(&dialects.0), misfits)
    }

    fn parse(
        source: &Arc<Source>,
        slice: Slice,
        dialects: &Dialects,
        grammars: Option<&Registry>,
        misfits: &[usize],
    ) -> Self {
        let (mut syntax_findings, checked, links, names) = Default::default();
        let tree = Tree::parse_except(&source.text, slice, grammars, misfits, &mut syntax_findings);
        let (source, dialects, has_grammars) =
            (source.clone(), dialects.clone(), grammars.is_some());
        ChunkAnalysis {
            source,
            dialects,
            has_grammars,
            tree,
            syntax_findings,
            checked,
            links,
            names,
        }
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root(&self.source.text)
    }

    pub fn range(&self) -> Range<usize> {
        self.root().tokens().extent()
    }

    pub fn slice(&self) -> &Slice {
        self.root().tokens().slice()
    }

    fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    pub fn symbols(&self) -> Vec<Symbol<'_>> {
        Symbol::all_in(self.root(), &self.dialects.0)
    }

    pub fn checked(&self) -> &Checked {
        cached(&self.checked, || Box::new(self.check())).as_ref()
    }

    /// The findings of every stage that applies, before any comment hides one.
    pub fn findings(&self) -> &Findings {
        if self.has_grammars { &self.checked().findings } else { &self.syntax_findings }
    }

    /// Frees the tree.
    pub fn into_checked(mut self) -> Checked {
        self.checked.take().map_or_else(|| self.check(), |checked| *checked)
    }

    pub fn module(&self) -> &Module {
        &self.checked().module
    }

    pub(super) fn links(&self) -> &Links {
        cached(&self.links, || Links::new(self.root(), self.module()))
    }

    pub fn names(&self) -> &NameIndex {
        cached(&self.names, || NameIndex::new(self))
    }

    fn check(&self) -> Checked {
        let checked = self.read();
        let is_doubtful = self.has_grammars && !checked.findings.is_empty();
        if is_doubtful && lenient::is_named_in(self.text(), &self.dialects) {
            // The links between the tree and the IR go by offsets, so this tree fits that IR too.
            return lenient::relax(self, checked).1;
        }
        checked
    }

    /// Reads and verifies the tree, as if no dialect were lenient.
    pub(super) fn read(&self) -> Checked {
        let Checked { mut module, mut findings, tally } = self.read_unverified();
        // Reading may have found more errors than the syntax has, so the damage is assessed again.
        let damage = Damage::new(self.root(), &self.dialects.0, &findings);
        if self.slice().is_fragment {
            fragment::with_unknown_parent(&mut module, |it| verify(it, &damage, &mut findings));
        } else {
            verify(&module, &damage, &mut findings);
        }
        Checked { module, findings, tally }
    }

    pub fn read_unverified(&self) -> Checked {
        let mut findings = self.syntax_findings.clone();
        let empty = self.dialects.empty_module(self.source.clone());
        let (module, tally) = read_chunk(self.root(), empty, &mut findings);
        Checked { module, findings, tally }
    }
}

/// Like [`OnceLock::get_or_init`], but `make` runs outside the lock. A thread of rayon's that waits
/// in `make` takes up other jobs, and one of those may ask for the same value.
pub fn cached<Value>(cell: &OnceLock<Value>, make: impl FnOnce() -> Value) -> &Value {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}
