//! What a command writes: findings for people or for programs, and files.

pub mod console;
mod finding;
mod github;
mod outcome;
pub mod rewrite;
mod sarif;

pub use finding::Finding;
pub use outcome::{Outcome, Status};
