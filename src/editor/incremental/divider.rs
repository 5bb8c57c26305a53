//! Divides a chunk into units.
//!
//! That works where the statements share no values or blocks, and no two are on one line.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};

use super::unit::{Opacity, Unit, UnitKind, key};
use crate::analysis::ChunkAnalysis;
use crate::dialect::Trait;
use crate::ir::Operation;
use crate::lexer::{TokenKind, Tokens, trivia};
use crate::syntax::{NameRole, Node, NodeKind, NodeKinds, Surroundings, Symbol};

/// The units of a chunk or a slice, in the order of the text.
///
/// A broken statement may define any value that it names. So it can be a unit only in a slice that
/// has every user of an undefined value, which `accepts_broken` promises.
pub fn units_of(chunk: &ChunkAnalysis, accepts_broken: bool) -> Option<Vec<Unit>> {
    let (operations, opaque_offsets, units) = Default::default();
    let mut divider = Divider { chunk, accepts_broken, operations, opaque_offsets, units };
    if chunk.has_grammars {
        let module = chunk.module();
        divider.note_members(module.root());
        let opaque =
            module.opaque_operations.keys().map(|&id| module.operation_at(id).span().start());
        divider.opaque_offsets.extend(opaque);
        divider.opaque_offsets.sort_unstable();
    }
    divider.divide(chunk.root(), chunk.range().start, None).then_some(divider.units)
}

/// The `distinct[N]` attributes and the types with a name in quotes. The whole chunk must agree on
/// what each of these stands for.
pub fn identities(statement: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    const KINDS: NodeKinds = NodeKinds::of(&[NodeKind::DistinctAttribute, NodeKind::NamedType]);
    let (first, tokens) = (statement.index(), statement.tokens());
    statement.nodes_of(first..first + statement.subtree().len(), KINDS).filter(move |node| {
        node.kind() == NodeKind::DistinctAttribute
            || tokens.kinds()[node.range()].contains(&TokenKind::String)
    })
}

struct Divider<'a> {
    chunk: &'a ChunkAnalysis,
    accepts_broken: bool,
    /// The operations that may be units, by the offset of their name.
    operations: FxHashMap<usize, Operation<'a>>,
    /// Where the name of each opaque operation is, in order.
    opaque_offsets: Vec<usize>,
    units: Vec<Unit>,
}

impl<'a> Divider<'a> {
    fn note_members(&mut self, operation: Operation<'a>) {
        if !operation.span().range().is_empty() {
            self.operations.entry(operation.span().start()).or_insert(operation);
        }
        if operation.has(Trait::SymbolTable) {
            crate::stack::with_room(|| operation.children().for_each(|it| self.note_members(it)));
        }
    }

    /// Adds the statements of a chunk or a region, unless they cannot be units.
    fn divide(&mut self, scope: Node<'a>, mut start: usize, parent: Option<usize>) -> bool {
        if !scope.children().all(|it| self.stands_alone(it)) {
            return false;
        }
        for statement in scope.children() {
            let end = end_of_lines(statement);
            self.add(statement, std::mem::replace(&mut start, end)..end, parent);
        }
        true
    }

    fn stands_alone(&self, statement: Node<'a>) -> bool {
        let (tokens, next) = (statement.tokens(), statement.range().end);
        let has_own_lines = tokens.starts_line(statement.first_token())
            && (tokens.starts_line(next) || next == tokens.last());
        has_own_lines
            && match statement.kind() {
                NodeKind::AliasDefinition | NodeKind::Metadata => true,
                NodeKind::Error => {
                    self.accepts_broken && statement.first_kind() != TokenKind::ValueName
                }
                kind => kind.is_operation() && !self.shares_names(statement),
            }
    }

    /// Whether an operation may define or use a value or a block of the region that it is in.
    fn shares_names(&self, node: Node<'a>) -> bool {
        if node.first_kind() == TokenKind::ValueName {
            return true;
        }
        let may_define = || {
            let (names, definition) = (node.own_names(), node.definition(&self.chunk.dialects.0));
            let role_of = node.name_roles(&names, Surroundings::TOP_LEVEL, definition);
            names.iter().any(|&at| role_of(at) == NameRole::MaybeShared)
        };
        match self.operations.get(&node.name_offset()) {
            None => self.chunk.has_grammars || may_define(),
            Some(it) if it.operands().len() + it.successors().len() > 0 => true,
            Some(it) if it.is_opaque() => may_define(),
            Some(it) => it.regions().len() > 0 && !it.has(Trait::Isolated),
        }
    }

    fn opacity(&self, node: Node, with_regions: bool) -> Opacity {
        let bytes = if with_regions {
            node.span().range()
        } else {
            node.name_offset()..node.name_offset() + 1
        };
        let later = self.opaque_offsets.partition_point(|&it| it < bytes.start);
        let mut nodes = node.subtree().take(if with_regions { usize::MAX } else { 1 });
        match self.opaque_offsets.get(later) {
            Some(offset) if !bytes.contains(offset) => Opacity::None,
            Some(_) if nodes.any(Node::is_custom_without_grammar) => Opacity::NoGrammar,
            Some(_) => Opacity::Error,
            None => Opacity::None,
        }
    }

