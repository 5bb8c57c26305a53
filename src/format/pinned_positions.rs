//! Finds lit tests that check positions in their own text, which any change could break.

use std::collections::HashSet;

use crate::diagnostic::{Code, Diagnostic, LineIndex, Span};
use crate::lexer::lit;
use crate::lexer::trivia::lines_with;

/// The endings of a pattern that stands for the test's own file name, or for `[[@LINE]]`, before a
/// position such as `:12:3`.
const OWN_NAMES: [&str; 5] = ["}}", ".mlir", "<stdin>", "\"-", "]]"];

/// A note at the first CHECK line that names a line and column of the file itself.
pub fn find(text: &str) -> Option<Diagnostic> {
    lit::directives(text, "RUN:").find(|command| command.contains("FileCheck"))?;
    let (lines, spelled) = (LineIndex::new(text), spelled_in_code(text));
    lines_with(text, "//").find_map(|(column, line)| {
        let comment = line.start + column..line.end;
        let (directive, pattern) =
            text[comment.clone()].trim_start_matches(['/', ' ', '\t']).split_once(':')?;
        let is_check = directive != "RUN" && !directive.contains(' ');
        let is_own = |(before, numbers): (&str, &str)| {
            !spelled.contains(numbers.trim_matches(':'))
                && (follows_own_name(before, numbers) || points_at_code(&lines, before, numbers))
        };
        (is_check && number_runs(pattern).any(is_own)).then(|| {
            let message =
                "left unformatted, because this test checks its own line and column numbers";
            Diagnostic::new(Code::PinnedPositions, Span::new(comment), message)
        })
    })
}

/// Each run of digits and colons that holds both, such as `:12:3`, with the text before the run.
fn number_runs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_part = |character: char| character == ':' || character.is_ascii_digit();
    let mut searched = 0;
    std::iter::from_fn(move || {
        let start = searched + text[searched..].find(is_part)?;
        searched = text.len() - text[start..].trim_start_matches(is_part).len();
        Some((&text[..start], &text[start..searched]))
    })
    .filter(|(_, run)| run.contains(':') && !run.trim_matches(':').is_empty())
}

/// The positions that are written in the code, as in `loc("a.mlir":12:3)`. Formatting does not
/// change those.
fn spelled_in_code(text: &str) -> HashSet<&str> {
    let code = lines_with(text, "\":").filter_map(|(_, line)| text[line].split("//").next());
    code.flat_map(number_runs).map(|(_, run)| run.trim_matches(':')).collect()
}

/// Whether `numbers` is a position in the test itself, as in `{{.*}}:12:3` or `[[@LINE]]:3`.
fn follows_own_name(before: &str, numbers: &str) -> bool {
    let name = before.strip_suffix('"').unwrap_or(before);
    let is_line_variable = || name.rsplit('[').next().is_some_and(|last| last.contains("@LINE"));
    let Some(position) = numbers.strip_prefix(':') else { return false };
    OWN_NAMES.iter().any(|own| name.ends_with(own))
        && (position.contains(':') || is_line_variable())
}

/// Whether `numbers` is a bare `12:3`, and an operation's name starts at that line and column.
fn points_at_code(lines: &LineIndex, before: &str, numbers: &str) -> bool {
    let place = || {
        let (line, column) = numbers.split_once(':')?;
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let line = index(line).filter(|&line| line < lines.count())?;
        lines.text()[lines.range(line)].split_at_checked(index(column)?)
    };
    before.ends_with(' ')
        && place().is_some_and(|(left, right)| {
            let starts_name =
                right.starts_with(|first: char| first.is_alphabetic() || first == '"');
            starts_name && !left.contains("//") && (left.ends_with("= ") || left.trim().is_empty())
        })
}
