//! Builds operations. This is not in `ir` because default attributes need the reader to parse them.

use crate::ir::form::Literals;
use crate::ir::{BlockId, EditError, Module, OperationBuilder, OperationId};

impl Module {
    /// Makes an operation that is in no block yet.
    ///
    /// Like a parsed operation, the new one gets the default properties of its grammar. It also
    /// gets `operandSegmentSizes` and `resultSegmentSizes` if the counts allow only one split, and
    /// is refused if they allow several. Other checks are left to [`verify`](Self::verify).
    pub fn build(&mut self, parts: OperationBuilder) -> Result<OperationId, EditError> {
        let context = self.context.clone();
        let complete = |name, entries: &mut _| Literals::new(&context).complete(name, entries);
        self.add_built(parts, complete).map(|built| self.operation_at(built).id())
    }

    /// [Builds](Self::build) an operation at the end of a block.
    pub fn push(
        &mut self,
        block: BlockId,
        parts: OperationBuilder,
    ) -> Result<OperationId, EditError> {
        block.view(self)?.unless_gone()?;
        let operation = self.build(parts)?;
        self.append(block, operation).map(|()| operation)
    }
}