    fn add(&mut self, node: Node<'a>, lines: Range<usize>, parent: Option<usize>) {
        let (index, dialects) = (self.units.len(), &self.chunk.dialects.0);
        let kind = match node.kind() {
            NodeKind::Metadata => UnitKind::Metadata,
            NodeKind::AliasDefinition => UnitKind::Alias,
            _ => UnitKind::Member,
        };
        let operation = self.operations.get(&node.name_offset()).copied();
        let in_text = || {
            Symbol::defined_by(node, Surroundings::TOP_LEVEL, dialects)
                .map(|it| key(b'@', it.written_name()))
        };
        let name = match node.bytes()[0] {
            sigil @ (b'#' | b'!') => Some(key(sigil, &node.first_text()[1..])),
            _ if kind == UnitKind::Metadata => None,
            // Only the IR knows a `sym_name` that is an alias.
            _ => in_text().or_else(|| Some(key(b'@', &operation?.symbol_name()?))),
        };
        self.units.push(Unit {
            kind,
            interior: lines.end..lines.end,
            lines,
            statement: node.span().range(),
            parent,
            name,
            is_broken: node.kind() == NodeKind::Error,
            is_opaque: operation.is_some_and(Operation::is_opaque),
            opacity: self.opacity(node, false),
            ..Unit::default()
        });
        let is_table = kind == UnitKind::Member
            && node.definition(dialects).is_some_and(|it| it.has(Trait::SymbolTable));
        if is_table && crate::stack::with_room(|| self.add_members(node, index)) {
            return;
        }
        let is_exposed = is_table || operation.is_some_and(|it| (it.hooks().exposes_body)(it));
        let opacity = self.opacity(node, true);
        let unit = &mut self.units[index];
        unit.interface = interface(node, operation, is_exposed);
        unit.identities = hash_of_identities(self.chunk, node);
        unit.opacity = opacity;
        if let Some(interior) = interior(node).filter(|_| !is_exposed) {
            unit.interior = interior;
        }
    }

    fn add_members(&mut self, table: Node<'a>, index: usize) -> bool {
        let mut regions = table.regions();
        let (Some(body), None) = (regions.next(), regions.next()) else { return false };
        let start = end_of_line(table.tokens(), body.first_token() + 1);
        let Some(last) = body.children().last().filter(|_| self.divide(body, start, Some(index)))
        else {
            return false;
        };
        let unit = &mut self.units[index];
        unit.kind = UnitKind::Table;
        unit.interior = start..end_of_lines(last);
        true
    }
}

/// The offset after the first line break before the token `next`, or else the start of that token.
fn end_of_line(tokens: Tokens, next: usize) -> usize {
    let line = trivia::lines(tokens.gap(next)).next();
    tokens.end_before(next) + line.map_or(0, |line| line.text.len() + line.ending.len())
}

/// The last statement of a region or a chunk also gets the blank lines and comments after it.
fn end_of_lines(statement: Node) -> usize {
    let (tokens, next) = (statement.tokens(), statement.range().end);
    match tokens.kind(next) {
        TokenKind::End => tokens.extent().end,
        TokenKind::RightBrace => {
            tokens.end_before(next)
                + trivia::lines(tokens.gap(next)).last().map_or(0, |it| it.offset)
        }
        _ => end_of_line(tokens, next),
    }
}

/// The lines of an operation's largest region, but for its last statement, which keeps a definition
/// from looking like a declaration.
fn interior(operation: Node) -> Option<Range<usize>> {
    let (tokens, region) =
        (operation.tokens(), operation.regions().max_by_key(|it| it.range().len())?);
    let [first, last] = [region.first_token() + 1, region.children().last()?.first_token()];
    (tokens.starts_line(first) && tokens.starts_line(last))
        .then(|| end_of_line(tokens, first)..end_of_line(tokens, last))
}

fn interface(node: Node, operation: Option<Operation>, is_exposed: bool) -> u64 {
    let (tokens, mut hasher) = (node.tokens(), Xxh3Default::new());
    if is_exposed || !node.kind().is_operation() {
        return xxh3_64(node.bytes());
    }
    for piece in node.pieces_around_regions() {
        tokens.text_of(piece).hash(&mut hasher);
    }
    node.kind().hash(&mut hasher);
    if let Some(operation) = operation {
        operation.is_opaque().hash(&mut hasher);
        operation.regions().for_each(|it| it.entry_block().is_some().hash(&mut hasher));
    }
    hasher.digest()
}

fn hash_of_identities(chunk: &ChunkAnalysis, node: Node) -> u64 {
    // One in an operation with an error may not have been compared with the others yet.
    let is_unread =
        |it: Node| chunk.operation_at(it.span().start()).is_some_and(Operation::is_opaque);
    let identities = identities(node).filter(|_| chunk.has_grammars);
    let mut identities = Vec::from_iter(identities.map(|it| (it.bytes(), is_unread(it))));
    identities.sort_unstable();
    identities.dedup_by_key(|it| it.0);
    identities
        .iter()
        .fold(0, |hash, (bytes, is_unread)| xxh3_64_with_seed(bytes, hash ^ u64::from(*is_unread)))
}
