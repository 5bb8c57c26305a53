//! The index of a chunk's names: where each value, block, symbol and alias is defined and used.
//!
//! It resolves nothing itself. It reads what the IR says each operation uses.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::references::{self, ReferenceResolver};
use super::{ChunkAnalysis, LaterResults};
use crate::diagnostic::Span;
use crate::ir::{Operation, Value};
use crate::lexer::TokenKind;
use crate::syntax::{Node, NodeKind};

/// What a [`Name`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// `%sum`: an argument, a result or a group of results.
    Value,
    /// `^exit`
    Block,
    /// `@main`
    Symbol,
    /// `#map` or `!matrix`
    Alias,
}

/// One definition in an [`Analysis`](super::Analysis), with its uses.
///
/// A value that only the text of an opaque operation names counts as defined there.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    /// The definition and the uses, in the order of the text.
    occurrences: &'a [Occurrence],
}

impl<'a> Name<'a> {
    /// What it stands for.
    pub fn kind(self) -> NameKind {
        self.occurrences[0].kind
    }

    /// The name where it is defined, with its sigil. For a symbol that may be a `sym_name` string.
    pub fn definition(self) -> Span {
        self.occurrences[0].definition
    }

    /// The name wherever it is used, in the order of the text.
    pub fn uses(self) -> impl Iterator<Item = Span> + use<'a> {
        self.occurrences.iter().filter(|it| it.span != it.definition).map(|it| it.span)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Occurrence {
    kind: NameKind,
    definition: Span,
    span: Span,
}

pub struct NameIndex {
    /// Sorted by definition, and then by place.
    occurrences: Vec<Occurrence>,
    /// The indices of the occurrences, sorted by place.
    by_place: Vec<usize>,
}

impl NameIndex {
    pub fn new(chunk: &ChunkAnalysis) -> Self {
        let mut indexer = Indexer {
            chunk,
            occurrences: Vec::new(),
            redirected: FxHashMap::default(),
            later_results: LaterResults::default(),
        };
        indexer.labels_and_results();
        for &(node, id) in &chunk.links().operations {
            indexer.operation(chunk.root().at(node), chunk.module().operation_at(id));
        }
        indexer.symbols();
        indexer.aliases();

        let mut occurrences = indexer.occurrences;
        occurrences.sort_unstable_by_key(|it| (it.definition.start(), it.span.start()));
        occurrences.dedup();
        let mut by_place = Vec::from_iter(0..occurrences.len());
        by_place.sort_by_key(|&index| occurrences[index].span.start());
        NameIndex { occurrences, by_place }
    }

    pub fn at(&self, offset: usize) -> Option<Name<'_>> {
        Some(self.within(offset..offset.saturating_add(1)).next()?.1)
    }

    /// Each definition and use that touches these bytes, in order, with its name.
    pub fn within(&self, bytes: Range<usize>) -> impl Iterator<Item = (Span, Name<'_>)> + Clone {
        let all = &self.occurrences;
        let first = self.by_place.partition_point(|&index| all[index].span.end() <= bytes.start);
        let later = self.by_place[first..].iter().map(|&index| all[index]);
        later.take_while(move |it| it.span.start() < bytes.end).map(|found| {
            let start = all.partition_point(|it| it.definition.start() < found.definition.start());
            let count = all[start..]
                .partition_point(|it| it.definition.start() == found.definition.start());
            (found.span, Name { occurrences: &all[start..start + count] })
        })
    }
}

struct Indexer<'a> {
    chunk: &'a ChunkAnalysis,
    occurrences: Vec<Occurrence>,
    /// A tentative or an undefined value has no definition in the IR, so its span is that of a use.
    /// This maps the start of such a span to the real definition, if there is one.
    redirected: FxHashMap<usize, Option<Span>>,
    later_results: LaterResults<'a>,
}

impl<'a> Indexer<'a> {
    fn add(&mut self, kind: NameKind, definition: Span, span: Span) {
        self.occurrences.push(Occurrence { kind, definition, span });
    }

    fn labels_and_results(&mut self) {
        let (root, tokens) = (self.chunk.root(), self.chunk.root().tokens());
        let nodes = root
            .subtree()
            .filter(|it| matches!(it.kind(), NodeKind::BlockLabel | NodeKind::Results));
        for at in nodes.flat_map(Node::range) {
            match tokens.kind(at) {
                TokenKind::ValueName => self.add(NameKind::Value, tokens.span(at), tokens.span(at)),
                TokenKind::BlockName => self.add(NameKind::Block, tokens.span(at), tokens.span(at)),
                _ => {}
            }
        }
    }

    /// Within one operation a name has one meaning: an operand, a successor or a region's argument.
    fn operation(&mut self, node: Node, operation: Operation<'a>) {
        let (tokens, mut definitions) = (node.tokens(), FxHashMap::default());
        for value in operation.operands() {
            definitions
                .entry(value.spelling().split('#').next().unwrap_or_default())
                .or_insert(value.span());
        }
        let blocks = operation.successors().filter(|block| block.region().is_some());
        definitions.extend(blocks.map(|block| (block.spelling(), block.span())));

        for at in node.pieces_around_regions().into_iter().flatten() {
            let (span, known) = (tokens.span(at), definitions.get(tokens.text(at)).copied());
            match (tokens.kind(at), known) {
                (TokenKind::BlockName, Some(label)) => self.add(NameKind::Block, label, span),
                (TokenKind::ValueName, None) => {
                    let later = self.later_results.used_at(operation, node, at).map(Value::span);
                    self.redirected.extend(later.map(|result| (span.start(), Some(result))));
                    definitions.insert(tokens.text(at), later.unwrap_or(span));
                    self.add(NameKind::Value, later.unwrap_or(span), span);
                }
                (TokenKind::ValueName, Some(named)) => {
                    let real = self.redirected.get(&named.start()).copied().unwrap_or(Some(named));
                    let real = real.filter(|it| it.start() != span.start());
                    if real.is_none() || operation.is_opaque() {
                        self.redirected.insert(span.start(), real);
                    }
                    real.into_iter().for_each(|real| self.add(NameKind::Value, real, span));
                }
                _ => {}
            }
        }
    }

    fn symbols(&mut self) {
        let (chunk, mut definitions) = (self.chunk, FxHashMap::default());
        for symbol in chunk.symbols() {
            definitions.extend(chunk.operation_of(symbol.node).map(|it| (it, symbol.name_span())));
            self.add(NameKind::Symbol, symbol.name_span(), symbol.name_span());
        }
        let mut resolver = ReferenceResolver::new(chunk);
        for path in references::paths(chunk.root(), definitions.values().copied()) {
            let mut sites = chunk.sites(path[0].start);
            sites.extend(sites.is_empty().then_some(path[0].start));
            for site in sites {
                let likeliest = resolver.meanings(&path, site).into_iter().next();
                for (name, symbol) in path.iter().zip(likeliest.unwrap_or_default()) {
                    let definition = definitions.get(&symbol).copied();
                    definition
                        .into_iter()
                        .for_each(|it| self.add(NameKind::Symbol, it, Span::new(name.clone())));
                }
            }
        }
    }

    fn aliases(&mut self) {
        let (chunk, root) = (self.chunk, self.chunk.root());
        for (node, uses) in &chunk.links().aliases {
            let definition = root.tokens().span(root.at(*node).first_token());
            uses.iter()
                .chain([&definition])
                .for_each(|&span| self.add(NameKind::Alias, definition, span));
        }
    }
}
