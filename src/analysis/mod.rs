//! One analysis of a text: its tree, its IR, and what each name in it means.
//!
//! Each `chunk` is analysed by itself. `links` ties its tree to its IR, `references` resolves
//! the symbol references in its text, and `names` indexes all definitions and uses. `lenient` reads
//! it again if it does not fit a lenient dialect, and `fragment` has what is different in a log.
//! `stream` and `outline` take a big chunk piece by piece, and keep no tree.

mod chunk;
#[cfg(test)]
mod coverage;
mod dialects;
mod fragment;
mod later_results;
mod lenient;
mod links;
mod names;
mod options;
mod outline;
pub(crate) mod references;
pub(crate) mod stream;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use chunk::{Checked, ChunkAnalysis, cached};
pub use dialects::Dialects;
pub(crate) use later_results::LaterResults;
pub use names::{Name, NameKind};
pub use options::LoadOptions;
pub use outline::outline;

use crate::diagnostic::{Diagnostic, Findings};
use crate::ir::Module;
use crate::ir::graph::Source;
use crate::lexer::chunk::Part;
use crate::syntax::{Symbol, apply_ignore_comments};

/// A text with its syntax tree, its IR, and the definitions and uses of its names.
///
/// It is there for any text. An operation with an error is [opaque](crate::ir::Operation::is_opaque) in the IR.
/// Only the tree is built at once: the IR and the index are built when they are first needed.
///
/// ```
/// use mlirkit::{Analysis, LoadOptions};
///
/// let text = "func.func @f(%x: i8) -> i8 {\n  return %x : i8\n}\nfunc.func @broken(";
/// let analysis = Analysis::new(text, &LoadOptions::new());
/// assert_eq!(analysis.diagnostics().len(), 1);
///
/// let x = analysis.name_at(text.rfind("%x").unwrap()).unwrap();
/// assert_eq!(x.definition().range(), 13..15);
/// assert_eq!(x.uses().count(), 1);
/// ```
pub struct Analysis {
    source: Arc<Source>,
    options: LoadOptions,
    chunks: Vec<(ChunkAnalysis, Part)>,
    /// The findings that belong to no chunk.
    loose_findings: Findings,
    findings: OnceLock<Findings>,
}

impl Analysis {
    /// Parses a text by the grammars of the options' dialects.
    pub fn new(text: impl Into<String>, options: &LoadOptions) -> Self {
        Analysis::parse(options.source(text.into()), options, false)
    }

    /// Parses a text as [`parse`](crate::parse) does, for any version of MLIR. Every operation in
    /// custom form is opaque, and the dialects only say which are symbols and symbol tables.
    pub fn syntax_only(text: impl Into<String>, options: &LoadOptions) -> Self {
        Analysis::parse(options.source(text.into()), options, true)
    }

    /// [`syntax_only`](Self::syntax_only) of the same text, for one that does not fit the grammars.
    pub fn without_grammars(self) -> Self {
        drop(self.chunks);
        Analysis::parse(self.source, &self.options, true)
    }

    fn parse(source: Arc<Source>, options: &LoadOptions, is_syntax_only: bool) -> Self {
        let (parts, loose_findings) = options.split(&source.text);
        let chunks = parts.into_iter().filter(Part::is_mlir).map(|part| {
            let parse =
                if is_syntax_only { ChunkAnalysis::without_grammars } else { ChunkAnalysis::new };
            (parse(&source, &part, &options.dialects), part)
        });
        let chunks = chunks.collect();
        Analysis {
            source,
            options: options.clone(),
            chunks,
            loose_findings,
            findings: OnceLock::new(),
        }
    }

    /// The text that was analysed.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Whether any chunk has a syntax error, even on purpose. Asking builds no IR.
    pub fn has_syntax_errors(&self) -> bool {
        self.loose_findings.has_errors()
            || self.chunks().any(|chunk| chunk.syntax_findings.has_errors())
    }

    /// The errors and warnings, as [`load`](fn@crate::load) gives them. With
    /// [`syntax_only`](Self::syntax_only), as [`parse`](crate::parse) does.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.findings().kept()
    }

    /// How many there are beyond [`diagnostics`](Self::diagnostics).
    pub fn omitted_diagnostics(&self) -> usize {
        self.findings().omitted()
    }

    /// Like [`diagnostics`](Self::diagnostics), but up to
    /// [`MAX_RECORDED_DIAGNOSTICS`](crate::limits::MAX_RECORDED_DIAGNOSTICS), for a program that
    /// filters them before it shows any.
    pub fn all_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.findings().recorded().into_iter()
    }

    /// The IR of each chunk, with errors or not.
    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.chunks().map(ChunkAnalysis::module)
    }

    /// Every symbol, at any depth, in the order of the text. Asking builds no IR.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        self.chunks().flat_map(ChunkAnalysis::symbols)
    }

    /// The value, block, symbol or alias whose definition or use holds the byte at `offset`.
    /// `None` also if the name there has no definition.
    pub fn name_at(&self, offset: usize) -> Option<Name<'_>> {
        self.chunk_at(offset)?.names().at(offset)
    }

    pub(crate) fn parts(&self) -> &[(ChunkAnalysis, Part)] {
        &self.chunks
    }

    fn chunks(&self) -> impl Iterator<Item = &ChunkAnalysis> {
        self.chunks.iter().map(|(chunk, _)| chunk)
    }

    fn chunk_at(&self, offset: usize) -> Option<&ChunkAnalysis> {
        let index = self.chunks.partition_point(|(chunk, _)| chunk.range().end <= offset);
        Some(&self.chunks.get(index)?.0)
    }

    fn findings(&self) -> &Findings {
        cached(&self.findings, || {
            let mut all = self.loose_findings.clone();
            for (chunk, part) in self.chunks.iter().filter(|it| !it.1.expects_errors(self.text())) {
                let shown = apply_ignore_comments(self.text(), part, chunk.findings().clone());
                all.absorb(part.name_dump(shown));
            }
            all
        })
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Analysis")
            .field("source", &self.source.name)
            .finish_non_exhaustive()
    }
}
