//! What an editor asks about a text that changes. `mlirkit lsp` is this module in the words of the
//! Language Server Protocol.
//!
//! Start at [`Document`].

mod classes;
mod completion;
mod document;
mod hints;
mod hover;
mod incremental;
mod names;
mod rename;
mod structure;

pub use classes::TokenClass;
pub use completion::Completion;
pub use document::Document;
pub use hover::Hover;
pub use names::Occurrences;
pub use structure::FileLocation;
