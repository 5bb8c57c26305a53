//! Finds symbols by name.

use std::borrow::Cow;
use std::sync::PoisonError;

use mlirkit::ir;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

use super::{Operation, Parsed};

impl Parsed {
    fn member(&self, owner: ir::Operation, name: &str) -> Option<ir::Operation<'_>> {
        let mut tables = self.symbol_tables.lock().unwrap_or_else(PoisonError::into_inner);
        let table = tables.entry(owner.id()).or_insert_with(|| ir::SymbolTable::new(owner));
        Some(self.module.operation(table.lookup(&self.module, name)?))
    }

    /// The symbol at `path`, seen from `user`. An op without a grammar may or may not be a symbol
    /// table, so the search goes on past it.
    pub(super) fn resolve(
        &self,
        user: ir::Operation,
        path: &[Cow<str>],
    ) -> Option<ir::Operation<'_>> {
        let (root, inner) = path.split_first()?;
        // Only the root has no table around it.
        for scope in user.ancestors().skip(usize::from(user.parent().is_some())) {
            let is_table = scope.grammar().map(|it| it.traits().any(|it| it == "symbol_table"));
            let found = if is_table == Some(false) { None } else { self.member(scope, root) };
            if found.is_some() || is_table == Some(true) {
                return inner.iter().try_fold(found?, |table, name| self.member(table, name));
            }
        }
        None
    }
}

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
        self.0.parsed.member(self.0.view(), name).map(|it| self.0.parsed.wrap(it))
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
