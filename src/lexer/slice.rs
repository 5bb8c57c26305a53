//! The part of a chunk that is read.

use std::ops::Range;

/// A chunk, or as little of it as some of its statements need. Offsets stay those of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slice {
    /// The bytes of the whole chunk.
    pub range: Range<usize>,
    /// Runs of whole lines that are skipped, in order. None is at either end of the chunk.
    pub holes: Vec<Range<usize>>,
    /// The statements that are read only for what they define, in order. They are not checked.
    pub context: Vec<Range<usize>>,
    /// For a piece, its own text. A hole before that counts as part of the `{` that it follows, so
    /// that every gap of the piece is exact.
    pub own: Option<Range<usize>>,
    /// Whether the chunk is of a log, so that its parent, callees and aliases may be elsewhere.
    pub is_fragment: bool,
    /// Whether a line that starts with a bare word goes on with an opaque operation, however it is
    /// indented.
    pub ignores_indentation: bool,
}

impl From<Range<usize>> for Slice {
    fn from(range: Range<usize>) -> Self {
        Slice { range, ..Slice::default() }
    }
}

impl Slice {
    /// The bytes between the holes.
    pub fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [self.range.start].into_iter().chain(self.holes.iter().map(|it| it.end));
        let ends = self.holes.iter().map(|it| it.start).chain([self.range.end]);
        starts.zip(ends).map(|(start, end)| start..end)
    }

    pub fn has_hole_in(&self, bytes: Range<usize>) -> bool {
        let later = self.holes.partition_point(|hole| hole.end <= bytes.start);
        self.holes.get(later).is_some_and(|hole| hole.start < bytes.end)
    }
}
