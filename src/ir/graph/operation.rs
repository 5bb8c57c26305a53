//! Views of operations, regions and blocks.

use std::borrow::Cow;
use std::ops::Range;

use super::store::{BlockData, OperationData};
use super::{Module, RawBlockId, RawOperationId, RawRegionId, RawValueId, Source, Value, view};
use crate::diagnostic::{Code, Diagnostic, Position, Severity, Span};
use crate::dialect::{Definition, FieldId, Trait};
use crate::ir::constant::{Context, OpaqueText};
use crate::ir::hooks::OperationHooks;
use crate::ir::{Attribute, RawAttributeId};

view! {
    /// An operation. Equality is by identity, not by structure.
    Operation, RawOperationId
}
view! {
    /// A list of blocks in an operation.
    Region, RawRegionId
}
view! {
    /// A list of operations, with arguments.
    Block, RawBlockId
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

    /// The module that owns the operation.
    pub fn module(self) -> &'m Module {
        self.module
    }

    /// The name with its dialect prefix, such as `arith.addi`.
    #[inline]
    pub fn name(self) -> &'m str {
        &self.context().name(self.data().name).0
    }

    /// Whether the operation is stored as source text, for lack of a grammar. Its attributes are
    /// then unknown but for its [`dictionary`](Self::dictionary), its operands are the values that
    /// the text mentions, and its result types come from the uses of the results.
    #[inline]
    pub fn is_opaque(self) -> bool {
        self.data().is_opaque
    }

    /// The text of an opaque operation, split at its regions. Empty for any other operation.
    pub(crate) fn opaque_text(self) -> &'m [OpaqueText] {
        let pieces = self.is_opaque().then(|| self.module.opaque_operations.get(&self.id));
        pieces.flatten().map_or(&[], |it| &it.text)
    }

    /// The values that the operation uses.
    #[inline]
    pub fn operands(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        self.module.store.operands[self.data().operands.range()]
            .iter()
            .map(move |operand| self.module.value_at(operand.value))
    }

    /// A range of the operands. Unlike `skip`, this takes constant time.
    #[inline]
    pub(crate) fn operands_in(
        self,
        numbers: Range<usize>,
    ) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        let all = &self.module.store.operands[self.data().operands.range()];
        all.get(numbers)
            .unwrap_or_default()
            .iter()
            .map(move |operand| self.module.value_at(operand.value))
    }

    /// The values that the operation defines.
    #[inline]
    pub fn results(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        self.data().results.range().map(move |index| self.module.value_at(RawValueId::new(index)))
    }

    /// The operation's regions.
    #[inline]
    pub fn regions(
        self,
    ) -> impl ExactSizeIterator<Item = Region<'m>> + DoubleEndedIterator + Clone {
        self.data().regions.range().map(move |index| self.module.region_at(RawRegionId::new(index)))
    }

    /// The blocks that the operation may branch to.
    #[inline]
    pub fn successors(self) -> impl ExactSizeIterator<Item = Block<'m>> + Clone {
        self.module.store.successors[self.data().successors.range()]
            .iter()
            .map(move |&id| self.module.block_at(id))
    }

    #[inline]
    pub(crate) fn entries(self) -> &'m [(RawAttributeId, RawAttributeId)] {
        &self.module.store.attributes[self.data().attributes.range()]
    }

    /// The attributes, sorted by name. They include the properties of a known operation.
    pub fn attributes(self) -> impl ExactSizeIterator<Item = (Cow<'m, str>, Attribute<'m>)> {
        self.context().entries(self.entries())
    }

    /// The attribute called `name`, or else that entry of the [`properties`](Self::properties).
    pub fn attribute(self, name: &str) -> Option<Attribute<'m>> {
        let properties = self.data().properties.and_then(|id| self.context().as_dictionary(id));
        let mut entries = self.entries().iter().chain(properties.unwrap_or_default());
        entries
            .find(|(key, _)| self.context().bytes(*key) == name.as_bytes())
            .map(|&(_, id)| self.module.attribute_at(id))
    }

    /// The attribute that a field of the operation's definition holds.
    #[inline]
    pub(crate) fn field(self, field: FieldId) -> Option<RawAttributeId> {
        let wanted = self.context().name(self.data().name).1.keys[field]?;
        self.entries().iter().find(|(key, _)| *key == wanted).map(|&(_, value)| value)
    }

    /// The attribute in the `<…>` of an unregistered operation.
    pub fn properties(self) -> Option<Attribute<'m>> {
        self.data().properties.map(|id| self.module.attribute_at(id))
    }

    /// The trailing `loc(…)`, if the operation has one.
    pub fn location(self) -> Option<Attribute<'m>> {
        self.data().location.map(|id| self.module.attribute_at(id))
    }

    /// The [`location`](Self::location), or else the place in the source, as MLIR has it.
    pub fn location_or_position(self) -> Attribute<'m> {
        let position = || self.module.source.location(self.span(), self.context());
        self.module.attribute_at(self.data().location.unwrap_or_else(position))
    }

    /// The span of the operation's name in [`Module::source`]. Empty if it is not in the source.
    pub fn span(self) -> Span {
        Span::new(self.data().span.range())
    }

    /// The span of all of the operation's text, from its results to its location. `None` for one
    /// that was built, or is only implied, such as a terminator that is left out.
    pub fn whole_span(self) -> Option<Span> {
        Some(self.data().whole_span.range()).filter(|it| !it.is_empty()).map(Span::new)
    }

    /// The line and column of the [`span`](Self::span). `None` if that is empty.
    pub fn position(self) -> Option<Position> {
        let Source { text, lines, .. } = &*self.module.source;
        Some(lines.index(text).position(self.span().range().next()?))
    }

    /// The parent block.
    #[inline]
    pub fn block(self) -> Option<Block<'m>> {
        self.data().parent.map(|id| self.module.block_at(id))
    }

    /// The parent operation.
    #[inline]
    pub fn parent(self) -> Option<Operation<'m>> {
        Some(self.block()?.region()?.operation())
    }

    /// This operation and each enclosing operation, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Operation<'m>> {
        std::iter::successors(Some(self), |operation| operation.parent())
    }

    /// The next operation in the block.
    #[inline]
    pub fn next(self) -> Option<Operation<'m>> {
        self.data().next.map(|id| self.module.operation_at(id))
    }

    /// The previous operation in the block.
    pub fn previous(self) -> Option<Operation<'m>> {
        self.data().previous.map(|id| self.module.operation_at(id))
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
    /// The operation that owns the region.
    #[inline]
    pub fn operation(self) -> Operation<'m> {
        self.module.operation_at(self.module.store.regions[self.id.index()].parent)
    }

    /// The region's blocks.
    #[inline]
    pub fn blocks(self) -> impl ExactSizeIterator<Item = Block<'m>> + DoubleEndedIterator + Clone {
        self.module.store.regions[self.id.index()]
            .blocks
            .iter()
            .map(move |&id| self.module.block_at(id))
    }

    /// The region's first block.
    #[inline]
    pub fn entry_block(self) -> Option<Block<'m>> {
        self.blocks().next()
    }
}

