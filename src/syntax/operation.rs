//! The parts that operations of every kind of node have.

use std::borrow::Cow;

use super::{Node, NodeKind};
use crate::dialect::{Definition, DefinitionId, Lookup, Registry};
use crate::lexer::{TokenKind, string};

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

    /// The grammar that an operation was parsed by, or else that of its name.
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

    /// Whether it is an entry of a dictionary with this key.
    fn has_key(self, key: &str) -> bool {
        self.kind() == NodeKind::Entry && string::spelled_bytes(self.first_text()) == key.as_bytes()
    }
}
