//! Copies an operation from one module into another.

mod names;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use names::Imports;

use super::graph::{NewOperation, Owner};
use super::inventory::Inventory;
use super::transfer::Transfer;
use super::{
    Block, EditError, Module, Operation, OperationId, RawAttributeId, RawBlockId, RawOperationId,
    RawValueId, Region, Value,
};
use crate::diagnostic::Span;
use crate::stack;

struct Copier<'a> {
    source: &'a Module,
    target: &'a mut Module,
    transfer: Transfer<'a>,
    values: FxHashMap<RawValueId, RawValueId>,
    blocks: FxHashMap<RawBlockId, RawBlockId>,
}

impl Module {
    /// Deep-copies an operation of another module, along with the resources that it uses. The copy
    /// is in no block yet. Both modules must have the same [`Dialects`](crate::Dialects).
    ///
    /// Copied distinct attributes stay distinct from this module's own. An alias or a builtin
    /// resource whose name is taken gains a suffix. An operation or argument without a location
    /// gets its position in the source as one. Symbol references are not changed.
    ///
    /// Fails if `original` is or contains an opaque operation, or uses a value or a block defined
    /// outside it. Also fails if this module has a different definition for a named LLVM struct or
    /// a dialect resource that `original` uses.
    pub fn copy(&mut self, original: Operation) -> Result<OperationId, EditError> {
        original.refuse_if_erased()?;
        original.refuse_if(
            original.descendants().any(Operation::is_opaque),
            "holds an operation that has no grammar",
        )?;
        original.refuse_if(!is_closed(original), "uses a value or a block from outside")?;
        let mut imports = std::mem::take(&mut self.imports);
        let copy = self.copy_closed(original, &mut imports);
        self.imports = imports;
        copy.map(|copy| self.operation_at(copy).id()).map_err(|problem| original.refusal(&problem))
    }

    fn copy_closed(
        &mut self,
        original: Operation,
        imports: &mut Imports,
    ) -> Result<RawOperationId, String> {
        let (source, context) = (original.module, self.context.clone());
        let used = Inventory::of(original.descendants());
        let renaming = imports.plan(&used, source, self)?;
        let mut transfer =
            Transfer::new(&source.context, &context).ok_or("is of a module with other dialects")?;
        imports.apply(&renaming, &mut transfer, &used, self)?;
        let (values, blocks) = Default::default();
        let copy = Copier { source, target: self, transfer, values, blocks }.operation(original);
        self.resources.extend(renaming.resources);
        Ok(copy)
    }
}

fn is_closed(operation: Operation) -> bool {
    let all = || operation.descendants();
    let values: FxHashSet<_> =
        all().flat_map(Operation::defined_values).map(Value::raw_id).collect();
    let blocks = all().flat_map(Operation::regions).flat_map(Region::blocks);
    let blocks: FxHashSet<_> = blocks.map(Block::raw_id).collect();
    all().flat_map(Operation::operands).all(|value| values.contains(&value.id))
        && all().flat_map(Operation::successors).all(|block| blocks.contains(&block.id))
}

impl Copier<'_> {
    fn operation(&mut self, original: Operation) -> RawOperationId {
        let store = &mut self.target.store;
        let operands = original.operands().map(|it| {
            *self.values.entry(it.id).or_insert_with(|| store.add_value(None, Owner::Unknown))
        });
        let operands: Vec<_> = operands.collect();
        let successors: Vec<_> = original.successors().map(|block| self.block(block.id)).collect();
        let results: Vec<_> = original
            .results()
            .map(|result| result.type_id().map(|ty| self.transfer.ty(ty)))
            .collect();
        let copy = self.target.store.add_operation(&NewOperation {
            name: self.target.context.intern_name(original.name()),
            operands: &operands,
            results: &results,
            attributes: &self.transfer.entries(original),
            successors: &successors,
            regions: original.regions().len(),
            span: Span::empty(0),
        });
        let location = self.location(original.data().location, original.span());
        let data = self.target.store.operation(copy);
        data.properties =
            original.data().properties.map(|properties| self.transfer.attribute(properties));
        data.location = location;
        let (results, regions) = (data.results.range(), data.regions.range());
        original
            .results()
            .zip(results)
            .for_each(|(result, index)| self.define(result, RawValueId::new(index)));
        original
            .regions()
            .zip(regions)
            .for_each(|(region, index)| stack::with_room(|| self.region(region, index)));
        copy
    }

    fn region(&mut self, original: Region, index: usize) {
        for block in original.blocks() {
            let copy = self.block(block.id);
            self.target.store.append_block(super::RawRegionId::new(index), copy);
            for argument in block.arguments() {
                let ty = argument.type_id().map(|ty| self.transfer.ty(ty));
                let value = self.target.store.add_value(ty, Owner::Block(copy));
                self.define(argument, value);
                let own = self.source.argument_locations.get(&argument.id).copied();
                let location = self.location(own, argument.span());
                self.target.argument_locations.extend(location.map(|location| (value, location)));
            }
            for operation in block.operations() {
                let operation = self.operation(operation);
                self.target.store.insert(operation, copy, None);
            }
        }
    }

    /// The copy's location: `own`, or else `span` as a file location, since a span refers to the
    /// source module's text.
    fn location(&mut self, own: Option<RawAttributeId>, span: Span) -> Option<RawAttributeId> {
        let position = || self.source.source.location(span, &self.target.context);
        let position = (own.is_none() && !span.range().is_empty()).then(position);
        own.map(|own| self.transfer.attribute(own)).or(position)
    }

    fn block(&mut self, original: RawBlockId) -> RawBlockId {
        *self.blocks.entry(original).or_insert_with(|| self.target.store.add_block())
    }

    /// Maps `original` to `copy`, and replaces the placeholder that any forward reference created.
    fn define(&mut self, original: Value, copy: RawValueId) {
        if let Some(placeholder) = self.values.insert(original.id, copy) {
            self.target.store.replace_uses(placeholder, copy);
        }
    }
}
