//! Operations in generic form.

use smallvec::SmallVec;

use super::repeat::FirstRegion;
use super::{Head, Reader};
use crate::asm::constant::{ReadResult, fail};
use crate::cache::Digest;
use crate::diagnostic::{Code, Diagnostic, Severity, quoted};
use crate::dialect::{Lookup, Role, Sort};
use crate::ir::constant::{NameId, TypeData};
use crate::ir::form::property_named;
use crate::ir::graph::Leftover;
use crate::ir::layout::segment_sizes_name;
use crate::ir::{RawAttributeId, RawOperationId, RawTypeId};
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind};

/// The variant in `operation_names` for the string token of a known operation.
const QUOTED: u64 = 1;

impl<'a> Reader<'a> {
    pub(super) fn intern_name(&mut self, name: &str) -> NameId {
        let key = Digest::of(name.as_bytes(), 0);
        self.operation_names.get(key).unwrap_or_else(|| {
            let id = self.context.intern_name(name);
            self.operation_names.insert(key, id);
            id
        })
    }

    pub(super) fn generic(&mut self, head: &Head<'a>) -> ReadResult<RawOperationId> {
        let (tokens, context) = (self.tokens, self.context);
        let name = self.generic_name(head.name)?;
        self.parts.is_unregistered = context.definition(name).is_none();
        let (mut operands, mut regions, mut properties) = (0..0, None, None);
        for child in head.node.children() {
            match child.kind() {
                NodeKind::Operands => operands = child.range(),
                NodeKind::Regions => regions = Some(child),
                NodeKind::Successors => {
                    for at in child.range().filter(|&at| tokens.kind(at) == TokenKind::BlockName) {
                        let block = self.label(at).block;
                        self.parts.successors.push(block);
                    }
                }
                NodeKind::Properties => {
                    properties = child
                        .children()
                        .next()
                        .map(|it| self.constants.attribute(it).map(|value| (value, it)))
                        .transpose()?
                }
                NodeKind::Dictionary => self.parts.attributes.extend(
                    context.as_dictionary(self.constants.attribute(child)?).unwrap_or_default(),
                ),
                NodeKind::FunctionType | NodeKind::NamedType => {
                    let results = self.signature(operands.clone(), child)?;
                    if !self.affords_results(head, results.len()) {
                        self.parts = Default::default();
                        return Ok(self.add_unchecked(head));
                    }
                    self.parts.results.extend(results.iter().copied().map(Some));
                }
                _ => {}
            }
        }
        if context.name(name).1.definition.is_some() {
            self.merge_properties(name, properties.take())?;
        }
        let operation =
            self.add(head, name, regions.map_or(0, |regions| regions.children().count()));
        self.module.store.operation(operation).properties =
            properties.map(|(properties, _)| properties);
        self.set_location(operation, head);
        let first_region = regions.and_then(|it| it.children().next());
        if regions.is_none_or(|it| it.children().nth(1).is_none()) {
            self.remember(
                head,
                operation,
                first_region.map_or(FirstRegion::None, |it| FirstRegion::Written(it, &[])),
            );
        }
        for (number, node) in regions.into_iter().flat_map(Node::children).enumerate() {
            let region = self.region_of(operation, number);
            self.region(head, node, region, &[]);
        }
        Ok(operation)
    }

    fn generic_name(&mut self, at: usize) -> ReadResult<NameId> {
        let key = Digest::of(self.tokens.bytes(at), QUOTED);
        if let Some(known) = self.operation_names.get(key) {
            return Ok(known);
        }
        let bytes = string::spelled_bytes(self.tokens.text(at));
        let Some(text) =
            str::from_utf8(&bytes).ok().filter(|text| !text.is_empty() && !text.contains('\0'))
        else {
            return fail(
                Code::InvalidOperation,
                self.tokens.span(at),
                "the name of an operation must be text that is not empty",
            );
        };
        let name = self.intern_name(text);
        if self.context.name(name).1.definition.is_none() {
            self.count_without_grammar(text);
            if let Some((dialect, rest)) = text.split_once('.')
                && !self.context.dialects.takes_any_generic_operation(dialect)
                && let Lookup::Missing =
                    self.context.dialects.lookup(Sort::Operation, dialect, rest)
            {
                self.warn_of_unknown(Sort::Operation, dialect, rest, at);
            }
        } else {
            self.operation_names.insert(key, name);
        }
        Ok(name)
    }

