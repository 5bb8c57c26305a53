//! Remembers what an operation became, so that the parser can skip its repeats.

use std::ops::Range;

use smallvec::SmallVec;

use super::region::EntryArgument;
use super::{Entry, Head, Reader};
use crate::dialect::DefinitionId;
use crate::ir::constant::NameId;
use crate::ir::form::Body;
use crate::ir::{RawAttributeId, RawOperationId, RawTypeId};
use crate::syntax::repeat::{self, Extent, Repeat};
use crate::syntax::{Node, NodeKind, NodeKinds, Repeats, Surroundings};

/// The threads that read the pieces of one chunk share them.
pub struct Templates {
    pub repeats: Repeats,
    /// The tag of a repeat is its index here, plus one.
    all: boxcar::Vec<Template>,
}

/// A value's token, as its distance from the operation's name, and its type.
type Place = (u32, Option<RawTypeId>);

/// Its lists are mostly inline, so that a repeat waits for memory only once.
struct Template {
    name: NameId,
    is_unregistered: bool,
    properties: Option<RawAttributeId>,
    /// The operands, and then the arguments of the region.
    values: SmallVec<[Place; 4]>,
    operands: u8,
    results: SmallVec<[Option<RawTypeId>; 2]>,
    attributes: SmallVec<[Entry; 3]>,
    region_count: u8,
    written: Option<WrittenRegion>,
    implied: Option<Box<Body>>,
}

#[derive(Clone, Copy)]
pub enum FirstRegion<'r, 'a> {
    None,
    Written(Node<'a>, &'r [EntryArgument]),
    Implied(&'r Body),
}

#[derive(Clone, Copy)]
struct WrittenRegion {
    /// `None` for the generic form.
    definition: Option<DefinitionId>,
    /// Those inside it, if its operation stands outside a function and inside one.
    surroundings: [Surroundings; 2],
}

impl Templates {
    pub fn new(capacity: usize) -> Self {
        Templates { repeats: Repeats::new(capacity), all: boxcar::Vec::new() }
    }

    /// Fetches the templates of a piece into the processor's cache. In one tight loop, the waits for
    /// memory overlap.
    pub fn look_ahead(&self, root: Node) {
        let repeats =
            root.nodes_of(0..root.subtree().len(), NodeKinds::of(&[NodeKind::RepeatedOperation]));
        let sizes = repeats.map(|it| &self.all[it.tag() as usize - 1]);
        let sizes = sizes.map(|it| it.values.len() + it.results.len() + it.attributes.len());
        std::hint::black_box(sizes.sum::<usize>());
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn repeated(&mut self, head: &Head<'a>) -> RawOperationId {
        let templates = self.templates.expect("only a reader with templates has repeats");
        let template = &templates.all[head.node.tag() as usize - 1];
        self.parts.is_unregistered = template.is_unregistered;
        if template.is_unregistered {
            self.count_without_grammar(&self.context.name(template.name).0);
        }
        for &(distance, ty) in &template.values[..template.operands.into()] {
            let value = self.resolve(head.name + distance as usize, ty);
            self.parts.operands.push(value);
        }
        let lists = (&*template.results, &*template.attributes);
        let operation =
            self.add_with(head, template.name, template.region_count.into(), Some(lists));
        self.module.store.operation(operation).properties = template.properties;
        self.set_location(operation, head);
        if let Some(written) = template.written {
            self.repeated_region(
                head,
                written,
                &template.values[template.operands.into()..],
                operation,
            );
        } else if let Some(body) = &template.implied {
            self.implied_region(operation, 0, body);
        }
        operation
    }

    #[inline(never)]
    fn repeated_region(
        &mut self,
        head: &Head<'a>,
        written: WrittenRegion,
        arguments: &[Place],
        operation: RawOperationId,
    ) {
        let Some(node) = head.node.child(NodeKind::Region) else { return };
        let argument = |&(distance, ty): &Place| EntryArgument {
            token: head.name + distance as usize,
            ty,
            location: None,
            shadows: false,
        };
        let arguments: SmallVec<[_; 8]> = arguments.iter().map(argument).collect();
        let definition = written.definition.map(|id| self.context.dialects.definition(id));
        let outer = self.default_dialect;
        self.default_dialect = definition.map_or(outer, |it| it.default_dialect.as_deref());
        let inside = written.surroundings[usize::from(self.surroundings.is_in_function)];
        let region = self.region_of(operation, 0);
        self.region_with(inside, head, node, region, &arguments);
        definition.into_iter().for_each(|it| self.complete_region(it, operation, 0));
        self.default_dialect = outer;
    }

    /// Makes a template of an operation that was just made of `self.parts`, unless it has a finding.
    /// It must not write or imply any region but its first.
    #[inline]
    pub(super) fn remember(
        &mut self,
        head: &Head<'a>,
        operation: RawOperationId,
        first: FirstRegion<'_, 'a>,
    ) {
        if self.templates.is_some() && self.findings.pushed() == head.earlier_findings {
            self.add_template(head, operation, first);
        }
    }

    fn add_template(
        &mut self,
        head: &Head<'a>,
        operation: RawOperationId,
        first: FirstRegion<'_, 'a>,
    ) -> Option<()> {
        let (tokens, data) = (self.tokens, self.module.operation_at(operation).data());
        let (templates, Range { start, end }) =
            (self.templates.filter(|it| !it.repeats.is_full())?, head.node.range());
        let end = head.node.trailing_location().map_or(end, |it| it.first_token());
        let (region, implied) = match first {
            FirstRegion::None => (None, None),
            FirstRegion::Written(node, arguments) => (Some((node, arguments)), None),
            FirstRegion::Implied(body) => (None, Some(body)),
        };
        let extent = Extent { region: region.map(|it| it.0.range()), end };
        let arguments = region.map_or(&[][..], |it| it.1);
        let is_usable = data.regions.range().is_empty() == matches!(first, FirstRegion::None)
            && arguments.iter().all(|it| !it.shadows && it.token > head.name)
            && self.key.set(&tokens, start)? == extent;
        let variant = if repeat::has_dialect(&tokens, head.name) { 0 } else { head.node.tag() };
        let key = self.key.digest().with(variant.into());
        (is_usable && templates.repeats.get(key).is_none()).then_some(())?;

        let (parts, definition) = (&self.parts, DefinitionId::from_tag(head.node.tag()));
        let values = parts.uses.iter().copied().chain(arguments.iter().map(|it| (it.token, it.ty)));
        let inside = |is_in_function| {
            Surroundings { is_in_function, ..self.surroundings }
                .inside(head.node, &self.context.dialects)
        };
        let index = templates.all.push(Template {
            name: data.name,
            is_unregistered: parts.is_unregistered,
            properties: data.properties,
            values: values.map(|(at, ty)| ((at - head.name) as u32, ty)).collect(),
            operands: parts.uses.len().try_into().ok()?,
            results: parts.results[..].into(),
            attributes: parts.attributes[..].into(),
            region_count: data.regions.count().try_into().ok()?,
            implied: implied.cloned().map(Box::new),
            written: region
                .map(|_| WrittenRegion { definition, surroundings: [false, true].map(inside) }),
        });
        templates.repeats.insert(key, Repeat { tag: index as u32 + 1, definition });
        Some(())
    }
}
