//! The properties that only the project's own tests and fuzzers need. Each panics if it fails.
//! `mlirkit::roundtrip` has those that users can test too.

#![allow(dead_code, reason = "each fuzz target uses one")]

pub mod diff;
pub mod edit;
pub mod programs;
pub mod reduce;
pub mod stream;
