//! A bounded table with short keys. A module repeats few types, attributes, names and operations, so
//! each stage remembers what it made of them.

use std::hash::{Hash, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// A full table starts again. That keeps it small where most keys differ, as locations do.
const MOST_ENTRIES: usize = 28_000;
const MOST_BYTES: usize = 1 << 22;

pub type TextCache<Value> = Cache<u8, Value>;

/// It copies its keys, so that it outlives each tree and a lookup never touches distant text.
pub struct Cache<Item, Value> {
    entries: HashTable<Entry<Value>>,
    /// Each key, and then its payload.
    items: Vec<Item>,
}

struct Entry<Value> {
    /// Where the key starts, where the payload starts, and where that ends.
    bounds: [u32; 3],
    variant: u64,
    value: Value,
}

impl<Value> Entry<Value> {
    #[inline]
    fn key<'c, Item>(&self, items: &'c [Item]) -> &'c [Item] {
        &items[self.bounds[0] as usize..self.bounds[1] as usize]
    }
}

impl<Item, Value> Default for Cache<Item, Value> {
    fn default() -> Self {
        Cache { entries: HashTable::new(), items: Vec::new() }
    }
}

impl<Item: Copy + Eq + Hash, Value: Copy> Cache<Item, Value> {
    /// `variant` tells apart the meanings of one key.
    #[inline]
    pub fn get(&self, key: &[Item], variant: u64) -> Option<Value> {
        self.find(key, variant).map(|it| it.value)
    }

    #[inline]
    pub fn get_with_payload(&self, key: &[Item], variant: u64) -> Option<(Value, &[Item])> {
        let Entry { bounds: [_, start, end], value, .. } = *self.find(key, variant)?;
        Some((value, &self.items[start as usize..end as usize]))
    }

    pub fn insert(&mut self, key: &[Item], variant: u64, value: Value) {
        self.insert_with_payload(key, variant, value, []);
    }

    pub fn insert_with_payload(
        &mut self,
        key: &[Item],
        variant: u64,
        value: Value,
        payload: impl IntoIterator<Item = Item>,
    ) {
        if self.entries.len() == MOST_ENTRIES || size_of_val(&self.items[..]) > MOST_BYTES {
            self.entries.clear();
            self.items.clear();
        }
        let start = self.items.len();
        self.items.extend_from_slice(key);
        self.items.extend(payload);
        let bounds = [start, start + key.len(), self.items.len()].map(|it| it as u32);
        let rehash = |it: &Entry<Value>| hash(it.key(&self.items), it.variant);
        self.entries.insert_unique(hash(key, variant), Entry { bounds, variant, value }, rehash);
    }

    #[inline]
    fn find(&self, key: &[Item], variant: u64) -> Option<&Entry<Value>> {
        let is_wanted = |it: &Entry<Value>| it.variant == variant && it.key(&self.items) == key;
        self.entries.find(hash(key, variant), is_wanted)
    }
}

#[inline]
fn hash<Item: Hash>(key: &[Item], variant: u64) -> u64 {
    let mut hasher = FxHasher::with_seed(variant as usize);
    Item::hash_slice(key, &mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_forgets_and_never_confuses() {
        let mut cache = Cache::<u32, usize>::default();
        for number in 0..MOST_ENTRIES + 5 {
            cache.insert_with_payload(&[number as u32 / 2], number as u64 % 2, number, [7]);
        }
        assert_eq!(cache.get(&[0], 0), None);
        let key = [MOST_ENTRIES as u32 / 2];
        assert_eq!(cache.get(&key, 0), Some(MOST_ENTRIES));
        assert_eq!(cache.get_with_payload(&key, 1), Some((MOST_ENTRIES + 1, &[7][..])));
    }
}
