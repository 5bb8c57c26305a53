//! A thread-safe table that stores each distinct key once, with facts computed from the key.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Numbers keys in order of first insertion. Insertion takes `&self`, so that a type can be created
/// while views still borrow the module.
pub struct Interner<Key, Facts> {
    entries: boxcar::Vec<(Key, Facts)>,
    /// Apart from the entries, so that taking the lock does not evict those from other cores' caches.
    table: Box<Table>,
}

/// Half of the hash of each key, and its index.
#[derive(Default)]
#[repr(align(128))]
struct Table(Mutex<HashTable<(u32, u32)>>);

impl<Key, Facts> Default for Interner<Key, Facts> {
    fn default() -> Self {
        Interner { entries: boxcar::Vec::new(), table: Box::default() }
    }
}

impl<Key: Hash + Eq, Facts> Interner<Key, Facts> {
    /// Returns the index of `key`. For a new key it calls `facts` under the lock, so `facts` may
    /// call `get` but not `intern` or `count`.
    pub fn intern(&self, key: Key, facts: impl FnOnce(&Key) -> Facts) -> usize {
        let half = FxBuildHasher.hash_one(&key) as u32;
        let mut table = self.table.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_key = |&(own, index): &(u32, u32)| own == half && self.get(index as usize).0 == key;
        if let Some(&(_, index)) = table.find(spread(half), is_key) {
            return index as usize;
        }
        let facts = facts(&key);
        let index = self.entries.push((key, facts));
        table.insert_unique(spread(half), (half, index as u32), |&(half, _)| spread(half));
        index
    }

    pub fn count(&self) -> usize {
        self.table.0.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &(Key, Facts) {
        &self.entries[index]
    }
}

/// hashbrown uses both the low and the high bits of a hash.
fn spread(half: u32) -> u64 {
    u64::from(half) << u32::BITS | u64::from(half)
}
