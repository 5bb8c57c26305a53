use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use mlirkit::ir::{self, AttributeKind};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBytes, PyDict, PyFloat, PyInt, PyIterator, PyMappingProxy, PyRange, PySlice, PyString,
    PyTuple,
};

use super::elements::{Elements, is_splat, to_numpy};
use super::{Location, Parsed, Type, View, abridged, lacks};

/// An attribute. A property of another `kind` raises `AttributeError`.
///
/// `int`, `float`, `len`, indexing and iteration act on its `value`, and `numpy.asarray` gives its
/// numbers. `str` gives its MLIR. Attributes of different modules are equal if that is, unless they
/// name a resource or are distinct.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
pub struct Attribute {
    pub(super) parsed: Arc<Parsed>,
    id: ir::AttributeId,
    /// Only the field that holds an integer knows which case that stands for.
    case: Option<String>,
    /// Kept so that indexing takes constant time.
    value: PyOnceLock<Py<PyAny>>,
}

impl Attribute {
    pub(super) fn new(parsed: Arc<Parsed>, view: ir::Attribute, case: Option<String>) -> Self {
        Attribute { parsed, id: view.id(), case, value: PyOnceLock::new() }
    }

    /// A read-only mapping, so that assigning to an entry fails instead of doing nothing.
    pub(super) fn mapping<'py, 'm>(
        py: Python<'py>,
        parsed: &Arc<Parsed>,
        entries: impl IntoIterator<Item = (impl AsRef<str>, ir::Attribute<'m>)>,
        case_of: impl Fn(&str) -> Option<String>,
    ) -> PyResult<Bound<'py, PyMappingProxy>> {
        let mapping = PyDict::new(py);
        for (name, value) in entries {
            let name = name.as_ref();
            // A property comes before a discardable attribute of the same name, and wins.
            if !mapping.contains(name)? {
                mapping.set_item(name, Attribute::new(parsed.clone(), value, case_of(name)))?;
            }
        }
        Ok(PyMappingProxy::new(py, mapping.as_mapping()))
    }

    pub(super) fn view(&self) -> ir::Attribute<'_> {
        self.parsed.module.attribute(self.id)
    }

    pub(super) fn symbol_path(&self) -> PyResult<Vec<Cow<'_, str>>> {
        let error =
            || PyTypeError::new_err(format!("{} is no symbol reference", self.description()));
        self.view().as_symbol_path().ok_or_else(error)
    }

    /// Its MLIR, unless that means something else in `module`, as the name of a resource does.
    pub fn text_in(&self, module: &Arc<Parsed>) -> Option<String> {
        let text = self.view().to_string();
        let is_local = || text.contains("dense_resource<") || text.contains("distinct[");
        (Arc::ptr_eq(&self.parsed, module) || !is_local()).then_some(text)
    }

    pub(super) fn description(&self) -> String {
        match self.view().name() {
            Some(name) => format!("`#{name}`"),
            None => format!("an attribute of the kind `{}`", self.kind()),
        }
    }

    fn found<T>(&self, property: &str, found: Option<T>) -> PyResult<T> {
        found.ok_or_else(|| lacks(self.description(), property))
    }

    /// `None` for a kind that Python has no counterpart of.
    fn convert<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (view, parsed) = (self.view(), &self.parsed);
        let value = match view.kind() {
            AttributeKind::Unit => Ok(py.None().into_bound(py)),
            AttributeKind::Bool => view.as_bool().into_bound_py_any(py),
            AttributeKind::Integer => match view.as_integer() {
                Some(integer) => integer.into_bound_py_any(py),
                None => py.get_type::<PyInt>().call1((view.to_string().split(' ').next(),)),
            },
            AttributeKind::Float => view.as_float().into_bound_py_any(py),
            AttributeKind::String => text(py, view.as_bytes().unwrap_or_default()),
            AttributeKind::Type => view.as_type().map(|it| parsed.wrap(it)).into_bound_py_any(py),
            AttributeKind::Array => {
                parsed.tuple(py, view.as_array().into_iter().flatten()).map(Bound::into_any)
            }
            AttributeKind::Dictionary => {
                let entries = view.as_dictionary().into_iter().flatten();
                Attribute::mapping(py, parsed, entries, |_| None).map(Bound::into_any)
            }
            AttributeKind::SymbolReference => match &self.symbol_path()?[..] {
                [name] => name.into_bound_py_any(py),
                path => PyTuple::new(py, path).map(Bound::into_any),
            },
            AttributeKind::Location => Location::new(parsed, view).into_bound_py_any(py),
            AttributeKind::DenseArray
            | AttributeKind::DenseElements
            | AttributeKind::DenseResource => Elements::of(py, self)?.flat(py),
            _ => match self.case() {
                Some(case) => case.into_bound_py_any(py),
                None => return Ok(None),
            },
        };
        value.map(Some)
    }

    fn value_or<'py>(
        &self,
        py: Python<'py>,
        error: impl FnOnce() -> PyErr,
    ) -> PyResult<&Bound<'py, PyAny>> {
        let convert = || self.convert(py)?.map(Bound::unbind).ok_or_else(error);
        Ok(self.value.get_or_try_init(py, convert)?.bind(py))
    }

    /// The value, for a protocol such as `len`, which must fail with a `TypeError`.
    fn value_for<'py>(&self, py: Python<'py>, purpose: &str) -> PyResult<&Bound<'py, PyAny>> {
        self.value_or(py, || {
            PyTypeError::new_err(format!("{} has no {purpose}", self.description()))
        })
    }
}

