//! Which store made an object. A clone takes the ids that existed when it was cloned, and no others.

use super::store::Store;
use crate::ir::identity::Identity;

#[derive(Clone, Copy)]
pub enum Arena {
    Operations,
    Regions,
    Blocks,
    Values,
}

/// The length of each [`Arena`].
type Lengths = [usize; 4];

#[derive(Default)]
pub struct Lineage {
    own: Identity,
    /// The stores that this one was cloned from, oldest first, with their lengths at that time.
    ancestors: Vec<(u64, Lengths)>,
}

impl Store {
    fn lengths(&self) -> Lengths {
        [self.operations.len(), self.regions.len(), self.blocks.len(), self.values.len()]
    }

    /// The identity of the store that made an object. `None` if there is no such object.
    pub fn stamp(&self, arena: Arena, index: usize) -> Option<u64> {
        let Lineage { own, ancestors } = &self.lineage;
        let maker = ancestors.partition_point(|(_, lengths)| lengths[arena as usize] <= index);
        (index < self.lengths()[arena as usize])
            .then(|| ancestors.get(maker).map_or(own.number(), |&(identity, _)| identity))
    }
}

impl Clone for Store {
    fn clone(&self) -> Store {
        let mut ancestors = self.lineage.ancestors.clone();
        if ancestors.last().is_none_or(|&(_, lengths)| lengths != self.lengths()) {
            ancestors.push((self.lineage.own.number(), self.lengths()));
        }
        Store {
            operations: self.operations.clone(),
            regions: self.regions.clone(),
            blocks: self.blocks.clone(),
            values: self.values.clone(),
            operands: self.operands.clone(),
            successors: self.successors.clone(),
            attributes: self.attributes.clone(),
            lineage: Lineage { own: Identity::default(), ancestors },
        }
    }
}
