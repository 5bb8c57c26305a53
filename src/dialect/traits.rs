//! What a grammar says of an operation in one word.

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
    Function = "function",
    /// Its operands are the results of the function around it.
    Return = "return",
    /// Its operands and results are those of the function that it refers to.
    Call = "call",
    /// Each operand field after the first few goes to a successor, in order.
    Branch = "branch",
    OperandSegments = "operand_segments",
    ResultSegments = "result_segments",
    /// The terminator may be left out of the text.
    ImplicitTerminator = "implicit_terminator",
    /// It is printed all the same.
    ShownTerminator = "shown_terminator",
    /// One that is left out takes the results of the operation before it.
    ForwardingTerminator = "forwarding_terminator",
    /// The syntax checks the text, but does not say all that it means.
    AsWritten = "as_written",
    /// The types that no rule gives are worked out in C++, and stay unknown.
    InferredTypes = "inferred_types",
    /// An attribute that keeps the `: type` after it.
    Typed = "typed",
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
