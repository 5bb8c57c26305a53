use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::name_repair::Meanings;
use super::store::{NewOperation, Store};
use super::{Block, BlockId, Operation, OperationId, Region, RegionId, Value, ValueId};
use crate::diagnostic::{LineCache, Position, Span};
use crate::ir::constant::{Context, OpaqueText};
use crate::ir::copy::Imports;
use crate::ir::identity::Identity;
use crate::ir::symbol::{Departures, SymbolName};
use crate::ir::{Attribute, AttributeId, Type, TypeId};
use crate::keywords::{MODULE, Visibility};

/// A `builtin.module` with everything in it.
///
/// An id does not know its module. Given one from another, a method may panic or act on something
/// else, so bring operations over with [`copy`](Self::copy), and types and attributes as text.
/// A clone takes the same ids.
#[derive(Clone)]
pub struct Module {
    pub(crate) context: Arc<Context>,
    pub(crate) store: Store,
    pub(crate) root: OperationId,
    pub(crate) source: Arc<Source>,
    pub(crate) resources: Vec<Resource>,
    pub(crate) argument_locations: FxHashMap<ValueId, AttributeId>,
    pub(crate) opaque_operations: FxHashMap<OperationId, OpaqueOperation>,
    pub(crate) identity: Identity,
    /// `None` while it is as it was read.
    pub(super) before_changes: Option<Arc<Meanings>>,
    /// Whether it was given types or attributes that were read apart from the rest.
    pub(super) has_new_constants: bool,
    /// Each operation that may be a symbol, whenever it is placed or named. Tables catch up by this.
    pub(crate) arrivals: Vec<OperationId>,
    pub(crate) departures: Departures,
    pub(crate) imports: Box<Imports>,
}

#[derive(Debug, Default)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub lines: LineCache,
}

impl Source {
    /// The line and column of an offset, as a location has them.
    pub fn line_and_column(&self, offset: usize) -> [u32; 2] {
        let Position { line, column } = self.lines.index(&self.text).byte_position(offset);
        [line as u32, column as u32]
    }
}

/// An entry of `{-# … #-}`, with its value as written.
#[derive(Clone, PartialEq)]
pub struct Resource {
    pub section: String,
    pub group: String,
    pub key: String,
    pub value: String,
}

impl Resource {
    /// Whether it is a blob for `dense_resource`.
    pub fn is_builtin(&self) -> bool {
        (&*self.section, &*self.group) == ("dialect_resources", "builtin")
    }
}

/// What the IR keeps of an operation without a grammar.
#[derive(Clone)]
pub struct OpaqueOperation {
    /// The pieces of its text around its regions, without its results and its location.
    pub text: Vec<OpaqueText>,
    /// The symbol that it may define.
    pub symbol: Option<(SymbolName, Visibility)>,
}

impl Module {
    /// A module with an empty body.
    pub(crate) fn empty(context: Arc<Context>, source: Arc<Source>) -> Module {
        let mut store = Store::default();
        let (name, span) = (context.intern_name(MODULE), Span::empty(0));
        let root = store.add_operation(&NewOperation {
            name,
            operands: &[],
            results: &[],
            attributes: &[],
            successors: &[],
            regions: 1,
            span,
        });
        let body = store.add_block();
        store.append_block(RegionId::new(0), body);
        Module {
            context,
            store,
            root,
            source,
            resources: Vec::new(),
            argument_locations: FxHashMap::default(),
            opaque_operations: FxHashMap::default(),
            identity: Identity::default(),
            before_changes: None,
            has_new_constants: false,
            arrivals: Vec::new(),
            departures: Departures::default(),
            imports: Box::default(),
        }
    }

    /// The `builtin.module` operation.
    #[inline]
    pub fn root(&self) -> Operation<'_> {
        self.operation(self.root)
    }

    /// The block of the [`root`](Self::root).
    pub fn body(&self) -> Block<'_> {
        self.root().regions().find_map(Region::entry_block).unwrap_or(self.block(BlockId::new(0)))
    }

    /// The text that it was read from, to which the spans of its operations refer.
    pub fn source(&self) -> &str {
        &self.source.text
    }

    /// Where a span that is not empty starts in the source, as a location has it.
    pub(crate) fn line_and_column(&self, span: Span) -> Option<[u32; 2]> {
        Some(self.source.line_and_column(span.range().next()?))
    }

    /// The operation that an id stands for.
    #[inline]
    pub fn operation(&self, id: OperationId) -> Operation<'_> {
        Operation { module: self, id }
    }

    /// The region that an id stands for.
    #[inline]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        Region { module: self, id }
    }

    /// The block that an id stands for.
    #[inline]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        Block { module: self, id }
    }

    /// The value that an id stands for.
    #[inline]
    pub fn value(&self, id: ValueId) -> Value<'_> {
        Value { module: self, id }
    }

    /// The type that an id stands for.
    #[inline]
    pub fn ty(&self, id: TypeId) -> Type<'_> {
        Type { context: &self.context, id }
    }

    /// The attribute that an id stands for.
    #[inline]
    pub fn attribute(&self, id: AttributeId) -> Attribute<'_> {
        Attribute { context: &self.context, id }
    }

    /// A string attribute.
    pub fn string(&self, text: impl AsRef<[u8]>) -> AttributeId {
        self.context.string(text)
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Module").field("source", &self.source.name).finish_non_exhaustive()
    }
}
