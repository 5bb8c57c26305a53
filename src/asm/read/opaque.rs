//! Opaque operations: the IR has their names, values and regions, and keeps the rest as text.

use std::ops::Range;

use super::{Head, Reader};
use crate::diagnostic::{Code, quoted};
use crate::dialect::{Lookup, Origin, Sort, Support, Trait};
use crate::ir::RawOperationId;
use crate::ir::constant::OpaqueText;
use crate::ir::graph::OpaqueOperation;
use crate::ir::symbol::SymbolName;
use crate::lexer::{TokenKind, string};
use crate::syntax::{NameRole, Node, NodeKind, Symbol};

impl<'a> Reader<'a> {
    pub(super) fn opaque(&mut self, head: &Head<'a>) -> RawOperationId {
        if head.node.kind() == NodeKind::Error {
            return self.add_opaque(head);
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
            // The end of an opaque operation is a guess, so a bare word after it may be its clause.
            _ if !name.contains('.')
                && head.results.is_none()
                && self.module.block_at(head.block).last().is_some_and(|it| {
                    let is_built_in =
                        it.definition().is_some_and(|it| it.origin == Origin::BuiltIn);
                    it.is_opaque() && (!is_built_in || it.regions().len() > 0)
                }) => {}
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
        self.add_unchecked(head)
    }

    /// Adds an opaque operation that has no error, and counts it as checked for structure only.
    pub(super) fn add_unchecked(&mut self, head: &Head<'a>) -> RawOperationId {
        let operation = self.add_opaque(head);
        self.count_without_grammar(
            &self.context.name(self.module.operation_at(operation).data().name).0,
        );
        operation
    }

    pub(super) fn add_opaque(&mut self, head: &Head<'a>) -> RawOperationId {
        let tokens = self.tokens;
        let text = string::spelled(tokens.text(head.name));
        let name = match self.context.dialects.operation(&text, self.default_dialect) {
            Lookup::Known(definition) => self.intern_name(&definition.name),
            _ => self.intern_name(&text),
        };
        let mut names = head.node.own_names();
        if !names.is_empty() {
            let role_of =
                head.node.name_roles(&names, self.surroundings, self.context.definition(name));
            names.iter().for_each(|&at| self.mention(at, role_of(at)));
        }
        if self.affords_results(head, head.result_count()) {
            self.parts.results.resize(head.result_count(), None);
        }
        let operation = self.add(head, name, head.node.regions().count());
        self.module.store.operation(operation).is_opaque = true;

        // `%pair#1` is always a use.
        names.retain(|&at| {
            tokens.kind(at) == TokenKind::ValueName && tokens.kind(at + 1) != TokenKind::HashNumber
        });
        self.opaque_regions(head, operation, &names);
        // A location that does not read may be for another version of MLIR. It stays in the text.
        let location =
            head.node.trailing_location().and_then(|it| self.constants.attribute(it).ok());
        self.module.store.operation(operation).location = location;
        self.keep_text(head, operation);
        operation
    }

    /// Makes a name in the text of an opaque operation an operand or a successor.
    fn mention(&mut self, at: usize, role: NameRole) {
        if self.tokens.kind(at) == TokenKind::BlockName {
            let label = self.label(at);
            label.may_be_defined |= role == NameRole::MaybeShared;
            let block = label.block;
            return self.parts.successors.push(block);
        }
        let operand = match role {
            NameRole::Use => Some(self.resolve(at, None)),
            _ => self.defined_value(at),
        };
        self.parts.operands.extend(operand);
        if role == NameRole::MaybeShared {
            self.define_tentatively_in_region(at);
        }
    }

    /// Any of the `values` in the operation's text may be an argument of any region.
    fn opaque_regions(&mut self, head: &Head<'a>, operation: RawOperationId, values: &[usize]) {
        let start = self.names.values.enter();
        self.default_dialect = None;
        self.names.opaque_depth += 1;
        for (number, node) in head.node.regions().enumerate() {
            match number {
                0 => {
                    values.iter().for_each(|&at| self.define_tentatively(at));
                    if self.module.operation_at(operation).has(Trait::Function) {
                        self.type_arguments(head.node);
                    }
                }
                _ => self.renew_tentative_since(start),
            }
            let region = self.region_of(operation, number);
            self.region(head, node, region, &[]);
        }
        self.names.opaque_depth -= 1;
        self.names.values.leave(start);
    }

    /// Gives each argument of a function that reads `%name: type` that type.
    fn type_arguments(&mut self, function: Node<'a>) {
        for parameter in function.child(NodeKind::Arguments).into_iter().flat_map(Node::children) {
            if (parameter.kind(), parameter.first_kind())
                == (NodeKind::Parameter, TokenKind::ValueName)
                && let Some(value) = self.defined_value(parameter.first_token())
            {
                let ty = parameter.children().next().and_then(|ty| self.constants.ty(ty).ok());
                self.module.store.values[value.index()].ty = ty;
            }
        }
    }

    /// Makes an operation opaque, with its text and the symbol that the text may define.
    pub(super) fn keep_text(&mut self, head: &Head<'a>, operation: RawOperationId) {
        let (mut pieces, read) =
            (head.node.pieces_around_regions(), self.module.operation_at(operation));
        if let Some(location) = head.node.trailing_location().filter(|_| read.location().is_some())
        {
            pieces.last_mut().into_iter().for_each(|last| last.end = location.first_token());
        }
        // Results that got no values are printed with the text.
        if read.results().len() == 0 {
            pieces[0].start = head.node.first_token();
        }
        let text = pieces
            .into_iter()
            .map(|tokens| self.constants.opaque_text(self.without_comments(tokens)))
            .collect();
        let symbol = Symbol::defined_by(head.node, self.surroundings, &self.context.dialects).map(
            |symbol| {
                let name = self.constants.spelled(symbol.written_name());
                (SymbolName { name, evidence: symbol.evidence }, symbol.visibility())
            },
        );
        self.module.opaque_operations.insert(operation, OpaqueOperation { text, symbol });
        self.module.store.operation(operation).is_opaque = true;
    }

    fn without_comments(&self, range: Range<usize>) -> String {
        let gap = |at| match at {
            _ if at == range.start || self.tokens.touches_previous(at) => "",
            _ if self.tokens.starts_line(at) => OpaqueText::LINE_BREAK,
            _ => " ",
        };
        range.clone().flat_map(|at| [gap(at), self.tokens.text(at)]).collect()
    }
}
