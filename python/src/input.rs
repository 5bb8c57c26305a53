//! Texts and files as arguments.

use std::path::{Path, PathBuf};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyString;

use crate::diagnostic::{Diagnostic, Failure};

const NO_FILE: &str = "<string>";

pub struct Input {
    pub name: String,
    content: Content,
}

/// Python's own memory. Copying and decoding it is work for a thread without the GIL.
enum Content {
    Text(PyBackedStr),
    File(PyBackedBytes),
}

impl Input {
    /// A `str` is the text itself, and a path names a file.
    pub fn of(source: &Bound<'_, PyAny>, name: Option<String>) -> PyResult<Input> {
        let input = if source.is_instance_of::<PyString>() {
            let text: PyBackedStr = source.extract()?;
            // That would be valid, as an op without a grammar.
            if text.ends_with(".mlir") && !text.contains(char::is_whitespace) {
                let message =
                    format!("a str is the MLIR itself; for the file `{text}`, pass a Path");
                return Err(PyValueError::new_err(message));
            }
            Input { name: NO_FILE.into(), content: Content::Text(text) }
        } else if source.hasattr("__fspath__")? {
            Input::read(source.py(), &source.extract::<PathBuf>()?)?
        } else {
            let found = source.get_type().name()?;
            let message = format!("expected a str of MLIR or a Path, found {found}");
            return Err(PyTypeError::new_err(message));
        };
        Ok(Input { name: name.unwrap_or(input.name), ..input })
    }

    /// Python does the reading, so that a failure is its usual `OSError`, with the file's name.
    pub fn read(py: Python<'_>, path: &Path) -> PyResult<Input> {
        let bytes = path.into_pyobject(py)?.call_method0("read_bytes")?.extract()?;
        Ok(Input { name: path.display().to_string(), content: Content::File(bytes) })
    }

    pub fn size(&self) -> usize {
        match &self.content {
            Content::Text(text) => text.len(),
            Content::File(bytes) => bytes.len(),
        }
    }

    /// A new copy of the text.
    pub fn text(&self) -> Result<String, Failure> {
        match &self.content {
            Content::Text(text) => Ok(text.strip_prefix('\u{feff}').unwrap_or(text).into()),
            Content::File(bytes) => mlirkit::decode(bytes.to_vec())
                .map_err(|error| Failure(vec![Diagnostic::not_text(&self.name, &error)])),
        }
    }
}
