use std::borrow::Cow;
use std::sync::Arc;

use mlirkit::{FieldRole, GrammarField, ir};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyMappingProxy, PyTuple};

use super::{Attribute, Block, Location, Parsed, Value, View, Walk, handle, lacks};
use crate::dialects::Grammar;
use crate::threads::without_gil;

/// An op. The fields that its grammar names are attributes of this object, as in `op.lhs`.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
#[derive(Clone)]
pub struct Operation {
    pub(super) parsed: Arc<Parsed>,
    id: ir::OperationId,
}

handle!(Operation, operation);

#[pymethods]
impl Operation {
    /// The name with its dialect, such as `arith.addi`.
    #[getter]
    fn name(&self) -> &str {
        self.view().name()
    }

    /// The op itself, as with upstream's op views.
    #[getter(operation)]
    fn itself(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    /// Whether the op is kept as text, for lack of a grammar.
    ///
    /// Its operands are then the values that it mentions, its attributes those between braces, and
    /// the types of its results those that their uses give.
    #[getter]
    fn is_opaque(&self) -> bool {
        self.view().is_opaque()
    }

    /// The grammar of the op's name, if there is one.
    #[getter]
    fn grammar(&self) -> Option<Grammar> {
        self.view().grammar().map(Grammar::from)
    }

    /// The values that the op uses.
    #[getter]
    fn operands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().operands())
    }

    /// The values that the op defines.
    #[getter]
    fn results<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().results())
    }

    /// The only result. Raises `ValueError` if there are more or none.
    #[getter]
    fn result(&self) -> PyResult<Value> {
        let mut results = self.view().results();
        let count = results.len();
        let only = results.next().filter(|_| count == 1).map(|it| self.parsed.wrap(it));
        only.ok_or_else(|| PyValueError::new_err(format!("`{}` has {count} results", self.name())))
    }

    /// The regions.
    #[getter]
    fn regions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().regions())
    }

    /// The blocks that the op may branch to.
    #[getter]
    fn successors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.parsed.tuple(py, self.view().successors())
    }

    /// The attributes and the properties, by name.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let operation = self.view();
        // The dictionary of an opaque op is read only now, and may hold weights.
        let all = match operation.whole_span().filter(|_| operation.is_opaque()) {
            Some(span) => {
                without_gil(py, span.range().len(), || Vec::from_iter(attributes_of(operation)))?
            }
            None => Vec::from_iter(attributes_of(operation)),
        };
        Attribute::mapping(py, &self.parsed, all, |name| operation.case(name))
    }

    /// The `loc(…)`, or else the op's place in the text.
    #[getter]
    fn location(&self) -> Location {
        Location::new(&self.parsed, self.view().location_or_position())
    }

    /// The op around this one.
    #[getter]
    fn parent(&self) -> Option<Operation> {
        self.view().parent().map(|it| self.parsed.wrap(it))
    }

    /// The block that the op is in.
    #[getter]
    fn block(&self) -> Option<Block> {
        self.view().block().map(|it| self.parsed.wrap(it))
    }

    /// The op as it is written, with its regions. `None` if it is only implied.
    #[getter]
    fn source(&self) -> Option<&str> {
        self.parsed.module.source().get(self.view().whole_span()?.range())
    }

    /// The line and the column of the op's name in the text, counted from one.
    #[getter]
    fn position(&self) -> Option<(usize, usize)> {
        self.view().position().map(|it| (it.line, it.column))
    }

    /// The name of the symbol that the op defines, without `@`.
    #[getter]
    pub(super) fn symbol_name(&self) -> Option<Cow<'_, str>> {
        self.view().symbol_name()
    }

    /// `public`, `private` or `nested`.
    #[getter]
    pub(super) fn visibility(&self) -> &'static str {
        self.view().visibility().keyword()
    }

    /// The operand that the grammar calls `name`. Raises `KeyError` unless there is exactly one.
    fn operand(&self, name: &str) -> PyResult<Value> {
        self.view().operand(name).map(|it| self.parsed.wrap(it)).ok_or_else(|| {
            PyKeyError::new_err(format!("{} has no single operand `{name}`", self.description()))
        })
    }

    /// What the grammar calls `name`: an operand, result, attribute, region, successor or argument.
    ///
    /// A variadic field is a tuple, and an absent one is `None`. Raises `KeyError` for other names.
    fn field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.field_if_any(py, name)?.ok_or_else(|| {
            PyKeyError::new_err(format!("{} has no field `{name}`", self.description()))
        })
    }

    /// The op that a symbol reference in this one means. A `str` is one name, without `@`.
    fn resolve(&self, reference: &Bound<'_, PyAny>) -> PyResult<Option<Operation>> {
        let path = match reference.cast::<Attribute>() {
            Ok(attribute) => attribute.get().symbol_path()?,
            Err(_) => vec![reference.extract::<String>()?.into()],
        };
        Ok(self.parsed.symbols().resolve_path(self.view(), &path).map(|it| self.parsed.wrap(it)))
    }

    /// This op and those in it, or only those that have one of these names. Parents come first.
    #[pyo3(signature = (*names))]
    pub fn walk(&self, py: Python<'_>, names: Vec<String>) -> Walk {
        py.detach(|| Walk::new(self, &names))
    }

    /// The op as mlir-opt prints it in its module, which `str` gives too.
    fn get_asm(&self, py: Python<'_>) -> PyResult<String> {
        without_gil(py, self.parsed.module.source().len(), || self.view().to_string())
    }

    fn __getattr__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.field_if_any(py, name)?.ok_or_else(|| lacks(self.description(), name))
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.get_asm(py)
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.view())
    }
}

impl Operation {
    fn description(&self) -> String {
        format!("{}`{}`", if self.is_opaque() { "the opaque op " } else { "" }, self.name())
    }

    fn field_if_any<'py>(
        &self,
        py: Python<'py>,
        name: &str,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let operation = self.view();
        let grammar = operation.grammar().filter(|_| !operation.is_opaque());
        let Some(field) = grammar.and_then(|it| it.fields().find(|it| it.name() == name)) else {
            return Ok(None);
        };
        match field.role() {
            FieldRole::Operand => self.items(py, field, operation.operands_named(name)),
            FieldRole::Result => self.items(py, field, operation.results_named(name)),
            FieldRole::Region => self.items(py, field, operation.regions_named(name)),
            FieldRole::Successor => self.items(py, field, operation.successors_named(name)),
            FieldRole::Argument => self.items(py, field, operation.arguments_named(name)),
            _ => {
                let wrap = |it| Attribute::new(self.parsed.clone(), it, operation.case(name));
                operation.attribute(name).map(wrap).into_bound_py_any(py).map(Some)
            }
        }
    }

    fn items<'py>(
        &self,
        py: Python<'py>,
        field: GrammarField,
        items: Option<impl Iterator<Item = impl View>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let convert = |mut items: _| match field.is_variadic() {
            true => self.parsed.tuple(py, items).map(Bound::into_any),
            false => {
                Iterator::next(&mut items).map(|it| self.parsed.wrap(it)).into_bound_py_any(py)
            }
        };
        items.map(convert).transpose()
    }
}

/// The attributes of any op: with the properties of an unregistered one, and the dictionary of an
/// opaque one.
pub fn attributes_of(
    operation: ir::Operation<'_>,
) -> impl Iterator<Item = (Cow<'_, str>, ir::Attribute<'_>)> {
    let dictionaries = operation.properties().into_iter().chain(operation.dictionary());
    dictionaries.filter_map(ir::Attribute::as_dictionary).flatten().chain(operation.attributes())
}
