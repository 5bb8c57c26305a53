//! SplitMix64. A crate's generator may change its sequence from one version to the next.

use std::ops::RangeInclusive;

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Random(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn into_bytes(mut self) -> impl Iterator<Item = u8> {
        std::iter::repeat_with(move || self.bits().to_le_bytes()).flatten()
    }

    /// A number below `count`, or 0 if there is none.
    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count.max(1) as u64) as usize
    }

    /// A number in a short range, or the start of an empty one.
    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        let spread = range.end().saturating_sub(*range.start()).clamp(0, 1 << 30);
        range.start() + self.below(spread as usize + 1) as i64
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len())).cloned()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// The numbers below `count`, in any order.
    pub fn permutation(&mut self, count: usize) -> Vec<i64> {
        let mut order = Vec::from_iter(0..count as i64);
        self.shuffle(&mut order);
        order
    }

    /// `chosen` of the numbers below `count`, in ascending order.
    pub fn subset(&mut self, count: usize, chosen: usize) -> Vec<i64> {
        let mut subset = self.permutation(count);
        subset.truncate(chosen);
        subset.sort_unstable();
        subset
    }
}
