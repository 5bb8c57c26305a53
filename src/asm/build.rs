//! Builds operations with the defaults that their grammars spell as text.

use crate::ir::form::Literals;
use crate::ir::{BlockId, EditError, Module, OperationBuilder, OperationId};

impl Module {
    /// Makes an operation that is in no block yet.
    ///
    /// Like one that is read, it gets the default properties of its grammar. It also gets its
    /// `operandSegmentSizes` and `resultSegmentSizes` where the counts allow only one answer, and
    /// is refused where they allow several. Whether it is valid is left to [`verify`](Self::verify).
    pub fn build(&mut self, parts: OperationBuilder) -> Result<OperationId, EditError> {
        let context = self.context.clone();
        self.add_built(parts, |name, entries| Literals::new(&context).complete(name, entries))
    }

    /// [Builds](Self::build) an operation at the end of a block.
    pub fn push(
        &mut self,
        block: BlockId,
        parts: OperationBuilder,
    ) -> Result<OperationId, EditError> {
        self.block(block).refuse_if_gone()?;
        let operation = self.build(parts)?;
        self.append(block, operation).map(|()| operation)
    }
}
