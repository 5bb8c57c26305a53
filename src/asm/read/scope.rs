//! Resolves the names of values and blocks. A name may be used before its definition, and is
//! forgotten at the end of its region.

use rustc_hash::FxHashMap;

use super::{Head, Reader};
use crate::asm::print::brief;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::graph::Owner;
use crate::ir::{BlockId, OperationId, TypeId, ValueId};
use crate::lexer::TokenKind;

#[derive(Clone, Copy)]
struct Definition {
    first: ValueId,
    /// `None` for a name in the text of an opaque operation.
    count: Option<u32>,
    token: u32,
    /// How many opaque operations lie around it.
    opaque_depth: u32,
}

struct EarlyUse {
    index: usize,
    stand_in: ValueId,
    token: usize,
}

/// Each with the token that first names it, and whether it is defined.
pub type Blocks<'a> = FxHashMap<&'a [u8], (BlockId, usize, bool)>;

#[derive(Default)]
pub struct Scope<'a> {
    values: FxHashMap<&'a [u8], Definition>,
    /// The names to forget, each with the definition that it hides.
    defined: Vec<(&'a [u8], Option<Definition>)>,
    early_uses: FxHashMap<&'a [u8], Vec<EarlyUse>>,
    pub blocks: Blocks<'a>,
    pub opaque_depth: u32,
    /// The names in the text of opaque operations, any of which may be a definition. Each has a token.
    pub mentioned: FxHashMap<&'a [u8], usize>,
}

impl<'a> Scope<'a> {
    pub fn mark(&self) -> usize {
        self.defined.len()
    }

    /// Whether no name is defined or awaited, so that what follows cannot depend on what came before.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
            && self.early_uses.is_empty()
            && self.blocks.is_empty()
            && self.opaque_depth == 0
    }

    pub fn forget_since(&mut self, mark: usize) {
        for (name, hidden) in self.defined.drain(mark..).rev() {
            match hidden {
                Some(hidden) => self.values.insert(name, hidden),
                None => self.values.remove(name),
            };
        }
    }
}

impl<'a> Reader<'a> {
    fn result_index(&self, at: usize) -> usize {
        match self.tokens.kind(at + 1) {
            TokenKind::HashNumber => self.tokens.text(at + 1)[1..].parse().unwrap_or(usize::MAX),
            _ => 0,
        }
    }

    /// The value that the name at `at` stands for, if it is defined by now.
    pub(super) fn defined_value(&self, at: usize) -> Option<ValueId> {
        let (definition, index) =
            (self.scope.values.get(self.tokens.bytes(at))?, self.result_index(at));
        (index < definition.count.unwrap_or(1) as usize)
            .then(|| ValueId::new(definition.first.index() + index))
    }

    /// The value at `at`, which is used at the type `ty`.
    #[inline]
    pub(super) fn resolve(&mut self, at: usize, ty: Option<TypeId>) -> ValueId {
        let value = self.defined_value(at).unwrap_or_else(|| self.stand_in(at));
        self.expect_type(value, ty, at, None);
        value
    }

    #[inline]
    fn expect_type(
        &mut self,
        value: ValueId,
        ty: Option<TypeId>,
        at: usize,
        definition: Option<usize>,
    ) {
        let Some(used) = ty else { return };
        let own = *self.module.store.values[value.index()].ty.get_or_insert(used);
        if own != used {
            self.mismatch(own, used, at, definition);
        }
    }

    #[cold]
    fn mismatch(&mut self, own: TypeId, used: TypeId, at: usize, definition: Option<usize>) {
        if self.context.may_be_same(own, used, || self.shared.has_opaque_operations()) {
            return;
        }
        let [own, used] = [own, used].map(|ty| brief(self.module.ty(ty)));
        let message =
            format!("{} is used as {used}, but its type is {own}", quoted(self.tokens.text(at)));
        let mut error = Diagnostic::new(Code::TypeMismatch, self.tokens.span(at), message);
        if let Some(definition) = definition
            .or_else(|| Some(self.scope.values.get(self.tokens.bytes(at))?.token as usize))
        {
            error = error.with_related(self.tokens.span(definition), "defined here");
        }
        self.findings.push(error);
    }

    fn stand_in(&mut self, at: usize) -> ValueId {
        let (name, index) = (self.tokens.bytes(at), self.result_index(at));
        if let Some(Definition { count: Some(count), token, .. }) =
            self.scope.values.get(name).copied()
        {
            self.index_out_of_range(at, count, token as usize);
        }
        let uses = self.scope.early_uses.entry(name).or_default();
        uses.iter()
            .rev()
            .take(16)
            .find(|early| early.index == index)
            .map(|early| early.stand_in)
            .unwrap_or_else(|| {
                let stand_in = self.module.store.add_value(None, Owner::Unknown);
                uses.push(EarlyUse { index, stand_in, token: at });
                let end = at + usize::from(self.tokens.kind(at + 1) == TokenKind::HashNumber);
                self.module.store.values[stand_in.index()].name =
                    self.tokens.span_of(at..end + 1).range().into();
                stand_in
            })
    }

