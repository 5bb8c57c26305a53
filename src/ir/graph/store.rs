//! The arenas of the IR, with its operation lists and use lists. Nothing here checks validity.

use std::ops::Range;

use smallvec::SmallVec;

use super::lineage::Lineage;
use super::{RawBlockId, RawOperationId, RawRegionId, RawValueId};
use crate::diagnostic::Span;
use crate::ir::constant::NameId;
use crate::ir::{RawAttributeId, RawTypeId};

crate::ir::id! { OperandId }

/// A range of consecutive indices in an arena.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ArenaRange(u32, u32);

impl From<Range<usize>> for ArenaRange {
    #[inline]
    fn from(range: Range<usize>) -> ArenaRange {
        ArenaRange(range.start as u32, range.end as u32)
    }
}

impl ArenaRange {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.1 - self.0
    }

    #[inline]
    pub fn appended<T>(arena: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> ArenaRange {
        let start = arena.len();
        items.into_iter().for_each(|item| arena.push(item));
        ArenaRange(start as u32, arena.len() as u32)
    }
}

#[derive(Clone)]
pub struct OperationData {
    pub name: NameId,
    pub parent: Option<RawBlockId>,
    pub previous: Option<RawOperationId>,
    pub next: Option<RawOperationId>,
    pub operands: ArenaRange,
    pub results: ArenaRange,
    pub regions: ArenaRange,
    pub successors: ArenaRange,
    /// Sorted by key. Includes the properties of a known operation.
    pub attributes: ArenaRange,
    /// The `<…>` of an unregistered operation.
    pub properties: Option<RawAttributeId>,
    pub location: Option<RawAttributeId>,
    /// The source range of the operation's name.
    pub span: ArenaRange,
    /// The source range of all of its text. Empty if the operation is not written.
    pub whole_span: ArenaRange,
    pub is_opaque: bool,
    pub is_erased: bool,
}

#[derive(Clone)]
pub struct RegionData {
    pub parent: RawOperationId,
    pub blocks: SmallVec<[RawBlockId; 2]>,
}

#[derive(Clone, Default)]
pub struct BlockData {
    /// The source range of the block's name.
    pub name: ArenaRange,
    pub parent: Option<RawRegionId>,
    pub arguments: SmallVec<[RawValueId; 4]>,
    pub first: Option<RawOperationId>,
    pub last: Option<RawOperationId>,
    pub is_erased: bool,
}

#[derive(Clone, Copy)]
pub enum Owner {
    Operation(RawOperationId),
    Block(RawBlockId),
    /// The value may be defined in opaque text, or is a forward reference that is not resolved yet.
    Unknown,
}

#[derive(Clone)]
pub struct ValueData {
    pub ty: Option<RawTypeId>,
    pub owner: Owner,
    pub number: u32,
    pub first_use: Option<OperandId>,
    /// The source range of the value's name. The results of `%x:2` share one range.
    pub name: ArenaRange,
}

#[derive(Clone)]
pub struct OperandData {
    pub value: RawValueId,
    pub user: RawOperationId,
    pub previous_use: Option<OperandId>,
    pub next_use: Option<OperandId>,
}

pub struct NewOperation<'a> {
    pub name: NameId,
    pub operands: &'a [RawValueId],
    pub results: &'a [Option<RawTypeId>],
    pub attributes: &'a [(RawAttributeId, RawAttributeId)],
    pub successors: &'a [RawBlockId],
    pub regions: usize,
    pub span: Span,
}

#[derive(Default)]
pub struct Store {
    pub operations: Vec<OperationData>,
    pub regions: Vec<RegionData>,
    pub blocks: Vec<BlockData>,
    pub values: Vec<ValueData>,
    pub operands: Vec<OperandData>,
    pub successors: Vec<RawBlockId>,
    pub attributes: Vec<(RawAttributeId, RawAttributeId)>,
    pub(super) lineage: Lineage,
}

impl Store {
    #[inline]
    pub fn operation(&mut self, id: RawOperationId) -> &mut OperationData {
        &mut self.operations[id.index()]
    }

    /// Makes room for so many usual operations.
    pub fn reserve(&mut self, operations: usize) {
        self.operations.reserve(operations);
        self.values.reserve(operations);
        self.operands.reserve(operations);
        self.attributes.reserve(operations);
        self.regions.reserve(operations / 3);
        self.blocks.reserve(operations / 3);
    }

    /// Adds an operation that is in no block yet.
    pub fn add_operation(&mut self, new: &NewOperation) -> RawOperationId {
        let id = RawOperationId::new(self.operations.len());
        let operand = |&value| OperandData { value, user: id, previous_use: None, next_use: None };
        let result = |(number, &ty)| ValueData {
            ty,
            owner: Owner::Operation(id),
            number,
            first_use: None,
            name: ArenaRange::default(),
        };
        let region = |_| RegionData { parent: id, blocks: SmallVec::new() };
        let operands = ArenaRange::appended(&mut self.operands, new.operands.iter().map(operand));
        operands.range().for_each(|operand| self.link(OperandId::new(operand)));
        self.operations.push(OperationData {
            name: new.name,
            parent: None,
            previous: None,
            next: None,
            operands,
            results: ArenaRange::appended(&mut self.values, (0..).zip(new.results).map(result)),
            regions: ArenaRange::appended(&mut self.regions, (0..new.regions).map(region)),
            successors: ArenaRange::appended(&mut self.successors, new.successors.iter().copied()),
            attributes: ArenaRange::appended(&mut self.attributes, new.attributes.iter().copied()),
            properties: None,
            location: None,
            span: new.span.range().into(),
            whole_span: ArenaRange::default(),
            is_opaque: false,
            is_erased: false,
        });
        id
    }

