//! Operations that are kept as text. Any name in that text may be a use or a definition.

use std::ops::Range;

use super::{Head, Reader};
use crate::diagnostic::{Code, quoted};
use crate::dialect::{Lookup, Sort, Support};
use crate::ir::OperationId;
use crate::ir::graph::Written;
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind};

/// How many results an opaque operation gets a value for. The names of any others stay unknown.
const MOST_RESULTS: usize = 1 << 16;

/// The regions of an operation, whatever brackets they stand in.
fn regions_of<'a>(operation: Node<'a>) -> Vec<Node<'a>> {
    let (mut regions, mut next) = (Vec::new(), operation.index() + 1);
    while next < operation.index() + operation.subtree().len() {
        let node = operation.at(next);
        next += if node.kind() == NodeKind::Region { node.subtree().len() } else { 1 };
        regions.extend((node.kind() == NodeKind::Region).then_some(node));
    }
    regions
}

/// The tokens before, between and after the regions, from the name on.
fn pieces(head: &Head, regions: &[Node]) -> Vec<Range<usize>> {
    let starts = [head.name].into_iter().chain(regions.iter().map(|region| region.range().end));
    let ends = regions.iter().map(|region| region.first_token()).chain([head.node.range().end]);
    starts.zip(ends).map(|(start, end)| start..end.max(start)).collect()
}

impl<'a> Reader<'a> {
    pub(super) fn opaque(&mut self, head: &Head<'a>) -> OperationId {
        if head.node.kind() == NodeKind::Error {
            return self.unread(head);
        }
        let name = self.tokens.text(head.name);
        match self.context.dialects.operation(name, self.default_dialect) {
            Lookup::Known(known) if known.support == Support::GenericOnly => {
                self.error(
                    Code::InvalidOperation,
                    head.name,
                    format!("{} has only the generic form", quoted(&known.name)),
                );
            }
            Lookup::Known(_) => {}
            // Where an operation without a grammar ends is a guess, and this may be its next clause.
            _ if !name.contains('.')
                && head.results.is_none()
                && self
                    .module
                    .block(head.block)
                    .last()
                    .is_some_and(|it| it.is_opaque() && it.definition().is_none()) => {}
            lookup => {
                let (dialect, name) = name
                    .split_once('.')
                    .unwrap_or((self.default_dialect.unwrap_or_default(), name));
                if matches!(lookup, Lookup::Missing)
                    || self.context.dialects.resembles_operation(dialect, name)
                {
                    self.warn_of_unknown(Sort::Operation, dialect, name, head.name);
                }
            }
        }
        self.not_understood(head)
    }

    /// An operation that has no error, and is checked for structure only.
    pub(super) fn not_understood(&mut self, head: &Head<'a>) -> OperationId {
        let operation = self.unread(head);
        self.count_without_grammar(
            &self.context.name(self.module.operation(operation).data().name).0,
        );
        operation
    }

    /// An operation of which only the names and the regions are read.
    pub(super) fn unread(&mut self, head: &Head<'a>) -> OperationId {
        let (tokens, regions) = (self.tokens, regions_of(head.node));
        let text = string::spelled(tokens.text(head.name));
        let name = match self.context.dialects.operation(&text, self.default_dialect) {
            Lookup::Known(definition) => self.intern_name(&definition.name),
            _ => self.intern_name(&text),
        };
        let own = || pieces(head, &regions).into_iter().flatten();
        let values: Vec<usize> =
            own().filter(|&at| tokens.kind(at) == TokenKind::ValueName).collect();
        for &at in &values {
            match self.defined_value(at) {
                Some(value) => self.parts.operands.push(value),
                None => self.mention(at),
            }
        }
        for at in own().filter(|&at| tokens.kind(at) == TokenKind::BlockName) {
            self.mention(at);
            let block = self.block(at).0;
            self.parts.successors.push(block);
        }
        self.parts.results.resize(
            Some(head.result_count()).filter(|&count| count <= MOST_RESULTS).unwrap_or(0),
            None,
        );
        let operation = self.add(head, name, regions.len());
        self.default_dialect = None;
        self.in_opaque_operation(|reader| {
            let mark = reader.scope.mark();
            values.iter().filter(|_| !regions.is_empty()).for_each(|&at| reader.define_unknown(at));
            for (number, &node) in regions.iter().enumerate() {
                if number > 0 {
                    reader.forget_types_since(mark);
                }
                let region = reader.region_of(operation, number);
                reader.region(node, region, &[]);
            }
            reader.scope.forget_since(mark);
        });
        self.keep_text(head, operation);
        operation
    }

    pub(super) fn keep_text(&mut self, head: &Head<'a>, operation: OperationId) {
        let pieces = pieces(head, &regions_of(head.node))
            .into_iter()
            .map(|tokens| self.constants.kept(self.without_comments(tokens)));
        self.module.written.operations.insert(operation, pieces.collect());
        self.module.store.operation(operation).is_written = true;
    }

    fn without_comments(&self, range: Range<usize>) -> String {
        let gap = |at| match at {
            _ if at == range.start || self.tokens.touches_previous(at) => "",
            _ if self.tokens.starts_line(at) => Written::LINE_BREAK,
            _ => " ",
        };
        range.clone().flat_map(|at| [gap(at), self.tokens.text(at)]).collect()
    }
}
