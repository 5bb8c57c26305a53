//! The traits that a `.ops` grammar can give a definition. docs/notation.md describes each.

macro_rules! traits {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Trait { $($(#[$doc])* $variant,)* }

        impl Trait {
            pub const NAMES: &[(&str, Trait)] = &[$(($name, Trait::$variant)),*];
        }
    };
}

traits! {
    Terminator = "terminator",
    NoTerminator = "no_terminator",
    SingleBlock = "single_block",
    NoRegionArguments = "no_region_arguments",
    Isolated = "isolated",
    Graph = "graph",
    Symbol = "symbol",
    SymbolTable = "symbol_table",
    Function =  "function",
    /// The operation's operands are the results of the enclosing function.
    Return = "return",
    /// The operation's operands and results match the function that it refers to.
    Call = "call",
    /// The last operand fields are the arguments of the successors, one field for each successor.
    Branch = "branch",
    OperandSegments = "operand_segments",
    ResultSegments = "result_segments",
    /// The terminator may be left out of the text.
    ImplicitTerminator = "implicit_terminator",
    /// An implicit terminator is printed anyway.
    ShownTerminator = "shown_terminator",
    /// An implicit terminator takes the results of the previous operation as its operands.
    ForwardingTerminator = "forwarding_terminator",
    /// The syntax validates the text but does not capture all of its meaning, so the operation is
    /// opaque in the IR.
    AsWritten = "as_written",
    /// The types that no rule gives are worked out in C++, and stay unknown.
    InferredTypes = "inferred_types",
    /// Its `same` and `type` rules bind only the custom form.
    LooseTypes = "loose_types",
    /// A comma may follow the last entry of a `struct`.
    TrailingComma = "trailing_comma",
    /// An attribute that keeps the `: type` after it.
    Typed = "typed",
    /// In `attr-dict`, an attribute that wraps an enum is written as the bare name of its case.
    BareCases = "bare_cases",
    /// A type that has a shape and an element type in C++.
    Shaped = "shaped",
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits(u32);

impl Traits {
    pub fn has(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u32 != 0
    }

    pub fn set(&mut self, changed: Trait, is_on: bool) {
        self.0 = self.0 & !(1 << changed as u32) | u32::from(is_on) << changed as u32;
    }
}
