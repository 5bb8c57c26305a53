//! The chunk that is being edited, parsed both with the grammars and without them.
//!
//! Only a grammar knows where its operation ends and what its braces hold. But a file may be for
//! another version of MLIR, so an operation that does not fit its grammar is taken from the `plain`
//! tree, parsed without grammars, instead of the `exact` tree.

use std::sync::Arc;

use super::{Target, refusal};
use crate::analysis::{ChunkAnalysis, Dialects};
use crate::diagnostic::{Diagnostic, Span};
use crate::dialect::{Definition, Lookup, Registry};
use crate::ir::Attribute;
use crate::ir::graph::Source;
use crate::lexer::{TokenKind, Tokens};
use crate::syntax::boundary::{self, LineStart};
use crate::syntax::dictionary::Dictionary;
use crate::syntax::{Chunk, Node, NodeKind, Tree};

pub struct Original<'a> {
    pub file: &'a str,
    pub dialects: &'a Dialects,
    /// Whether the plain tree has no syntax error.
    is_valid: bool,
    exact: ChunkAnalysis,
    plain: &'a Tree,
    /// The analysis without grammars, if the chunk does not fit them.
    fallback: Option<ChunkAnalysis>,
    /// The node indices of the operations in the exact tree and in the plain tree, in text order.
    operations: [Vec<usize>; 2],
}

/// An operation in the text.
#[derive(Clone, Copy)]
pub struct SourceOperation<'a> {
    pub node: Node<'a>,
    /// The definition, for a custom form. The node was parsed by it only if the node has a tag.
    pub definition: Option<&'a Definition>,
    pub dialects: &'a Registry,
    /// The token after the end of the grammar, if it may start an unknown clause or an operation.
    pub stray: Option<Span>,
}

impl<'a> Original<'a> {
    /// `None` if the chunk is not MLIR.
    pub fn new(source: &'a Arc<Source>, chunk: &'a Chunk, dialects: &'a Dialects) -> Option<Self> {
        let (file, plain) = (&*source.text, chunk.tree.as_ref()?);
        let slice = || plain.root(file).tokens().slice().clone();
        let exact = ChunkAnalysis::new(source, slice(), dialects);
        let fallback = exact
            .syntax_findings
            .has_errors()
            .then(|| ChunkAnalysis::without_grammars(source, slice(), dialects));
        let operations = [exact.root(), plain.root(file)]
            .map(|root| root.operations().map(Node::index).collect());
        Some(Original {
            file,
            dialects,
            is_valid: chunk.is_valid,
            exact,
            plain,
            fallback,
            operations,
        })
    }

    pub fn fits_grammars(&self) -> bool {
        self.fallback.is_none()
    }

    /// Whether at least one of the two trees has no syntax error.
    pub fn parses(&self) -> bool {
        self.fits_grammars() || self.is_valid
    }

    /// The analysis with grammars if the chunk fits them, and otherwise the analysis without.
    pub fn analysis(&self) -> &ChunkAnalysis {
        self.fallback.as_ref().unwrap_or(&self.exact)
    }

    /// What the IR has for an attribute of an operation, or else its text's dictionary.
    pub fn attribute(&self, operation: Node, key: &str) -> Option<Attribute<'_>> {
        let offset = operation.name_offset();
        let read = self.exact.operation_at(offset).filter(|it| it.span().start() == offset)?;
        read.attribute(key).or_else(|| read.dictionary()?.entry(key))
    }

    pub fn find(&self, target: &Target) -> Result<SourceOperation<'_>, Diagnostic> {
        let [exact, plain] =
            [(self.exact.root(), 0), (self.plain.root(self.file), 1)].map(|(root, which)| {
                let all = &self.operations[which];
                let found =
                    all.binary_search_by_key(&target.span.start(), |&it| root.at(it).name_offset());
                found.ok().map(|found| root.at(all[found]))
            });
        let clause = exact.and_then(unknown_clause);
        let stray =
            clause.filter(|&(_, start)| plain.is_none() || start != LineStart::Continuation);
        let node = if clause.is_some() { plain.or(exact) } else { exact.or(plain) };
        let written = node
            .filter(|_| !target.span.range().is_empty())
            .map(|node| SourceOperation::new(node, &self.dialects.0, stray.map(|(span, _)| span)));
        written.filter(|it| it.is_called(&target.name)).ok_or_else(|| target.not_written())
    }
}

impl<'a> SourceOperation<'a> {
    fn new(node: Node<'a>, dialects: &'a Registry, stray: Option<Span>) -> Self {
        let in_function = || match dialects.operation(&node.operation_name(), Some("func")) {
            Lookup::Known(definition) => Some(definition),
            _ => None,
        };
        let definition = node.definition(dialects).or_else(in_function);
        let is_custom = node.kind() != NodeKind::GenericOperation;
        SourceOperation { node, definition: definition.filter(|_| is_custom), dialects, stray }
    }

    fn is_called(self, name: &str) -> bool {
        let written = self.node.operation_name();
        name == written
            || self.definition.is_some_and(|definition| definition.name == name)
            || (!self.node.has_grammar() && name.split_once('.').is_some_and(|it| it.1 == written))
    }

    /// The definition that the node was parsed by, if any.
    pub fn grammar(self) -> Option<&'a Definition> {
        self.definition.filter(|_| self.node.has_grammar())
    }

    pub fn dictionaries(self) -> Vec<Dictionary<'a>> {
        Dictionary::all_of(self.node, self.grammar())
    }

    /// Refuses an operation whose end is uncertain, because its text may include the next
    /// operation.
    pub fn check_extent(self) -> Result<(), Diagnostic> {
        let (node, tokens) = (self.node, self.node.tokens());
        let is_opaque = matches!(node.kind(), NodeKind::OpaqueOperation | NodeKind::OpaqueFunction);
        let mut later = node.own_tokens().filter(|&at| is_opaque && at > node.name_token());
        let next = later.find(|&at| may_name_operation(&tokens, at)).map(|at| tokens.span(at));
        next.or(self.stray).map_or(Ok(()), |next| {
            Err(refusal(node, "has no grammar that tells where it ends")
                .with_related(next, "another operation may start here")
                .with_help("put each operation on a line of its own"))
        })
    }
}

fn may_name_operation(tokens: &Tokens, at: usize) -> bool {
    let is_name = match tokens.kind(at) {
        TokenKind::String => tokens.text(at).contains('.'),
        kind => kind == TokenKind::Word,
    };
    is_name && boundary::line_start(tokens, at) == LineStart::Statement
}

/// The token after the point where the grammar ends an operation, unless the operation surely ends
/// there. Such a token may start a clause that the grammar does not know.
fn unknown_clause(operation: Node) -> Option<(Span, LineStart)> {
    let (tokens, end) = (operation.tokens(), operation.range().end);
    let next = operation.last_starting_by(tokens.range(end).start);
    let start = boundary::line_start(&tokens, end);
    let is_end = (next.first_token() == end && next.kind().is_operation() && next.has_grammar())
        || boundary::ends_operation(&tokens, Some(operation.first_token()), end)
        || start == LineStart::Statement;
    (!is_end).then(|| (tokens.span(end), start))
}
