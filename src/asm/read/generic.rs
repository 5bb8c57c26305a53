use super::{Head, Reader};
use crate::asm::constant::{Read, fail};
use crate::diagnostic::{Code, Diagnostic, Severity, quoted};
use crate::dialect::{Lookup, Role, Sort};
use crate::ir::constant::{NameId, TypeData};
use crate::ir::layout::segment_sizes_name;
use crate::ir::{AttributeId, OperationId};
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind};

impl<'a> Reader<'a> {
    pub(super) fn intern_name(&mut self, name: &str) -> NameId {
        self.names.get(name.as_bytes()).copied().unwrap_or_else(|| {
            let id = self.context.intern_name(name);
            self.names.insert(self.context.name(id).0.as_bytes(), id);
            id
        })
    }

    pub(super) fn generic(&mut self, head: &Head<'a>) -> Read<OperationId> {
        let (tokens, context) = (self.tokens, self.context);
        let name = self.generic_name(head.name)?;
        let (mut operands, mut regions, mut properties, mut last) = (0..0, None, None, None);
        for child in head.node.children() {
            match child.kind() {
                NodeKind::Operands => operands = child.range(),
                NodeKind::Regions => regions = Some(child),
                NodeKind::Successors => {
                    for at in child.range().filter(|&at| tokens.kind(at) == TokenKind::BlockName) {
                        let block = self.block(at).0;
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
                    self.signature(operands.clone(), child)?
                }
                _ => last = Some(child),
            }
        }
        if context.name(name).1.definition.is_some() {
            self.merge_properties(name, properties.take())?;
        }
        let operation =
            self.add(head, name, regions.map_or(0, |regions| regions.children().count()));
        self.module.store.operation(operation).properties =
            properties.map(|(properties, _)| properties);
        self.set_location(operation, head, last);
        for (number, node) in regions.into_iter().flat_map(Node::children).enumerate() {
            let region = self.region_of(operation, number);
            self.region(node, region, &[]);
        }
        Ok(operation)
    }

    fn generic_name(&mut self, at: usize) -> Read<NameId> {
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
        }
        Ok(name)
    }

    fn signature(&mut self, operands: std::ops::Range<usize>, node: Node<'a>) -> Read<()> {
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
            let value = self.resolve(at, Some(ty));
            self.parts.operands.push(value);
        }
        self.parts.results.extend(results.iter().copied().map(Some));
        Ok(())
    }

    fn merge_properties(
        &mut self,
        name: NameId,
        properties: Option<(AttributeId, Node)>,
    ) -> Read<()> {
        let (context, attributes) = (self.context, &mut self.parts.attributes);
        let (text, facts) = context.name(name);
        let fields = context.definition(name).map_or(&[][..], |it| &it.fields);
        for (key, _) in attributes.iter_mut() {
            if fields
                .iter()
                .zip(&facts.keys)
                .any(|(field, &own)| field.is_native && own == Some(*key))
            {
                *key = context.namesake(*key);
            }
            let modern = match context.bytes(*key) {
                b"operand_segment_sizes" => context.string("operandSegmentSizes"),
                b"result_segment_sizes" => context.string("resultSegmentSizes"),
                _ => continue,
            };
            *key = if facts.keys.contains(&Some(modern)) { modern } else { *key };
        }
        if let Some((properties, node)) = properties {
            let Some(entries) = context.as_dictionary(properties) else {
                return fail(
                    Code::InvalidOperation,
                    node.span(),
                    format!("the properties of {} must be a dictionary", quoted(text)),
                );
            };
            for &(key, value) in entries {
                if !facts.keys.contains(&Some(key)) {
                    let message = format!(
                        "{} has no property {}, so that is left out of the IR",
                        quoted(text),
                        quoted(&context.text(key))
                    );
                    self.findings.push(
                        Diagnostic::new(Code::UnknownName, node.span(), message)
                            .with_severity(Severity::Note),
                    );
                } else {
                    attributes.retain(|entry| entry.0 != key);
                    attributes.push((key, value));
                }
            }
        }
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
