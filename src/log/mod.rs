//! The logs that pass managers print for `--mlir-print-ir-after-all` and its like.
//!
//! A [`Reader`] takes the dumps from a stream, and a [`History`] tells what each one changed.
//!
//! ```
//! use mlirkit::{diff::DiffOptions, log::{History, Reader, Status}};
//!
//! let log = "// -----// IR Dump After A (a) //----- //\ndemo.func @f() {\n  demo.nop\n}\n\n\
//!            // -----// IR Dump After B (b) //----- //\ndemo.func @f() {\n  demo.halt\n}\n";
//! let dumps = Reader::new(log.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! let entries = History::new(DiffOptions::new()).record(&dumps);
//! assert_eq!((dumps[1].header().pass(), entries[1].status()), ("b", Status::Changed));
//! # Ok::<(), std::io::Error>(())
//! ```

mod entry;
mod history;
mod reader;
mod summary;
mod tracker;

pub use entry::{Entry, Status};
pub use history::History;
pub use reader::{Dump, Reader};

pub use crate::lexer::log::{Header, headers};
