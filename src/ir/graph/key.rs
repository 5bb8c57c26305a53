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
        key.extend([
            data.name.index() as u32,
            data.properties.map_or(NONE, |it| it.index() as u32),
        ]);
        key.extend(counts.map(|it| it.range().len() as u32));
        key.extend(self.operands().map(type_index));
        key.extend(self.results().map(type_index));
        for (name, value) in self.entries() {
            key.extend([name.index() as u32, value.index() as u32]);
        }
        for region in self.regions() {
            key.push(region.blocks().len() as u32);
            let Some(entry) = region.entry_block() else { continue };
            key.push(entry.arguments().len() as u32);
            key.extend(entry.arguments().map(type_index));
            match entry.last() {
                Some(last) => {
                    let (name, is_opaque) =
                        (last.data().name.index() as u32, last.is_opaque().into());
                    key.extend([name, is_opaque, last.operands().len() as u32]);
                    key.extend(last.operands().map(type_index));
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