    /// Adds a block that is in no region yet.
    pub fn add_block(&mut self) -> RawBlockId {
        self.blocks.push(BlockData::default());
        RawBlockId::new(self.blocks.len() - 1)
    }

    pub fn append_block(&mut self, region: RawRegionId, block: RawBlockId) {
        self.blocks[block.index()].parent = Some(region);
        self.regions[region.index()].blocks.push(block);
    }

    /// Moves the blocks of the first region of `from` into the empty first region of `to`.
    pub fn move_blocks(&mut self, from: RawOperationId, to: RawOperationId) {
        let [from, to] = [from, to].map(|id| self.operation(id).regions.range().start);
        for block in std::mem::take(&mut self.regions[from].blocks) {
            self.append_block(RawRegionId::new(to), block);
        }
    }

    pub fn add_value(&mut self, ty: Option<RawTypeId>, owner: Owner) -> RawValueId {
        let (id, mut number) = (RawValueId::new(self.values.len()), 0);
        if let Owner::Block(block) = owner {
            number = self.blocks[block.index()].arguments.len() as u32;
            self.blocks[block.index()].arguments.push(id);
        }
        self.values.push(ValueData {
            ty,
            owner,
            number,
            first_use: None,
            name: ArenaRange::default(),
        });
        id
    }

    /// Inserts a detached operation before `next`, or at the end of `block`.
    #[inline]
    pub fn insert(
        &mut self,
        operation: RawOperationId,
        block: RawBlockId,
        next: Option<RawOperationId>,
    ) {
        let previous = match next {
            Some(next) => self.operation(next).previous.replace(operation),
            None => self.blocks[block.index()].last.replace(operation),
        };
        match previous {
            Some(previous) => self.operation(previous).next = Some(operation),
            None => self.blocks[block.index()].first = Some(operation),
        }
        let data = self.operation(operation);
        (data.parent, data.previous, data.next) = (Some(block), previous, next);
    }

    pub fn detach(&mut self, operation: RawOperationId) {
        let data = self.operation(operation);
        let (Some(block), previous, next) =
            (data.parent.take(), data.previous.take(), data.next.take())
        else {
            return;
        };
        match previous {
            Some(previous) => self.operation(previous).next = next,
            None => self.blocks[block.index()].first = next,
        }
        match next {
            Some(next) => self.operation(next).previous = previous,
            None => self.blocks[block.index()].last = previous,
        }
    }

    pub fn remove_operand(&mut self, operation: RawOperationId, position: usize) {
        let range = self.operation(operation).operands.range();
        for index in range.start + position..range.end - 1 {
            self.set_operand(OperandId::new(index), self.operands[index + 1].value);
        }
        self.unlink(OperandId::new(range.end - 1));
        self.operation(operation).operands = (range.start..range.end - 1).into();
    }

    /// Removes a result without uses. The later results take over the ids of those before them.
    pub fn remove_result(&mut self, operation: RawOperationId, position: usize) {
        let range = self.operation(operation).results.range();
        for index in range.start + position..range.end - 1 {
            (self.values[index].ty, self.values[index].name) =
                (self.values[index + 1].ty, self.values[index + 1].name);
            self.replace_uses(RawValueId::new(index + 1), RawValueId::new(index));
        }
        self.operation(operation).results = (range.start..range.end - 1).into();
    }

    /// Removes an argument without uses.
    pub fn remove_argument(&mut self, block: RawBlockId, position: usize) {
        let arguments = &mut self.blocks[block.index()].arguments;
        arguments.remove(position);
        arguments[position..].iter().for_each(|later| self.values[later.index()].number -= 1);
    }

    /// Marks an operation as erased, and ends its uses of values.
    pub fn mark_erased(&mut self, operation: RawOperationId) {
        self.operation(operation).is_erased = true;
        let operands = std::mem::take(&mut self.operation(operation).operands);
        operands.range().for_each(|operand| self.unlink(OperandId::new(operand)));
    }

    #[inline]
    fn link(&mut self, operand: OperandId) {
        let value = self.operands[operand.index()].value;
        let next = self.values[value.index()].first_use.replace(operand);
        self.operands[operand.index()].next_use = next;
        if let Some(next) = next {
            self.operands[next.index()].previous_use = Some(operand);
        }
    }

    pub fn unlink(&mut self, operand: OperandId) {
        let data = &mut self.operands[operand.index()];
        let (value, previous, next) = (data.value, data.previous_use.take(), data.next_use.take());
        match previous {
            Some(previous) => self.operands[previous.index()].next_use = next,
            None => self.values[value.index()].first_use = next,
        }
        if let Some(next) = next {
            self.operands[next.index()].previous_use = previous;
        }
    }

    pub fn set_operand(&mut self, operand: OperandId, value: RawValueId) {
        self.unlink(operand);
        self.operands[operand.index()].value = value;
        self.link(operand);
    }

    pub fn replace_uses(&mut self, old: RawValueId, new: RawValueId) {
        while let Some(operand) = self.values[old.index()].first_use.filter(|_| old != new) {
            self.set_operand(operand, new);
        }
    }
}
