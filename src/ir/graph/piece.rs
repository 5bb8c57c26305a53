//! Splits a big module into pieces for threads to read, verify or print, and joins the pieces read.

use super::store::{ArenaRange, OperandId, Owner, Store};
use super::{Block, Module, Operation, RawBlockId, RawOperationId, RawRegionId, RawValueId};
use crate::pipeline::PIECE;

/// The approximate number of syntax nodes per operation, for estimating work.
pub const NODES_PER_OPERATION: usize = 8;

/// Consecutive operations of one block.
pub struct OperationRange<'m> {
    first: Operation<'m>,
    count: usize,
}

impl<'m> OperationRange<'m> {
    pub fn operations(&self) -> impl Iterator<Item = Operation<'m>> + use<'m> {
        std::iter::successors(Some(self.first), |operation| operation.next()).take(self.count)
    }
}

impl<'m> Block<'m> {
    /// Splits the operations into pieces of about equal work. Ids are assigned in text order, so
    /// the difference between two ids estimates the work between them, nested operations included.
    pub(crate) fn pieces(self) -> Vec<OperationRange<'m>> {
        let mut pieces: Vec<OperationRange> = Vec::new();
        for operation in self.operations() {
            match pieces.last_mut() {
                Some(last)
                    if last.first.id.index().abs_diff(operation.id.index())
                        < PIECE / NODES_PER_OPERATION =>
                {
                    last.count += 1
                }
                _ => pieces.push(OperationRange { first: operation, count: 1 }),
            }
        }
        pieces
    }
}

impl Module {
    /// An empty module that shares the types, the attributes and the source of this one.
    pub(crate) fn sibling(&self) -> Module {
        Module::empty(self.context.clone(), self.source.clone())
    }

    /// A [`sibling`](Self::sibling) whose root has the attributes of this one's, since the rules of
    /// a member may ask for them.
    pub(crate) fn sibling_with_attributes(&self) -> Module {
        let mut sibling = self.sibling();
        let entries = self.root().entries().iter().copied();
        sibling.store.operations[sibling.root.index()].attributes =
            ArenaRange::appended(&mut sibling.store.attributes, entries);
        sibling
    }

    /// Moves the body of a [`sibling`](Self::sibling) to the end of a block.
    pub(crate) fn absorb(&mut self, sibling: Module, block: RawBlockId) {
        let (operations, values) = (self.store.operations.len(), self.store.values.len());
        let moved = |id: RawOperationId| RawOperationId::new(id.index() + operations);
        let children: Vec<_> = sibling.body().operations().map(|child| moved(child.id)).collect();
        self.store.append(sibling.store);
        children.into_iter().for_each(|child| self.store.insert(child, block, None));

        self.leftovers.extend(sibling.leftovers);
        let texts = sibling.opaque_operations.into_iter();
        self.opaque_operations.extend(texts.map(|(id, text)| (moved(id), text)));
        let locations = sibling.argument_locations.into_iter();
        self.argument_locations.extend(
            locations.map(|(id, location)| (RawValueId::new(id.index() + values), location)),
        );
    }
}

impl Store {
    /// Appends the contents of `later`, shifting its ids past those of this store.
    fn append(&mut self, mut later: Store) {
        let (operations, regions, blocks) =
            (self.operations.len(), self.regions.len(), self.blocks.len());
        let (values, operands) = (self.values.len(), self.operands.len());
        let operation =
            |id: &mut RawOperationId| *id = RawOperationId::new(id.index() + operations);
        let block = |id: &mut RawBlockId| *id = RawBlockId::new(id.index() + blocks);
        let value = |id: &mut RawValueId| *id = RawValueId::new(id.index() + values);
        let operand = |id: &mut OperandId| *id = OperandId::new(id.index() + operands);
        let shift = |run: &mut ArenaRange, by: usize| {
            *run = (run.range().start + by..run.range().end + by).into()
        };

        for data in &mut later.operations {
            data.parent.as_mut().map(block);
            data.previous.as_mut().map(operation);
            data.next.as_mut().map(operation);
            shift(&mut data.operands, operands);
            shift(&mut data.results, values);
            shift(&mut data.regions, regions);
            shift(&mut data.successors, self.successors.len());
            shift(&mut data.attributes, self.attributes.len());
        }
        for data in &mut later.regions {
            operation(&mut data.parent);
            data.blocks.iter_mut().for_each(block);
        }
        for data in &mut later.blocks {
            data.parent = data.parent.map(|id| RawRegionId::new(id.index() + regions));
            data.arguments.iter_mut().for_each(value);
            data.first.as_mut().map(operation);
            data.last.as_mut().map(operation);
        }
        for data in &mut later.values {
            data.first_use.as_mut().map(operand);
            match &mut data.owner {
                Owner::Operation(id) => operation(id),
                Owner::Block(id) => block(id),
                Owner::Unknown => {}
            }
        }
        for data in &mut later.operands {
            value(&mut data.value);
            operation(&mut data.user);
            data.previous_use.as_mut().map(operand);
            data.next_use.as_mut().map(operand);
        }
        later.successors.iter_mut().for_each(block);

        self.operations.append(&mut later.operations);
        self.regions.append(&mut later.regions);
        self.blocks.append(&mut later.blocks);
        self.values.append(&mut later.values);
        self.operands.append(&mut later.operands);
        self.successors.append(&mut later.successors);
        self.attributes.append(&mut later.attributes);
    }
}
