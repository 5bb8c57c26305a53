//! Resolves the names of values and blocks. A name may be used before its definition, and is
//! forgotten at the end of its region.

use rustc_hash::FxHashMap;

use super::{Head, Reader};
use crate::asm::print::brief;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::graph::{Leftover, Owner, ScopeStart, Scopes};
use crate::ir::sameness::Spelling;
use crate::ir::{Operation, RawBlockId, RawOperationId, RawTypeId, RawValueId};
use crate::lexer::TokenKind;
use crate::syntax::repetition;

/// The values that a name stands for.
#[derive(Clone, Copy)]
pub struct ValueGroup {
    first: RawValueId,
    /// `None` for a name that the text of an opaque operation may define.
    count: Option<u32>,
    token: u32,
    /// How many opaque operations lie around the definition.
    opaque_depth: u32,
}

/// A use of a name that is not defined yet.
pub struct ForwardUse {
    /// The `1` of `%pair#1`.
    index: usize,
    placeholder: RawValueId,
    pub token: usize,
    /// See [`Reader::member`].
    pub member: usize,
}

pub struct Label {
    pub block: RawBlockId,
    /// The first token that names the block.
    pub token: usize,
    pub is_defined: bool,
    /// Whether the text of an opaque operation may define the block.
    pub may_be_defined: bool,
}

/// The blocks of one region, by their names.
pub type Labels<'a> = FxHashMap<&'a [u8], Label>;

#[derive(Default)]
pub struct NameScopes<'a> {
    pub values: Scopes<'a, ValueGroup>,
    pub forward_uses: FxHashMap<&'a [u8], Vec<ForwardUse>>,
    pub labels: Labels<'a>,
    pub opaque_depth: u32,
}

