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

    /// The bytes of `part`, which is a slice of `text`.
    pub(crate) fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Span::new(start..start + part.len())
    }

    /// The last `length` bytes.
    pub(crate) fn suffix(self, length: usize) -> Self {
        Span::new(self.end.saturating_sub(length).max(self.start)..self.end)
    }

    /// The same bytes of `text`, without the quotes if they are a string.
    pub(crate) fn unquoted(self, text: &str) -> Self {
        let inner = text.get(self.range()).and_then(|it| it.strip_prefix('"')?.strip_suffix('"'));
        inner.map_or(self, |inner| Span::of(inner, text))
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
