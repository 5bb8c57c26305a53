use std::fmt;

use super::Severity;

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $severity:ident;)*) => {
        /// The stable name of a kind of [`Diagnostic`](super::Diagnostic).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            pub(crate) const ALL: &[Code] = &[$(Code::$variant,)*];

            /// The name that reports show, such as `duplicate-key`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Code::$variant => $name,)*
                }
            }

            pub(super) fn severity(self) -> Severity {
                match self {
                    $(Code::$variant => Severity::$severity,)*
                }
            }
        }
    };
}

// A new code goes last, since a program may cast a code to its number.
codes! {
    /// Text that is not an MLIR token, such as a stray character or a broken string.
    InvalidToken = "invalid-token", Error;
    /// A token that the grammar does not allow at its place.
    UnexpectedToken = "unexpected-token", Error;
    /// A bracket without its partner.
    UnbalancedBracket = "unbalanced-bracket", Error;
    /// A marker left by an unfinished merge.
    MergeConflict = "merge-conflict", Error;
    /// A builtin type that cannot exist, such as a vector of unknown length.
    InvalidType = "invalid-type", Error;
    /// A builtin attribute that cannot exist, such as a ragged dense literal.
    InvalidAttribute = "invalid-attribute", Error;
    /// A key that its dictionary already has.
    DuplicateKey = "duplicate-key", Error;
    /// A value, block or alias that is defined twice.
    Redefinition = "redefinition", Error;
    /// An alias or affine variable that is not defined.
    UndefinedName = "undefined-name", Error;
    /// A function that breaks the rules of its operation.
    InvalidFunction = "invalid-function", Error;
    /// A word that is none of LLVM's linkages.
    UnknownLinkage = "unknown-linkage", Error;
    /// An operation, type or attribute that its dialect does not have, at least in MLIR 22.
    UnknownName = "unknown-name", Warning;
    /// A spelling that only older versions of MLIR read.
    OldSpelling = "old-spelling", Warning;
    /// A value that is used at another type than its own.
    TypeMismatch = "type-mismatch", Error;
    /// An operation with the wrong operands, results, attributes or regions.
    InvalidOperation = "invalid-operation", Error;
    /// An operation or block out of its place, such as a terminator in the middle of a block.
    InvalidStructure = "invalid-structure", Error;
    /// A value that is used where its definition may not have run.
    Dominance = "dominance", Error;
    /// A symbol that is defined twice, not defined, or of the wrong kind.
    InvalidSymbol = "invalid-symbol", Error;
    /// An `llvm.linkage` attribute that is not a linkage.
    IgnoredLinkage = "ignored-linkage", Warning;
    /// IR that cannot be printed as asked, because part of it has no grammar.
    NeedsGrammar = "needs-grammar", Error;
    /// A fault in a `.ops` grammar.
    InvalidGrammar = "invalid-grammar", Error;
    /// A change to a text that cannot be made.
    InvalidEdit = "invalid-edit", Error;
    /// Input past one of the [`limits`](crate::limits).
    LimitExceeded = "limit-exceeded", Error;
    /// A file that is left unformatted because something in it depends on its lines and columns.
    PinnedPositions = "pinned-positions", Note;
    /// A file that `fmt` would change.
    Unformatted = "unformatted", Error;
    /// A file that is bytecode, or in an encoding other than UTF-8 and UTF-16.
    NotText = "not-text", Error;
    /// A file or folder that cannot be read or written.
    FileAccess = "file-access", Error;
    /// A fault in an `mlirkit.toml`, or in its baseline.
    InvalidSettings = "invalid-settings", Error;
    /// An operation or a type that cannot be lowered or run.
    Unsupported = "unsupported", Error;
    /// A call of a function that the engine does not offer, or with the wrong arguments.
    InvalidCall = "invalid-call", Error;
    /// An operation that stopped a running program, such as a division by zero.
    Trap = "trap", Error;
    /// A finding that a program using the library attached to an operation.
    Custom = "custom", Error;
    /// A fault in mlirkit itself.
    Internal = "internal", Error;
    /// Text that does not fit the grammar of a lenient dialect, or any grammar in a log, and may be
    /// for another release.
    DialectMismatch = "dialect-mismatch", Warning;
    /// An unknown dialect or attribute whose name is close to a known one.
    NearMiss = "near-miss", Note;
    /// A dump in a log that ends before its operation does.
    CutOffDump = "cut-off-dump", Warning;
    /// A line of a lit test that looks like a check, but tests nothing.
    IdleCheck = "idle-check", Warning;
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
