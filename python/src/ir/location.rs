use std::borrow::Cow;
use std::sync::Arc;

use mlirkit::ir;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::{Attribute, Parsed, lacks};

/// Where an op came from.
///
/// `filename` and the lines and columns are those of the first of the `frames`, and `None` if there
/// is none. A property of another `kind` raises `AttributeError`.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Location(Attribute);

impl Location {
    pub(super) fn new(parsed: &Arc<Parsed>, location: ir::Attribute) -> Location {
        Location(parsed.wrap(location))
    }

    fn inner(&self, location: ir::Attribute) -> Location {
        Location::new(&self.0.parsed, location)
    }

    fn view(&self) -> Option<ir::Location<'_>> {
        self.0.view().as_location()
    }

    fn range(&self) -> Option<ir::FileRange<'_>> {
        Some(self.0.view().frames().into_iter().next()?.range)
    }

    fn lacks(&self, property: &str) -> PyErr {
        lacks(format!("a location of the kind `{}`", self.kind()), property)
    }
}

#[pymethods]
impl Location {
    /// `unknown`, `file`, `name`, `callsite`, `fused`, or `dialect` for a dialect's own.
    #[getter]
    fn kind(&self) -> &'static str {
        match self.view() {
            Some(ir::Location::Unknown) => "unknown",
            Some(ir::Location::File(_)) => "file",
            Some(ir::Location::Name { .. }) => "name",
            Some(ir::Location::CallSite { .. }) => "callsite",
            Some(ir::Location::Fused { .. }) => "fused",
            _ => "dialect",
        }
    }

    /// The call stack, innermost first. Of a fused location, the first part with a file counts.
    #[getter]
    fn frames<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.view().frames().into_iter().map(Frame::from))
    }

    /// The name of the file.
    #[getter]
    fn filename(&self) -> Option<Cow<'_, str>> {
        Some(self.range()?.file)
    }

    /// The first line.
    #[getter]
    fn start_line(&self) -> Option<u32> {
        Some(self.range()?.line)
    }

    /// The first column.
    #[getter]
    fn start_col(&self) -> Option<u32> {
        Some(self.range()?.column)
    }

    /// The last line.
    #[getter]
    fn end_line(&self) -> Option<u32> {
        Some(self.range()?.end_line)
    }

    /// The last column.
    #[getter]
    fn end_col(&self) -> Option<u32> {
        Some(self.range()?.end_column)
    }

    /// The name of a `name` location.
    #[getter]
    fn name_str(&self) -> PyResult<Cow<'_, str>> {
        let Some(ir::Location::Name { name, .. }) = self.view() else {
            return Err(self.lacks("name_str"));
        };
        Ok(name)
    }

    /// What a `name` location names, unless that is unknown.
    #[getter]
    fn child_loc(&self) -> PyResult<Option<Location>> {
        let Some(ir::Location::Name { child, .. }) = self.view() else {
            return Err(self.lacks("child_loc"));
        };
        Ok(child.map(|it| self.inner(it)))
    }

    /// The place in the function that a `callsite` calls.
    #[getter]
    fn callee(&self) -> PyResult<Location> {
        let Some(ir::Location::CallSite { callee, .. }) = self.view() else {
            return Err(self.lacks("callee"));
        };
        Ok(self.inner(callee))
    }

    /// The place of the call of a `callsite`.
    #[getter]
    fn caller(&self) -> PyResult<Location> {
        let Some(ir::Location::CallSite { caller, .. }) = self.view() else {
            return Err(self.lacks("caller"));
        };
        Ok(self.inner(caller))
    }

    /// The parts of a `fused` location.
    #[getter]
    fn locations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Some(ir::Location::Fused { parts, .. }) = self.view() else {
            return Err(self.lacks("locations"));
        };
        PyTuple::new(py, parts.into_iter().map(|it| self.inner(it)))
    }

    /// The attribute between the `<` and `>` of a `fused` location.
    #[getter]
    fn metadata(&self) -> PyResult<Option<Attribute>> {
        let Some(ir::Location::Fused { metadata, .. }) = self.view() else {
            return Err(self.lacks("metadata"));
        };
        Ok(metadata.map(|it| self.0.parsed.wrap(it)))
    }

    fn __str__(&self, py: Python<'_>) -> String {
        self.0.__str__(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.0.__repr__(py).replacen("Attribute", "Location", 1)
    }
}

/// One entry of a call stack.
#[pyclass(module = "mlirkit", frozen, eq, hash, get_all)]
#[derive(PartialEq, Hash)]
pub struct Frame {
    /// The nearest name around the place, which is often that of a function.
    name: Option<String>,
    /// The name of the file.
    filename: String,
    /// The first line.
    start_line: u32,
    /// The first column.
    start_col: u32,
    /// The last line.
    end_line: u32,
    /// The last column.
    end_col: u32,
}

#[pymethods]
impl Frame {
    fn __repr__(&self) -> String {
        let name = self.name.as_ref().map_or_else(String::new, |name| format!("{name} at "));
        format!("Frame({name}{}:{}:{})", self.filename, self.start_line, self.start_col)
    }
}

impl From<ir::Frame<'_>> for Frame {
    fn from(ir::Frame { name, range, .. }: ir::Frame) -> Frame {
        Frame {
            name: name.map(Cow::into_owned),
            filename: range.file.into_owned(),
            start_line: range.line,
            start_col: range.column,
            end_line: range.end_line,
            end_col: range.end_column,
        }
    }
}
