//! Finds lit tests that check positions in their own text, which any change could break.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::lexer::chunk::{lines_with, lit_commands};

/// What stands for the file's own name, or for its line, before a `:12`.
const OWN_NAMES: [&str; 5] = ["}}", ".mlir", "<stdin>", "\"-", "]]"];

/// A note at the first comment that pins a position.
pub fn find(text: &str) -> Option<Diagnostic> {
    lit_commands(text).find(|command| command.contains("FileCheck"))?;
    lines_with(text, "//").find_map(|(column, line)| {
        let comment = line.start + column..line.end;
        let (directive, pattern) =
            text[comment.clone()].trim_start_matches(['/', ' ', '\t']).split_once(':')?;
        let is_check = directive != "RUN" && !directive.contains(' ');
        let is_pinned = is_check && positions(pattern).any(|position| !is_in_code(text, position));
        is_pinned.then(|| {
            let message =
                "left unformatted, because this test checks its own line and column numbers";
            Diagnostic::new(Code::PinnedPositions, Span::new(comment), message)
        })
    })
}

/// Each `:12:3` of a FileCheck pattern that follows what may be this file's name, and each `:3`
/// that follows `[[@LINE]]`.
fn positions(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.match_indices(':').filter_map(|(colon, _)| {
        let (before, rest) = pattern.split_at(colon);
        let name = before.strip_suffix('"').unwrap_or(before);
        if !OWN_NAMES.iter().any(|own| name.ends_with(own)) {
            return None;
        }
        let position =
            rest.split(|character: char| character != ':' && !character.is_ascii_digit()).next()?;
        let (line, after_line) = position[1..]
            .split_once(':')
            .map_or((&position[1..], None), |(line, rest)| (line, Some(rest)));
        let follows_line_variable =
            name.rsplit("[[").next().is_some_and(|variable| variable.contains("@LINE"));
        (!line.is_empty() && (after_line.is_some() || follows_line_variable)).then_some(position)
    })
}

/// A position that the code spells out, as in `loc("a.mlir":12:3)`, moves with nothing.
fn is_in_code(text: &str, position: &str) -> bool {
    let location = format!("\"{position}");
    lines_with(text, &location)
        .any(|(column, line)| !text[line.start..line.start + column].contains("//"))
}
