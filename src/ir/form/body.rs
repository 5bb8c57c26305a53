//! A region that a custom form implies but does not spell out, as in `linalg.matmul`.

use smallvec::SmallVec;

use super::Form;
use crate::diagnostic::Span;
use crate::dialect::FieldId;
use crate::ir::constant::NameId;
use crate::ir::graph::NewOperation;
use crate::ir::{Operation, RawAttributeId, RawRegionId, RawTypeId, RawValueId, Value};

/// A single block, with one step for each operation. Values are numbered consecutively: first the
/// arguments, then the result of each step.
#[derive(Clone, Default)]
pub struct Body {
    pub arguments: Vec<RawTypeId>,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct Step {
    pub name: NameId,
    pub operands: Vec<usize>,
    pub attributes: Vec<(RawAttributeId, RawAttributeId)>,
    /// `None` for the terminator.
    pub result: Option<RawTypeId>,
}

impl Step {
    /// Gives `add` the operation of this step. `values` are those of its body so far.
    pub fn build<T>(
        &self,
        values: &[RawValueId],
        span: Span,
        add: impl FnOnce(&NewOperation) -> T,
    ) -> T {
        add(&NewOperation {
            name: self.name,
            operands: &SmallVec::<[_; 4]>::from_iter(
                self.operands.iter().map(|&value| values[value]),
            ),
            results: &[self.result][..usize::from(self.result.is_some())],
            attributes: &self.attributes,
            successors: &[],
            regions: 0,
            span,
        })
    }
}

impl Body {
    pub fn type_of(&self, value: usize) -> Option<RawTypeId> {
        self.arguments
            .get(value)
            .copied()
            .or_else(|| self.steps.get(value - self.arguments.len())?.result)
    }

    /// Adds a step, and returns the number of its result.
    pub fn push(
        &mut self,
        form: &Form,
        name: &str,
        operands: Vec<usize>,
        mut attributes: Vec<(RawAttributeId, RawAttributeId)>,
        result: Option<RawTypeId>,
    ) -> usize {
        let name = form.context.intern_name(name);
        form.literals.complete(name, &mut attributes);
        self.steps.push(Step { name, operands, attributes, result });
        self.arguments.len() + self.steps.len() - 1
    }

    pub fn yielding(mut self, form: &Form, value: usize) -> Option<Body> {
        self.type_of(value)?;
        self.push(form, form.definition.terminator_of(0)?, vec![value], Vec::new(), None);
        Some(self)
    }

    /// Clears the cell of `region` if that region of `owner` equals this body, so that the region
    /// is not printed. Otherwise returns `None`.
    pub fn replace(&self, form: &mut Form, region: FieldId, owner: Operation) -> Option<()> {
        let mut blocks = owner
            .module()
            .region_at(RawRegionId::new(*form.cells[region].values.first()? as usize))
            .blocks();
        let block = blocks.next().filter(|_| blocks.len() == 0)?;
        let values: Vec<Value> =
            block.arguments().chain(block.operations().flat_map(Operation::results)).collect();
        let is_step = |(operation, step): (Operation, &Step)| {
            (operation.data().name, operation.entries()) == (step.name, &step.attributes[..])
                && operation.results().map(Value::type_id).eq(step.result.map(Some))
                && operation
                    .operands()
                    .map(Some)
                    .eq(step.operands.iter().map(|&value| values.get(value).copied()))
                && operation.regions().len() + operation.successors().len() == 0
                && operation.properties().is_none()
                && !operation.is_opaque()
        };
        let is_same =
            block.arguments().map(Value::type_id).eq(self.arguments.iter().copied().map(Some))
                && block.operations().count() == self.steps.len()
                && block.operations().zip(&self.steps).all(is_step);
        is_same.then(|| form.cells[region].values.clear())
    }
}
