//! The words that every layer knows: the name of the root operation, and those in the head of a
//! function.

use std::fmt;

/// The operation at the root of all IR.
pub(crate) const MODULE: &str = "builtin.module";

macro_rules! keyword_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $keyword:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            pub(crate) const KEYWORDS: &[&str] = &[$($keyword),*];

            /// The word that stands for it in MLIR.
            pub fn keyword(self) -> &'static str {
                match self {
                    $($name::$variant => $keyword,)*
                }
            }

            /// The one that `keyword` stands for.
            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword {
                    $($keyword => Some($name::$variant),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.keyword())
            }
        }
    };
}

keyword_enum! {
    /// From where in the IR a symbol may be referred to.
    #[derive(Default)]
    Visibility {
        /// From anywhere.
        #[default]
        Public = "public",
        /// From its own symbol table only.
        Private = "private",
        /// From the symbol tables around its own, too.
        Nested = "nested",
    }
}

keyword_enum! {
    /// How LLVM links a symbol.
    Linkage {
        /// Local to its module, and absent from the object file's symbols.
        Private = "private",
        /// Local to its module.
        Internal = "internal",
        /// A copy, for inlining only, of a definition that exists elsewhere.
        AvailableExternally = "available_externally",
        /// Merged with others of its name, and dropped if unused.
        Linkonce = "linkonce",
        /// Merged with others of its name, and kept even if unused.
        Weak = "weak",
        /// A tentative definition of a variable that starts as zero.
        Common = "common",
        /// An array that is joined to others of its name.
        Appending = "appending",
        /// A declaration that is null unless something defines it.
        ExternWeak = "extern_weak",
        /// Like `Linkonce`, where all definitions are equivalent.
        LinkonceOdr = "linkonce_odr",
        /// Like `Weak`, where all definitions are equivalent.
        WeakOdr = "weak_odr",
        /// Visible to other modules.
        External = "external",
    }
}
