use std::borrow::Cow;
use std::fmt;

use crate::diagnostic::Span;
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind};

/// An argument or a result of a [`Function`](super::Function).
#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub(super) node: Node<'a>,
}

impl<'a> Parameter<'a> {
    /// The value's name with its `%`, if it has one.
    pub fn name(self) -> Option<&'a str> {
        let tokens = self.node.tokens();
        let mut before_type = self.node.first_token()..self.type_start();
        before_type.find(|&at| tokens.kind(at) == TokenKind::ValueName).map(|at| tokens.text(at))
    }

    /// The type as it is written. Where a dialect has a form of its own, such as `in %a : i1`,
    /// this is what stands between the first `:` and the attributes.
    pub fn ty(self) -> &'a str {
        let start = self.type_start();
        let is_suffix = |child: &Node| {
            matches!(child.kind(), NodeKind::Dictionary | NodeKind::Location)
                && child.first_token() > start
        };
        let end =
            self.node.children().find(is_suffix).map_or(self.node.range().end, Node::first_token);
        self.node.tokens().text_of(start..end)
    }

    /// The entries of the dictionary after the type.
    pub fn attributes(self) -> impl Iterator<Item = NamedAttribute<'a>> {
        NamedAttribute::all_in(Some(self.node))
    }

    /// From the name to the location.
    pub fn span(self) -> Span {
        self.node.span()
    }

    pub(in crate::syntax) fn is_ellipsis(self) -> bool {
        self.node.first_kind() == TokenKind::Ellipsis
    }

    fn type_start(self) -> usize {
        let colon =
            self.node.own_tokens().find(|&at| self.node.tokens().kind(at) == TokenKind::Colon);
        colon.map_or(self.node.first_token(), |colon| colon + 1)
    }
}

impl fmt::Debug for Parameter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Parameter").field(&self.node.text()).finish()
    }
}

/// One entry of an attribute dictionary.
#[derive(Clone, Copy)]
pub struct NamedAttribute<'a> {
    pub(super) node: Node<'a>,
}

impl<'a> NamedAttribute<'a> {
    /// The entries of the dictionary that is a child of `parent`.
    pub(super) fn all_in(parent: Option<Node<'a>>) -> impl Iterator<Item = Self> {
        let dictionary = parent.and_then(|parent| parent.child(NodeKind::Dictionary));
        let entries =
            dictionary.into_iter().flat_map(|node| node.children_of_kind(NodeKind::Entry));
        entries.map(|node| NamedAttribute { node })
    }

    /// The key, without quotes or escapes.
    pub fn name(self) -> Cow<'a, str> {
        string::spelled(self.node.first_text())
    }

    /// The value as it is written, or `None` for a key that stands alone.
    pub fn value(self) -> Option<&'a str> {
        self.node.children().next().map(Node::text)
    }

    /// The key and the value.
    pub fn span(self) -> Span {
        self.node.span()
    }
}

impl fmt::Debug for NamedAttribute<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("NamedAttribute").field(&self.node.text()).finish()
    }
}
