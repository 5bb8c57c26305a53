//! Bounded tables with short keys. A module repeats few types, attributes, names and operations, so
//! each stage remembers what it made of them.

mod shared;

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_128_with_seed;

pub use shared::SharedCache;

/// A full table starts again. That keeps it small where most keys differ, as locations do.
const MOST_ENTRIES: usize = 28_000;

/// A key, as its hash of 128 bits. Comparing the keys themselves would mostly wait for memory.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digest([u64; 2]);

impl Digest {
    /// `variant` tells apart the meanings of the same bytes.
    #[inline]
    pub fn of(bytes: &[u8], variant: u64) -> Digest {
        // No input can be made to collide under a seed that nobody knows.
        static SEED: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));
        let hash = xxh3_128_with_seed(bytes, *SEED);
        Digest([hash as u64, (hash >> 64) as u64]).with(variant)
    }

    pub fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.0[0]) << 64 | u128::from(self.0[1])).to_le_bytes()
    }

    /// Another variant of a digest whose variant is zero.
    #[inline]
    pub fn with(self, variant: u64) -> Digest {
        Digest([self.0[0] ^ variant.wrapping_mul(0x9E37_79B9_7F4A_7C15), self.0[1]])
    }
}

/// For one thread.
pub struct Cache<Value>(HashTable<(Digest, Value)>);

impl<Value> Default for Cache<Value> {
    fn default() -> Self {
        Cache(HashTable::new())
    }
}

impl<Value: Copy> Cache<Value> {
    #[inline]
    pub fn get(&self, key: Digest) -> Option<Value> {
        self.0.find(key.0[0], |it| it.0 == key).map(|it| it.1)
    }

    pub fn insert(&mut self, key: Digest, value: Value) {
        if self.0.len() == MOST_ENTRIES {
            self.0.clear();
        }
        self.0.insert_unique(key.0[0], (key, value), |it| it.0.0[0]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_forgets_and_never_confuses() {
        let key = |number: usize| Digest::of(&(number / 2).to_le_bytes(), number as u64 % 2);
        let mut cache = Cache::default();
        (0..MOST_ENTRIES + 2).for_each(|number| cache.insert(key(number), number));
        assert_eq!(cache.get(key(0)), None);
        assert_eq!(cache.get(key(MOST_ENTRIES)), Some(MOST_ENTRIES));
        assert_eq!(cache.get(key(MOST_ENTRIES + 1)), Some(MOST_ENTRIES + 1));
    }
}
