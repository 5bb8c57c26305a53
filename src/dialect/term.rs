//! Expressions over fields: the rules for types that are not written, and the conversions between
//! what is written and what is stored.

use std::ops::RangeInclusive;

use super::{FieldId, Role};

pub type LiteralId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Field(FieldId),
    /// MLIR text.
    Literal(LiteralId),
    /// A bare word, or a string where no MLIR is expected.
    Name(String),
    Number(usize),
    Call(TermFunction, Vec<Term>),
}

impl Term {
    pub fn field(&self) -> Option<FieldId> {
        match self {
            Term::Field(field) => Some(*field),
            _ => None,
        }
    }

    /// Whether `test` holds for every field that the term mentions.
    pub fn all_fields(&self, test: &impl Fn(FieldId) -> bool) -> bool {
        match self {
            Term::Field(field) => test(*field),
            Term::Call(_, arguments) => arguments.iter().all(|term| term.all_fields(test)),
            _ => true,
        }
    }
}

#[derive(Clone, Debug)]
pub enum TypeRule {
    Same(Vec<FieldId>),
    Type(FieldId, Term),
}

#[derive(Clone, Debug)]
pub enum Conversion {
    /// A local field that stands for all operands, results, regions or successors, as the directive
    /// `operands` does. Its values are spread over the fields of that role.
    Spread(FieldId, Role),
    Codec(Codec, Vec<Term>),
}

macro_rules! named {
    ($name:ident { $($variant:ident = $text:literal $arity:expr,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant,)* }

        impl $name {
            /// Each with its name, and how many arguments it takes.
            pub const NAMES: &[(&str, ($name, RangeInclusive<usize>))] =
                &[$(($text, ($name::$variant, $arity))),*];
        }
    };
}

named! { TermFunction {
    Element = "element" 1..=1,
    ElementOrSelf = "element_or_self" 1..=1,
    WithElement = "with_element" 2..=2,
    Elements = "elements" 1..=1,
    Contents = "contents" 1..=1,
    Each = "each" 2..=2,
    First = "first" 1..=1,
    Inputs = "inputs" 1..=1,
    Outputs = "outputs" 1..=1,
    Member = "member" 2..=2,
    Struct = "llvm_struct" 1..=16,
    Tensor = "tensor" 1..=1,
    Tensors = "tensors" 1..=1,
    Shuffled = "shuffled" 2..=2,
    OuterProduct = "outer_product" 2..=2,
    Members = "members" 1..=1,
    WithParameters = "with_parameters" 2..=2,
    Pointee = "pointee" 1..=1,
        Parameter = "parameter" 2..=2,
        WithContents = "with_contents" 2..=2,
        Shaped = "shaped" 1..=1,
        WithLastSize = "with_last_size" 2..=2,
        LaneBits = "lane_bits" 1..=1,
        AccPointee = "acc_pointee" 1..=1,
        PdlRange = "pdl_range" 1..=1,
        PointerSum = "pointer_sum" 2..=2,
        SmtConcatenation = "smt_concatenation" 2..=2,
        SpirvMember = "spirv_member" 2..=2,
        Bits = "bits" 1..=1,

    Length = "length" 1..=1,
    Rank = "rank" 1..=1,
    Dimensions = "dimensions" 1..=1,
    Symbols = "symbols" 1..=1,
    Variables = "variables" 1..=1,

    ArithConstant = "arith_constant" 1..=1,
    Numbered = "numbered" 2..=2,
    ScaledByVscale = "scaled_by_vscale" 0..=0,
    StablehloConstant = "stablehlo_constant" 1..=1,
    TorchConstant = "torch_constant" 1..=1,

    Every = "every" 1..=1,
        Joined = "joined" 1..=8,
        OmpLoop = "omp_loop" 0..=0,
        SmtConstant = "smt_constant" 1..=1,
        SpirvConstant = "spirv_constant" 1..=1,
        Scalar = "scalar" 1..=4,
} }

named! { Codec {
    FunctionType = "function_type" 3..=3,
    LlvmFunctionType = "llvm_function_type" 4..=4,
    IndirectCall = "indirect_call" 4..=4,
    LoopBound = "loop_bound" 8..=8,
    Fill = "fill" 3..=5,
    Parameters = "parameters" 2..=16,
    Count = "count" 2..=2,
    EnumStrings = "enum_strings" 1..=1,
    CaseValues = "case_values" 3..=4,
    SelectTypes = "select_types" 4..=4,
    StringGlobal = "string_global" 3..=3,
    LandingClauses = "landing_clauses" 2..=2,
    Transfer = "transfer" 5..=5,
    IdentityMaps = "identity_maps" 3..=3,
    MemoizedMaps = "memoized_maps" 2..=16,
    ImpliedBody = "implied_body" 4..=4,
    Payload = "payload" 6..=6,
    Present = "present" 2..=2,
    OldSpelling = "old_spelling" 2..=2,
    SharedArguments = "shared_arguments" 2..=2,
    CompactTypes = "compact_types" 3..=16,
    ConstantType = "constant_type" 3..=3,
    Reducer = "reducer" 3..=3,
    Window = "window" 2..=16,
    FloatFormat = "float_format" 3..=3,
    ScanResults = "scan_results" 4..=4,
        Default = "default" 2..=2,
        CommonType = "common_type" 2..=16,
        AllOrNone = "all_or_none" 2..=16,
        EntryNames = "entry_names" 2..=2,
        EmptyBody = "empty_body" 1..=1,
        EmptyBeside = "empty_beside" 2..=16,
        IndexTensor = "index_tensor" 2..=2,
        PointerLike = "pointer_like" 2..=2,
        MapClauses = "map_clauses" 2..=2,
        PtxType = "ptx_type" 2..=2,
        SmtInteger = "smt_integer" 2..=2,
        SmtRepetition = "smt_repetition" 3..=3,
        StorageClass = "storage_class" 2..=2,
        UsedLevels = "used_levels" 3..=3,
        CaseRegions = "case_regions" 8..=8,
        VariableType = "variable_type" 4..=4,
        PassOptions = "pass_options" 6..=6,
        WasmFunctionType = "wasm_function_type" 3..=3,
        OwnType = "own_type" 1..=1,
        Truncated = "truncated" 2..=16,
        SortedBy = "sorted_by" 2..=2,
        SortedEntries = "sorted_entries" 3..=3,
        LayoutEntries = "layout_entries" 3..=3,
        QuantizedStorage = "quantized_storage" 3..=3,
        SmtBits = "smt_bits" 1..=1,
        LevelRange = "level_range" 2..=2,
        LevelMap = "level_map" 6..=8,
        Decorations = "decorations" 5..=5,
        DescriptorAttributes = "descriptor_attributes" 3..=3,
    }
}

impl Codec {
    /// Whether the codec has an effect in a type or an attribute. There it only reads: it leaves
    /// the parameters as they are to be printed.
    pub fn applies_to_constants(self) -> bool {
        use Codec::*;
        matches!(
            self,
            OwnType
                | Truncated
                | SortedBy
                | SortedEntries
                | LayoutEntries
                | QuantizedStorage
                | SmtBits
                | LevelRange
                | LevelMap
                | Decorations
                | DescriptorAttributes
        )
    }
}
