//! Replacements of bytes, made all at once.

use std::cmp::Reverse;
use std::ops::Range;

use crate::lexer::Tokens;

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Default)]
pub struct Splices(Vec<(Range<usize>, String)>);

impl Splices {
    pub fn replace(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        self.0.push((bytes, text.into()));
    }

    /// Writes `text` just after the token before `token`.
    pub fn insert_before(&mut self, tokens: Tokens, token: usize, text: impl Into<String>) {
        self.replace(tokens.end_before(token)..tokens.end_before(token), text);
    }

    /// Removes tokens with the gap before the token `gap`, unless that holds a comment.
    pub fn remove(&mut self, tokens: Tokens, removed: Range<usize>, gap: usize) {
        self.replace(tokens.span_of(removed).range(), "");
        if tokens.gap(gap).trim().is_empty() {
            self.replace(tokens.gap_range(gap), "");
        }
    }

    /// Removes bytes with the blanks after them, and their lines if nothing else is on those.
    pub fn remove_lines(&mut self, file: &str, bytes: Range<usize>) {
        let before = file[..bytes.start].trim_end_matches(BLANKS);
        let after = file[bytes.end..].trim_start_matches(BLANKS);
        let next_line = after.strip_prefix("\r\n").or(after.strip_prefix('\n'));
        let starts_line = before.is_empty() || before.ends_with('\n');
        let range = match next_line {
            Some(rest) if starts_line => before.len()..file.len() - rest.len(),
            Some(_) => before.len()..file.len() - after.len(),
            None => bytes.start..file.len() - after.len(),
        };
        self.replace(range, "");
    }

    /// One that lies within another is dropped, as when an erased operation holds a renamed symbol.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(bytes, _)| (bytes.start, !bytes.is_empty(), Reverse(bytes.end)));
        let (mut changed, mut copied) = (String::with_capacity(text.len()), 0);
        for (bytes, replacement) in self.0 {
            if bytes.start >= copied {
                changed.extend([&text[copied..bytes.start], &replacement]);
            }
            copied = copied.max(bytes.end);
        }
        changed + &text[copied..]
    }
}
