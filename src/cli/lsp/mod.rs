//! The language server: `mlirkit::editor` in the words of the Language Server Protocol.
//!
//! One thread reads the client's messages through `transport`. The `server` takes them in order,
//! keeps each open `file` up to date by the settings of its `project`, and publishes `diagnostics`.
//! It hands each of the `requests` to a worker, with a snapshot of the file.

mod capabilities;
mod diagnostics;
mod file;
mod project;
mod requests;
mod server;
mod text;
mod transport;

pub use server::serve;
