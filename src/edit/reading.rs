//! A chunk as the grammars read it, and as it reads without them.
//!
//! Only a grammar knows where its operation ends and what its braces hold. But a file may be for
//! another version of MLIR, so an operation that does not fit is taken from the plain tree.

use std::ops::Range;

use super::{Target, refusal};
use crate::asm::Dialects;
use crate::diagnostic::{Diagnostic, Findings, Span};
use crate::dialect::{Definition, Lookup, Registry};
use crate::lexer::{TokenKind, Tokens};
use crate::syntax::boundary::{self, LineStart};
use crate::syntax::{Chunk, Node, NodeKind, Tree};

pub struct Reading<'a> {
    pub file: &'a str,
    pub range: Range<usize>,
    pub dialects: &'a Dialects,
    /// Whether it has no syntax error by the grammars.
    pub fits_grammars: bool,
    /// Whether it has none without them.
    is_valid: bool,
    exact: Tree,
    plain: &'a Tree,
    /// The indices of each tree's operations, in the order of the text.
    operations: [Vec<usize>; 2],
}

/// An operation in the text.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub node: Node<'a>,
    /// That of its custom form. The node was parsed by it only if it has a tag.
    pub definition: Option<&'a Definition>,
    pub dialects: &'a Registry,
    /// What follows the end of its grammar, if that may be a clause or another operation.
    pub stray: Option<Span>,
}

impl<'a> Reading<'a> {
    /// `None` if the chunk is not MLIR.
    pub fn new(file: &'a str, chunk: &'a Chunk, dialects: &'a Dialects) -> Option<Self> {
        let (plain, range) = (chunk.tree.as_ref()?, chunk.range.clone());
        let mut findings = Findings::default();
        let exact = Tree::parse(file, range.clone(), Some(&dialects.0), &mut findings);
        let operations =
            [&exact, plain].map(|tree| operations_in(tree.root(file)).map(Node::index).collect());
        let (fits_grammars, is_valid) = (!findings.has_errors(), chunk.is_valid);
        Some(Reading { file, range, dialects, fits_grammars, is_valid, exact, plain, operations })
    }

    /// Whether one of the trees has no error.
    pub fn parses(&self) -> bool {
        self.fits_grammars || self.is_valid
    }

    /// The root of the tree that says most about the chunk as a whole.
    pub fn root(&self) -> Node<'_> {
        if self.fits_grammars { &self.exact } else { self.plain }.root(self.file)
    }

    pub fn find(&self, target: &Target) -> Result<Written<'_>, Diagnostic> {
        let [exact, plain] = [(&self.exact, 0), (self.plain, 1)].map(|(tree, which)| {
            let (root, all) = (tree.root(self.file), &self.operations[which]);
            let found = all.binary_search_by_key(&target.span.start(), |&it| place(root.at(it)));
            found.ok().map(|found| root.at(all[found]))
        });
        let clause = exact.and_then(unknown_clause);
        let stray =
            clause.filter(|&(_, start)| plain.is_none() || start != LineStart::Continuation);
        let node = if clause.is_some() { plain.or(exact) } else { exact.or(plain) };
        let written = node
            .filter(|_| !target.span.range().is_empty())
            .map(|node| Written::new(node, &self.dialects.0, stray.map(|(span, _)| span)));
        written.filter(|it| it.is_called(&target.name)).ok_or_else(|| target.not_written())
    }
}

impl<'a> Written<'a> {
    fn new(node: Node<'a>, dialects: &'a Registry, stray: Option<Span>) -> Self {
        let in_function = || match dialects.operation(&node.operation_name(), Some("func")) {
            Lookup::Known(definition) => Some(definition),
            _ => None,
        };
        let definition = node.definition(dialects).or_else(in_function);
        let is_custom = node.kind() != NodeKind::GenericOperation;
        Written { node, definition: definition.filter(|_| is_custom), dialects, stray }
    }

    fn is_called(self, name: &str) -> bool {
        let written = self.node.operation_name();
        name == written
            || self.definition.is_some_and(|definition| definition.name == name)
            || (self.node.tag() == 0 && name.split_once('.').is_some_and(|it| it.1 == written))
    }

    /// The grammar that it was parsed by.
    pub fn grammar(self) -> Option<&'a Definition> {
        self.definition.filter(|_| self.node.tag() != 0)
    }

    /// Refuses an operation without a grammar whose text may take in the next one.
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

pub fn operations_in(root: Node) -> impl Iterator<Item = Node> {
    root.subtree().filter(|node| node.kind().is_operation())
}

/// Where an operation's name starts, which is the same in both trees.
pub fn place(operation: Node) -> usize {
    operation.tokens().range(operation.name_token()).start
}

fn may_name_operation(tokens: &Tokens, at: usize) -> bool {
    let is_name = match tokens.kind(at) {
        TokenKind::String => tokens.text(at).contains('.'),
        kind => kind == TokenKind::Word,
    };
    is_name && boundary::line_start(tokens, at) == LineStart::Statement
}

/// The token at which its grammar ends an operation, unless that surely is its end.
fn unknown_clause(operation: Node) -> Option<(Span, LineStart)> {
    let (tokens, end) = (operation.tokens(), operation.range().end);
    let next = operation.last_starting_by(tokens.range(end).start);
    let start = boundary::line_start(&tokens, end);
    let is_end = (next.first_token() == end && next.kind().is_operation() && next.tag() != 0)
        || boundary::ends_operation(&tokens, Some(operation.first_token()), end)
        || start == LineStart::Statement;
    (!is_end).then(|| (tokens.span(end), start))
}
