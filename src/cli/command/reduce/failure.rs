//! What makes two runs of a command fail in the same way.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;

use crate::output::console::printable;

/// A line that tells of a crash. Rust puts the message of a panic on the line after it.
static ASSERTION: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = r"(?m)\bAssertion\b.*|UNREACHABLE executed.*|LLVM ERROR:.*|\bCheck failed:.*|SUMMARY: \w+Sanitizer.*|panicked at .*\n.*|^\w+(Error|Exception): .*";
    Regex::new(pattern).ok()
});
static ERROR: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?i)\berror(\[.*\])?:.*").ok());
/// Numbers, and the names of values and blocks, change as a file shrinks.
static VARYING: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"[%^][\w$.#-]+|0x[0-9a-fA-F]+|-?[0-9]+").ok());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Status(i32),
    Signal(i32),
    Timeout,
}

pub struct Failure {
    pub ending: Ending,
    /// The assertion, or else the first error.
    message: Option<String>,
    pub first_line: Option<String>,
}

impl Failure {
    pub fn new(ending: Ending, output: &str) -> Self {
        let own = without_quotes(output);
        let found = [&ASSERTION, &ERROR].into_iter().find_map(|it| it.as_ref()?.find(&own));
        // How far a command got before the limit is a matter of luck.
        let message = found
            .filter(|_| ending != Ending::Timeout)
            .map(|it| it.as_str().trim_end().replace('\n', " "));
        let first_line = output.lines().find(|line| !line.trim().is_empty()).map(Into::into);
        Failure { ending, message, first_line }
    }

    pub fn is_like(&self, other: &Failure) -> bool {
        let gist = |it: &Failure| {
            Some(VARYING.as_ref()?.replace_all(it.message.as_ref()?, "0").into_owned())
        };
        self.ending == other.ending && gist(self) == gist(other)
    }
}

/// The output without what it quotes of the input, which may look like an assertion or an error: a
/// line with a caret below it, and an operation in generic form.
fn without_quotes(output: &str) -> String {
    let is_caret =
        |line: &str| line.contains('^') && line.trim_matches(['^', '~', ' ', '\t']).is_empty();
    let is_operation =
        |line: &str| line.contains(": note: ") || line.trim_start().starts_with(['%', '"']);
    let lines = output.lines().zip(output.lines().skip(1).chain([""]));
    let own = lines.filter(|&(line, next)| !is_caret(next) && !is_operation(line));
    own.flat_map(|(line, _)| [line, "\n"]).collect()
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ending {
            Ending::Status(status) => write!(formatter, "exit status {status}"),
            Ending::Signal(signal) => write!(formatter, "signal {signal}"),
            Ending::Timeout => write!(formatter, "no end within the time limit"),
        }?;
        let Some(message) = &self.message else { return Ok(()) };
        write!(formatter, ", {}", printable(&String::from_iter(message.chars().take(200))))
    }
}
