//! A key for the caches of the verifier and the printer.

use super::{Operation, Value};

impl Operation<'_> {
    /// Replaces `key` by all that a grammar can say of this operation: its name, its types and its
    /// attributes, and of each region the number of blocks, the arguments and the last operation.
    #[inline]
    pub(crate) fn write_key(self, key: &mut Vec<u32>) {
        let data = self.data();
        let counts = [data.operands, data.results, data.successors, data.attributes, data.regions];
        key.clear();
        let [operands, results, successors, attributes, regions] = counts.map(|it| it.count());
        let properties = data.properties.map_or(NONE, |it| it.index() as u32);
        let name = data.name.index() as u32;
        key.extend_from_slice(&[
            name, properties, operands, results, successors, attributes, regions,
        ]);
        self.operands().for_each(|it| key.push(type_index(it)));
        self.results().for_each(|it| key.push(type_index(it)));
        for (name, value) in self.entries() {
            key.extend_from_slice(&[name.index() as u32, value.index() as u32]);
        }
        for region in self.regions() {
            key.push(region.blocks().len() as u32);
            let Some(entry) = region.entry_block() else { continue };
            key.push(entry.arguments().len() as u32);
            entry.arguments().for_each(|it| key.push(type_index(it)));
            match entry.last() {
                Some(last) => {
                    let (name, is_opaque) =
                        (last.data().name.index() as u32, last.is_opaque().into());
                    key.extend_from_slice(&[name, is_opaque, last.operands().len() as u32]);
                    last.operands().for_each(|it| key.push(type_index(it)));
                }
                None => key.push(NONE),
            }
        }
    }
}

const NONE: u32 = u32::MAX;

#[inline]
fn type_index(value: Value) -> u32 {
    value.type_id().map_or(NONE, |it| it.index() as u32)
}