    /// Adds the operands at the types of the signature `node`, and returns the types of the results.
    fn signature(
        &mut self,
        operands: std::ops::Range<usize>,
        node: Node<'a>,
    ) -> ReadResult<&'a [RawTypeId]> {
        let TypeData::Function { inputs, results } = self.context.ty(self.constants.ty(node)?)
        else {
            return fail(Code::InvalidType, node.span(), "expected a function type");
        };
        let tokens = self.tokens;
        let operands = operands.filter(|&at| tokens.kind(at) == TokenKind::ValueName);
        if operands.clone().count() != inputs.len() {
            let message = format!(
                "expected one type for each of the {} operands, found {}",
                operands.count(),
                inputs.len()
            );
            return fail(Code::InvalidOperation, node.span(), message);
        }
        for (at, &ty) in operands.zip(inputs) {
            self.add_operand(at, Some(ty));
        }
        Ok(results)
    }

    fn merge_properties(
        &mut self,
        name: NameId,
        properties: Option<(RawAttributeId, Node)>,
    ) -> ReadResult<()> {
        let (context, attributes) = (self.context, &mut self.parts.attributes);
        let (text, facts) = context.name(name);
        let Some(definition) = context.definition(name) else { return Ok(()) };
        let property = |key| property_named(context, definition, key);
        // An entry of the dictionary sets a property too, unless that is native.
        let mut inherent = SmallVec::<[_; 8]>::new();
        attributes.retain_mut(|(key, value)| match property(*key) {
            Some(field) if definition.fields[field].is_native => {
                *key = context.discardable_key(*key);
                true
            }
            field => {
                inherent.extend(field.map(|field| (field, *value)));
                field.is_none()
            }
        });
        if let Some((properties, node)) = properties {
            let Some(entries) = context.as_dictionary(properties) else {
                return fail(
                    Code::InvalidOperation,
                    node.span(),
                    format!("the properties of {} must be a dictionary", quoted(text)),
                );
            };
            for &(key, value) in entries {
                if let Some(field) = property(key) {
                    inherent.push((field, value));
                } else {
                    let (offset, written) = (node.span().start(), context.array([key, value]));
                    self.module.leftovers.push(Leftover { offset, written, kept: None });
                    let message = format!(
                        "{} has no property {}, so that is left out of the IR",
                        quoted(text),
                        quoted(&context.text(key))
                    );
                    self.findings.push(
                        Diagnostic::new(Code::UnknownName, node.span(), message)
                            .with_severity(Severity::Note),
                    );
                }
            }
        }
        // The last value of each property wins.
        inherent.reverse();
        inherent.sort_by_key(|&(field, _)| field);
        inherent.dedup_by_key(|&mut (field, _)| field);
        attributes.extend(
            inherent.into_iter().filter_map(|(field, value)| Some((facts.keys[field]?, value))),
        );
        self.imply_empty_segments(name);
        self.constants.literals.complete(name, &mut self.parts.attributes);
        Ok(())
    }

    /// An operation without operands or results need not give the sizes of their lists.
    fn imply_empty_segments(&mut self, name: NameId) {
        let (context, parts) = (self.context, &mut self.parts);
        let Some(definition) = context.definition(name) else { return };
        for (role, count) in
            [(Role::Operand, parts.operands.len()), (Role::Result, parts.results.len())]
        {
            if count == 0
                && let Some(key) = segment_sizes_name(definition, role)
                && parts.attributes.iter().all(|entry| context.bytes(entry.0) != key.as_bytes())
            {
                let zeros = self.constants.literals.sizes(definition.fields_of(role).map(|_| 0));
                parts.attributes.push((context.string(key), zeros));
            }
        }
    }
}
