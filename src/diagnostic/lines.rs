use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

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

/// The index has one entry for this many bytes. Counting the line feeds of a block is far faster
/// than recording the offset of each.
const BLOCK: usize = 512;

/// Finds lines by offset. As in mlir-opt, only a line feed ends a line.
#[derive(Debug)]
pub(crate) struct LineIndex<'a> {
    text: &'a str,
    /// The line that holds the first byte of each block, and last the line at the end of the text.
    blocks: Cow<'a, [IndexedLine]>,
}

/// Lets the owner of a text build its [`LineIndex`] once, on first use.
#[derive(Debug, Default)]
pub(crate) struct LineCache(OnceLock<Vec<IndexedLine>>);

impl LineCache {
    /// `text` must be the same in every call.
    pub fn index<'a>(&'a self, text: &'a str) -> LineIndex<'a> {
        let blocks = self.0.get_or_init(|| LineIndex::new(text).blocks.into_owned());
        LineIndex { text, blocks: blocks.into() }
    }
}

#[derive(Clone, Copy, Debug)]
struct IndexedLine {
    /// Counted from zero.
    number: usize,
    start: usize,
}

impl IndexedLine {
    /// The line that holds `range.end`, given that `self` holds `range.start`.
    fn after(self, text: &str, range: Range<usize>) -> IndexedLine {
        let bytes = &text.as_bytes()[range.clone()];
        memchr::memrchr(b'\n', bytes).map_or(self, |last| IndexedLine {
            number: self.number + memchr::memchr_iter(b'\n', bytes).count(),
            start: range.start + last + 1,
        })
    }
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let start = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let mut line = IndexedLine { number: 0, start };
        let mut blocks = vec![line];
        for start in (0..text.len()).step_by(BLOCK) {
            line = line.after(text, start..text.len().min(start + BLOCK));
            blocks.push(line);
        }
        LineIndex { text, blocks: blocks.into() }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn count(&self) -> usize {
        self.line_of(self.text.len()) + 1
    }

    fn line_at(&self, offset: usize) -> IndexedLine {
        let offset = offset.min(self.text.len());
        self.blocks[offset / BLOCK].after(self.text, offset - offset % BLOCK..offset)
    }

    /// The line that holds `offset`, counted from zero.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_at(offset).number
    }

    /// The offset of the line feed that ends a line, or the length of the text for the last line.
    fn end_of(&self, line: usize) -> usize {
        let block = self.blocks.partition_point(|first| first.number <= line) - 1;
        let start = self.text.len().min(block * BLOCK);
        let mut feeds = memchr::memchr_iter(b'\n', &self.text.as_bytes()[start..]);
        feeds.nth(line - self.blocks[block].number).map_or(self.text.len(), |found| start + found)
    }

    /// The bytes of a line, without its line feed.
    pub fn range(&self, line: usize) -> Range<usize> {
        let end = self.end_of(line);
        self.line_at(end).start..end
    }

    /// Like [`position`](Self::position), but the column counts bytes, as in MLIR's locations.
    pub fn byte_position(&self, offset: usize) -> Position {
        let IndexedLine { number, start } = self.line_at(offset);
        Position { line: number + 1, column: offset.saturating_sub(start) + 1 }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let IndexedLine { number, start } = self.line_at(offset);
        let before = self.text.get(start..offset).unwrap_or_default();
        Position { line: number + 1, column: before.chars().count() + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_found_wherever_blocks_end() {
        for length in [0, 1, BLOCK - 2, BLOCK - 1, BLOCK, BLOCK + 1, 3 * BLOCK] {
            let lengths = [length, 0, 0, 3, length, BLOCK - 1, length];
            for count in 1..=lengths.len() {
                let lines = Vec::from_iter(lengths[..count].iter().map(|&it| "x".repeat(it)));
                let text = lines.join("\n");
                let (index, mut start) = (LineIndex::new(&text), 0);
                assert_eq!(index.count(), count);
                for (number, line) in lines.iter().enumerate() {
                    assert_eq!(index.range(number), start..start + line.len());
                    for column in 0..=line.len() {
                        let expected = Position { line: number + 1, column: column + 1 };
                        assert_eq!(index.position(start + column), expected);
                    }
                    start += line.len() + 1;
                }
            }
        }
    }
}
