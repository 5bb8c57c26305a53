//! A sorted list of file offsets that takes two bytes for each. Only the low 16 bits are stored per
//! offset, because neighbours nearly always share their high bits.

/// How many consecutive offsets share one entry of `highs`.
const BLOCK: usize = 64;
/// The entry of `highs` for a block whose offsets differ in their high bits.
const MIXED: u32 = 1;
const HIGH_BITS: u32 = !(u16::MAX as u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offsets {
    lows: Vec<u16>,
    /// The high bits of each block, or [`MIXED`].
    highs: Vec<u32>,
    /// For each offset whose high bits differ from the previous offset's: its index and its high
    /// bits.
    steps: Vec<(usize, u32)>,
}

impl Offsets {
    #[inline]
    pub fn get(&self, index: usize) -> usize {
        let high = match self.highs[index / BLOCK] {
            MIXED => self.high_by_steps(index),
            high => high,
        };
        high as usize | usize::from(self.lows[index])
    }

    #[cold]
    fn high_by_steps(&self, index: usize) -> u32 {
        self.steps[self.steps.partition_point(|&(first, _)| first <= index) - 1].1
    }

    pub fn reserve(&mut self, count: usize) {
        self.lows.reserve(count);
    }

    pub fn extend(&mut self, mut offsets: &[u32]) {
        while let [first, ..] = offsets {
            let high = first & HIGH_BITS;
            let (run, later) =
                offsets.split_at(offsets.partition_point(|it| it & HIGH_BITS == high));
            self.add_run(high, run.iter().map(|&offset| offset as u16));
            offsets = later;
        }
    }

    pub fn replace_last(&mut self, offset: u32) {
        self.lows.pop();
        self.steps.pop_if(|step| step.0 == self.lows.len());
        self.highs.truncate(self.lows.len().div_ceil(BLOCK));
        self.extend(&[offset]);
    }

    /// Appends `later` without its first offset, which equals the last offset of `self`.
    pub fn join(&mut self, later: &Offsets) {
        let ends = later.steps.iter().skip(1).map(|step| step.0).chain([later.lows.len()]);
        for (&(first, high), end) in later.steps.iter().zip(ends) {
            self.add_run(high, later.lows[first.max(1)..end].iter().copied());
        }
    }

    #[inline]
    fn add_run(&mut self, high: u32, lows: impl Iterator<Item = u16>) {
        if self.steps.last().is_none_or(|step| step.1 != high) {
            self.steps.push((self.lows.len(), high));
            if let Some(unfinished) = self.highs.get_mut(self.lows.len() / BLOCK) {
                *unfinished = MIXED;
            }
        }
        self.lows.extend(lows);
        self.highs.resize(self.lows.len().div_ceil(BLOCK), high);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_come_back_however_they_were_cut() {
        let lengths = (0..1000).map(|index| if index % 191 == 63 { 200_000 } else { index % 700 });
        let sums = lengths.scan(65_000, |end, length| Some(*end + length).inspect(|it| *end = *it));
        let all: Vec<u32> = sums.chain([u32::MAX]).collect();
        for cut in 0..all.len() {
            let (mut joined, mut later) = (Offsets::default(), Offsets::default());
            joined.extend(&all[..=cut]);
            later.extend(&all[cut..]);
            joined.join(&later);
            assert!((0..all.len()).all(|index| joined.get(index) == all[index] as usize), "{cut}");
        }
    }
}
