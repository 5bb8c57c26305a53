//! Finds the statements that some symbols need.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{ChunkAnalysis, NameKind};
use crate::dialect::Trait;
use crate::syntax::{Function, Node, NodeKind};

/// How much of a statement is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Its own text, and only those statements of its regions that are needed themselves.
    Shell,
    Whole,
}

/// The statements that are kept, by the indices of their nodes.
pub type Needs = FxHashMap<usize, Need>;

struct Search<'a> {
    chunk: &'a ChunkAnalysis,
    needs: Needs,
    /// The statements of each shell and of the chunk, in order.
    members: FxHashMap<usize, Vec<Node<'a>>>,
    /// Kept text whose names are still to be followed.
    pending: Vec<Range<usize>>,
    /// The unnamed operations that are kept with a symbol, by the offset of its name.
    companions: FxHashMap<usize, Vec<Node<'a>>>,
    /// The offset of each symbol's name, by the index of its node.
    symbols: FxHashMap<usize, usize>,
}

pub fn statements<'a>(shell: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let is_chunk = shell.kind() == NodeKind::Chunk;
    let regions = shell.regions().take_while(move |_| !is_chunk);
    is_chunk.then_some(shell).into_iter().chain(regions).flat_map(Node::children)
}

pub fn of(chunk: &ChunkAnalysis, wanted: Vec<Node>) -> Needs {
    let symbols = chunk.symbols().into_iter().map(|it| (it.node.index(), it.name_span().start()));
    let (needs, members, pending, companions) = Default::default();
    let mut search =
        Search { chunk, needs, members, pending, companions, symbols: symbols.collect() };
    search.keep(chunk.root(), Need::Shell);
    for symbol in wanted {
        search.keep_at(search.symbols[&symbol.index()], Need::Whole, true);
    }
    let mut followed = FxHashSet::default();
    while let Some(bytes) = search.pending.pop() {
        for (place, name) in chunk.names().within(bytes) {
            // Of `@outer::@inner`, the outer symbol is needed only to hold the inner.
            let leads_on =
                chunk.root().tokens().file()[place.end()..].trim_start().starts_with("::");
            let need =
                if name.kind() == NameKind::Symbol && leads_on { Need::Shell } else { Need::Whole };
            let definition = name.definition().start();
            if place != name.definition() && followed.insert((definition, need == Need::Whole)) {
                search.keep_at(definition, need, false);
            }
        }
    }
    search.needs
}

impl<'a> Search<'a> {
    /// Keeps the statement that defines the name at an offset. The operations around it are kept
    /// whole unless they are known to be mere tables, or the symbol `is_wanted` by itself.
    fn keep_at(&mut self, offset: usize, need: Need, is_wanted: bool) {
        let mut shell = self.chunk.root();
        while self.needs[&shell.index()] == Need::Shell {
            let members = &self.members[&shell.index()];
            let later = members.partition_point(|it| it.span().end() <= offset);
            let Some(&member) = members.get(later).filter(|it| it.span().start() <= offset) else {
                return;
            };
            let is_inside = member.regions().any(|it| it.span().range().contains(&offset));
            let may_be_shell =
                self.has(member, Trait::SymbolTable) || (is_wanted && !self.is_function(member));
            let is_shell = may_be_shell && (is_inside || need == Need::Shell);
            self.keep(member, if is_shell { Need::Shell } else { Need::Whole });
            shell = member;
        }
    }

    fn has(&self, node: Node, wanted: Trait) -> bool {
        node.kind().is_operation()
            && node.definition(&self.chunk.dialects.0).is_some_and(|it| it.has(wanted))
    }

    fn is_function(&self, node: Node) -> bool {
        Function::cast(node).is_some() || self.has(node, Trait::Function)
    }

    fn keep(&mut self, node: Node<'a>, need: Need) {
        if self.needs.get(&node.index()) >= Some(&need) {
            return;
        }
        self.needs.insert(node.index(), need);
        if need == Need::Shell {
            return self.open(node);
        }
        self.pending.push(node.span().range());
        let companions = self.symbols.get(&node.index()).and_then(|it| self.companions.remove(it));
        for companion in companions.unwrap_or_default() {
            // An operation with a region may initialize a global, but of a function it is a caller.
            if companion.regions().next().is_none() || !self.is_function(node) {
                self.keep(companion, Need::Whole);
            }
        }
    }

    /// Notes the members of a shell, and keeps those that belong to all of it.
    fn open(&mut self, shell: Node<'a>) {
        if shell.kind() != NodeKind::Chunk {
            let pieces = shell.pieces_around_regions().into_iter();
            self.pending.extend(pieces.map(|it| shell.tokens().span_of(it).range()));
        }
        self.members.insert(shell.index(), statements(shell).collect());
        for member in statements(shell) {
            let is_unnamed =
                member.kind().is_operation() && !self.symbols.contains_key(&member.index());
            let (has_regions, names) = (member.regions().next().is_some(), self.chunk.names());
            let used = names.within(member.span().range()).map(|(_, name)| name);
            let mut symbols = used
                .clone()
                .filter(|it| it.kind() == NameKind::Symbol)
                .map(|it| it.definition().start());
            if member.kind() == NodeKind::BlockLabel {
                self.keep(member, Need::Whole);
            } else if is_unnamed && has_regions && !self.has(member, Trait::SymbolTable) {
                symbols.for_each(|it| self.companions.entry(it).or_default().push(member));
            } else if is_unnamed
                && !has_regions
                && used.clone().all(|it| it.kind() != NameKind::Value)
            {
                // It declares something: of one symbol, as an entry point does, or of the whole
                // shell, as an include or a terminator does.
                match symbols.next() {
                    Some(symbol) => self.companions.entry(symbol).or_default().push(member),
                    None => self.keep(member, Need::Whole),
                }
            }
        }
    }
}
