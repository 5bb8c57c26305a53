//! Remembers the operations that fit their definitions. A module repeats few combinations of name,
//! types and attributes, and a lookup costs far less than the grammar's rules do.

use rustc_hash::FxHashMap;

use crate::cache::{Cache, Digest};
use crate::ir::layout::Layout;
use crate::ir::{Module, Operation, RawOperationId};

#[derive(Default)]
pub struct ValidShapes {
    known: Cache<ValidShape>,
    /// There are few distinct ones.
    layouts: Vec<Layout>,
    layout_numbers: FxHashMap<Layout, u32>,
    key: Vec<[u8; 4]>,
    /// After [`look_ahead`](Self::look_ahead), the digest of each operation by its id.
    digests: Vec<Digest>,
}

#[derive(Clone, Copy)]
pub struct ValidShape {
    layout: u32,
    /// Whether the name of an attribute has a dialect's prefix.
    pub has_dialect_attribute: bool,
}

impl ValidShapes {
    /// Fetches the entries for all operations of a small module into the processor's cache. In one
    /// tight loop, the waits for memory overlap.
    pub fn look_ahead(&mut self, module: &Module) {
        let ids = (0..module.store.operations.len()).map(RawOperationId::new);
        self.digests.clear();
        self.digests.extend(ids.map(|id| module.operation_at(id).digest(&mut self.key)));
        self.known.prefetch(&self.digests);
    }

    /// If such an operation was valid before, `layout` becomes its layout. Otherwise the error is
    /// the key to [`remember`](Self::remember) it by.
    #[inline]
    pub fn recall(
        &mut self,
        operation: Operation,
        layout: &mut Layout,
    ) -> Result<ValidShape, Digest> {
        let key = self.digests.get(operation.raw_id().index()).copied();
        let key = key.unwrap_or_else(|| operation.digest(&mut self.key));
        let shape = self.known.get(key).ok_or(key)?;
        layout.clone_from(&self.layouts[shape.layout as usize]);
        Ok(shape)
    }

    pub fn remember(&mut self, key: Digest, operation: Operation, layout: &Layout) {
        let layout = self.layout_numbers.get(layout).copied().unwrap_or_else(|| {
            self.layout_numbers.insert(layout.clone(), self.layouts.len() as u32);
            self.layouts.push(layout.clone());
            self.layouts.len() as u32 - 1
        });
        let mut names = operation.entries().iter().map(|it| operation.context().bytes(it.0));
        let has_dialect_attribute = names.any(|name| name.contains(&b'.'));
        self.known.insert(key, ValidShape { layout, has_dialect_attribute });
    }
}
