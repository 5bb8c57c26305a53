//! Cuts out the few source lines that a report shows, so that the size of a report never depends on
//! the size of the file.

use std::ops::Range;

use super::{LineIndex, Span};

/// How many bytes of a line are shown on each side of the place at fault.
const REACH: usize = 120;
/// How many lines a related place may lie from the place at fault and still be drawn.
const FARTHEST_LINE: usize = 2000;

pub struct Excerpt {
    /// One line for each source line from the first shown to the last. Lines that are not shown are
    /// empty.
    pub text: String,
    /// The file's line that `text` starts at, counted from zero.
    pub first_line: usize,
    windows: Vec<Window>,
}

/// The shown part of one line.
struct Window {
    line: usize,
    bytes: Range<usize>,
    /// Where `bytes` starts in the excerpt, in characters.
    start: usize,
}

impl Excerpt {
    pub fn new(lines: &LineIndex, primary: Span, related: impl Iterator<Item = Span>) -> Self {
        let primary_line = lines.line_of(primary.start());
        let mut windows: Vec<Window> = std::iter::once(primary)
            .chain(related)
            .map(|span| Window::around(lines, span.start()))
            .filter(|window| window.line.abs_diff(primary_line) <= FARTHEST_LINE)
            .collect();
        windows.sort_by_key(|window| window.line);
        windows.dedup_by_key(|window| window.line);

        let first_line = windows[0].line;
        let mut text = String::new();
        let mut line = first_line;
        for window in &mut windows {
            text.push_str(&"\n".repeat(window.line - line));
            line = window.line;
            window.append_to(&mut text, lines);
        }
        // A span at the very end of the text needs a character to point at.
        text.push_str(" \n");
        Excerpt { text, first_line, windows }
    }

    /// The characters of the excerpt that show `span`, if its start is shown.
    pub fn locate(&self, source: &str, span: Span) -> Option<Range<usize>> {
        let shows =
            |window: &&Window| (window.bytes.start..=window.bytes.end).contains(&span.start());
        let window = self.windows.iter().find(shows)?;
        let index = |offset: usize| {
            let offset = source.floor_char_boundary(offset.min(window.bytes.end));
            window.start + source[window.bytes.start..offset].chars().count()
        };
        let start = index(span.start());
        Some(start..index(span.end()).max(start + 1))
    }

    /// The column, counted from one, that the excerpt shows its `index`th character in.
    pub fn column(&self, index: usize) -> usize {
        let column_after = |column, character| if character == '\n' { 1 } else { column + 1 };
        self.text.chars().take(index).fold(1, column_after)
    }
}

impl Window {
    fn around(lines: &LineIndex, offset: usize) -> Self {
        let (text, line) = (lines.text(), lines.line_of(offset));
        let whole = lines.range(line);
        let offset = offset.clamp(whole.start, whole.end);
        let start = text.floor_char_boundary(offset.saturating_sub(REACH).max(whole.start));
        let end = text.floor_char_boundary((offset + REACH).min(whole.end));
        Window { line, bytes: start..end, start: 0 }
    }

    fn append_to(&mut self, excerpt: &mut String, lines: &LineIndex) {
        let whole = lines.range(self.line);
        if self.bytes.start > whole.start {
            excerpt.push('…');
        }
        self.start = excerpt.chars().count();
        excerpt.extend(lines.text()[self.bytes.clone()].chars().map(printable));
        if self.bytes.end < whole.end {
            excerpt.push('…');
        }
    }
}

/// Replaces control characters, which a terminal would act on, and the characters that ariadne
/// takes for line breaks.
fn printable(character: char) -> char {
    match character {
        '\t' => '\t',
        '\r' => ' ',
        '\u{2028}' | '\u{2029}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
