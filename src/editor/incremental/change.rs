//! The one stretch in which two texts differ.

use std::ops::Range;

use crate::lexer::Slice;

/// How many bytes are compared at once, by the processor's fastest means.
const STRIDE: usize = 1024;

pub struct Change {
    /// The bytes of the old text that are replaced.
    pub old: Range<usize>,
    /// Where their replacement ends in the new text.
    new_end: usize,
    /// Whether they end the text. What is added there goes to whatever was last.
    is_at_end: bool,
}

impl Change {
    pub fn between(old: &str, new: &str) -> Self {
        let (old, new) = (old.as_bytes(), new.as_bytes());
        let equal = |(left, right): &(&[u8], &[u8])| left == right;
        let strides = old.chunks_exact(STRIDE).zip(new.chunks_exact(STRIDE));
        let mut start = strides.take_while(equal).count() * STRIDE;
        start += old[start..].iter().zip(&new[start..]).take_while(|(a, b)| a == b).count();

        let strides = old[start..].rchunks_exact(STRIDE).zip(new[start..].rchunks_exact(STRIDE));
        let mut tail = strides.take_while(equal).count() * STRIDE;
        let [left, right] = [old, new].map(|text| text[start..text.len() - tail].iter().rev());
        tail += left.zip(right).take_while(|(a, b)| a == b).count();
        Change { old: start..old.len() - tail, new_end: new.len() - tail, is_at_end: tail == 0 }
    }

    /// Where an offset of the old text is in the new. One in the replaced bytes goes to their start.
    pub fn moved(&self, offset: usize) -> usize {
        match offset.checked_sub(self.old.end) {
            Some(distance) if offset > self.old.start || self.is_at_end => self.new_end + distance,
            _ => offset.min(self.old.start),
        }
    }

    pub fn moved_range(&self, range: &Range<usize>) -> Range<usize> {
        self.moved(range.start)..self.moved(range.end)
    }

    /// Whether these bytes of the old text stay as they are.
    pub fn spares(&self, range: &Range<usize>) -> bool {
        let Range { start, end } = self.old;
        range.end < start
            || (range.end == start && !self.is_at_end)
            || (end <= range.start && start < range.start)
    }

    pub fn moved_slice(&self, slice: &Slice) -> Slice {
        let all = |ranges: &[Range<usize>]| ranges.iter().map(|it| self.moved_range(it)).collect();
        Slice {
            range: self.moved_range(&slice.range),
            holes: all(&slice.holes),
            context: all(&slice.context),
            own: None,
            ..*slice
        }
    }
}
