//! Views of operations, regions and blocks.

use std::borrow::Cow;
use std::ops::Range;

use super::store::{BlockData, OperationData};
use super::{BlockId, Module, OperationId, RegionId, Value, ValueId, view};
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::dialect::{Definition, FieldId, Trait};
use crate::ir::constant::{Context, OpaqueText};
use crate::ir::hooks::OperationHooks;
use crate::ir::{Attribute, AttributeId};

view! {
    /// An operation. Two are equal if they are the same one.
    Operation, OperationId
}
view! {
    /// A list of blocks in an operation.
    Region, RegionId
}
view! {
    /// A list of operations, with arguments.
    Block, BlockId
}

impl<'m> Operation<'m> {
    #[inline]
    pub(crate) fn data(self) -> &'m OperationData {
        &self.module.store.operations[self.id.index()]
    }

    #[inline]
    pub(crate) fn context(self) -> &'m Context {
        &self.module.context
    }

    #[inline]
    pub(crate) fn definition(self) -> Option<&'m Definition> {
        self.context().definition(self.data().name)
    }

    pub(crate) fn hooks(self) -> OperationHooks {
        self.context().name(self.data().name).1.hooks
    }

    pub(crate) fn has(self, wanted: Trait) -> bool {
        self.definition().is_some_and(|definition| definition.has(wanted))
    }

    /// Its module.
    pub fn module(self) -> &'m Module {
        self.module
    }

    /// Its name with its dialect, such as `arith.addi`.
    #[inline]
    pub fn name(self) -> &'m str {
        &self.context().name(self.data().name).0
    }

    /// Whether it is kept as written, for want of a grammar. Its attributes are then unknown, its
    /// operands are the values that it mentions, and its results have the types they are used at.
    #[inline]
    pub fn is_opaque(self) -> bool {
        self.data().is_opaque
    }

    /// The pieces of its text, if it is opaque.
    pub(crate) fn opaque_text(self) -> &'m [OpaqueText] {
        let pieces = self.is_opaque().then(|| self.module.opaque_operations.get(&self.id));
        pieces.flatten().map_or(&[], |it| &it.text)
    }

    /// The values that it uses.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        self.module.store.operands[self.data().operands.range()]
            .iter()
            .map(move |operand| self.module.value(operand.value))
    }

    /// Its operands with these numbers. Unlike `skip`, this takes constant time.
    #[inline]
    pub(crate) fn operands_in(
        self,
        numbers: Range<usize>,
    ) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        let all = &self.module.store.operands[self.data().operands.range()];
        all.get(numbers)
            .unwrap_or_default()
            .iter()
            .map(move |operand| self.module.value(operand.value))
    }

    /// The values that it defines.
    #[inline]
    pub fn results(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        self.data().results.range().map(move |index| self.module.value(ValueId::new(index)))
    }

    /// Its regions.
    #[inline]
    pub fn regions(
        self,
    ) -> impl ExactSizeIterator<Item = Region<'m>> + DoubleEndedIterator + Clone {
        self.data().regions.range().map(move |index| self.module.region(RegionId::new(index)))
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self) -> impl ExactSizeIterator<Item = Block<'m>> + Clone {
        self.module.store.successors[self.data().successors.range()]
            .iter()
            .map(move |&id| self.module.block(id))
    }

    #[inline]
    pub(crate) fn entries(self) -> &'m [(AttributeId, AttributeId)] {
        &self.module.store.attributes[self.data().attributes.range()]
    }

    /// Its attributes, sorted by name. The properties of a known operation are among them.
    pub fn attributes(self) -> impl ExactSizeIterator<Item = (Cow<'m, str>, Attribute<'m>)> {
        self.context().entries(self.entries())
    }

    /// The attribute of this name, or else the entry of its [`properties`](Self::properties).
    pub fn attribute(self, name: &str) -> Option<Attribute<'m>> {
        let properties = self.data().properties.and_then(|id| self.context().as_dictionary(id));
        let mut entries = self.entries().iter().chain(properties.unwrap_or_default());
        entries
            .find(|(key, _)| self.context().bytes(*key) == name.as_bytes())
            .map(|&(_, id)| self.module.attribute(id))
    }

    /// The attribute in a field of its definition.
    #[inline]
    pub(crate) fn field(self, field: FieldId) -> Option<AttributeId> {
        let wanted = self.context().name(self.data().name).1.keys[field]?;
        self.entries().iter().find(|(key, _)| *key == wanted).map(|&(_, value)| value)
    }

    /// What stands in the `<…>` of a generic operation without a grammar.
    pub fn properties(self) -> Option<Attribute<'m>> {
        self.data().properties.map(|id| self.module.attribute(id))
    }

    /// Its trailing `loc(…)`, if one was written.
    pub fn location(self) -> Option<Attribute<'m>> {
        self.data().location.map(|id| self.module.attribute(id))
    }

    /// Its name in the module's [`source`](Module::source). Empty if it was not read from there.
    pub fn span(self) -> Span {
        Span::new(self.data().span.range())
    }

    /// The block that it is in.
    #[inline]
    pub fn block(self) -> Option<Block<'m>> {
        self.data().parent.map(|id| self.module.block(id))
    }

    /// The operation that it is in.
    #[inline]
    pub fn parent(self) -> Option<Operation<'m>> {
        Some(self.block()?.region()?.operation())
    }

    /// This operation and each around it, from the inside out.
    pub fn ancestors(self) -> impl Iterator<Item = Operation<'m>> {
        std::iter::successors(Some(self), |operation| operation.parent())
    }

    /// The operation after it in its block.
    #[inline]
    pub fn next(self) -> Option<Operation<'m>> {
        self.data().next.map(|id| self.module.operation(id))
    }

    /// The operation before it in its block.
    pub fn previous(self) -> Option<Operation<'m>> {
        self.data().previous.map(|id| self.module.operation(id))
    }

    /// An error at this operation, for a [`Reporter`](crate::Reporter) of the module's source.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::Custom, self.span(), message)
    }

    /// A warning at this operation.
    pub fn warning(self, message: impl Into<String>) -> Diagnostic {
        self.error(message).with_severity(Severity::Warning)
    }

    /// A note at this operation.
    pub fn note(self, message: impl Into<String>) -> Diagnostic {
        self.error(message).with_severity(Severity::Note)
    }
}

