//! What a command writes: findings for people or for programs, and files.

pub mod console;
pub mod diff;
pub mod file;
mod finding;
mod github;
mod outcome;
#[cfg_attr(unix, path = "platform/unix.rs")]
#[cfg_attr(not(unix), path = "platform/other.rs")]
pub mod platform;
mod progress;
mod sarif;

pub use finding::Finding;
pub use outcome::{Outcome, Status};
pub use progress::Progress;

pub fn json(value: &impl serde::Serialize) -> String {
    // Only a map whose keys are no strings can fail.
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
