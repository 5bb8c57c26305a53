//! The tree of one chunk: a flat list of nodes, parents first, over ranges of tokens.

use std::fmt;
use std::ops::Range;

use super::nodes::{NodeData, Nodes};
use super::{NodeKind, NodeKinds};
use crate::diagnostic::{Span, quoted};
use crate::lexer::{TokenKind, TokenList, Tokens};

#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) tokens: TokenList,
    /// Starts with the [`NodeKind::Chunk`].
    pub(super) nodes: Nodes,
}

impl Tree {
    pub fn root<'a>(&'a self, file: &'a str) -> Node<'a> {
        Node { file, tree: self, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    file: &'a str,
    tree: &'a Tree,
    index: usize,
}

impl<'a> Node<'a> {
    #[inline]
    fn slot(self) -> NodeData {
        self.tree.nodes.slots()[self.index]
    }

    /// Its place among the nodes of its chunk.
    pub fn index(self) -> usize {
        self.index
    }

    /// The node of the same chunk at an [`index`](Self::index).
    pub fn at(self, index: usize) -> Node<'a> {
        Node { index, ..self }
    }

    /// The index of the first later node that is no descendant.
    #[inline]
    fn end(self) -> usize {
        self.index + self.tree.nodes.reach(self.index).nodes
    }

    #[inline]
    pub fn kind(self) -> NodeKind {
        self.slot().kind
    }

    #[inline]
    pub fn tag(self) -> u32 {
        self.tree.nodes.tag(self.index)
    }

    /// Whether a dialect's grammar parsed this node, or gave it a place in its parent.
    #[inline]
    pub fn has_grammar(self) -> bool {
        self.tag() != 0
    }

    /// All tokens of the chunk.
    #[inline]
    pub fn tokens(self) -> Tokens<'a> {
        self.tree.tokens.view(self.file)
    }

    /// The indices of this node's tokens.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.first_token()..self.first_token() + self.tree.nodes.reach(self.index).tokens
    }

    #[inline]
    pub fn first_token(self) -> usize {
        self.slot().first_token as usize
    }

    pub fn first_kind(self) -> TokenKind {
        self.tokens().kind(self.first_token())
    }

    pub fn first_text(self) -> &'a str {
        self.tokens().text(self.first_token())
    }

    pub fn span(self) -> Span {
        self.tokens().span_of(self.range())
    }

    pub fn text(self) -> &'a str {
        self.tokens().text_of(self.range())
    }

    /// Like [`text`](Self::text) for a node that is not empty, and cheaper.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        let (tokens, range) = (self.tokens(), self.range());
        &self.file.as_bytes()[tokens.gap_range(range.start).end..tokens.end_before(range.end)]
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let (end, mut next) = (self.end(), self.index + 1);
        std::iter::from_fn(move || {
            let child = (next < end).then_some(self.at(next))?;
            next = child.end();
            Some(child)
        })
    }

    /// The node that starts just where this statement ends, which is the next one in its block.
    pub fn next_statement(self) -> Option<Node<'a>> {
        let next = (self.end() < self.tree.nodes.count()).then(|| self.at(self.end()))?;
        (next.first_token() == self.range().end).then_some(next)
    }

    pub fn children_of_kind(self, kind: NodeKind) -> impl Iterator<Item = Node<'a>> + Clone {
        self.children().filter(move |child| child.kind() == kind)
    }

    pub fn child(self, kind: NodeKind) -> Option<Node<'a>> {
        self.children_of_kind(kind).next()
    }

    /// This node and all below it, parents first.
    pub fn subtree(self) -> impl ExactSizeIterator<Item = Node<'a>> {
        self.nodes(self.index..self.end())
    }

    /// Nodes of the chunk by their index.
    pub fn nodes(self, indices: Range<usize>) -> impl ExactSizeIterator<Item = Node<'a>> {
        indices.map(move |index| Node { index, ..self })
    }

    /// The nodes at these indices that have one of the kinds. It tests 64 nodes into a bit mask,
    /// since a branch for each node would mostly be mispredicted.
    #[inline]
    pub fn nodes_of(
        self,
        indices: Range<usize>,
        kinds: NodeKinds,
    ) -> impl Iterator<Item = Node<'a>> {
        let strides = self.tree.nodes.slots()[indices.clone()].chunks(64);
        indices.step_by(64).zip(strides).flat_map(move |(first, slots)| {
            let mut found = slots
                .iter()
                .rfold(0, |found, slot| found << 1 | u64::from(kinds.contains(slot.kind)));
            std::iter::from_fn(move || {
                let offset = (found != 0).then(|| found.trailing_zeros() as usize)?;
                found &= found - 1;
                Some(self.at(first + offset))
            })
        })
    }

    /// The last node of the chunk that starts at or before a byte, or else the first.
    pub fn last_starting_by(self, offset: usize) -> Node<'a> {
        let starts_by =
            |slot: &NodeData| self.tokens().range(slot.first_token as usize).start <= offset;
        self.at(self.tree.nodes.slots().partition_point(starts_by).saturating_sub(1))
    }

    /// The index of the first node of the chunk that starts at or after a token.
    pub fn first_node_from(self, token: usize) -> usize {
        self.tree.nodes.slots().partition_point(|slot| (slot.first_token as usize) < token)
    }

    /// This node, and each below it whose text holds the byte at `offset`, outermost first.
    pub fn path_to(self, offset: usize) -> Vec<Node<'a>> {
        let holds = |child: &Node| child.span().range().contains(&offset);
        std::iter::successors(Some(self), |node| node.children().find(holds)).collect()
    }

    /// The innermost statement below this node, with an error or not, that holds a byte.
    pub fn statement_at(self, offset: usize) -> Option<Node<'a>> {
        let holds_statements = |it: Node| matches!(it.kind(), NodeKind::Region | NodeKind::Chunk);
        self.path_to(offset).windows(2).rfind(|pair| holds_statements(pair[0])).map(|pair| pair[1])
    }

    /// The tokens that belong to no child.
    pub fn own_tokens(self) -> impl Iterator<Item = usize> {
        let starts = std::iter::once(self.first_token())
            .chain(self.children().map(|child| child.range().end));
        let ends = self.children().map(Node::first_token).chain([self.range().end]);
        starts.zip(ends).flat_map(|(start, end)| start..end)
    }
}

/// One line a node, with the tokens that are its own.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut open_until: Vec<usize> = Vec::new();
        for node in self.subtree() {
            open_until.truncate(open_until.partition_point(|&end| end > node.index));
            write!(formatter, "{:indent$}{:?}", "", node.kind(), indent = 2 * open_until.len())?;
            for token in node.own_tokens() {
                write!(formatter, " {}", quoted(node.tokens().text(token)).trim_matches('`'))?;
            }
            writeln!(formatter)?;
            open_until.push(node.end());
        }
        Ok(())
    }
}
