//! Splices: replacements of byte ranges, collected first and then applied in one pass.

use std::cmp::Reverse;
use std::ops::Range;

use crate::diagnostic::Span;
use crate::lexer::{Tokens, trivia};

const BLANKS: [char; 2] = [' ', '\t'];

#[derive(Clone, Default)]
pub struct Splices(Vec<(Range<usize>, String)>);

/// The text after splicing, with a map back to the old offsets.
pub struct Spliced {
    pub text: String,
    /// Each unchanged stretch: its offset in the new text, and its range in the old text.
    copies: Vec<(usize, Range<usize>)>,
}

/// Whether there is a comment between token `at` and the previous token.
pub fn has_comment(tokens: Tokens, at: usize) -> bool {
    tokens.gap(at).contains("//")
}

impl Splices {
    pub fn replace(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        self.0.push((bytes, text.into()));
    }

    pub fn append(&mut self, other: Splices) {
        self.0.extend(other.0);
    }

    /// Each replacement, in the order of the text.
    pub fn into_sorted(mut self) -> Vec<(Span, String)> {
        self.0.sort_by_key(|(bytes, _)| bytes.start);
        self.0.into_iter().map(|(bytes, text)| (Span::new(bytes), text)).collect()
    }

    /// Inserts `text` before `token` and its leading whitespace, right after the previous token.
    pub fn insert_before(&mut self, tokens: Tokens, token: usize, text: impl Into<String>) {
        self.replace(tokens.end_before(token)..tokens.end_before(token), text);
    }

    /// Replaces a range of tokens with `text`. Comments between the tokens are moved after `text`.
    pub fn replace_tokens(&mut self, tokens: Tokens, replaced: Range<usize>, text: &str) {
        let commented = (replaced.start + 1..replaced.end).filter(|&at| has_comment(tokens, at));
        let gaps = commented.map(|at| tokens.gap(at));
        let text: String = [text].into_iter().chain(gaps).collect();
        self.replace(tokens.span_of(replaced).range(), text);
    }

    /// Removes a range of tokens, and the whitespace before the token `gap`. Comments stay.
    pub fn remove(&mut self, tokens: Tokens, removed: Range<usize>, gap: usize) {
        self.replace_tokens(tokens, removed, "");
        if !has_comment(tokens, gap) {
            self.replace(tokens.gap_range(gap), "");
        }
    }

    /// Removes each of the sorted `ranges` with its trailing blanks, and any line that this
    /// empties.
    pub fn remove_lines(&mut self, file: &str, ranges: &[Range<usize>]) {
        let are_neighbours = |left: &Range<usize>, right: &Range<usize>| {
            file[left.end..right.start].trim_start_matches(BLANKS).is_empty()
        };
        for run in ranges.chunk_by(are_neighbours) {
            let (start, end) = (run[0].start, run[run.len() - 1].end);
            let before = file[..start].trim_end_matches(BLANKS);
            let after = file[end..].trim_start_matches(BLANKS);
            let starts_line = before.is_empty() || before.ends_with(['\n', '\r', '\u{feff}']);
            let end = file.len() - after.len();
            let range = if !after.is_empty() && !after.starts_with(['\n', '\r']) {
                start..end
            } else {
                let rest = trivia::lines(after).next().filter(|_| starts_line);
                before.len()..end + rest.map_or(0, |line| line.ending.len())
            };
            self.replace(range, "");
        }
    }

    /// Applies the splices to `part` of `file`, which must contain them all. A splice inside
    /// another is dropped, as when an erased operation contains a renamed symbol.
    pub fn apply(&self, file: &str, part: Range<usize>) -> Spliced {
        let mut splices: Vec<_> = self.0.iter().collect();
        splices.sort_by_key(|(bytes, _)| (bytes.start, !bytes.is_empty(), Reverse(bytes.end)));
        let mut spliced = Spliced { text: String::with_capacity(part.len()), copies: Vec::new() };
        let mut copied = part.start;
        for (bytes, replacement) in splices {
            if bytes.start >= copied {
                spliced.copy(file, copied..bytes.start);
                spliced.text += replacement;
            }
            copied = copied.max(bytes.end);
        }
        spliced.copy(file, copied..part.end.max(copied));
        spliced
    }
}

impl Spliced {
    fn copy(&mut self, file: &str, bytes: Range<usize>) {
        self.copies.push((self.text.len(), bytes.clone()));
        self.text += &file[bytes];
    }

    /// Maps a new offset to the old text. Inserted text maps to the start of what it replaced.
    pub fn origin(&self, offset: usize) -> usize {
        let (start, old) = &self.copies[self.copies.partition_point(|it| it.0 <= offset) - 1];
        (old.start + (offset - start)).min(old.end)
    }
}
