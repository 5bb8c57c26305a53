//! Adds the IR of one chunk to a skeleton.

use rustc_hash::FxHashMap;

use super::variables::Variables;
use super::{ItemKind, NONE, Skeleton};
use crate::analysis::{Checked, ChunkAnalysis};
use crate::diagnostic::Span;
use crate::dialect::Trait;
use crate::diff::DiffOptions;
use crate::diff::hash::{ConstantHasher, TokenHash, mix};
use crate::ir::constant::NameId;
use crate::ir::graph::ArenaRange;
use crate::ir::{Block, Module, Operation, Value};
use crate::lexer::Slice;
use crate::pipeline;
use crate::stack;
use crate::syntax::{Function, Node, NodeKind, NodeKinds};

pub struct Builder<'a> {
    pub skeleton: &'a mut Skeleton,
    pub module: &'a Module,
    pub root: Node<'a>,
    pub hasher: ConstantHasher<'a>,
    variables: Variables<'a>,
    names: FxHashMap<NameId, u32>,
    /// The nodes of labels and of what may be opaque, by the offset of their names.
    nodes: Vec<(usize, usize)>,
    /// The place in `nodes` after the last that was asked for, which is mostly the next.
    next_node: usize,
}

/// What an operation is in.
#[derive(Clone, Copy)]
struct Around {
    /// The item in which undefined values of one name are one value.
    scope: u32,
    /// Whether its parent may be a symbol table.
    is_table: bool,
}

/// Returns whether the chunk has more than an empty module.
pub fn add_chunk(skeleton: &mut Skeleton, slice: Slice, options: &DiffOptions) -> bool {
    let chunk = ChunkAnalysis::tolerant(&skeleton.source, slice, &options.dialects);
    let (Checked { module, findings, .. }, root) = (chunk.read_unverified(), chunk.root());
    let top = module.root();
    let index = skeleton.open(ItemKind::Chunk, 0, Span::empty(0));
    let mut builder = Builder {
        hasher: ConstantHasher::new(&module.context, root, options.with_locations),
        variables: Variables::new(&module, &mut skeleton.definers),
        names: FxHashMap::default(),
        nodes: named_nodes(root, !module.opaque_operations.is_empty()),
        next_node: 0,
        skeleton,
        module: &module,
        root,
    };
    builder.skeleton.items.reserve(module.store.operations.len() + 2 * module.store.blocks.len());
    builder.operation(top, index, Around { scope: index, is_table: true });
    builder.leftovers(index, &findings);
    builder.resources(index);
    builder.aliases();
    let first_symbol = skeleton.items[index as usize..].iter().find(|it| it.symbol != NONE);
    skeleton.items[index as usize].name = first_symbol.map_or(0, |it| it.symbol);
    skeleton.close(index);
    let has_contents = top.children().next().is_some()
        || !top.entries().is_empty()
        || skeleton.children(index).count() > 1;
    pipeline::drop_aside(chunk.range().len(), (chunk, module));
    has_contents
}

/// Whether an unregistered operation looks like a symbol table, and not like a function.
fn is_generic_table(operation: Operation) -> bool {
    operation.regions().len() > 0
        && (operation.symbol_name().is_some() || operation.name().ends_with("module"))
        && operation.attribute("function_type").is_none()
}

fn named_nodes(root: Node, with_operations: bool) -> Vec<(usize, usize)> {
    let kinds = NodeKinds::of(&[NodeKind::BlockLabel]);
    let labels = root.nodes_of(0..root.subtree().len(), kinds);
    let operations = root.subtree().take_while(|_| with_operations);
    let operations =
        operations.filter(|it| it.kind().is_operation() || it.kind() == NodeKind::Error);
    let mut nodes =
        Vec::from_iter(labels.chain(operations).map(|it| (it.name_offset(), it.index())));
    nodes.sort();
    nodes
}

