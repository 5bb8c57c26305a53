//! The functions that take a text or a file.

use std::path::PathBuf;

use mlirkit::limits::MAX_INDENT;
use mlirkit::{Analysis, FormatOptions, LoadOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::diagnostic::{Diagnostic, Failure};
use crate::dialects::Dialects;
use crate::input::Input;
use crate::ir::Parsed;
use crate::module::Module;
use crate::threads::without_gil;

/// Reads and verifies a module. A `str` is the text itself, and a `Path` names a file.
///
/// `dialects` adds grammars, and `name` is what findings and locations call the text. Raises
/// `Error` if the text is not valid. An op without a grammar is no error, but is opaque.
#[pyfunction]
#[pyo3(signature = (source, *, dialects = None, name = None))]
pub fn parse(
    source: &Bound<'_, PyAny>,
    dialects: Option<&Bound<'_, PyAny>>,
    name: Option<String>,
) -> PyResult<Module> {
    parse_input(source.py(), Input::of(source, name)?, Dialects::of(dialects)?)
}

/// Like `parse`, for a file whose path may be a `str`.
#[pyfunction]
#[pyo3(signature = (path, *, dialects = None))]
pub fn parse_file(
    py: Python<'_>,
    path: PathBuf,
    dialects: Option<&Bound<'_, PyAny>>,
) -> PyResult<Module> {
    parse_input(py, Input::read(py, &path)?, Dialects::of(dialects)?)
}

fn parse_input(py: Python<'_>, input: Input, dialects: mlirkit::Dialects) -> PyResult<Module> {
    Ok(without_gil(py, input.size(), || {
        let options = LoadOptions::new().dialects(dialects.clone()).name(&input.name);
        match mlirkit::ir::Module::parse_with(input.text()?, &options) {
            Ok(module) => Ok(Module(Parsed::new(module, input.name.clone(), dialects))),
            Err(error) => Err(Failure::new(&input.name, &input.text()?, error.diagnostics())),
        }
    })??)
}

/// Like `parse`, but with a module for each chunk between `// -----` lines, as in a lit test.
///
/// A chunk that is invalid on purpose, with `expected-error`, is left out.
#[pyfunction]
#[pyo3(signature = (source, *, dialects = None, name = None))]
pub fn parse_chunks(
    source: &Bound<'_, PyAny>,
    dialects: Option<&Bound<'_, PyAny>>,
    name: Option<String>,
) -> PyResult<Vec<Module>> {
    let (input, dialects) = (Input::of(source, name)?, Dialects::of(dialects)?);
    Ok(without_gil(source.py(), input.size(), || {
        let (name, text) = (&input.name, input.text()?);
        let loaded = mlirkit::load(text, &LoadOptions::new().dialects(dialects.clone()).name(name));
        Failure::unless_clean(name, loaded.text(), loaded.diagnostics())?;
        Failure::unless_clean(name, loaded.text(), loaded.ignored_errors())?;
        let wrap = |module| Module(Parsed::new(module, name.clone(), dialects.clone()));
        Ok::<_, Failure>(loaded.into_modules().map(wrap).collect())
    })??)
}

/// What `mlirkit check` finds in a text or a file: errors, warnings and notes, up to 100.
///
/// With `syntax_only`, no op is held to a grammar, so any version of MLIR passes. With `lit`,
/// FileCheck lines that test nothing get a warning.
#[pyfunction]
#[pyo3(signature = (source, *, dialects = None, name = None, syntax_only = false, lit = false))]
pub fn check(
    source: &Bound<'_, PyAny>,
    dialects: Option<&Bound<'_, PyAny>>,
    name: Option<String>,
    syntax_only: bool,
    lit: bool,
) -> PyResult<Vec<Diagnostic>> {
    let input = Input::of(source, name)?;
    let options = LoadOptions::new().dialects(Dialects::of(dialects)?).near_misses(true).lit(lit);
    without_gil(source.py(), input.size(), || match input.text() {
        Err(Failure(diagnostics)) => diagnostics,
        Ok(text) if syntax_only => {
            let analysis = Analysis::syntax_only(text, &options);
            Diagnostic::all_of(&input.name, analysis.text(), analysis.diagnostics())
        }
        Ok(text) => {
            let loaded = mlirkit::check(text, &options);
            Diagnostic::all_of(&input.name, loaded.text(), loaded.diagnostics())
        }
    })
}

/// A text or a file as `mlirkit fmt` lays it out. Only whitespace changes, and no file is written.
///
/// With a `width`, ops that reach past that column are wrapped. Raises `Error` for a syntax error.
#[pyfunction]
#[pyo3(signature = (source, *, width = None, indent = 2, name = None))]
pub fn format(
    source: &Bound<'_, PyAny>,
    width: Option<i64>,
    indent: i64,
    name: Option<String>,
) -> PyResult<String> {
    let width = width.map(|width| within("width", width, 1, u16::MAX.into())).transpose()?;
    let options =
        FormatOptions::new().width(width).indent(within("indent", indent, 0, MAX_INDENT)?);
    let input = Input::of(source, name)?;
    Ok(without_gil(source.py(), input.size(), || {
        let (name, text) = (&input.name, input.text()?);
        let formatted = mlirkit::format_text(&text, &options);
        Failure::unless_clean(name, &text, formatted.syntax_diagnostics())?;
        Failure::unless_clean(name, &text, formatted.diagnostics())?;
        Ok::<_, Failure>(formatted.into_text())
    })??)
}

fn within(name: &str, number: i64, least: usize, most: usize) -> PyResult<usize> {
    let number = usize::try_from(number).ok().filter(|it| (least..=most).contains(it));
    number.ok_or_else(|| {
        PyValueError::new_err(format!("`{name}` must be between {least} and {most}"))
    })
}
