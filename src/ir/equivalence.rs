use rustc_hash::FxHashMap;

use super::transfer::Transfer;
use super::{Block, Module, Operation, Region, Value};

impl Module {
    /// The first operations that differ in anything but names and locations, or `None` if the two
    /// modules hold the same IR. Modules with different [`Dialects`](crate::Dialects) differ at
    /// their roots.
    pub fn first_difference<'a, 'b>(
        &'a self,
        other: &'b Module,
    ) -> Option<(Operation<'a>, Operation<'b>)> {
        let Some(mut transfer) = Transfer::new(&other.context, &self.context) else {
            return Some((self.root(), other.root()));
        };
        let pairs = || self.root().descendants().zip(other.root().descendants());
        let (mut values, mut blocks) = (FxHashMap::default(), FxHashMap::default());
        for (left, right) in pairs() {
            values.extend(
                right.defined_values().map(Value::id).zip(left.defined_values().map(Value::id)),
            );
            blocks.extend(blocks_of(right).map(Block::id).zip(blocks_of(left).map(Block::id)));
        }
        pairs().find(|&(left, right)| {
            let is_same = left.name() == right.name()
                && outline(left).eq(outline(right))
                && left
                    .operands()
                    .map(|it| Some(it.id))
                    .eq(right.operands().map(|it| values.get(&it.id).copied()))
                && left
                    .successors()
                    .map(|it| Some(it.id))
                    .eq(right.successors().map(|it| blocks.get(&it.id).copied()))
                && left
                    .defined_values()
                    .map(Value::type_id)
                    .eq(right.defined_values().map(|it| it.type_id().map(|ty| transfer.ty(ty))))
                && left.entries() == transfer.entries(right)
                && left.data().properties
                    == right.data().properties.map(|properties| transfer.attribute(properties))
                && written(left).eq(written(right));
            !is_same
        })
    }
}

fn blocks_of(operation: Operation<'_>) -> impl Iterator<Item = Block<'_>> {
    operation.regions().flat_map(Region::blocks)
}

/// How many blocks each region has, and how many arguments and operations each block.
fn outline(operation: Operation) -> impl Iterator<Item = usize> {
    let sizes = blocks_of(operation)
        .flat_map(|block| [block.arguments().len(), block.operations().count()]);
    [operation.regions().len()]
        .into_iter()
        .chain(operation.regions().map(|region| region.blocks().len()))
        .chain(sizes)
}

fn written(operation: Operation<'_>) -> impl Iterator<Item = &str> {
    operation
        .module
        .written
        .operations
        .get(&operation.id)
        .into_iter()
        .flatten()
        .flat_map(|piece| piece.text.split_whitespace())
}
