//! Standard error, and the wording of what goes there.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn say(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn wants_color() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// ", 2 errors", or nothing for none.
pub fn and_count(number: usize, noun: &str) -> String {
    if number == 0 { String::new() } else { format!(", {}", count(number, noun)) }
}

/// The path relative to the current folder if it lies under that, for use in messages.
pub fn name_from_here(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
