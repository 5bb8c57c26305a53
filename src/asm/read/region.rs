//! Regions, their blocks and arguments, and the terminators and bodies that a custom form implies.

use super::names::Label;
use super::{Head, Reader};
use crate::ir::form::Body;

use crate::dialect::{Definition, Trait};
use crate::ir::graph::{NewOperation, Owner};
use crate::ir::{RawAttributeId, RawBlockId, RawOperationId, RawRegionId, RawTypeId, RawValueId};
use crate::pipeline::PIECE;
use crate::stack;
use crate::syntax::{Node, NodeKind, Surroundings};

/// An argument of an entry block that is named in the operation's own syntax, as in `scf.for %i`.
pub struct EntryArgument {
    pub token: usize,
    pub ty: Option<RawTypeId>,
    pub location: Option<RawAttributeId>,
    /// Whether it takes over the name of an operand.
    pub shadows: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn region_of(&mut self, operation: RawOperationId, number: usize) -> RawRegionId {
        RawRegionId::new(self.module.store.operation(operation).regions.range().start + number)
    }

    /// Reads `node`, which is a region of the operation `head`, into `region`.
    pub(super) fn region(
        &mut self,
        head: &Head<'a>,
        node: Node<'a>,
        region: RawRegionId,
        arguments: &[EntryArgument],
    ) {
        let inside = self.surroundings.inside(head.node, &self.context.dialects);
        self.region_with(inside, head, node, region, arguments);
    }

    /// Like [`region`](Self::region), if the surroundings `inside` it are known.
    pub(super) fn region_with(
        &mut self,
        inside: Surroundings,
        head: &Head<'a>,
        node: Node<'a>,
        region: RawRegionId,
        arguments: &[EntryArgument],
    ) {
        let outside = std::mem::replace(&mut self.surroundings, inside);
        let (start, outer_labels) =
            (self.names.values.enter(), std::mem::take(&mut self.names.labels));
        let owner = self.module.region_at(region).operation();
        if owner.is_opaque() || owner.has(Trait::Isolated) {
            let member = self.member;
            if outside.holds_symbols {
                self.member = head.node.first_token();
            }
            self.in_isolation(|reader| stack::with_room(|| reader.blocks(node, region, arguments)));
            self.member = member;
        } else {
            stack::with_room(|| self.blocks(node, region, arguments));
        }
        self.close_blocks(outer_labels);
        self.names.values.leave(start);
        self.surroundings = outside;
    }

    fn blocks(&mut self, node: Node<'a>, region: RawRegionId, arguments: &[EntryArgument]) {
        let mut current = None;
        for argument in arguments {
            let entry = *current.get_or_insert_with(|| self.module.append_new_block(region, []));
            self.argument(entry, argument);
        }
        let is_big = self.may_split && node.subtree().len() > PIECE && self.names.is_empty();
        let unlabelled = |child: Node<'a>| (child.kind() != NodeKind::BlockLabel).then_some(child);
        let body = is_big.then(|| node.children().map(unlabelled).collect()).flatten();
        if let Some(statements) = body {
            let block = current.unwrap_or_else(|| self.module.append_new_block(region, []));
            return self.body(statements, block);
        }
        for child in node.children() {
            if child.kind() == NodeKind::BlockLabel {
                current = Some(self.labelled_block(child, region));
            } else {
                let block =
                    *current.get_or_insert_with(|| self.module.append_new_block(region, []));
                self.operation(child, block);
            }
        }
    }

    fn argument(&mut self, block: RawBlockId, argument: &EntryArgument) {
        let value = self.module.store.add_value(argument.ty, Owner::Block(block));
        self.module.argument_locations.extend(argument.location.map(|location| (value, location)));
        match argument.shadows {
            true => drop(self.bind(argument.token, value, Some(1))),
            false => self.define(argument.token, value, Some(1)),
        }
    }

    fn labelled_block(&mut self, label: Node<'a>, region: RawRegionId) -> RawBlockId {
        let Label { block: named, is_defined, .. } = self.label(label.first_token());
        // `syntax::rules` reports a label that is defined twice.
        let block = if std::mem::replace(is_defined, true) {
            self.module.store.add_block()
        } else {
            *named
        };
        self.module.store.append_block(region, block);
        self.module.store.blocks[block.index()].name =
            self.tokens.range(label.first_token()).into();
        for parameter in label.children().flat_map(Node::children) {
            let mut parts = parameter.children();
            let ty = parts
                .next()
                .and_then(|ty| self.constants.ty(ty).map_err(|failure| self.report(failure)).ok());
            let location = parts.next().and_then(|it| {
                self.constants.attribute(it).map_err(|failure| self.report(failure)).ok()
            });
            self.argument(
                block,
                &EntryArgument { token: parameter.first_token(), ty, location, shadows: false },
            );
        }
        block
    }

    /// Adds the block and the terminator that a custom form may leave out of a region.
    pub(super) fn complete_region(
        &mut self,
        definition: &Definition,
        operation: RawOperationId,
        number: usize,
    ) {
        let region = self.region_of(operation, number);
        let terminator =
            definition.terminator_of(number).filter(|_| definition.has(Trait::ImplicitTerminator));
        let last_block =
            self.module.region_at(region).blocks().next_back().map(|block| block.raw_id());
        if terminator.is_none() && !definition.has(Trait::SingleBlock) {
            return;
        }
        let block = last_block.unwrap_or_else(|| self.module.append_new_block(region, []));
        let last = self.module.block_at(block).last();
        let may_be_terminator = last.is_some_and(|last| {
            last.has(Trait::Terminator) || (last.is_opaque() && last.definition().is_none())
        });
        let Some(name) = terminator.filter(|_| !may_be_terminator) else { return };
        let forwarded = last.filter(|_| definition.has(Trait::ForwardingTerminator));
        let operands: Vec<RawValueId> = forwarded
            .into_iter()
            .flat_map(|last| last.results())
            .map(|result| result.raw_id())
            .collect();
        let (name, span) = (self.intern_name(name), self.module.operation_at(operation).span());
        let single_regions = self.context.definition(name).map_or(0, |it| {
            it.fields_of(crate::dialect::Role::Region).filter(|it| !it.1.is_list()).count()
        });
        let new = NewOperation {
            name,
            operands: &operands,
            results: &[],
            attributes: &[],
            successors: &[],
            regions: single_regions,
            span,
        };
        let terminator = self.add_implied(&new, block, operation);
        for number in 0..single_regions {
            let region = self.region_of(terminator, number);
            self.module.append_new_block(region, []);
        }
    }

    /// Adds an operation that the text leaves out. It gets the location of `owner`.
    fn add_implied(
        &mut self,
        new: &NewOperation,
        block: RawBlockId,
        owner: RawOperationId,
    ) -> RawOperationId {
        let store = &mut self.module.store;
        let implied = store.add_operation(new);
        store.operation(implied).location = store.operation(owner).location;
        store.insert(implied, block, None);
        implied
    }

    pub(super) fn implied_region(&mut self, owner: RawOperationId, number: usize, body: &Body) {
        let (region, span) =
            (self.region_of(owner, number), self.module.operation_at(owner).span());
        let block = self.module.append_new_block(region, body.arguments.iter().copied());
        let mut values: Vec<RawValueId> =
            self.module.block_at(block).arguments().map(|argument| argument.raw_id()).collect();
        for step in &body.steps {
            let operation = step.build(&values, span, |new| self.add_implied(new, block, owner));
            values.extend(
                self.module.operation_at(operation).results().map(|result| result.raw_id()),
            );
        }
    }
}