impl<'a> Builder<'a> {
    fn node_at(&mut self, name: Span) -> Option<Node<'a>> {
        let index = match self.nodes.get(self.next_node) {
            Some(next) if next.0 == name.start() => self.next_node,
            _ => self.nodes.binary_search_by_key(&name.start(), |it| it.0).ok()?,
        };
        self.next_node = index + 1;
        Some(self.root.at(self.nodes[index].1))
    }

    fn operation(&mut self, operation: Operation<'a>, parent: u32, around: Around) {
        let span = operation.whole_span().unwrap_or(Span::empty(0));
        let index = self.skeleton.open(ItemKind::Operation, parent, span);
        let name = self.names.entry(operation.data().name);
        let name = *name.or_insert_with(|| self.skeleton.intern(operation.name()));
        let symbol =
            Some(operation).filter(|it| it.results().len() == 0).and_then(Operation::symbol_name);
        let symbol = symbol.map_or(NONE, |it| self.skeleton.intern(&it));
        let scope = if symbol == NONE { around.scope } else { index };
        if symbol != NONE {
            self.hasher.text.enter_symbol(self.skeleton.names[symbol as usize].1);
        }
        let mut is_table = match operation.definition() {
            Some(definition) => definition.has(Trait::SymbolTable),
            None => around.is_table && (operation.is_opaque() || is_generic_table(operation)),
        };

        let (start, mut bound) = (self.skeleton.variables.len(), Vec::new());
        let (uses, definers) = (&mut self.skeleton.variables, &mut self.skeleton.definers);
        let own = match operation.is_opaque() {
            false => {
                uses.extend(
                    operation.operands().map(|it| self.variables.value(it, scope, definers)),
                );
                uses.extend(operation.successors().map(|it| self.variables.block(it)));
                self.fields(operation)
            }
            true => {
                let node = self.node_at(operation.span()).unwrap_or_else(|| self.last_statement());
                let (uses, definers) = (&mut self.skeleton.variables, &mut self.skeleton.definers);
                bound = self.variables.mentions(operation, node, scope, uses, definers);
                is_table &= Function::cast(node).is_none();
                self.opaque_text(operation, node)
            }
        };
        let uses = (start..self.skeleton.variables.len()).into();
        let results = operation.results().map(|it| self.variables.defined(it));
        let definitions = self.skeleton.define(index, results.chain(bound));
        let location = self.hasher.location(operation.data().location);
        let parts = [own, operation.results().len() as u64, location];
        let shape = parts.into_iter().fold(self.skeleton.names[name as usize].1, mix);
        let item = &mut self.skeleton.items[index as usize];
        (item.name, item.symbol, item.shape) = (name, symbol, shape);
        (item.uses, item.definitions) = (uses, definitions);
        item.is_unordered = symbol != NONE && around.is_table;

        // Without a grammar, an empty region cannot be told from an empty dictionary.
        for region in
            operation.regions().filter(|it| !operation.is_opaque() || it.blocks().len() > 0)
        {
            let item = self.skeleton.open(ItemKind::Region, index, Span::empty(0));
            stack::with_room(|| {
                region.blocks().for_each(|it| self.block(it, item, Around { scope, is_table }))
            });
            self.skeleton.close(item);
        }
        if symbol != NONE {
            self.hasher.text.leave_symbol();
        }
        self.skeleton.close(index);
    }

    /// An operation without a name is cut off by the end of the chunk.
    fn last_statement(&self) -> Node<'a> {
        self.nodes.last().map_or(self.root, |last| self.root.at(last.1))
    }

    fn fields(&mut self, operation: Operation<'a>) -> u64 {
        let mut hash = mix(operation.operands().len() as u64, operation.successors().len() as u64);
        for value in operation.operands().chain(operation.results()) {
            hash = mix(hash, self.hasher.ty(value.type_id()));
        }
        let entries = operation.entries().iter().flat_map(|&(key, value)| [key, value]);
        let attributes = entries.chain(operation.data().properties);
        attributes.fold(hash, |hash, it| mix(hash, self.hasher.attribute(it)))
    }

    fn opaque_text(&mut self, operation: Operation, node: Node) -> u64 {
        let mut pieces = node.pieces_around_regions();
        // The name may lack its dialect, and is hashed in full elsewhere.
        pieces[0].start += usize::from(node.kind() != NodeKind::Error);
        if let Some(location) = node.trailing_location().filter(|_| operation.location().is_some())
        {
            pieces.last_mut().into_iter().for_each(|last| last.end = location.first_token());
        }
        let (mut hash, mut regions) = (TokenHash::EMPTY, operation.regions());
        for piece in pieces {
            hash.append(self.hasher.text.code(piece));
            if let Some(region) = regions.next() {
                let opener = if region.blocks().len() == 0 { "{" } else { "{…" };
                [opener, "}"].into_iter().for_each(|brace| hash.push(brace));
            }
        }
        hash.value
    }

    fn block(&mut self, block: Block<'a>, parent: u32, around: Around) {
        let label = block.name().and_then(|_| self.node_at(block.span()));
        let index =
            self.skeleton.open(ItemKind::Block, parent, label.map_or(Span::empty(0), Node::span));
        let mut shape = ItemKind::Block as u64;
        for argument in block.arguments() {
            let location = self.hasher.location(argument.location().map(|it| it.raw_id()));
            shape = mix(mix(shape, self.hasher.ty(argument.type_id())), location);
        }
        let has_unread_type = block.arguments().any(|it: Value| it.type_id().is_none());
        if let Some(label) = label.filter(|_| has_unread_type) {
            shape = mix(shape, self.hasher.text.code(label.range()).value);
        }
        let arguments = block.arguments().map(|it| self.variables.defined(it));
        let definitions =
            self.skeleton.define(index, [self.variables.block(block)].into_iter().chain(arguments));
        let item = &mut self.skeleton.items[index as usize];
        (item.shape, item.definitions) = (shape, definitions);
        block.operations().for_each(|it| self.operation(it, index, around));
        self.skeleton.close(index);
    }
}

impl Skeleton {
    fn define(&mut self, item: u32, variables: impl Iterator<Item = u32>) -> ArenaRange {
        let defined = variables.inspect(|&it| self.definers[it as usize] = item);
        ArenaRange::appended(&mut self.variables, defined)
    }
}
