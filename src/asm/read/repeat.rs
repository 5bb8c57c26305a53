//! Remembers what an operation without regions became, so that the parser can skip its repeats.

use std::ops::Range;

use super::{Head, Reader};
use crate::ir::constant::NameId;
use crate::ir::graph::ArenaRange;
use crate::ir::{RawAttributeId, RawOperationId, RawTypeId};
use crate::lexer::TokenKind;
use crate::syntax::{Repeats, boundary, repeat};

const MOST_TEMPLATES: usize = 1 << 15;

#[derive(Default)]
pub struct Templates {
    pub repeats: Repeats,
    /// The tag of a repeat is its index here, plus one.
    all: Vec<Template>,
    /// Each operand, as the distance of its token from the operation's name and as its type.
    operands: Vec<(u32, Option<RawTypeId>)>,
    results: Vec<Option<RawTypeId>>,
    attributes: Vec<(RawAttributeId, RawAttributeId)>,
    key: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Template {
    name: NameId,
    is_unregistered: bool,
    properties: Option<RawAttributeId>,
    operands: ArenaRange,
    results: ArenaRange,
    attributes: ArenaRange,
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
    pub(super) fn repeated(&mut self, head: &Head<'a>) -> RawOperationId {
        let templates = self.templates.take().expect("only a reader with templates has repeats");
        let template = templates.all[head.node.tag() as usize - 1];
        self.parts.is_unregistered = template.is_unregistered;
        if template.is_unregistered {
            self.count_without_grammar(&self.context.name(template.name).0);
        }
        for &(distance, ty) in &templates.operands[template.operands.range()] {
            self.add_operand(head.name + distance as usize, ty);
        }
        self.parts.results.extend(&templates.results[template.results.range()]);
        self.parts.attributes.extend(&templates.attributes[template.attributes.range()]);
        self.templates = Some(templates);
        let operation = self.add(head, template.name, 0);
        self.module.store.operation(operation).properties = template.properties;
        self.set_location(operation, head);
        operation
    }

    /// Makes a template of an operation that was just read from `self.parts` without any finding.
    pub(super) fn remember(&mut self, head: &Head<'a>, operation: RawOperationId) {
        let (tokens, data) = (self.tokens, self.module.operation_at(operation).data());
        let is_plain = !data.is_opaque && data.regions.range().is_empty();
        let Some(templates) = self.templates.as_mut().filter(|_| is_plain) else { return };
        let Range { start, end } = head.node.range();
        let end = head.node.trailing_location().map_or(end, |it| it.first_token());
        if repeat::key(&tokens, start, &mut templates.key) != Some(end) {
            return;
        }
        let has_dialect =
            tokens.kind(head.name) == TokenKind::String || boundary::is_dotted(&tokens, head.name);
        let variant = if has_dialect { 0 } else { head.node.tag().into() };
        if templates.repeats.get(&templates.key, variant).is_some() {
            return;
        }
        let parts = &self.parts;
        let operands = parts.uses.iter().map(|&(at, ty)| ((at - head.name) as u32, ty));
        templates.all.push(Template {
            name: data.name,
            is_unregistered: parts.is_unregistered,
            properties: data.properties,
            operands: ArenaRange::appended(&mut templates.operands, operands),
            results: ArenaRange::appended(&mut templates.results, parts.results.iter().copied()),
            attributes: ArenaRange::appended(
                &mut templates.attributes,
                parts.attributes.iter().copied(),
            ),
        });
        templates.repeats.insert(&templates.key, variant, templates.all.len() as u32);
    }
}
