//! One hash for all that a comparison would look at, to tell many dumps apart without keeping them.

use rustc_hash::FxHashMap;

use super::{ItemKind, NONE, Skeleton};
use crate::diff::hash::{mix, of_bytes};

impl Skeleton {
    /// Whether a pass could run on this operation alone: it is a symbol, or has regions and neither
    /// operands nor results.
    fn stands_alone(&self, index: u32) -> bool {
        let item = self.item(index);
        item.kind == ItemKind::Operation
            && (item.symbol != NONE
                || (item.end > index + 1
                    && self.uses(index).is_empty()
                    && self.definitions(index).is_empty()))
    }

    /// The operations directly in an operation that stand alone, and the hash of all the rest of it.
    /// Of those members only the names count, and the order of a table's symbols does not.
    pub fn members_and_fingerprint(&self, top: u32) -> (Vec<u32>, u64) {
        let (mut members, mut own, mut index) = (Vec::new(), Vec::new(), top);
        let (mut hash, mut names) = (0, 0u64);
        while index < self.item(top).end {
            let item = self.item(index);
            // A block and a region lie between an operation and its parent.
            if self.stands_alone(index) && self.ancestors(index).nth(3) == Some(top) {
                let name = of_bytes(self.symbol(index).unwrap_or(self.name(index)).as_bytes());
                match item.is_unordered {
                    true => names = names.wrapping_add(name),
                    false => hash = mix(mix(hash, own.len() as u64), name),
                }
                members.push(std::mem::replace(&mut index, item.end));
            } else {
                own.push(index);
                index += 1;
            }
        }
        let mut numbers = FxHashMap::with_capacity_and_hasher(own.len(), Default::default());
        let mut open = Vec::new();
        for index in own {
            while open.pop_if(|&mut end| end <= index).is_some() {}
            hash = mix(mix(hash, self.item(index).shape), open.len() as u64);
            open.push(self.item(index).end);
            for &variable in self.definitions(index).iter().chain(self.uses(index)) {
                let count = numbers.len() as u64;
                hash = mix(hash, *numbers.entry(variable).or_insert(count));
            }
        }
        (members, mix(hash, names))
    }
}
