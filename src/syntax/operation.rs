//! Accessors for the node of an operation, be it generic, known or opaque.

use std::borrow::Cow;
use std::ops::Range;

use super::{Node, NodeKind};
use crate::dialect::{Definition, DefinitionId, Lookup, Registry};
use crate::lexer::{TokenKind, string};

impl<'a> Node<'a> {
    /// The token of an operation's name.
    pub fn name_token(self) -> usize {
        let results = self.children().next().filter(|first| first.kind() == NodeKind::Results);
        let name = results.map_or(self.first_token(), |results| results.range().end + 1);
        // An operation with an error may end before its name.
        name.min(self.tokens().last())
    }

    /// An operation's name, without quotes.
    pub fn operation_name(self) -> Cow<'a, str> {
        string::spelled(self.tokens().text(self.name_token()))
    }

    /// The definition that an operation was parsed by, or else the one that has its name.
    pub fn definition(self, dialects: &Registry) -> Option<&Definition> {
        if let Some(id) = DefinitionId::from_tag(self.tag()) {
            return Some(dialects.definition(id));
        }
        match dialects.operation(&self.operation_name(), Some("builtin")) {
            Lookup::Known(definition) => Some(definition),
            _ => None,
        }
    }

    fn dictionaries(self) -> impl Iterator<Item = Node<'a>> {
        self.children().filter_map(move |child| match child.kind() {
            NodeKind::Dictionary => Some(child),
            NodeKind::FunctionAttributes | NodeKind::Properties => {
                child.child(NodeKind::Dictionary)
            }
            _ => None,
        })
    }

    /// An operation's regions, whatever brackets they stand in.
    pub fn regions(self) -> impl Iterator<Item = Node<'a>> {
        let (mut next, end) = (self.index() + 1, self.index() + self.subtree().len());
        std::iter::from_fn(move || {
            let region = self.nodes(next..end).find(|node| node.kind() == NodeKind::Region)?;
            next = region.index() + region.subtree().len();
            Some(region)
        })
    }

    /// The tokens of an operation before, between and after its regions, from its name on.
    pub fn pieces_around_regions(self) -> Vec<Range<usize>> {
        let starts = [self.name_token()].into_iter().chain(self.regions().map(|it| it.range().end));
        let ends = self.regions().map(Node::first_token).chain([self.range().end]);
        starts.zip(ends).map(|(start, end)| start..end.max(start)).collect()
    }

    /// The tokens of an operation's values and blocks, outside its results and its regions.
    pub fn own_names(self) -> Vec<usize> {
        let (tokens, own) = (self.tokens(), self.pieces_around_regions().into_iter().flatten());
        own.filter(|&at| matches!(tokens.kind(at), TokenKind::ValueName | TokenKind::BlockName))
            .collect()
    }

    pub fn is_custom_without_grammar(self) -> bool {
        self.kind().is_operation()
            && self.kind() != NodeKind::GenericOperation
            && !self.has_grammar()
    }

    /// The `loc(…)` that ends an operation, unless it is the value of an attribute.
    #[inline]
    pub fn trailing_location(self) -> Option<Node<'a>> {
        use TokenKind::*;
        let (tokens, end) = (self.tokens(), self.range().end);
        (tokens.kind_before(end) == RightParen).then(|| self.children().last())?.filter(|last| {
            (last.kind(), last.tag(), last.range().end) == (NodeKind::Location, 0, end)
                && (self.has_grammar()
                    || !matches!(
                        tokens.kind_before(last.first_token()),
                        Equal | Comma | Colon | Arrow
                    ))
        })
    }

    /// Every operation in this node, in the order of the text.
    pub fn operations(self) -> impl Iterator<Item = Node<'a>> {
        self.subtree().filter(|node| node.kind().is_operation())
    }

    /// The offset of an operation's name. It identifies the operation in every tree of the same
    /// text, and in the IR.
    pub fn name_offset(self) -> usize {
        self.tokens().range(self.name_token()).start
    }

    /// An operation's first region.
    pub fn body(self) -> Option<Node<'a>> {
        self.children().find(|&child| self.is_region(child))
    }

    /// Whether a child of an operation is a region. Without a grammar, only what is around `{}`
    /// tells it from a dictionary.
    pub fn is_region(self, child: Node) -> bool {
        let (tokens, braces) = (self.tokens(), child.range());
        let is_opaque = matches!(self.kind(), NodeKind::OpaqueOperation | NodeKind::OpaqueFunction);
        match child.kind() {
            NodeKind::Region | NodeKind::Dictionary if is_opaque => {
                let is_empty = braces.len() == 2;
                !tokens.is_keyword(braces.start - 1, "attributes")
                    && if is_empty {
                        tokens.kind(braces.end) != TokenKind::Colon
                    } else {
                        child.kind() == NodeKind::Region
                    }
            }
            kind => kind == NodeKind::Region,
        }
    }

    /// The value of an operation's attribute.
    pub fn attribute_value(self, key: &str) -> Option<Node<'a>> {
        let mut entries = self.dictionaries().flat_map(Node::children);
        entries.find(|entry| entry.has_key(key))?.children().next()
    }

    /// The token of `weak` in `#llvm.linkage<weak>`.
    pub fn linkage_token(self) -> Option<usize> {
        (self.kind() == NodeKind::LinkageAttribute).then(|| self.first_token() + 2)
    }

    /// Whether it is an entry of a dictionary with this key.
    fn has_key(self, key: &str) -> bool {
        self.kind() == NodeKind::Entry && string::spelled_bytes(self.first_text()) == key.as_bytes()
    }
}
