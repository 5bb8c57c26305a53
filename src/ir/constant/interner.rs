//! A thread-safe table that stores each distinct key once, with facts computed from the key.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// Numbers keys in order of first insertion. Insertion takes `&self`, so that a type can be created
/// while views still borrow the module.
pub struct Interner<Key, Facts> {
    entries: boxcar::Vec<(Key, Facts)>,
    table: Mutex<HashTable<(u64, u32)>>,
}

impl<Key, Facts> Default for Interner<Key, Facts> {
    fn default() -> Self {
        Interner { entries: boxcar::Vec::new(), table: Mutex::default() }
    }
}

impl<Key: Hash + Eq, Facts> Interner<Key, Facts> {
    /// Returns the index of `key`. For a new key it calls `facts` under the lock, so `facts` may
    /// call `get` but not `intern` or `count`.
    pub fn intern(&self, key: Key, facts: impl FnOnce(&Key) -> Facts) -> usize {
        let hash = FxBuildHasher.hash_one(&key);
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, index)) = table.find(hash, |&(_, index)| self.get(index as usize).0 == key)
        {
            return index as usize;
        }
        let facts = facts(&key);
        let index = self.entries.push((key, facts));
        table.insert_unique(hash, (hash, index as u32), |&(hash, _)| hash);
        index
    }

    pub fn count(&self) -> usize {
        self.table.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &(Key, Facts) {
        &self.entries[index]
    }
}
