//! Finds the dictionaries that hold an operation's attributes.

use std::ops::Range;

use super::{Node, NodeKind};
use crate::dialect::{Binding, Definition};
use crate::lexer::{TokenKind, Tokens, string};

/// Stands for a region whose contents do not matter. Unlike `{}`, it cannot be a dictionary.
pub const REGION_STUB: &str = "{\"any.op\"() : () -> ()}";

pub struct Dictionary<'a> {
    node: Node<'a>,
    pub tokens: Tokens<'a>,
    pub braces: Range<usize>,
    /// The token range of each entry, starting at the key.
    pub entries: Vec<Range<usize>>,
    /// Whether the dictionary is inside `<…>`.
    pub is_properties: bool,
    pub owner: DictionaryOwner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DictionaryOwner {
    Operation,
    /// The dictionary is the value of an alias, which other operations may share.
    Alias,
    /// The dictionary follows a `=` that no grammar explains, so it may be an attribute's value.
    Unknown,
}

impl<'a> Dictionary<'a> {
    /// `grammar` is the definition that the operation `node` was parsed by.
    pub fn all_of(node: Node<'a>, grammar: Option<&Definition>) -> Vec<Self> {
        let is_dictionary = |&child: &Node| match (grammar, child.kind()) {
            (Some(definition), _) => {
                matches!(definition.binding(child.tag()), Some(Binding::Dictionary { .. }))
            }
            (_, NodeKind::FunctionAttributes | NodeKind::Properties) => true,
            (_, NodeKind::Dictionary | NodeKind::Region) => !node.is_region(child),
            (_, NodeKind::OpaqueGroup) => is_lone_key(child),
            (_, NodeKind::OpaqueAngles) => child.child(NodeKind::Dictionary).is_some_and(|inner| {
                inner.range().len() + 2 == child.range().len()
                    && !child.tokens().touches_previous(child.first_token())
            }),
            _ => false,
        };
        node.children().filter(is_dictionary).filter_map(Dictionary::of).collect()
    }

    fn of(child: Node<'a>) -> Option<Self> {
        let tokens = child.tokens();
        let written = match child.kind() {
            NodeKind::FunctionAttributes | NodeKind::Properties | NodeKind::OpaqueAngles => {
                child.children().next()?
            }
            _ => child,
        };
        let node = resolved(written)?;
        let braces = node.range();
        let entries = match node.kind() {
            NodeKind::Dictionary => node.children().map(Node::range).collect(),
            // `{key}` was parsed as an opaque group or a region, so it has no entry node.
            _ if braces.len() == 3 => std::iter::once(braces.start + 1..braces.end - 1).collect(),
            _ if braces.len() == 2 => Vec::new(),
            _ => return None,
        };
        let is_properties = tokens.kind_before(written.first_token()) == TokenKind::Less;
        let follows_equal = tokens.kind_before(braces.start) == TokenKind::Equal;
        let owner = match node.index() == written.index() {
            false => DictionaryOwner::Alias,
            true if follows_equal && !child.has_grammar() => DictionaryOwner::Unknown,
            true => DictionaryOwner::Operation,
        };
        Some(Dictionary { node, tokens, braces, entries, is_properties, owner })
    }

    /// The token of each key, with its value unless that is `unit`. An entry whose value is no
    /// attribute is left out.
    pub fn attributes(&self) -> impl Iterator<Item = (&'a str, Option<Node<'a>>)> + use<'a> {
        let is_parsed = self.node.kind() == NodeKind::Dictionary;
        let lone_key = self.entries.first().filter(|_| !is_parsed);
        let lone_key = lone_key.map(|key| (self.tokens.text(key.start), None));
        let entries = self.node.children_of_kind(NodeKind::Entry);
        let entries = entries.map(|entry| (entry.first_text(), entry.children().next()));
        entries
            .filter(|(_, value)| value.is_none_or(|it| it.kind() != NodeKind::OpaqueValue))
            .chain(lone_key)
    }

    pub fn is_entry_of(&self, entry: &Range<usize>, key: &str) -> bool {
        (entry.len() == 1 || self.tokens.kind(entry.start + 1) == TokenKind::Equal)
            && string::spelled_bytes(self.tokens.text(entry.start)) == key.as_bytes()
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| self.is_entry_of(entry, key))
    }
}

/// Matches `{a.b}`, which without a grammar is parsed as an opaque group and not as a dictionary.
fn is_lone_key(group: Node) -> bool {
    let key = group.tokens().kind(group.first_token() + 1);
    group.first_kind() == TokenKind::LeftBrace
        && group.range().len() == 3
        && (key.is_word() || key == TokenKind::String)
}

/// Follows aliases from `attribute` to the `{…}` node that it stands for.
fn resolved(mut attribute: Node) -> Option<Node> {
    while attribute.first_kind() != TokenKind::LeftBrace {
        let earlier =
            attribute.at(0).children().take_while(|it| it.range().end <= attribute.first_token());
        let mut aliases = earlier.filter(|it| it.kind() == NodeKind::AliasDefinition);
        attribute = aliases.find(|it| it.first_text() == attribute.text())?.children().next()?;
    }
    Some(attribute)
}
