//! One module for each subcommand.

pub mod check;
pub mod fmt;
pub mod generate;
pub mod roundtrip;
