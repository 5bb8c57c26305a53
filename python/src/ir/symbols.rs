//! Finds symbols by name.

use std::borrow::Cow;

use mlirkit::ir;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::Operation;

/// The symbols directly in an op, by name without `@`. Iterating gives the names.
#[pyclass(module = "mlirkit", frozen, mapping)]
pub struct SymbolTable(Operation);

#[pymethods]
impl SymbolTable {
    #[new]
    pub fn new(op: &Operation) -> Self {
        SymbolTable(op.clone())
    }

    /// The symbol of this name, if there is one.
    fn get(&self, name: &str) -> Option<Operation> {
        self.0.parsed.symbols().member_named(self.0.view(), name).map(|it| self.0.parsed.wrap(it))
    }

    fn __getitem__(&self, name: &str) -> PyResult<Operation> {
        self.get(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __contains__(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn __len__(&self) -> usize {
        self.names().count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, Vec::from_iter(self.names()))?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("SymbolTable({:?})", self.0.view())
    }
}

impl SymbolTable {
    fn names(&self) -> impl Iterator<Item = Cow<'_, str>> {
        self.0.view().children().filter_map(ir::Operation::symbol_name)
    }
}
