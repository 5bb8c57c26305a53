use std::borrow::Cow;
use std::sync::Arc;

use mlirkit::ir;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::{Attribute, Block, Operation, Parsed, Type, Walk};

/// A function-like op that has a grammar, such as `func.func` or `llvm.func`.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Function(Operation);

impl Function {
    pub fn new(parsed: &Arc<Parsed>, function: ir::Function) -> Function {
        Function(parsed.wrap(function.operation()))
    }

    fn view(&self) -> ir::Function<'_> {
        self.0.view().as_function().expect("it was a function, and modules do not change")
    }

    /// The attributes of each of `count` arguments or results.
    fn dictionaries<'py, 'm, Entries: Iterator<Item = (Cow<'m, str>, ir::Attribute<'m>)>>(
        &self,
        py: Python<'py>,
        count: usize,
        entries: impl Fn(usize) -> Entries,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let mapping = |number| Attribute::mapping(py, &self.0.parsed, entries(number), |_| None);
        PyTuple::new(py, (0..count).map(mapping).collect::<PyResult<Vec<_>>>()?)
    }
}

#[pymethods]
impl Function {
    /// The op.
    #[getter]
    pub fn operation(&self) -> Operation {
        self.0.clone()
    }

    /// The name of the symbol, without `@`.
    #[getter]
    fn name(&self) -> Cow<'_, str> {
        self.view().name()
    }

    /// `public`, `private` or `nested`.
    #[getter]
    fn visibility(&self) -> &'static str {
        self.0.visibility()
    }

    /// The function's type, with its `inputs` and `results`.
    #[getter]
    fn r#type(&self) -> Type {
        self.0.parsed.wrap(self.view().ty())
    }

    /// Whether the function is a declaration, without a body.
    #[getter]
    fn is_external(&self) -> bool {
        self.view().is_external()
    }

    /// The first block of the body. `None` for a declaration.
    #[getter]
    fn entry_block(&self) -> Option<Block> {
        self.view().entry_block().map(|it| self.0.parsed.wrap(it))
    }

    /// The arguments of the entry block. A declaration has none.
    #[getter]
    fn arguments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.0
            .parsed
            .tuple(py, self.view().entry_block().into_iter().flat_map(ir::Block::arguments))
    }

    /// The attributes of each argument.
    #[getter]
    fn arg_attrs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (inputs, _) = self.view().ty().signature().unwrap_or_default();
        self.dictionaries(py, inputs.len(), |number| self.view().argument_attributes(number))
    }

    /// The attributes of each result.
    #[getter]
    fn result_attrs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (_, results) = self.view().ty().signature().unwrap_or_default();
        self.dictionaries(py, results.len(), |number| self.view().result_attributes(number))
    }

    /// The same as `walk` of the op.
    #[pyo3(signature = (*names))]
    fn walk(&self, py: Python<'_>, names: Vec<String>) -> Walk {
        self.0.walk(py, names)
    }

    fn __repr__(&self) -> String {
        format!("Function({} @{})", self.0.view().name(), self.name())
    }
}