    fn index_out_of_range(&mut self, at: usize, count: u32, definition: usize) {
        let message = format!(
            "{} stands for only {count} value{}",
            quoted(self.tokens.text(at)),
            if count == 1 { "" } else { "s" }
        );
        self.findings.push(
            Diagnostic::new(Code::UndefinedName, self.tokens.span(at), message)
                .with_related(self.tokens.span(definition), "defined here"),
        );
    }

    /// Gives the name at `at` to `count` values from `first` on.
    #[inline]
    pub(super) fn define(&mut self, at: usize, first: ValueId, count: Option<u32>) {
        let (name, opaque_depth) = (self.tokens.bytes(at), self.scope.opaque_depth);
        let hidden = self
            .scope
            .values
            .insert(name, Definition { first, count, token: at as u32, opaque_depth });
        self.scope.defined.push((name, hidden));
        for value in &mut self.module.store.values[first.index()..][..count.unwrap_or(1) as usize] {
            value.name = self.tokens.range(at).into();
        }
        // An opaque operation may be isolated from the names around it.
        if let Some(earlier) = hidden.filter(|earlier| {
            count.and(earlier.count).is_some() && earlier.opaque_depth == opaque_depth
        }) {
            let error = Diagnostic::new(
                Code::Redefinition,
                self.tokens.span(at),
                format!("{} is defined twice", quoted(self.tokens.text(at))),
            );
            self.findings.push(
                error.with_related(self.tokens.span(earlier.token as usize), "first given here"),
            );
        }
        if let Some(count) = count.filter(|_| !self.scope.early_uses.is_empty()) {
            for early in self.scope.early_uses.remove(name).unwrap_or_default() {
                if early.index >= count as usize {
                    self.index_out_of_range(early.token, count, at);
                    continue;
                }
                let value = ValueId::new(first.index() + early.index);
                self.expect_type(
                    value,
                    self.module.value(early.stand_in).type_id(),
                    early.token,
                    Some(at),
                );
                self.module.store.replace_uses(early.stand_in, value);
            }
        }
    }

    pub(super) fn define_results(&mut self, head: &Head, operation: OperationId) {
        let mut results = self.module.store.operation(operation).results.range();
        let (own, named) = (results.len(), head.result_count());
        if named != own && named > 0 && !self.module.store.operation(operation).is_written {
            let message = format!(
                "{} has {own} result{}, but {named} {} named",
                quoted(self.module.operation(operation).name()),
                if own == 1 { "" } else { "s" },
                if named == 1 { "is" } else { "are" }
            );
            self.error(Code::InvalidOperation, head.node.first_token(), message);
        }
        for (at, count) in head.result_names() {
            if named == own {
                self.define(at, ValueId::new(results.start), Some(count as u32));
                results.start += count;
            } else {
                self.define_unknown(at);
            }
        }
    }

    pub(super) fn mention(&mut self, at: usize) {
        self.scope.mentioned.insert(self.tokens.bytes(at), at);
    }

    pub(super) fn define_unknown(&mut self, at: usize) {
        self.mention(at);
        let value = self.module.store.add_value(None, Owner::Unknown);
        self.define(at, value, None);
    }

    /// The same name may be another argument in the next region.
    pub(super) fn forget_types_since(&mut self, mark: usize) {
        for definition in
            self.scope.defined[mark..].iter().filter_map(|(name, _)| self.scope.values.get(name))
        {
            self.module.store.values[definition.first.index()].ty = None;
        }
    }

    /// Runs `read` on the regions of an opaque operation, in which no name has to be defined.
    pub(super) fn in_opaque_operation(&mut self, read: impl FnOnce(&mut Self)) {
        let early_uses = std::mem::take(&mut self.scope.early_uses);
        self.scope.opaque_depth += 1;
        read(self);
        self.scope.opaque_depth -= 1;
        self.scope.early_uses = early_uses;
    }

    /// At the end of the chunk.
    pub(super) fn close_values(&mut self) {
        // After another error, a missing definition is most likely part of that one.
        if !self.findings.has_errors() {
            let missing = self
                .scope
                .early_uses
                .iter()
                .filter(|(name, _)| !self.scope.mentioned.contains_key(*name));
            for at in missing.map(|(_, uses)| uses[0].token).collect::<Vec<_>>() {
                self.error(
                    Code::UndefinedName,
                    at,
                    format!("the value {} is not defined", quoted(self.tokens.text(at))),
                );
            }
        }
    }

    /// The block of the current region that is named at `at`.
    pub(super) fn block(&mut self, at: usize) -> &mut (BlockId, usize, bool) {
        self.scope.blocks.entry(self.tokens.bytes(at)).or_insert_with(|| {
            let block = self.module.store.add_block();
            self.module.store.blocks[block.index()].name = self.tokens.range(at).into();
            (block, at, false)
        })
    }

    /// At the end of a region, goes back to the blocks of the one around it.
    pub(super) fn close_blocks(&mut self, outer: Blocks<'a>) {
        for (name, (_, at, is_defined)) in std::mem::replace(&mut self.scope.blocks, outer) {
            if !is_defined
                && !self.scope.mentioned.contains_key(name)
                && !self.shared.has_syntax_errors
            {
                self.error(
                    Code::UndefinedName,
                    at,
                    format!("this region has no block {}", quoted(self.tokens.text(at))),
                );
            }
        }
    }
}
