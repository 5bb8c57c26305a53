//! A key for the caches of the verifier and the printer.

use super::{Operation, Value};
use crate::cache::Digest;

impl Operation<'_> {
    /// Stands for all that a grammar can say of this operation: its name, its types and its
    /// attributes, and of each region the number of blocks, the arguments and the last operation.
    #[inline]
    pub(crate) fn digest(self) -> Digest {
        let data = self.data();
        let counts = [data.operands, data.results, data.successors, data.attributes, data.regions];
        let [operands, results, successors, attributes, regions] = counts.map(|it| it.count());
        let properties = data.properties.map_or(NONE, |it| it.index() as u32);
        let name = data.name.index() as u32;
        let (mut key, mut length) = ([[0; 4]; KEY_WORDS], 0);
        let mut add = |number: u32| {
            if length >= KEY_WORDS {
                length = condense(&mut key);
            }
            key[length % KEY_WORDS] = number.to_le_bytes();
            length += 1;
        };
        for number in [name, properties, operands, results, successors, attributes, regions] {
            add(number);
        }
        self.operands().for_each(|it| add(type_index(it)));
        self.results().for_each(|it| add(type_index(it)));
        for (name, value) in self.entries() {
            add(name.index() as u32);
            add(value.index() as u32);
        }
        for region in self.regions() {
            add(region.blocks().len() as u32);
            let Some(entry) = region.entry_block() else { continue };
            add(entry.arguments().len() as u32);
            entry.arguments().for_each(|it| add(type_index(it)));
            match entry.last() {
                Some(last) => {
                    add(last.data().name.index() as u32);
                    add(last.data().operands.count() << 1 | u32::from(last.is_opaque()));
                    last.operands().for_each(|it| add(type_index(it)));
                }
                None => add(NONE),
            }
        }
        Digest::of(key[..length].as_flattened(), 0)
    }
}

const NONE: u32 = u32::MAX;
const KEY_WORDS: usize = 32;

/// Replaces a full key by its digest, and returns the new length.
#[cold]
fn condense(key: &mut [[u8; 4]; KEY_WORDS]) -> usize {
    let digest = Digest::of(key.as_flattened(), 0).to_bytes();
    key.as_flattened_mut()[..digest.len()].copy_from_slice(&digest);
    digest.len() / 4
}

#[inline]
fn type_index(value: Value) -> u32 {
    value.type_id().map_or(NONE, |it| it.index() as u32)
}
