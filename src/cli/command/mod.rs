//! One module for each subcommand.

pub mod check;
pub mod fmt;
pub mod generate;
pub mod import;
pub mod roundtrip;
pub mod print;
pub mod stats;
