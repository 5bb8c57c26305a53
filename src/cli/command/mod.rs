//! One module for each subcommand.

pub mod check;
pub mod completions;
pub mod diff;
pub mod extract;
pub mod fmt;
pub mod generate;
pub mod import;
pub mod init;
pub mod lower;
pub mod lsp;
pub mod outline;
pub mod passes;
pub mod print;
pub mod reduce;
pub mod roundtrip;
pub mod run;
pub mod stats;