impl<'m> Region<'m> {
    /// The operation that it belongs to.
    #[inline]
    pub fn operation(self) -> Operation<'m> {
        self.module.operation(self.module.store.regions[self.id.index()].parent)
    }

    /// Its blocks.
    #[inline]
    pub fn blocks(self) -> impl ExactSizeIterator<Item = Block<'m>> + DoubleEndedIterator + Clone {
        self.module.store.regions[self.id.index()]
            .blocks
            .iter()
            .map(move |&id| self.module.block(id))
    }

    /// Its first block.
    #[inline]
    pub fn entry_block(self) -> Option<Block<'m>> {
        self.blocks().next()
    }
}

impl<'m> Block<'m> {
    #[inline]
    fn data(self) -> &'m BlockData {
        &self.module.store.blocks[self.id.index()]
    }

    /// Its label in the source, or the first use of one that is missing. Empty if it has neither.
    pub(crate) fn span(self) -> Span {
        Span::new(self.data().name.range())
    }

    /// Its name in the source, or nothing.
    pub(crate) fn spelling(self) -> &'m str {
        &self.module.source()[self.span().range()]
    }

    /// The region that it is in.
    #[inline]
    pub fn region(self) -> Option<Region<'m>> {
        self.data().parent.map(|id| self.module.region(id))
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        self.data().arguments.iter().map(move |&id| self.module.value(id))
    }

    /// Its operations.
    #[inline]
    pub fn operations(self) -> impl Iterator<Item = Operation<'m>> + Clone {
        std::iter::successors(self.data().first.map(|id| self.module.operation(id)), |operation| {
            operation.next()
        })
    }

    /// Its last operation, which is its terminator if it has one.
    #[inline]
    pub fn last(self) -> Option<Operation<'m>> {
        self.data().last.map(|id| self.module.operation(id))
    }
}