impl<'m> Block<'m> {
    #[inline]
    pub(super) fn data(self) -> &'m BlockData {
        &self.module.store.blocks[self.id.index()]
    }

    /// The span of the label, or of its first use if the label is undefined. Otherwise empty.
    pub(crate) fn span(self) -> Span {
        Span::new(self.data().name.range())
    }

    /// The block's name in the source. Empty if it has none.
    pub(crate) fn spelling(self) -> &'m str {
        &self.module.source()[self.span().range()]
    }

    /// The label in the source, such as `^bb1`.
    pub fn name(self) -> Option<&'m str> {
        Some(self.spelling()).filter(|name| !name.is_empty())
    }

    /// The parent region.
    #[inline]
    pub fn region(self) -> Option<Region<'m>> {
        self.data().parent.map(|id| self.module.region_at(id))
    }

    /// The block's arguments.
    #[inline]
    pub fn arguments(self) -> impl ExactSizeIterator<Item = Value<'m>> + Clone {
        self.data().arguments.iter().map(move |&id| self.module.value_at(id))
    }

    /// The block's operations, in order.
    #[inline]
    pub fn operations(self) -> impl Iterator<Item = Operation<'m>> + Clone {
        std::iter::successors(
            self.data().first.map(|id| self.module.operation_at(id)),
            |operation| operation.next(),
        )
    }

    /// The last operation, which is the terminator if the block has one.
    #[inline]
    pub fn last(self) -> Option<Operation<'m>> {
        self.data().last.map(|id| self.module.operation_at(id))
    }
}
