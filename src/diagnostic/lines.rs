use std::fmt;
use std::ops::Range;

/// A line and a column, both counted from one. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}

/// Finds lines by offset. As in mlir-opt, only a line feed ends a line.
#[derive(Debug)]
pub(crate) struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1);
        LineIndex { text, starts: std::iter::once(first).chain(later).collect() }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line that holds `offset`, counted from zero.
    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The bytes of a line, without its line feed.
    pub fn range(&self, line: usize) -> Range<usize> {
        self.starts[line]..self.starts.get(line + 1).map_or(self.text.len(), |next| next - 1)
    }

    /// With the column in bytes, as MLIR's locations have it.
    pub fn byte_position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        Position { line: line + 1, column: offset.saturating_sub(self.starts[line]) + 1 }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let before = self.text.get(self.starts[line]..offset).unwrap_or_default();
        Position { line: line + 1, column: before.chars().count() + 1 }
    }
}
