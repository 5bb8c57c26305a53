//! The integration tests. They are one program, since linking takes longer than most of them run.
//!
//! `cargo test --test main snapshots::` runs one module.

mod analysis;
#[cfg(feature = "cli")]
mod baseline;
mod capi;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod diff;
mod differential;
#[cfg(all(feature = "cli", unix))]
mod docs;
#[cfg(feature = "cli")]
mod dumps;
mod editor;
mod edits;
#[cfg(feature = "cli")]
mod encodings;
#[cfg(feature = "exec")]
mod exec;
#[cfg(feature = "cli")]
mod extract;
#[path = "../fuzz/properties/mod.rs"]
mod fuzzed;
mod generate;
mod ignore;
#[cfg(feature = "cli")]
mod import;
mod incremental;
#[cfg(feature = "cli")]
mod init;
mod ir;
mod layers;
mod limits;
#[cfg(feature = "cli")]
mod lit;
#[cfg(feature = "cli")]
mod logs;
mod lower;
#[cfg(feature = "cli")]
mod lsp;
mod properties;
mod reduce;
#[cfg(feature = "cli")]
mod release;
#[cfg(feature = "cli")]
mod reports;
#[cfg(feature = "exec")]
mod runner;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod saving;
mod selected_lines;
#[cfg(feature = "cli")]
mod settings;
mod snapshots;
mod streaming;
mod support;
