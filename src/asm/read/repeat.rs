//! Remembers what an operation became, so that the parser can skip its repeats.

use std::ops::Range;

use smallvec::SmallVec;

use super::region::EntryArgument;
use super::{Head, Reader};
use crate::dialect::DefinitionId;
use crate::ir::constant::NameId;
use crate::ir::graph::ArenaRange;
use crate::ir::{RawAttributeId, RawOperationId, RawTypeId};
use crate::syntax::repeat::{self, Extent, Key, Repeat};
use crate::syntax::{Node, NodeKind, Repeats, Surroundings};

const MOST_TEMPLATES: usize = 1 << 15;

#[derive(Default)]
pub struct Templates {
    pub repeats: Repeats,
    /// The tag of a repeat is its index here, plus one.
    all: Vec<Template>,
    /// Each operand and then each argument, as the distance of its token from the operation's name
    /// and as its type.
    values: Vec<(u32, Option<RawTypeId>)>,
    results: Vec<Option<RawTypeId>>,
    attributes: Vec<(RawAttributeId, RawAttributeId)>,
    key: Key,
}

#[derive(Clone, Copy)]
struct Template {
    name: NameId,
    /// `None` for the generic form.
    definition: Option<DefinitionId>,
    is_unregistered: bool,
    properties: Option<RawAttributeId>,
    operands: ArenaRange,
    results: ArenaRange,
    attributes: ArenaRange,
    /// Only the first is written.
    regions: u32,
    arguments: ArenaRange,
    /// Those of its region, if it stands outside a function and inside one.
    surroundings: [Surroundings; 2],
}

impl Templates {
    /// Bounds their memory. No tree may still refer to one.
    pub fn trim(&mut self) {
        if self.all.len() > MOST_TEMPLATES {
            *self = Templates::default();
        }
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn repeated(&mut self, head: &Head<'a>) -> RawOperationId {
        let templates = self.templates.take().expect("only a reader with templates has repeats");
        let template = templates.all[head.node.tag() as usize - 1];
        self.parts.is_unregistered = template.is_unregistered;
        if template.is_unregistered {
            self.count_without_grammar(&self.context.name(template.name).0);
        }
        for &(distance, ty) in &templates.values[template.operands.range()] {
            let value = self.resolve(head.name + distance as usize, ty);
            self.parts.operands.push(value);
        }
        let results = &templates.results[template.results.range()];
        let attributes = &templates.attributes[template.attributes.range()];
        let operation = self.add_with(
            head,
            template.name,
            template.regions as usize,
            Some((results, attributes)),
        );
        self.module.store.operation(operation).properties = template.properties;
        self.templates = Some(templates);
        self.set_location(operation, head);
        if template.regions > 0 {
            self.repeated_region(head, &template, operation);
        }
        operation
    }

    #[inline(never)]
    fn repeated_region(&mut self, head: &Head<'a>, template: &Template, operation: RawOperationId) {
        let (Some(node), Some(templates)) = (head.node.child(NodeKind::Region), &self.templates)
        else {
            return;
        };
        let argument = |&(distance, ty): &(u32, _)| EntryArgument {
            token: head.name + distance as usize,
            ty,
            location: None,
            shadows: false,
        };
        let arguments: SmallVec<[_; 8]> =
            templates.values[template.arguments.range()].iter().map(argument).collect();
        let definition = template.definition.map(|id| self.context.dialects.definition(id));
        let outer = self.default_dialect;
        self.default_dialect = definition.map_or(outer, |it| it.default_dialect.as_deref());
        let inside = template.surroundings[usize::from(self.surroundings.is_in_function)];
        let region = self.region_of(operation, 0);
        self.region_with(inside, head, node, region, &arguments);
        definition.into_iter().for_each(|it| self.complete_region(it, operation, 0));
        self.default_dialect = outer;
    }

    /// Makes a template of an operation that was just made of `self.parts`, unless it has a finding.
    /// `region` is its first region, if that is the only one which it writes or implies.
    #[inline]
    pub(super) fn remember(
        &mut self,
        head: &Head<'a>,
        operation: RawOperationId,
        region: Option<(Node<'a>, &[EntryArgument])>,
    ) {
        if self.templates.is_some() && self.findings.pushed() == head.earlier_findings {
            self.add_template(head, operation, region);
        }
    }

    fn add_template(
        &mut self,
        head: &Head<'a>,
        operation: RawOperationId,
        region: Option<(Node<'a>, &[EntryArgument])>,
    ) -> Option<()> {
        let (tokens, data) = (self.tokens, self.module.operation_at(operation).data());
        let (templates, Range { start, end }) = (self.templates.as_mut()?, head.node.range());
        let end = head.node.trailing_location().map_or(end, |it| it.first_token());
        let extent = Extent { region: region.map(|it| it.0.range()), end };
        let arguments = region.map_or(&[][..], |it| it.1);
        let variant =
            if repeat::has_dialect(&tokens, head.name) { 0 } else { head.node.tag().into() };
        let is_new = data.regions.range().is_empty() == region.is_none()
            && arguments.iter().all(|it| !it.shadows && it.token > head.name)
            && templates.key.set(&tokens, start)? == extent
            && templates.repeats.get(&templates.key.bytes, variant).is_none();
        is_new.then_some(())?;

        let (parts, definition) = (&self.parts, DefinitionId::from_tag(head.node.tag()));
        let relative = |(at, ty): (usize, _)| ((at - head.name) as u32, ty);
        let (operands, arguments) =
            (parts.uses.iter().copied(), arguments.iter().map(|it| (it.token, it.ty)));
        let inside = |is_in_function| {
            Surroundings { is_in_function, ..self.surroundings }
                .inside(head.node, &self.context.dialects)
        };
        templates.all.push(Template {
            name: data.name,
            definition,
            is_unregistered: parts.is_unregistered,
            properties: data.properties,
            operands: ArenaRange::appended(&mut templates.values, operands.map(relative)),
            results: ArenaRange::appended(&mut templates.results, parts.results.iter().copied()),
            attributes: ArenaRange::appended(
                &mut templates.attributes,
                parts.attributes.iter().copied(),
            ),
            regions: data.regions.range().len() as u32,
            arguments: ArenaRange::appended(&mut templates.values, arguments.map(relative)),
            surroundings: [false, true].map(inside),
        });
        let tag = templates.all.len() as u32;
        templates.repeats.insert(&templates.key.bytes, variant, Repeat { tag, definition });
        Some(())
    }
}
