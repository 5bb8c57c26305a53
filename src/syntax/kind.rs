/// What a node is. Each is named after its rule in `grammar/mlir.ebnf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum NodeKind {
    Chunk,
    AliasDefinition,
    Metadata,
    /// What was read of a rule that failed, with the tokens skipped to recover.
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

    OpaqueOperation,
    /// Anything in `(…)`, `[…]` or `{…}`.
    OpaqueGroup,
    /// Anything after a `<`, up to its `>` if it has one.
    OpaqueAngles,
    /// The value of an entry that is no attribute.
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
    pub fn is_operation(self) -> bool {
        use NodeKind::*;
        matches!(self, GenericOperation | Function | OpaqueFunction | OpaqueOperation)
    }
}