#[pymethods]
impl Attribute {
    /// The sort of attribute, such as `integer`, `dense_elements`, or `dialect` for any with a `#`.
    #[getter]
    fn kind(&self) -> &'static str {
        match self.view().kind() {
            AttributeKind::Unit => "unit",
            AttributeKind::Bool => "bool",
            AttributeKind::Integer => "integer",
            AttributeKind::Float => "float",
            AttributeKind::String => "string",
            AttributeKind::Type => "type",
            AttributeKind::Array => "array",
            AttributeKind::Dictionary => "dictionary",
            AttributeKind::SymbolReference => "symbol_reference",
            AttributeKind::AffineMap => "affine_map",
            AttributeKind::IntegerSet => "integer_set",
            AttributeKind::StridedLayout => "strided_layout",
            AttributeKind::DenseArray => "dense_array",
            AttributeKind::DenseElements => "dense_elements",
            AttributeKind::SparseElements => "sparse_elements",
            AttributeKind::DenseResource => "dense_resource",
            AttributeKind::Distinct => "distinct",
            AttributeKind::Location => "location",
            _ => "dialect",
        }
    }

    /// The type, as in `1 : i32`, if there is one.
    #[getter]
    fn r#type(&self) -> Option<Type> {
        self.view().ty().map(|it| self.parsed.wrap(it))
    }

    /// The attribute in Python's terms.
    ///
    /// That is a number, a `str`, a `Type` or a `Location`; a tuple or a mapping of attributes; a
    /// flat tuple of dense elements; a symbol's name, or a tuple for a nested one; or the `case` of
    /// a dialect's attribute that wraps an enum.
    #[getter]
    fn value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.value_or(py, || lacks(self.description(), "value")).cloned()
    }

    /// The case of an enum, or its flags with their separators. `None` for any other attribute.
    #[getter]
    fn case(&self) -> Option<String> {
        self.case.clone().or_else(|| self.view().as_case())
    }

    /// The name of a dialect's attribute, such as `arith.fastmath`, or the key of a resource.
    #[getter]
    fn name(&self) -> PyResult<Cow<'_, str>> {
        self.found("name", self.view().name().or(self.view().as_resource_key().map(Cow::from)))
    }

    /// The parameters of a dialect's attribute that has a grammar, by name.
    #[getter]
    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let attribute = self.found("parameters", self.view().grammar().map(|_| self.view()))?;
        Attribute::mapping(py, &self.parsed, attribute.parameters(), |name| attribute.case(name))
    }

    /// Whether this is a `dense<…>` with one value for all its elements, of which it has some.
    #[getter]
    fn is_splat(&self) -> bool {
        is_splat(self.view())
    }

    /// The one value of a splat. Raises `ValueError` for any other attribute.
    fn get_splat_value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self.is_splat() {
            true => Elements::of(py, self)?.stored(py)?.get_item(0),
            false => Err(PyValueError::new_err("this attribute is no splat")),
        }
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        to_numpy(py, self, dtype, copy)
    }

    fn __bool__(&self) -> bool {
        self.view().kind() != AttributeKind::Bool || self.view().as_bool() == Some(true)
    }

    fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.get_type::<PyInt>().call1((self.value_for(py, "number")?,))
    }

    fn __float__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.get_type::<PyFloat>().call1((self.value_for(py, "number")?,))
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        // A splat of a few bytes may have more elements than memory holds.
        match self.view().elements_shape() {
            Some(sizes) => Ok(sizes.fold(1, u64::saturating_mul).try_into()?),
            None => self.value_for(py, "length")?.len(),
        }
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = key.py();
        if self.is_splat() && !key.is_instance_of::<PySlice>() {
            // A range checks the index as the tuple would, without its memory.
            py.get_type::<PyRange>().call1((Elements::of(py, self)?.count(),))?.get_item(key)?;
            return self.get_splat_value(py);
        }
        self.value_for(py, "items")?.get_item(key)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        if self.is_splat() {
            let arguments = (self.get_splat_value(py)?, Elements::of(py, self)?.count());
            return py.import("itertools")?.call_method1("repeat", arguments)?.try_iter();
        }
        self.value_for(py, "items")?.try_iter()
    }

    pub(super) fn __str__(&self, py: Python<'_>) -> String {
        py.detach(|| self.view().to_string())
    }

    pub(super) fn __repr__(&self, py: Python<'_>) -> String {
        format!("Attribute({})", abridged(self.__str__(py)))
    }
}

/// MLIR's strings need not be UTF-8. Other bytes become lone surrogates, as in Python's file names.
pub(super) fn text<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyBytes::new(py, bytes);
    PyString::from_encoded_object(&bytes, Some(c"utf-8"), Some(c"surrogateescape"))
        .map(Bound::into_any)
}

impl View for ir::Attribute<'_> {
    type Class = Attribute;

    fn wrap(self, parsed: Arc<Parsed>) -> Attribute {
        Attribute::new(parsed, self, None)
    }
}

impl PartialEq for Attribute {
    fn eq(&self, other: &Attribute) -> bool {
        match Arc::ptr_eq(&self.parsed, &other.parsed) {
            true => self.id == other.id,
            false => {
                self.text_in(&other.parsed).is_some_and(|text| text == other.view().to_string())
            }
        }
    }
}

impl Hash for Attribute {
    fn hash<State: Hasher>(&self, state: &mut State) {
        self.view().to_string().hash(state);
    }
}
