//! What `require` statements say: conditions on fields, and constraints on one type or attribute.
//! docs/constraints.md describes the language.

use std::ops::RangeInclusive;

use super::{FieldId, LiteralId, Role, Sort};

#[derive(Clone, Debug)]
pub struct Requirement {
    pub condition: Formula,
    /// The condition as the grammar spells it.
    pub text: String,
    /// What to say if it does not hold, worded to follow the operation's name.
    pub message: Option<String>,
    pub is_imported: bool,
}

#[derive(Clone, Debug)]
pub enum Formula {
    /// What only C++ knows.
    Unknown,
    Field(FieldId),
    /// All operands, all results, or with `None` both.
    Values(Option<Role>),
    Number(i128),
    /// A scalar type such as `i32`.
    Scalar(String),
    Literal(LiteralId),
    List(Vec<Formula>),
    /// A parameter of a dialect's type or attribute.
    Parameter(Box<Formula>, String),
    /// A function or an operator.
    Call(FormulaFunction, Vec<Formula>),
    Is(Box<Formula>, Constraint),
}

/// A set of types, attributes, numbers or lists.
#[derive(Clone, Debug)]
pub enum Constraint {
    Unknown,
    Class(Class),
    Scalar(String),
    Literal(LiteralId),
    /// A dialect's type or attribute, by its full name.
    Defined(Sort, String),
    Range(RangeInclusive<i128>),
    /// An enum's case or a string, out of these.
    Case(Vec<String>),
    /// A set of flags that has this one.
    Flag(String),
    /// A list with just these items.
    Items(Vec<Constraint>),
    Each(Box<Constraint>),
    /// The function's value meets the constraint.
    Property(FormulaFunction, Box<Constraint>),
    Parameter(String, Box<Constraint>),
    Not(Box<Constraint>),
    All(Vec<Constraint>),
    Any(Vec<Constraint>),
}

impl Constraint {
    /// Whether only a number, a case or a string can meet it.
    pub fn is_of_numbers(&self) -> bool {
        match self {
            Constraint::Range(_)
            | Constraint::Case(_)
            | Constraint::Flag(_)
            | Constraint::Class(Class::PowerOfTwo | Class::Dynamic) => true,
            Constraint::Not(inner) => inner.is_of_numbers(),
            Constraint::All(parts) | Constraint::Any(parts) => {
                parts.iter().all(Self::is_of_numbers)
            }
            _ => false,
        }
    }
    /// Whether it tests a list as a whole. Any other constraint tests each item of a list.
    pub fn is_of_lists(&self) -> bool {
        use FormulaFunction::{DynamicCount, First, Last, Length, Product, Sum};
        match self {
            Constraint::Items(_)
            | Constraint::Each(_)
            | Constraint::Class(Class::Distinct | Class::Ascending | Class::Permutation)
            | Constraint::Property(Length | DynamicCount | Sum | Product | First | Last, _) => true,
            Constraint::Not(inner) => inner.is_of_lists(),
            Constraint::All(parts) | Constraint::Any(parts) => parts.iter().any(Self::is_of_lists),
            _ => false,
        }
    }
}

macro_rules! classes {
    ($($variant:ident = $name:literal $noun:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Class { $($variant,)* }

        impl Class {
            pub const NAMES: &[(&str, Class)] = &[$(($name, Class::$variant)),*];

            /// What messages call a member, with its article.
            pub fn noun(self) -> &'static str {
                [$($noun),*][self as usize]
            }
        }
    };
}

classes! {
    Any = "any" "anything",
    Builtin = "builtin" "a builtin type or attribute",
    Integer = "integer" "an integer",
    Signless = "signless" "a signless integer",
    Signed = "signed" "a signed integer",
    Unsigned = "unsigned" "an unsigned integer",
    Float = "float" "a float",
    Complex = "complex" "a complex number",
    Tuple = "tuple" "a tuple",
    Function = "function" "a function type",
    Vector = "vector" "a vector",
    Tensor = "tensor" "a tensor",
    MemRef = "memref" "a memref",
    Shaped = "shaped" "a shaped type",
    Container = "container" "a vector or tensor",
    Ranked = "ranked" "a ranked type",
    Static = "static" "a statically shaped type",
    Scalable = "scalable" "a scalable vector",
    Strided = "strided" "a strided memref",
    IdentityLayout = "identity_layout" "a memref with the identity layout",

    Type = "type" "a type",
    Typed = "typed" "an attribute with a type",
    Unit = "unit" "`unit`",
    Bool = "bool" "a boolean",
    String = "string" "a string",
    Reference = "reference" "a symbol reference",
    Array = "array" "an array",
    DenseArray = "dense_array" "a dense array",
    Dictionary = "dictionary" "a dictionary",
    Elements = "elements" "an elements attribute",
    DenseElements = "dense_elements" "a dense elements attribute",
    Splat = "splat" "one value for all elements",
    AffineMap = "affine_map" "an affine map",
    AffineSet = "affine_set" "an integer set",

    Dynamic = "dynamic" "a dynamic size",
    PowerOfTwo = "power_of_two" "a power of two",
    Distinct = "distinct" "a list without repeats",
    Ascending = "ascending" "a list in ascending order",
    Permutation = "permutation" "a permutation",
}

