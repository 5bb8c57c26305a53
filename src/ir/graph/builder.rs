use super::store::{NewOperation, Owner};
use super::{BlockId, Module, OperationId, RegionId, ValueId};
use crate::diagnostic::Span;
use crate::ir::{AttributeId, TypeId};

/// The parts of an operation, in generic form, for [`Module::build`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OperationBuilder {
    name: String,
    operands: Vec<ValueId>,
    results: Vec<Option<TypeId>>,
    attributes: Vec<(String, AttributeId)>,
    successors: Vec<BlockId>,
    regions: usize,
}

impl OperationBuilder {
    /// An operation of this name, with nothing in it.
    pub fn new(name: impl Into<String>) -> Self {
        OperationBuilder { name: name.into(), ..OperationBuilder::default() }
    }

    /// Adds operands.
    pub fn operands(mut self, values: impl IntoIterator<Item = ValueId>) -> Self {
        self.operands.extend(values);
        self
    }

    /// Adds results of these types.
    pub fn results(mut self, types: impl IntoIterator<Item = TypeId>) -> Self {
        self.results.extend(types.into_iter().map(Some));
        self
    }

    /// Sets an attribute or a property.
    pub fn attribute(mut self, name: impl Into<String>, value: AttributeId) -> Self {
        let name = name.into();
        self.attributes.retain(|(earlier, _)| *earlier != name);
        self.attributes.push((name, value));
        self
    }

    /// Adds successors.
    pub fn successors(mut self, blocks: impl IntoIterator<Item = BlockId>) -> Self {
        self.successors.extend(blocks);
        self
    }

    /// Adds so many regions, without blocks.
    pub fn regions(self, count: usize) -> Self {
        OperationBuilder { regions: self.regions + count, ..self }
    }
}

impl Module {
    /// Makes an operation that is in no block yet.
    pub fn build(&mut self, parts: OperationBuilder) -> OperationId {
        let mut attributes: Vec<_> =
            parts.attributes.iter().map(|(name, value)| (self.string(name), *value)).collect();
        self.context.sort_entries(&mut attributes);
        self.store.add_operation(&NewOperation {
            name: self.context.intern_name(&parts.name),
            operands: &parts.operands,
            results: &parts.results,
            attributes: &attributes,
            successors: &parts.successors,
            regions: parts.regions,
            span: Span::empty(0),
        })
    }

    /// Makes an operation at the end of a block.
    pub fn push(&mut self, block: BlockId, parts: OperationBuilder) -> OperationId {
        let operation = self.build(parts);
        self.store.insert(operation, block, None);
        operation
    }

    /// Makes a block at the end of a region, with arguments of these types.
    pub fn push_block(
        &mut self,
        region: RegionId,
        arguments: impl IntoIterator<Item = TypeId>,
    ) -> BlockId {
        let block = self.store.add_block();
        self.store.append_block(region, block);
        for ty in arguments {
            self.store.add_value(Some(ty), Owner::Block(block));
        }
        block
    }
}
