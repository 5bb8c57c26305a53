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

codes! {
    /// Text that is no MLIR token, such as a stray character or a broken string.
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
    /// Input past one of the [`limits`](crate::limits).
    LimitExceeded = "limit-exceeded", Error;
    /// A file that is left unformatted because something in it depends on its lines and columns.
    PinnedPositions = "pinned-positions", Note;
    /// A fault in mlirkit itself.
    Internal = "internal", Error;
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
