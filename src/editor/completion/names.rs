//! Offers the values, blocks, symbols and aliases that the text defines.

use rustc_hash::FxHashSet;

use super::{Completion, Cursor};
use crate::dialect::Trait;
use crate::editor::TokenClass;
use crate::editor::hints::types_named;
use crate::editor::hover::summary;
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind, Symbol};

/// A dump may define more names than anyone would scroll through.
const MOST_OFFERED: usize = 500;

/// The first of the candidates. If there are too many, only those that start as the user has.
fn narrowed<T>(
    cursor: &Cursor,
    mut all: Vec<T>,
    label: impl Fn(&T) -> &str,
) -> impl Iterator<Item = T> {
    if all.len() > MOST_OFFERED {
        all.retain(|it| label(it).starts_with(cursor.typed));
    }
    all.into_iter().take(MOST_OFFERED)
}

/// The values in scope, the nearest first.
pub fn values(cursor: &Cursor) -> Vec<Completion> {
    let (tokens, analysis, mut visible) = (cursor.tokens, cursor.analysis, Vec::new());
    let current = cursor.written().start;
    let is_current = |it: &Node| it.first_token() == current && !cursor.starts_operation();
    let mut is_in_region = false;
    for &node in cursor.path.iter().rev() {
        if matches!(node.kind(), NodeKind::Region | NodeKind::Chunk) {
            is_in_region = true;
            let earlier =
                node.children().take_while(|it| it.range().end <= cursor.at && !is_current(it));
            let defining = earlier.filter_map(|it| match it.kind() {
                NodeKind::BlockLabel => Some(it),
                _ => it.child(NodeKind::Results),
            });
            let start = visible.len();
            visible.extend(defining.flat_map(Node::range));
            visible[start..].reverse();
        } else if is_in_region && (node.kind().is_operation() || node.kind() == NodeKind::Error) {
            let defines = |&at: &usize| {
                let name = analysis.names().at(tokens.range(at).start);
                at < cursor.at && name.is_some_and(|it| it.definition() == tokens.span(at))
            };
            visible.extend(node.own_names().into_iter().filter(defines));
            if node.definition(cursor.dialects).is_some_and(|it| it.has(Trait::Isolated)) {
                break;
            }
        }
    }
    let mut seen = FxHashSet::default();
    visible.retain(|&at| tokens.kind(at) == TokenKind::ValueName && seen.insert(tokens.text(at)));
    let offer = |at: usize| {
        let start = tokens.range(at).start;
        let ty = analysis.operation_at(start).and_then(|it| types_named(it, start));
        cursor.offer(TokenClass::Value, tokens.text(at), ty.unwrap_or_default())
    };
    let visible = Vec::from_iter(visible.into_iter().map(|at| (at, tokens.text(at))));
    narrowed(cursor, visible, |it| it.1).map(|it| offer(it.0)).collect()
}

pub fn blocks(cursor: &Cursor) -> Vec<Completion> {
    let region = cursor.path.iter().rfind(|it| it.kind() == NodeKind::Region);
    let labels = region.into_iter().flat_map(|it| it.children_of_kind(NodeKind::BlockLabel));
    statements(cursor, TokenClass::Block, labels.collect())
}

pub fn aliases(cursor: &Cursor) -> Vec<Completion> {
    let all = cursor.analysis.root().children_of_kind(NodeKind::AliasDefinition);
    let sigil = &cursor.typed[..1];
    let class = if sigil == "!" { TokenClass::Type } else { TokenClass::Attribute };
    statements(cursor, class, all.filter(|it| it.first_text().starts_with(sigil)).collect())
}

/// Offers the name that each statement starts with.
fn statements(cursor: &Cursor, class: TokenClass, all: Vec<Node>) -> Vec<Completion> {
    let offered = narrowed(cursor, all, |it| it.first_text());
    offered.map(|it| cursor.offer(class, it.first_text(), summary(it))).collect()
}

/// The symbols of the nearest operation that has any, or after `@outer::` those of that symbol.
pub fn symbols(cursor: &Cursor) -> Vec<Completion> {
    let (tokens, mut all) = (cursor.tokens, cursor.analysis.symbols());
    all.retain(|it| it.name_token != cursor.at);
    let has_members = |node: &&Node| all.iter().any(|it| it.parent == node.index());
    let mut parent = cursor.path.iter().rfind(has_members).map(|it| it.index());

    let separator = [TokenKind::SymbolName, TokenKind::Colon, TokenKind::Colon];
    let outer = tokens.kinds()[..cursor.at].rchunks(3).take_while(|it| *it == separator).count();
    for at in (1..=outer).rev().map(|back| cursor.at - 3 * back) {
        let name = string::spelled(&tokens.text(at)[1..]);
        let symbol = all.iter().find(|it| Some(it.parent) == parent && it.name() == name);
        parent = symbol.map(|it| it.node.index());
    }

    let members = all.into_iter().filter(|it| Some(it.parent) == parent);
    let members = members.map(|it: Symbol| (string::symbol_reference(&it.name()), it.node));
    let offered = narrowed(cursor, members.collect(), |it| &it.0);
    offered.map(|(label, node)| cursor.offer(TokenClass::Symbol, label, summary(node))).collect()
}
