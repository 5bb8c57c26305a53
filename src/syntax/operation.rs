//! The parts that operations of every kind of node have.

use std::borrow::Cow;

use super::{Node, NodeKind};
use crate::lexer::string;

impl<'a> Node<'a> {
    /// The token of an operation's name.
    pub fn name_token(self) -> usize {
        let results = self.children().next().filter(|first| first.kind() == NodeKind::Results);
        results.map_or(self.first_token(), |results| results.range().end + 1)
    }

    /// An operation's name, without quotes.
    pub fn operation_name(self) -> Cow<'a, str> {
        string::spelled(self.tokens().text(self.name_token()))
    }

    /// An operation's dictionaries, each with the node that adds `attributes` or `<…>` to it.
    pub fn dictionaries(self) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        self.children().filter_map(move |child| match child.kind() {
            NodeKind::Dictionary if !self.is_empty_body(child) => Some((child, child)),
            NodeKind::FunctionAttributes | NodeKind::Properties => {
                Some((child.child(NodeKind::Dictionary)?, child))
            }
            _ => None,
        })
    }

    /// An operation's first region.
    pub fn body(self) -> Option<Node<'a>> {
        self.children().find(|&child| child.kind() == NodeKind::Region || self.is_empty_body(child))
    }

    /// Without a grammar `{}` parses as a dictionary, but at an operation's end it is a region.
    fn is_empty_body(self, child: Node) -> bool {
        let (tokens, braces) = (self.tokens(), child.range());
        (self.kind(), child.kind()) == (NodeKind::OpaqueOperation, NodeKind::Dictionary)
            && braces.len() == 2
            && (braces.end == self.range().end || tokens.is_keyword(braces.end, "loc"))
            && !tokens.is_keyword(braces.start - 1, "attributes")
    }

    /// The value of an operation's attribute.
    pub fn attribute_value(self, key: &str) -> Option<Node<'a>> {
        let mut entries = self.dictionaries().flat_map(|(dictionary, _)| dictionary.children());
        entries.find(|entry| entry.has_key(key))?.children().next()
    }

    /// Whether it is an entry of a dictionary with this key.
    pub fn has_key(self, key: &str) -> bool {
        self.kind() == NodeKind::Entry && string::spelled_bytes(self.first_text()) == key.as_bytes()
    }

    /// The innermost operation that holds the byte at `offset`.
    pub fn operation_at(self, offset: usize) -> Option<Node<'a>> {
        let mut node = self.last_starting_by(offset);
        let holds = |node: Node| node.kind().is_operation() && offset < node.span().end();
        while !holds(node) {
            node = node.at(node.index().checked_sub(1)?);
        }
        Some(node)
    }
}
