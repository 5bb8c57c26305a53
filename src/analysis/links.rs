//! Links the nodes of a chunk's tree to the operations of its IR, and its aliases to their uses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ChunkAnalysis;
use crate::diagnostic::Span;
use crate::ir::constant::OpaqueText;
use crate::ir::{Module, Operation, RawOperationId};
use crate::lexer::{TokenKind::*, body};
use crate::syntax::{Node, NodeKind};

pub struct Links {
    /// The index of each operation's node, in the order of the text.
    pub operations: Vec<(usize, RawOperationId)>,
    /// The index of each alias's definition, in the same order, with the uses of the alias.
    pub aliases: Vec<(usize, Vec<Span>)>,
}

impl Links {
    pub fn new(root: Node, module: &Module) -> Self {
        // An implied operation has the span of the operation around it, which comes first.
        let mut by_offset = FxHashMap::default();
        for operation in module.root().descendants().filter(|it| !it.span().range().is_empty()) {
            by_offset.entry(operation.span().start()).or_insert(operation.raw_id());
        }
        let nodes =
            root.subtree().filter(|it| it.kind().is_operation() || it.kind() == NodeKind::Error);
        let operations =
            nodes.filter_map(|node| Some((node.index(), by_offset.remove(&node.name_offset())?)));
        Links { operations: operations.collect(), aliases: alias_uses(root) }
    }
}

fn alias_uses(root: Node) -> Vec<(usize, Vec<Span>)> {
    let (tokens, definitions) = (root.tokens(), root.children_of_kind(NodeKind::AliasDefinition));
    let mut uses: FxHashMap<_, _> =
        definitions.clone().map(|it| (it.first_text(), Vec::new())).collect();
    let names =
        tokens.find_all(|kind| matches!(kind, AttributeName | TypeName | HashNumber | DialectBody));
    let defining: FxHashSet<_> = definitions.clone().map(Node::first_token).collect();
    for at in names.filter(|&at| !defining.contains(&at) && !tokens.is_result_number(at)) {
        for (_, name) in
            body::outside_strings(tokens.text(at)).flat_map(OpaqueText::possible_aliases)
        {
            uses.entry(name).and_modify(|uses| uses.push(Span::of(name, tokens.file())));
        }
    }
    definitions.map(|it| (it.index(), uses.remove(it.first_text()).unwrap_or_default())).collect()
}

impl ChunkAnalysis {
    pub fn operation_of(&self, node: Node) -> Option<Operation<'_>> {
        let all = &self.links().operations;
        let index = all.binary_search_by_key(&node.index(), |&(node, _)| node).ok()?;
        Some(self.module().operation_at(all[index].1))
    }

    pub fn node_of(&self, operation: Operation) -> Option<Node<'_>> {
        let (all, root, offset) = (&self.links().operations, self.root(), operation.span().start());
        let index = all.partition_point(|&(node, _)| root.at(node).name_offset() < offset);
        all.get(index).filter(|it| it.1 == operation.raw_id()).map(|it| root.at(it.0))
    }

    /// The innermost operation whose text holds the byte at `offset`.
    pub fn operation_at(&self, offset: usize) -> Option<Operation<'_>> {
        let (all, root) = (&self.links().operations, self.root());
        let later = all.partition_point(|&(node, _)| root.at(node).span().start() <= offset);
        let mut outwards = self.module().operation_at(all[later.checked_sub(1)?].1).ancestors();
        outwards.find(|it| it.whole_span().is_some_and(|span| offset < span.end()))
    }

    /// Where the text at `offset` takes effect: there, or wherever the alias that holds it is used.
    pub fn sites(&self, offset: usize) -> Vec<usize> {
        let (aliases, root) = (&self.links().aliases, self.root());
        let (mut pending, mut sites, mut seen) = (vec![offset], Vec::new(), FxHashSet::default());
        while let Some(offset) = pending.pop() {
            let later = aliases.partition_point(|&(node, _)| root.at(node).span().end() <= offset);
            match aliases.get(later).filter(|&&(node, _)| root.at(node).span().start() <= offset) {
                Some((_, uses)) if seen.insert(later) => {
                    pending.extend(uses.iter().map(|it| it.start()))
                }
                Some(_) => {}
                None => sites.push(offset),
            }
        }
        sites
    }
}
