//! One module for each subcommand.

pub mod check;
pub mod fmt;
pub mod generate;
pub mod import;
pub mod print;
pub mod roundtrip;
pub mod stats;
