/// What a node is. Each is named after its rule in `grammar/mlir.ebnf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum NodeKind {
    Chunk,
    AliasDefinition,
    Metadata,
    /// A statement with a syntax error: the part that parsed, and the tokens skipped to recover.
    Error,

    GenericOperation,
    Results,
    Operands,
    Successors,
    Properties,
    Regions,
    Region,
    BlockLabel,

    /// `func.func`, `llvm.func` or `gpu.func`, parsed exactly.
    Function,
    /// Another dialect's operation in the shape of a function.
    OpaqueFunction,
    Arguments,
    FunctionResults,
    /// An argument or a result.
    Parameter,
    OpaqueParameter,
    /// `workgroup(…)`, `comdat(…)` and the like.
    FunctionClause,
    FunctionAttributes,

    /// An operation that is parsed by its dialect's grammar, unless it is a `Function`.
    KnownOperation,
    /// What follows the name of a type or an attribute that has a grammar.
    KnownBody,
    /// A value, a block, a word or the cases of an enum.
    Name,
    /// A node without tokens, for a value that the grammar implies at this place.
    Mark,
    /// `4x?xf32` in a dialect's own syntax.
    Shape,
    /// Affine expressions over values.
    AffineOperands,

    /// An operation that was not parsed, because it is a [repeat](super::repeat). Only the trees that
    /// a piece's reader asks for have it.
    RepeatedOperation,

    OpaqueOperation,
    /// Anything in `(…)`, `[…]` or `{…}`.
    OpaqueGroup,
    /// Anything after a `<`, up to its `>` if it has one.
    OpaqueAngles,
    /// The value of a dictionary's entry, if it does not parse as an attribute.
    OpaqueValue,

    ScalarType,
    ShapedType,
    ComplexType,
    TupleType,
    FunctionType,
    TypeList,
    /// An alias or a dialect's type.
    NamedType,

    /// A number, a string, a boolean or `unit`.
    Literal,
    SymbolReference,
    ArrayAttribute,
    Dictionary,
    Entry,
    /// An alias or a dialect's attribute.
    NamedAttribute,
    LinkageAttribute,
    DistinctAttribute,
    StridedLayout,
    DenseArray,
    /// `dense`, `sparse` or `dense_resource`, with its data and type.
    Elements,
    /// The `<…>` of [`NodeKind::Elements`].
    ElementData,
    AffineMap,
    AffineSet,
    AffineVariables,
    AffineNegation,
    Location,
}

impl NodeKind {
    /// Whether it can stand directly in a chunk or a region.
    pub fn is_statement(self) -> bool {
        use NodeKind::*;
        self.is_operation() || matches!(self, BlockLabel | AliasDefinition | Metadata)
    }

    pub fn is_operation(self) -> bool {
        use NodeKind::*;
        matches!(
            self,
            GenericOperation
                | KnownOperation
                | RepeatedOperation
                | Function
                | OpaqueFunction
                | OpaqueOperation
        )
    }
}

/// A set of kinds.
#[derive(Clone, Copy)]
pub struct NodeKinds(u64);

const _: () = assert!((NodeKind::Location as u32) < u64::BITS);

impl NodeKinds {
    pub const fn of(kinds: &[NodeKind]) -> Self {
        match kinds {
            [] => NodeKinds(0),
            [first, rest @ ..] => NodeKinds(1 << *first as u8 | NodeKinds::of(rest).0),
        }
    }

    #[inline]
    pub fn contains(self, kind: NodeKind) -> bool {
        self.0 >> kind as u8 & 1 != 0
    }

    pub fn union(self, other: Self) -> Self {
        NodeKinds(self.0 | other.0)
    }

    pub fn complement(self) -> Self {
        NodeKinds(!self.0)
    }
}
