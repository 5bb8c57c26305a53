//! From a project's `.td` files to its grammars, through the library's importer.
//!
//! `search` finds the files, and `installation` the MLIR that they are written for. `sources` reads
//! an `outline` of each and resolves its includes, and `classes` tells which of them define a
//! dialect. `cover` chooses the few that `tblgen` has to read. `survey` runs these steps, and
//! `saving` writes the result.

mod classes;
mod cover;
mod installation;
mod outline;
mod saving;
pub mod search;
mod sources;
mod survey;
mod tblgen;

pub use installation::NO_MLIR;
pub use saving::{GrammarFiles, summary};

pub use survey::Survey;
pub use tblgen::{MISSING_INCLUDE, Tblgen};