impl NameScopes<'_> {
    /// Whether no name is defined or awaited, so that what follows cannot depend on what came before.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
            && self.forward_uses.is_empty()
            && self.labels.is_empty()
            && self.opaque_depth == 0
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
    pub(super) fn defined_value(&self, at: usize) -> Option<RawValueId> {
        let (definition, index) =
            (self.names.values.get(self.tokens.bytes(at))?, self.result_index(at));
        (index < definition.count.unwrap_or(1) as usize)
            .then(|| RawValueId::new(definition.first.index() + index))
    }

    /// The value at `at`, which is used at the type `ty`.
    #[inline]
    pub(super) fn resolve(&mut self, at: usize, ty: Option<RawTypeId>) -> RawValueId {
        let value = self.defined_value(at).unwrap_or_else(|| self.placeholder(at));
        self.expect_type(value, ty, at, None);
        value
    }

    #[inline]
    fn expect_type(
        &mut self,
        value: RawValueId,
        ty: Option<RawTypeId>,
        at: usize,
        definition: Option<usize>,
    ) {
        let Some(used) = ty else { return };
        let own = *self.module.store.values[value.index()].ty.get_or_insert(used);
        if own != used {
            self.mismatch(value, [own, used], at, definition);
        }
    }

    #[cold]
    fn mismatch(
        &mut self,
        value: RawValueId,
        [own, used]: [RawTypeId; 2],
        at: usize,
        definition: Option<usize>,
    ) {
        let [kept, written] = [own, used].map(|ty| self.context.type_attribute(ty));
        let offset = self.tokens.range(at).start;
        self.module.leftovers.push(Leftover { offset, written, kept: Some(kept) });
        let is_unregistered = |it: Operation| it.definition().is_none();
        let is_from_unregistered =
            self.module.value_at(value).defining_operation().is_some_and(is_unregistered);
        let spelling = || match self.parts.is_unregistered && is_from_unregistered {
            _ if self.shared.has_opaque_operations() => Spelling::Free,
            true => Spelling::Same,
            false => Spelling::SameButForBlanks,
        };
        if self.module.may_mean_the_same(own, used, spelling) {
            return;
        }
        let [own, used] = [own, used].map(|ty| brief(self.module.type_at(ty)));
        let message =
            format!("{} is used as {used}, but its type is {own}", quoted(self.tokens.text(at)));
        let mut error = Diagnostic::new(Code::TypeMismatch, self.tokens.span(at), message);
        if let Some(definition) = definition
            .or_else(|| Some(self.names.values.get(self.tokens.bytes(at))?.token as usize))
        {
            error = error.with_related(self.tokens.span(definition), "defined here");
        }
        self.findings.push(error);
    }

    fn placeholder(&mut self, at: usize) -> RawValueId {
        let (name, index) = (self.tokens.bytes(at), self.result_index(at));
        match self.names.values.get(name) {
            Some(ValueGroup { count: Some(count), token, .. }) => {
                self.index_out_of_range(at, count, token as usize);
                return self.add_placeholder(at);
            }
            // Nothing says how many values a tentative name stands for.
            Some(_) => return self.add_placeholder(at),
            None => {}
        }
        // Searching only the latest uses keeps a big group of results linear.
        let mut latest = self.names.forward_uses.get(name).into_iter().flatten().rev().take(16);
        if let Some(earlier) = latest.find(|forward| forward.index == index) {
            return earlier.placeholder;
        }
        let placeholder = self.add_placeholder(at);
        self.names.forward_uses.entry(name).or_default().push(ForwardUse {
            index,
            placeholder,
            token: at,
            member: self.member,
        });
        placeholder
    }

    /// A value without a definition, which is named after the use at `at`.
    fn add_placeholder(&mut self, at: usize) -> RawValueId {
        let placeholder = self.module.store.add_value(None, Owner::Unknown);
        let end = at + 1 + usize::from(self.tokens.kind(at + 1) == TokenKind::HashNumber);
        self.module.store.values[placeholder.index()].name =
            self.tokens.span_of(at..end).range().into();
        placeholder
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
    pub(super) fn define(&mut self, at: usize, first: RawValueId, count: Option<u32>) {
        let (name, opaque_depth) = (self.tokens.bytes(at), self.names.opaque_depth);
        let hidden = self.bind(at, first, count);
        // An opaque operation may be isolated, and its regions may then reuse an outer name.
        if let Some(earlier) = hidden.filter(|earlier| {
            count.and(earlier.count).is_some()
                && earlier.opaque_depth == opaque_depth
                && !self.shared.damage.covers(self.tokens.range(at).start)
        }) {
            self.findings.push(repetition(
                &self.tokens,
                Code::Redefinition,
                earlier.token as usize,
                at,
            ));
        }
        if let Some(count) = count.filter(|_| !self.names.forward_uses.is_empty()) {
            for forward in self.names.forward_uses.remove(name).unwrap_or_default() {
                if forward.index >= count as usize {
                    self.index_out_of_range(forward.token, count, at);
                    continue;
                }
                let value = RawValueId::new(first.index() + forward.index);
                self.expect_type(
                    value,
                    self.module.value_at(forward.placeholder).type_id(),
                    forward.token,
                    Some(at),
                );
                self.module.store.replace_uses(forward.placeholder, value);
            }
        }
    }

    /// Gives values the name at `at`, and returns the values that the name meant until now.
    #[inline]
    pub(super) fn bind(
        &mut self,
        at: usize,
        first: RawValueId,
        count: Option<u32>,
    ) -> Option<ValueGroup> {
        let (name, opaque_depth) = (self.tokens.bytes(at), self.names.opaque_depth);
        let hidden = self
            .names
            .values
            .bind(name, ValueGroup { first, count, token: at as u32, opaque_depth });
        for value in &mut self.module.store.values[first.index()..][..count.unwrap_or(1) as usize] {
            value.name = self.tokens.range(at).into();
        }
        hidden
    }

    pub(super) fn define_results(&mut self, head: &Head, operation: RawOperationId) {
        let mut results = self.module.store.operation(operation).results.range();
        let (own, named) = (results.len(), head.result_count());
        if named != own && named > 0 && !self.module.store.operation(operation).is_opaque {
            let message = format!(
                "{} has {own} result{}, but {named} {} named",
                quoted(self.module.operation_at(operation).name()),
                if own == 1 { "" } else { "s" },
                if named == 1 { "is" } else { "are" }
            );
            self.error(Code::InvalidOperation, head.node.first_token(), message);
        }
        for (at, count) in head.result_names() {
            if named == own {
                self.define(at, RawValueId::new(results.start), Some(count as u32));
                results.start += count;
            } else {
                self.define_tentatively_in_region(at);
            }
        }
    }

    /// Defines a name that could equally be a use. It has no type until a use gives it one.
    pub(super) fn define_tentatively(&mut self, at: usize) {
        let value = self.module.store.add_value(None, Owner::Unknown);
        self.define(at, value, None);
    }

    /// Defines a tentative name for the whole of the current region, earlier uses included.
    pub(super) fn define_tentatively_in_region(&mut self, at: usize) {
        let name = self.tokens.bytes(at);
        self.names.forward_uses.remove(name);
        if self.names.values.get(name).is_none_or(|visible| visible.count.is_none()) {
            self.define_tentatively(at);
        }
    }

    /// A tentative name may be another argument, of another type, in the next region. So each one
    /// that has got a type stands for a new value from here on.
    pub(super) fn renew_tentative_since(&mut self, start: ScopeStart) {
        let store = &mut self.module.store;
        for group in self.names.values.bound_since(start) {
            if store.values[group.first.index()].ty.is_some() {
                let renewed = store.add_value(None, Owner::Unknown);
                store.values[renewed.index()].name = store.values[group.first.index()].name;
                group.first = renewed;
            }
        }
    }

    /// Runs `read` on an isolated region. Its definitions resolve no forward use from outside it.
    pub(super) fn in_isolation(&mut self, read: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.names.forward_uses);
        read(self);
        for (name, mut uses) in std::mem::replace(&mut self.names.forward_uses, outer) {
            self.names.forward_uses.entry(name).or_default().append(&mut uses);
        }
    }

    /// The block of the current region that is named at `at`.
    pub(super) fn label(&mut self, at: usize) -> &mut Label {
        self.names.labels.entry(self.tokens.bytes(at)).or_insert_with(|| {
            let block = self.module.store.add_block();
            self.module.store.blocks[block.index()].name = self.tokens.range(at).into();
            Label { block, token: at, is_defined: false, may_be_defined: false }
        })
    }
}
