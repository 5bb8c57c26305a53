//! Changes to blocks, their arguments and the branches between them.

use rustc_hash::FxHashSet;

use super::store::Owner;
use super::{Block, EditError, Module, Operation, Region, Value};
use crate::ir::{BlockId, OperationId, TypeId, ValueId};

impl<'m> Block<'m> {
    /// The operation around the block. Refuses a block whose arguments opaque text may name.
    pub(super) fn changeable_owner(self) -> Result<Operation<'m>, EditError> {
        let region = self.live_region()?;
        if region.entry_block() == Some(self) {
            region.operation().refuse_unless_changeable()?;
        }
        Ok(region.operation())
    }
}

impl Module {
    /// Adds an argument after a block's others. Neither the branches to the block nor the function
    /// type of its parent are updated.
    pub fn add_argument(&mut self, block: BlockId, ty: TypeId) -> Result<ValueId, EditError> {
        let (block, ty) = (block.view(self)?, ty.view(self)?.id);
        block.changeable_owner()?;
        let block = block.id;
        self.start_changing();
        self.has_new_constants = true;
        let argument = self.store.add_value(Some(ty), Owner::Block(block));
        Ok(self.value_at(argument).id())
    }

    /// Replaces one successor. The operands that the operation passes to it stay.
    pub fn set_successor(
        &mut self,
        operation: OperationId,
        number: usize,
        block: BlockId,
    ) -> Result<(), EditError> {
        let (operation, block) = (operation.view(self)?, block.view(self)?.unless_gone()?);
        operation.refuse_unless_changeable()?;
        let index = operation.data().successors.range().nth(number);
        let index =
            index.ok_or_else(|| operation.refusal(&format!("has no successor {number}")))?;
        self.start_changing();
        self.store.successors[index] = block;
        Ok(())
    }

    /// Erases blocks with everything in them. Fails if an operation that stays branches to one of
    /// them or uses one of their values, so erase the blocks of a dead loop in one call.
    pub fn erase_blocks(
        &mut self,
        blocks: impl IntoIterator<Item = BlockId>,
    ) -> Result<(), EditError> {
        let blocks: Vec<_> =
            blocks.into_iter().map(|it| it.view(self)).collect::<Result<_, _>>()?;
        let operations =
            || blocks.iter().flat_map(|it| it.operations()).flat_map(Operation::descendants);
        let inside: FxHashSet<_> = operations().map(Operation::raw_id).collect();
        let mut regions = Vec::new();
        for &block in &blocks {
            let owner = block.changeable_owner()?;
            owner
                .refuse_if(block == self.body(), "is the root of its module, and needs its body")?;
            regions.push(block.live_region()?.id);
        }
        regions.sort_unstable();
        regions.dedup();

        let stays = |operation: &Operation| !inside.contains(&operation.id);
        let arguments = blocks.iter().flat_map(|it| it.arguments());
        let uses =
            arguments.chain(operations().flat_map(Operation::defined_values)).flat_map(Value::uses);
        if let Some(user) = uses.map(|it| it.operation()).find(stays) {
            return Err(user.refusal("still uses a value of a block to be erased"));
        }
        let erased: FxHashSet<_> = blocks.iter().map(|it| it.id).collect();
        let siblings = regions.iter().map(|&it| self.region_at(it)).flat_map(Region::blocks);
        for branch in siblings.flat_map(Block::operations).filter(stays) {
            let is_cut = branch.successors().any(|it| erased.contains(&it.id));
            branch.refuse_if(is_cut, "still branches to a block to be erased")?;
        }

        self.mark_erased(inside);
        for region in regions {
            self.store.regions[region.index()].blocks.retain(|it| !erased.contains(it));
        }
        for block in erased {
            let data = &mut self.store.blocks[block.index()];
            (data.parent, data.is_erased) = (None, true);
        }
        Ok(())
    }
}