impl FormulaFunction {
    /// Whether its value is true or false.
    pub fn is_condition(self) -> bool {
        self as usize >= FormulaFunction::Equal as usize
    }
}

macro_rules! functions {
    ($($variant:ident = $name:literal $arity:expr, $phrase:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum FormulaFunction { $($variant,)* }

        impl FormulaFunction {
            /// Each with its name or sign, and how many arguments it takes.
            pub const NAMES: &[(&str, (FormulaFunction, RangeInclusive<usize>))] =
                &[$(($name, (FormulaFunction::$variant, $arity))),*];

            /// How messages word a call. Each `_` stands for the next argument.
            pub fn phrase(self) -> &'static str {
                [$($phrase),*][self as usize]
            }
        }
    };
}

functions! {
    // Of a type, or of each in a list.
    TypeOf = "type" 1..=1, "the type of _",
    Element = "element" 1..=1, "the element type of _",
    ElementOrSelf = "element_or_self" 1..=1, "the element type of _",
    Width = "width" 1..=1, "the bit width of _",
    Rank = "rank" 1..=1, "the rank of _",
    Shape = "shape" 1..=1, "the shape of _",
    ScalableSizes = "scalable_sizes" 1..=1, "the scalable sizes of _",
    ElementCount = "element_count" 1..=1, "the number of elements in _",
    Encoding = "encoding" 1..=1, "the encoding of _",
    Layout = "layout" 1..=1, "the layout of _",
    Space = "space" 1..=1, "the memory space of _",
    Members = "members" 1..=1, "the members of _",
    Inputs = "inputs" 1..=1, "the inputs of _",
    Outputs = "outputs" 1..=1, "the results of _",
    Dimensions = "dimensions" 1..=1, "the number of dimensions of _",
    Symbols = "symbols" 1..=1, "the number of symbols of _",
    WithElement = "with_element" 2..=2, "the type of _ with elements of _",

    // Of a region.
    Blocks = "blocks" 1..=1, "the number of blocks in _",
    Arguments = "arguments" 1..=1, "the arguments of _",
    Yielded = "yielded" 1..=1, "the values that _ yields",

    // Of a list.
    Length = "length" 1..=1, "the length of _",
    DynamicCount = "dynamic_count" 1..=1, "the number of dynamic sizes in _",
    Sum = "sum" 1..=1, "the sum of _",
    Product = "product" 1..=1, "the product of _",
    First = "first" 1..=1, "the first of _",
    Last = "last" 1..=1, "the last of _",
    Index = "[" 2..=2, "_ indexed by _",
    Take = "take" 2..=2, "the part of _ before _",
    Drop = "drop" 2..=2, "the part of _ from _",
    Without = "without" 2..=2, "_ without position _",
    Concat = "concat" 1..=16, "_",

    Add = "+" 2..=2, "_ plus _",
    Subtract = "-" 2..=2, "_ minus _",
    Multiply = "*" 2..=2, "_ times _",
    Divide = "/" 2..=2, "_ divided by _",
    Remainder = "%" 2..=2, "_ modulo _",

    // All that follow are conditions. Their phrases follow the word "needs".
    Equal = "==" 2..=2, "_ to be _",
    Unequal = "!=" 2..=2, "_ not to be _",
    Less = "<" 2..=2, "_ to be less than _",
    AtMost = "<=" 2..=2, "_ to be at most _",
    Greater = ">" 2..=2, "_ to be greater than _",
    AtLeast = ">=" 2..=2, "_ to be at least _",
    Has = "has" 1..=1, "_",
    Same = "same" 1..=16, "_ to be the same",
    Compatible = "compatible" 2..=16, "_ to agree",
    SameType = "same_type" 1..=16, "one type for _",
    SameShape = "same_shape" 1..=16, "one shape for _",
    Elementwise = "elementwise" 2..=2, "one kind and shape of vector or tensor in _ and in all _",
    Broadcastable = "broadcastable" 2..=2, "the shapes of _ to broadcast to that of _",
    Not = "not" 1..=1, "",
    And = "and" 2..=2, "",
    Or = "or" 2..=2, "",
    Implies = "implies" 2..=2, "",
}
