//! Copies types, attributes and operations from one module into another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::constant::{AttributeData, Child, Context, Expression, ExpressionId};
use super::graph::{NewOperation, Owner};
use super::{
    AttributeId, BlockId, Definer, EditError, Module, Operation, OperationId, Region, TypeId,
    Value, ValueId,
};
use crate::diagnostic::Span;
use crate::stack;

pub struct Transfer<'a> {
    from: &'a Context,
    to: &'a Context,
    types: FxHashMap<TypeId, TypeId>,
    attributes: FxHashMap<AttributeId, AttributeId>,
    expressions: FxHashMap<ExpressionId, ExpressionId>,
    /// May change each attribute on its way, after those in it.
    pub rewrite: Box<dyn FnMut(&mut AttributeData) + 'a>,
}

impl<'a> Transfer<'a> {
    /// `None` unless both have the same dialects.
    pub fn new(from: &'a Context, to: &'a Context) -> Option<Self> {
        let (types, attributes, expressions) = Default::default();
        Arc::ptr_eq(&from.dialects, &to.dialects).then_some(Transfer {
            from,
            to,
            types,
            attributes,
            expressions,
            rewrite: Box::new(|_| {}),
        })
    }

    pub fn ty(&mut self, id: TypeId) -> TypeId {
        self.types.get(&id).copied().unwrap_or_else(|| {
            let mut data = self.from.ty(id).clone();
            stack::with_room(|| data.visit(&mut |child| self.child(child)));
            *self.types.entry(id).or_insert(self.to.intern_type(data))
        })
    }

    pub fn attribute(&mut self, id: AttributeId) -> AttributeId {
        self.attributes.get(&id).copied().unwrap_or_else(|| {
            let mut data = self.from.attribute(id).clone();
            stack::with_room(|| data.visit(&mut |child| self.child(child)));
            (self.rewrite)(&mut data);
            *self.attributes.entry(id).or_insert(self.to.intern(data))
        })
    }

    pub fn entries(&mut self, operation: Operation) -> Vec<(AttributeId, AttributeId)> {
        operation
            .entries()
            .iter()
            .map(|&(key, value)| (self.attribute(key), self.attribute(value)))
            .collect()
    }

    fn expression(&mut self, id: ExpressionId) -> ExpressionId {
        self.expressions.get(&id).copied().unwrap_or_else(|| {
            let copy = stack::with_room(|| match self.from.expression(id) {
                Expression::Binary(operator, left, right) => {
                    Expression::Binary(operator, self.expression(left), self.expression(right))
                }
                leaf => leaf,
            });
            *self.expressions.entry(id).or_insert(self.to.intern_expression(copy))
        })
    }

    fn child(&mut self, child: Child) {
        match child {
            Child::Type(ty) => *ty = self.ty(*ty),
            Child::Attribute(attribute) => *attribute = self.attribute(*attribute),
            Child::Map(map) => {
                map.results.iter_mut().for_each(|result| *result = self.expression(*result))
            }
            Child::Definition(_) => {}
        }
    }
}

struct Copier<'a> {
    target: &'a mut Module,
    transfer: Transfer<'a>,
    values: FxHashMap<ValueId, ValueId>,
    blocks: FxHashMap<BlockId, BlockId>,
}

impl Module {
    /// Copies an operation of another module, with all in it and that module's resources. The copy
    /// is in no block yet. Both modules must have the same [`Dialects`](crate::Dialects).
    pub fn copy(&mut self, original: Operation) -> Result<OperationId, EditError> {
        let context = self.context.clone();
        let transfer = Transfer::new(original.context(), &context);
        let transfer =
            transfer.ok_or_else(|| EditError("the two modules have different dialects".into()))?;
        let is_inside = |value: Value| match value.definer() {
            Definer::Operation { owner, .. } => owner.ancestors().any(|outer| outer == original),
            Definer::Block { owner, .. } => owner
                .region()
                .is_some_and(|it| it.operation().ancestors().any(|outer| outer == original)),
            Definer::Opaque => false,
        };
        let is_closed = original.successors().len() == 0
            && original.descendants().flat_map(Operation::operands).all(is_inside);
        original.refuse_if(
            original.descendants().any(Operation::is_opaque),
            "holds an operation that has no grammar",
        )?;
        original.refuse_if(!is_closed, "uses a value or a block from outside")?;

        let resources =
            original.module.resources.iter().filter(|resource| !self.resources.contains(resource));
        let resources: Vec<_> = resources.cloned().collect();
        let clashes = |new: &super::graph::Resource| {
            self.resources.iter().any(|old| (&old.group, &old.key) == (&new.group, &new.key))
        };
        original.refuse_if(
            resources.iter().any(clashes),
            "comes with a resource whose name is taken",
        )?;
        self.resources.extend(resources);
        Ok(Copier {
            target: self,
            transfer,
            values: FxHashMap::default(),
            blocks: FxHashMap::default(),
        }
        .operation(original))
    }
}

impl Copier<'_> {
    fn operation(&mut self, original: Operation) -> OperationId {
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
        let data = self.target.store.operation(copy);
        data.properties =
            original.data().properties.map(|properties| self.transfer.attribute(properties));
        data.location = original.data().location.map(|location| self.transfer.attribute(location));
        let (results, regions) = (data.results.range(), data.regions.range());
        original
            .results()
            .zip(results)
            .for_each(|(result, index)| self.define(result, ValueId::new(index)));
        original
            .regions()
            .zip(regions)
            .for_each(|(region, index)| stack::with_room(|| self.region(region, index)));
        copy
    }

    fn region(&mut self, original: Region, index: usize) {
        for block in original.blocks() {
            let copy = self.block(block.id);
            self.target.store.append_block(super::RegionId::new(index), copy);
            for argument in block.arguments() {
                let ty = argument.type_id().map(|ty| self.transfer.ty(ty));
                let value = self.target.store.add_value(ty, Owner::Block(copy));
                self.define(argument, value);
            }
            for operation in block.operations() {
                let operation = self.operation(operation);
                self.target.store.insert(operation, copy, None);
            }
        }
    }

    fn block(&mut self, original: BlockId) -> BlockId {
        *self.blocks.entry(original).or_insert_with(|| self.target.store.add_block())
    }

    /// Earlier uses have a stand-in.
    fn define(&mut self, original: Value, copy: ValueId) {
        if let Some(stand_in) = self.values.insert(original.id, copy) {
            self.target.store.replace_uses(stand_in, copy);
        }
    }
}
