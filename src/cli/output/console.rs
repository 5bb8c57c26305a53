//! Standard error, and the wording of what goes there.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// A line names no more dialects than this.
const MOST_NAMED: usize = 8;

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn say(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

pub fn wants_color() -> bool {
    io::stderr().is_terminal() && allows_color()
}

pub fn allows_color() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A line of a user's text, with the control characters that a terminal would obey escaped.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_harmless = |character: char| !character.is_control() || character == '\t';
    if text.chars().all(is_harmless) {
        return text.into();
    }
    let shown = |it: char| if is_harmless(it) { it.into() } else { it.escape_debug().to_string() };
    text.chars().map(shown).collect()
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// ", 2 errors", or nothing for none.
pub fn and_count(number: usize, noun: &str) -> String {
    if number == 0 { String::new() } else { format!(", {}", count(number, noun)) }
}

/// "hw (12), sv (3)", from the uses of each dialect. `None` if there is none to name.
pub fn most_used(uses: &BTreeMap<String, usize>) -> Option<String> {
    // A quoted name may hold anything, even a command for a CI service that reads the log.
    let is_plain = |character: char| character.is_alphanumeric() || "_$-".contains(character);
    let mut ranking = Vec::from_iter(uses);
    ranking.retain(|(dialect, _)| !dialect.is_empty() && dialect.chars().all(is_plain));
    ranking.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let named =
        ranking.iter().take(MOST_NAMED).map(|(dialect, count)| format!("{dialect} ({count})"));
    let more = (ranking.len() > MOST_NAMED).then(|| format!("{} more", ranking.len() - MOST_NAMED));
    (!ranking.is_empty()).then(|| Vec::from_iter(named.chain(more)).join(", "))
}

/// The path relative to the current folder if it lies under that, for use in messages.
pub fn name_from_here(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
