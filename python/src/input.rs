//! Texts and files as arguments.

use std::path::{Path, PathBuf};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::diagnostic::{Diagnostic, Failure};

const NO_FILE: &str = "<string>";

pub struct Input {
    pub name: String,
    /// Not decoded yet, since that is work for a thread without the GIL.
    bytes: Vec<u8>,
}

impl Input {
    /// A `str` is the text itself, and a path names a file.
    pub fn of(source: &Bound<'_, PyAny>, name: Option<String>) -> PyResult<Input> {
        let input = if let Ok(text) = source.cast::<PyString>() {
            Input { name: NO_FILE.into(), bytes: text.to_str()?.into() }
        } else if source.hasattr("__fspath__")? {
            Input::read(source.py(), &source.extract::<PathBuf>()?)?
        } else {
            let found = source.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "expected a str of MLIR or a Path, found {found}"
            )));
        };
        Ok(Input { name: name.unwrap_or(input.name), ..input })
    }

    /// Python does the reading, so that a failure is its usual `OSError`, with the file's name.
    pub fn read(py: Python<'_>, path: &Path) -> PyResult<Input> {
        let bytes = path.into_pyobject(py)?.call_method0("read_bytes")?.cast_into::<PyBytes>()?;
        Ok(Input { name: path.display().to_string(), bytes: bytes.as_bytes().into() })
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The name and the text.
    pub fn decode(self) -> Result<(String, String), Failure> {
        let text = mlirkit::decode(self.bytes);
        let text = text.map_err(|error| Failure(vec![Diagnostic::not_text(&self.name, &error)]))?;
        Ok((self.name, text))
    }
}
