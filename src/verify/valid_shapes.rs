//! Remembers the operations that fit their definitions. A module repeats few combinations of name,
//! types and attributes, and a lookup costs far less than the grammar's rules do.

use smallvec::SmallVec;

use super::Verifier;
use crate::cache::{Digest, SharedCache};
use crate::ir::{Operation, RawOperationId};

pub type ValidShapes = SharedCache<ValidShape>;

pub struct ValidShape {
    /// It is mostly inline, so that a repeat waits for memory only once.
    layout: SmallVec<[[u8; 2]; 8]>,
    /// Whether the name of an attribute has a dialect's prefix.
    pub has_dialect_attribute: bool,
}

impl<'m> Verifier<'m> {
    /// Fetches the entries for all operations of a small module into the processor's cache.
    pub(super) fn look_ahead(&mut self) {
        let ids = (0..self.module.store.operations.len()).map(RawOperationId::new);
        self.digests = ids.map(|id| self.module.operation_at(id).digest()).collect();
        self.valid_shapes.prefetch(&self.digests);
    }

    /// If such an operation was valid before, this sets its layout. Otherwise the error is the key to
    /// [`remember`](Self::remember) it by.
    #[inline]
    pub(super) fn recall(&mut self, operation: Operation) -> Result<&'m ValidShape, Digest> {
        let key = self.digests.get(operation.raw_id().index()).copied();
        let key = key.unwrap_or_else(|| operation.digest());
        let shape = self.valid_shapes.get(key).ok_or(key)?;
        self.layout.clear();
        self.layout.extend(shape.layout.iter().map(|&[start, end]| start.into()..end.into()));
        Ok(shape)
    }

    pub(super) fn remember(&self, key: Digest, operation: Operation) {
        let layout =
            self.layout.iter().map(|it| Some([it.start.try_into().ok()?, it.end.try_into().ok()?]));
        let mut names = operation.entries().iter().map(|it| operation.context().bytes(it.0));
        let has_dialect_attribute = names.any(|name| name.contains(&b'.'));
        if let Some(layout) = layout.collect() {
            self.valid_shapes.insert(key, ValidShape { layout, has_dialect_attribute });
        }
    }
}
