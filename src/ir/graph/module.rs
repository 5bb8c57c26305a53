use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::name_repair::OriginalResolutions;
use super::store::{NewOperation, Store};
use super::{Block, Operation, RawBlockId, RawOperationId, RawRegionId, RawValueId, Region, Value};
use crate::diagnostic::{LineCache, Span};
use crate::ir::constant::{AttributeData, Context, LocationData, OpaqueText};
use crate::ir::copy::Imports;
use crate::ir::identity::Identity;
use crate::ir::resource::Resource;
use crate::ir::symbol::{MovedSymbols, SymbolName};
use crate::ir::{Attribute, AttributeId, RawAttributeId, RawTypeId, Type};
use crate::keywords::{MODULE, Visibility};

/// A `builtin.module` with everything in it.
///
/// An id knows its module. A change that is given an id of another module is refused, so bring
/// operations over with [`copy`](Self::copy), and types and attributes as text. Ids stay valid in a
/// clone of the module.
#[derive(Clone)]
pub struct Module {
    pub(crate) context: Arc<Context>,
    pub(crate) store: Store,
    pub(crate) root: RawOperationId,
    pub(crate) source: Arc<Source>,
    pub(crate) resources: Vec<Resource>,
    pub(crate) argument_locations: FxHashMap<RawValueId, RawAttributeId>,
    pub(crate) opaque_operations: FxHashMap<RawOperationId, OpaqueOperation>,
    pub(crate) leftovers: Vec<Leftover>,
    pub(crate) identity: Identity,
    /// How value names resolved before the first structural change. `None` until that change.
    pub(super) before_changes: Option<Arc<OriginalResolutions>>,
    /// Whether types or attributes were added after reading, so that printing must check for
    /// clashes.
    pub(super) has_new_constants: bool,
    /// An append-only log of possible symbols that were placed or renamed. A `SymbolTable` replays
    /// the log to stay up to date.
    pub(crate) symbol_log: Vec<RawOperationId>,
    pub(crate) moved_symbols: MovedSymbols,
    pub(crate) imports: Box<Imports>,
}

#[derive(Debug, Default)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub lines: LineCache,
    /// Whether checking the text also gives notes about names that may be misspelt.
    pub wants_near_misses: bool,
}

impl Source {
    /// Where `span` starts, as the location that MLIR gives to what has none. That is `0:0` for an
    /// empty span, and its column counts bytes.
    pub fn location(&self, span: Span, context: &Context) -> RawAttributeId {
        let position = span.range().next().map(|at| self.lines.index(&self.text).byte_position(at));
        let [line, column] = position.map_or([0, 0], |it| [it.line as u32, it.column as u32]);
        let file = LocationData::File(context.string(&self.name), [line, column, line, column]);
        context.intern(AttributeData::Location(file))
    }
}

/// What the source says and the IR does not hold: the type at a use of a value that has another, or
/// a property that its operation lacks.
#[derive(Clone)]
pub struct Leftover {
    pub offset: usize,
    pub written: RawAttributeId,
    /// What the IR has in its place.
    pub kept: Option<RawAttributeId>,
}

/// The extra data that the IR stores for an opaque operation.
#[derive(Clone)]
pub struct OpaqueOperation {
    /// The source text, split at the regions, without the result names and the location.
    pub text: Vec<OpaqueText>,
    /// The symbol that the operation may define.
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
        store.append_block(RawRegionId::new(0), body);
        Module {
            context,
            store,
            root,
            source,
            resources: Vec::new(),
            argument_locations: FxHashMap::default(),
            opaque_operations: FxHashMap::default(),
            leftovers: Vec::new(),
            identity: Identity::default(),
            before_changes: None,
            has_new_constants: false,
            symbol_log: Vec::new(),
            moved_symbols: MovedSymbols::default(),
            imports: Box::default(),
        }
    }

    /// The `builtin.module` operation.
    #[inline]
    pub fn root(&self) -> Operation<'_> {
        self.operation_at(self.root)
    }

    /// The block of the [`root`](Self::root).
    pub fn body(&self) -> Block<'_> {
        self.root()
            .regions()
            .find_map(Region::entry_block)
            .unwrap_or(self.block_at(RawBlockId::new(0)))
    }

    /// The text that the module was read from, to which the spans of its operations refer.
    pub fn source(&self) -> &str {
        &self.source.text
    }

    #[inline]
    pub(crate) fn operation_at(&self, id: RawOperationId) -> Operation<'_> {
        Operation { module: self, id }
    }

    #[inline]
    pub(crate) fn region_at(&self, id: RawRegionId) -> Region<'_> {
        Region { module: self, id }
    }

    #[inline]
    pub(crate) fn block_at(&self, id: RawBlockId) -> Block<'_> {
        Block { module: self, id }
    }

    #[inline]
    pub(crate) fn value_at(&self, id: RawValueId) -> Value<'_> {
        Value { module: self, id }
    }

    #[inline]
    pub(crate) fn type_at(&self, id: RawTypeId) -> Type<'_> {
        Type { context: &self.context, id }
    }

    #[inline]
    pub(crate) fn attribute_at(&self, id: RawAttributeId) -> Attribute<'_> {
        Attribute { context: &self.context, id }
    }

    /// A string attribute.
    pub fn string(&self, text: impl AsRef<[u8]>) -> AttributeId {
        self.attribute_at(self.context.string(text)).id()
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Module").field("source", &self.source.name).finish_non_exhaustive()
    }
}
