use std::ops::Range;

/// A range of bytes in a text, from one character boundary to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    start: usize,
    end: usize,
}

impl Span {
    /// These bytes.
    pub fn new(range: Range<usize>) -> Self {
        Span { start: range.start, end: range.end }
    }

    pub(crate) fn empty(offset: usize) -> Self {
        Span::new(offset..offset)
    }

    /// The offset of the first byte.
    pub fn start(self) -> usize {
        self.start
    }

    /// The offset just past the last byte.
    pub fn end(self) -> usize {
        self.end
    }

    /// The span as an index into its text.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}
