use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use mlirkit::ir::{self, Definer};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::{Location, Operation, Parsed, Type, handle, lacks};

/// A result of an op, or an argument of a block.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
pub struct Value {
    parsed: Arc<Parsed>,
    id: ir::ValueId,
}

handle!(Value, value);

#[pymethods]
impl Value {
    /// The name in the text, as a use spells it: `%sum`, or `%pair#1`.
    #[getter]
    fn name(&self) -> Option<Cow<'_, str>> {
        self.view().name()
    }

    /// The type. `None` if only the dialect's C++ could work it out, and no use spells it.
    #[getter]
    fn r#type(&self) -> Option<Type> {
        self.view().ty().map(|it| self.parsed.wrap(it))
    }

    /// The op or the block that defines the value. `None` if the text of an opaque op may.
    #[getter]
    fn owner<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.view().definer() {
            Definer::Operation { owner, .. } => self.parsed.wrap(owner).into_bound_py_any(py),
            Definer::Block { owner, .. } => self.parsed.wrap(owner).into_bound_py_any(py),
            _ => Ok(py.None().into_bound(py)),
        }
    }

    /// The op that has the value as a result, if any does.
    #[getter]
    fn defining_op(&self) -> Option<Operation> {
        self.view().defining_operation().map(|it| self.parsed.wrap(it))
    }

    /// The index of a result.
    #[getter]
    fn result_number(&self) -> PyResult<usize> {
        match self.view().definer() {
            Definer::Operation { number, .. } => Ok(number),
            _ => Err(lacks(self.__repr__(), "result_number")),
        }
    }

    /// The index of a block argument.
    #[getter]
    fn arg_number(&self) -> PyResult<usize> {
        match self.view().definer() {
            Definer::Block { number, .. } => Ok(number),
            _ => Err(lacks(self.__repr__(), "arg_number")),
        }
    }

    /// The `loc(…)` of the argument or of the op, or else its place in the text.
    #[getter]
    fn location(&self) -> Location {
        Location::new(&self.parsed, self.view().location_or_position())
    }

    /// Each operand that is this value, in the order of the text.
    #[getter]
    fn uses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let wrap = |it: ir::Use| OpOperand {
            owner: self.parsed.wrap(it.operation()),
            operand_number: it.number(),
        };
        PyTuple::new(py, self.uses_in_order().into_iter().map(wrap))
    }

    /// Each op that uses the value, once, in the order of the text.
    #[getter]
    fn users<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (users, mut seen) =
            (self.uses_in_order().into_iter().map(ir::Use::operation), HashSet::new());
        self.parsed.tuple(py, users.filter(|user| seen.insert(user.id())))
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.view())
    }
}

impl Value {
    fn uses_in_order(&self) -> Vec<ir::Use<'_>> {
        let mut uses = Vec::from_iter(self.view().uses());
        uses.sort_by_key(|it| (it.operation().span().start(), it.operation().id(), it.number()));
        uses
    }
}

/// One use of a value.
#[pyclass(module = "mlirkit", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub struct OpOperand {
    /// The op that uses the value.
    owner: Operation,
    /// The index of the operand.
    operand_number: usize,
}

#[pymethods]
impl OpOperand {
    fn __repr__(&self) -> String {
        format!("OpOperand({} of {:?})", self.operand_number, self.owner.view())
    }
}
