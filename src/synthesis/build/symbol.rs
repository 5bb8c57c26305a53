//! The operations beside the functions, and references to them.

use super::operation::ATTEMPTS;
use super::{Builder, Cursor};
use crate::dialect::Sort;
use crate::ir::constant::AttributeData;
use crate::ir::symbol::NAME;
use crate::ir::{Operation, RawAttributeId, RawOperationId};

/// A symbol may need another, which may need a third.
const DEEPEST: usize = 8;

impl Builder<'_> {
    /// A name that no symbol has yet.
    pub fn symbol_name(&mut self, stem: &str) -> RawAttributeId {
        self.symbol_count += 1;
        self.context.string(format!("{stem}{}", self.symbol_count))
    }

    /// The top-level operation that is being built.
    fn unfinished(&self) -> Option<Operation<'_>> {
        let root = self.module.root();
        let outermost = self.parent()?.ancestors().find(|it| it.parent() == Some(root));
        outermost.or(self.cursor.next.map(|next| self.module.operation_at(next)))
    }

    /// Runs `make` with the cursor before the top-level operation that is being built.
    pub(super) fn at_top_level<T>(
        &mut self,
        make: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let (outer, values) = (self.cursor, self.values.len());
        (outer.depth < DEEPEST).then_some(())?;
        self.cursor = Cursor {
            next: self.unfinished().map(Operation::raw_id),
            hidden: values,
            depth: outer.depth + 1,
            ..Cursor::at_end_of(self.module.body().raw_id())
        };
        let made = make(self);
        self.cursor = outer;
        self.values.truncate(values);
        made
    }

    /// A finished top-level symbol that meets a test.
    pub(super) fn find_symbol(
        &mut self,
        test: impl Fn(Operation) -> bool,
    ) -> Option<RawOperationId> {
        let unfinished = self.unfinished();
        let finished = self.module.body().operations().take_while(|&it| Some(it) != unfinished);
        let symbols = finished.filter(|&it| it.attribute(NAME).is_some() && test(it));
        self.random.pick(&Vec::from_iter(symbols.map(Operation::raw_id)))
    }

    pub(super) fn reference_to(&self, symbol: RawOperationId) -> Option<RawAttributeId> {
        let name = self.module.operation_at(symbol).attribute(NAME)?.raw_id();
        Some(self.context.intern(AttributeData::SymbolReference(vec![name])))
    }

    /// A reference to a symbol of one of these kinds, or of any. The symbol is made if need be.
    pub fn reference_to_any(&mut self, kinds: &[String]) -> Option<RawAttributeId> {
        let (catalog, registry) = (self.catalog, &*self.context.dialects);
        let kind = match self.random.pick(kinds) {
            Some(name) => registry.find(Sort::Operation, &name)?,
            None => registry.definition(self.random.pick(&catalog.frames)?.function),
        };
        let symbol = match catalog.frame_of(kind.id) {
            Some(frame) => self.any_function(frame),
            None => self.find_symbol(|it| it.name() == kind.name).or_else(|| {
                catalog.drawn.contains(&kind.id).then_some(())?;
                self.at_top_level(|builder| builder.make(kind, ATTEMPTS / 4, &|_| Some(())))
            }),
        };
        self.reference_to(symbol?)
    }
}
