//! A module: where a script starts.

use std::sync::Arc;

use mlirkit::PrintOptions;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::edit::Edit;
use crate::functions;
use crate::ir::{Block, Function, Operation, Parsed, SymbolTable, Walk};
use crate::threads::without_gil;

/// The IR of a text. It never changes: `edit` makes another text.
#[pyclass(module = "mlirkit", frozen)]
pub struct Module(pub Arc<Parsed>);

#[pymethods]
impl Module {
    /// The same as `mlirkit.parse`.
    #[staticmethod]
    #[pyo3(signature = (source, *, dialects = None, name = None))]
    fn parse(
        source: &Bound<'_, PyAny>,
        dialects: Option<&Bound<'_, PyAny>>,
        name: Option<String>,
    ) -> PyResult<Module> {
        functions::parse(source, dialects, name)
    }

    /// The `builtin.module` op, which the text may only imply.
    #[getter]
    fn operation(&self) -> Operation {
        self.0.wrap(self.0.module.root())
    }

    /// The block of the module.
    #[getter]
    fn body(&self) -> Block {
        self.0.wrap(self.0.module.body())
    }

    /// The text that was parsed.
    #[getter]
    fn source(&self) -> &str {
        self.0.module.source()
    }

    /// Every function that has a grammar, at any depth.
    #[getter]
    fn functions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let all = py.detach(|| {
            self.0.module.functions().map(|it| Function::new(&self.0, it)).collect::<Vec<_>>()
        });
        PyTuple::new(py, all)
    }

    /// The symbols directly in the module, in any dialect.
    #[getter]
    fn symbols(&self) -> SymbolTable {
        SymbolTable::new(&self.operation())
    }

    /// Every op that has one of these names, or every op. Parents come before their children.
    #[pyo3(signature = (*names))]
    fn walk(&self, py: Python<'_>, names: Vec<String>) -> Walk {
        self.operation().walk(py, names)
    }

    /// Returns the module as mlir-opt prints it, without the comments and names of the source.
    ///
    /// `local_scope` expands aliases, and `debuginfo` adds locations. Raises `Error` if `generic`
    /// is asked of an opaque op.
    #[pyo3(signature = (*, generic = false, local_scope = false, debuginfo = false))]
    fn print(
        &self,
        py: Python<'_>,
        generic: bool,
        local_scope: bool,
        debuginfo: bool,
    ) -> PyResult<String> {
        let options =
            PrintOptions::new().generic(generic).local_scope(local_scope).debuginfo(debuginfo);
        Ok(without_gil(py, self.source().len(), || {
            let printed = self.0.module.print(&options);
            printed.map_err(|error| self.0.failure(std::slice::from_ref(error.diagnostic())))
        })??)
    }

    /// Starts a set of changes to the source, which keep its comments, names and layout.
    fn edit(&self) -> Edit {
        Edit::new(self.0.clone())
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.print(py, false, false, false)
    }

    fn __repr__(&self) -> String {
        format!("Module({})", self.0.name)
    }
}
