//! Remembers the operations that fit their definitions. A module repeats few combinations of name,
//! types and attributes, and a lookup costs far less than the grammar's rules do.

use crate::cache::Cache;
use crate::ir::Operation;
use crate::ir::layout::Layout;

#[derive(Default)]
pub struct ValidShapes {
    /// Each entry has the layout as its payload.
    known: Cache<u32, ()>,
    key: Vec<u32>,
}

impl ValidShapes {
    /// Whether such an operation was valid before. If so, `layout` is now its layout.
    #[inline]
    pub fn recall(&mut self, operation: Operation, layout: &mut Layout) -> bool {
        operation.write_key(&mut self.key);
        let Some(((), bounds)) = self.known.get_with_payload(&self.key, 0) else { return false };
        layout.clear();
        layout.extend(bounds.chunks_exact(2).map(|it| it[0] as usize..it[1] as usize));
        true
    }

    /// Adds the operation of the last [`recall`](Self::recall).
    pub fn remember(&mut self, layout: &Layout) {
        let bounds = layout.iter().flat_map(|it| [it.start as u32, it.end as u32]);
        self.known.insert_with_payload(&self.key, 0, (), bounds);
    }
}
