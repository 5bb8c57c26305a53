use std::sync::Arc;

use mlirkit::ir;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use super::{Operation, Parsed, handle};

/// A list of blocks in an op.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
pub struct Region {
    parsed: Arc<Parsed>,
    id: ir::RegionId,
}

handle!(Region, region);

#[pymethods]
impl Region {
    /// The blocks, which iterating over the region gives too.
    #[getter]
    fn blocks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().blocks())
    }

    /// The op that has the region.
    #[getter]
    fn owner(&self) -> Operation {
        self.parsed.wrap(self.view().operation())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.blocks(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.view())
    }
}

/// A list of ops, with arguments.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
pub struct Block {
    parsed: Arc<Parsed>,
    id: ir::BlockId,
}

handle!(Block, block);

#[pymethods]
impl Block {
    /// The label in the text, such as `^bb1`.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.view().name()
    }

    /// The arguments.
    #[getter]
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().arguments())
    }

    /// The ops, which iterating over the block gives too.
    #[getter]
    fn operations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().operations())
    }

    /// The blocks that the last op may branch to.
    #[getter]
    fn successors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().last().into_iter().flat_map(ir::Operation::successors))
    }

    /// The block of each branch to this one.
    #[getter]
    fn predecessors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let blocks = self.view().region().into_iter().flat_map(ir::Region::blocks);
        let edges = blocks.flat_map(|from| {
            from.last().into_iter().flat_map(ir::Operation::successors).map(move |to| (from, to))
        });
        self.parsed.tuple(py, edges.filter(|&(_, to)| to == self.view()).map(|(from, _)| from))
    }

    /// The region that the block is in. `None` for a label that only an opaque op mentions.
    #[getter]
    fn region(&self) -> Option<Region> {
        self.view().region().map(|it| self.parsed.wrap(it))
    }

    /// The op that has the region.
    #[getter]
    fn owner(&self) -> Option<Operation> {
        self.region().map(|it| it.owner())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.operations(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.view())
    }
}
