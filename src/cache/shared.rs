//! A hash table that the threads of a job share, so that each result is computed once. Entries are
//! never removed, so a lookup needs no lock or guard, as it would in a general concurrent map.

use std::sync::atomic::{AtomicU32, Ordering};

use super::Digest;

/// An index must fit in half of a slot, with room for threads that insert at the same time.
const MOST_ENTRIES: usize = 64_000;
const MOST_PROBES: usize = 32;

/// A full table learns no more.
pub struct SharedCache<Value> {
    /// Open addressing. An empty slot is zero. Any other has the key's [`mark`] in its high half, and
    /// the entry's index plus one in its low half.
    slots: Box<[AtomicU32]>,
    entries: boxcar::Vec<(Digest, Value)>,
}

impl<Value> SharedCache<Value> {
    pub fn new(capacity: usize) -> Self {
        let slots = (2 * capacity.min(MOST_ENTRIES)).next_power_of_two();
        let slots = std::iter::repeat_with(AtomicU32::default).take(slots).collect();
        SharedCache { slots, entries: boxcar::Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.entries.count() >= MOST_ENTRIES.min(self.slots.len() / 2)
    }

    #[inline]
    fn probes(&self, key: Digest) -> impl Iterator<Item = &AtomicU32> {
        let slot = move |step| {
            &self.slots[(key.0[0] as usize).wrapping_add(step) & (self.slots.len() - 1)]
        };
        (0..MOST_PROBES).map(slot)
    }

    /// The entries whose slots agree with the key. The first is nearly always the right one.
    #[inline]
    fn candidates(&self, key: Digest) -> impl Iterator<Item = &(Digest, Value)> {
        let slots = self.probes(key).map(|it| it.load(Ordering::Acquire)).take_while(|&it| it != 0);
        let numbers = slots.filter_map(move |slot| u16::try_from(slot ^ mark(key)).ok());
        numbers.filter_map(|number| self.entries.get(usize::from(number) - 1))
    }

    #[inline]
    pub fn get(&self, key: Digest) -> Option<&Value> {
        self.candidates(key).find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// Fetches entries into the processor's cache. In one tight loop, the waits for memory overlap.
    pub fn prefetch(&self, keys: &[Digest]) {
        let entries = keys.iter().filter_map(|&key| self.candidates(key).next());
        std::hint::black_box(entries.fold(0, |sum, entry| sum ^ entry.0.0[1]));
    }

    /// Of two values for one key, either may be found later.
    pub fn insert(&self, key: Digest, value: Value) {
        if !self.is_full()
            && let Ok(number) = u16::try_from(self.entries.push((key, value)) + 1)
        {
            let filled = mark(key) | u32::from(number);
            let fill = |slot: &AtomicU32| {
                slot.compare_exchange(0, filled, Ordering::Release, Ordering::Relaxed).is_ok()
            };
            self.probes(key).any(fill);
        }
    }
}

/// 16 bits of the key, which rule out most other entries without reading them.
#[inline]
fn mark(key: Digest) -> u32 {
    (key.0[0] >> 48 << 16) as u32
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn threads_find_what_others_inserted_until_it_is_full() {
        let key = |number: usize| Digest::of(&(number / 2).to_le_bytes(), number as u64 % 2);
        let cache = SharedCache::new(usize::MAX);
        (0..20_000).into_par_iter().for_each(|number| cache.insert(key(number), number));
        assert!((0..20_000).all(|number| cache.get(key(number)) == Some(&number)));
        assert!(!cache.is_full());

        (20_000..90_000).for_each(|number| cache.insert(key(number), number));
        assert!(cache.is_full());
        assert!(
            (0..MOST_ENTRIES).all(|number| cache.get(key(number)).is_none_or(|it| *it == number))
        );
        assert!((MOST_ENTRIES..90_000).all(|number| cache.get(key(number)).is_none()));
    }
}
