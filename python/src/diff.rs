//! The comparison of two texts.

use std::collections::BTreeMap;

use mlirkit::diff::DiffOptions;
use pyo3::prelude::*;

use crate::diagnostic::Failure;
use crate::dialects::Dialects;
use crate::input::Input;
use crate::threads::without_gil;

/// Compares two texts or files as `mlirkit diff` does, in any dialect and even with errors.
///
/// With `locations`, another `loc(…)` is a difference. `context` ops are shown around a change.
#[pyfunction]
#[pyo3(signature = (old, new, *, dialects = None, locations = false, context = 3))]
pub fn diff(
    old: &Bound<'_, PyAny>,
    new: &Bound<'_, PyAny>,
    dialects: Option<&Bound<'_, PyAny>>,
    locations: bool,
    context: usize,
) -> PyResult<Diff> {
    let (py, old, new) = (old.py(), Input::of(old, None)?, Input::of(new, None)?);
    let options =
        DiffOptions::new().dialects(Dialects::of(dialects)?).locations(locations).context(context);
    Ok(without_gil(py, old.size() + new.size(), || {
        Ok::<_, Failure>(Diff(mlirkit::diff::compare(old.text()?, new.text()?, &options)))
    })??)
}

/// The differences between two texts. It is false if there are none, and prints as a unified diff.
#[pyclass(module = "mlirkit", frozen)]
pub struct Diff(mlirkit::diff::Diff);

#[pymethods]
impl Diff {
    /// The removed and the added lines, in the order of the diff.
    #[getter]
    fn lines(&self) -> Vec<DiffLine> {
        let all =
            self.0.hunks().iter().flat_map(|hunk| hunk.lines().iter().map(move |it| (hunk, it)));
        let changed = all.filter(|(_, line)| line.kind() != mlirkit::diff::LineKind::Context);
        let wrap = |(hunk, line): (&mlirkit::diff::Hunk, &mlirkit::diff::Line)| DiffLine {
            kind: line.kind().as_str(),
            line: line.number(),
            text: line.text().trim_start().into(),
            symbol: hunk.symbol().map(Into::into),
        };
        changed.map(wrap).collect()
    }

    /// How many ops of each name only the new text has.
    #[getter]
    fn added(&self) -> BTreeMap<&str, usize> {
        self.counts(|it| it.added)
    }

    /// How many ops of each name only the old text has.
    #[getter]
    fn removed(&self) -> BTreeMap<&str, usize> {
        self.counts(|it| it.removed)
    }

    /// How many ops of each name have other operands, attributes, types or arguments.
    #[getter]
    fn changed(&self) -> BTreeMap<&str, usize> {
        self.counts(|it| it.changed)
    }

    fn __bool__(&self) -> bool {
        !self.0.is_empty()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Diff of {} lines>", self.lines().len())
    }
}

impl Diff {
    fn counts(&self, count: fn(mlirkit::diff::Counts) -> usize) -> BTreeMap<&str, usize> {
        self.0.operations().map(|(name, it)| (name, count(it))).filter(|it| it.1 > 0).collect()
    }
}

/// A line that only one of two texts has.
#[pyclass(module = "mlirkit", frozen, get_all)]
pub struct DiffLine {
    /// `removed` or `added`.
    kind: &'static str,
    /// Its number in its own text, from one.
    line: usize,
    /// Its words. A big literal is given as its size and its hash.
    text: String,
    /// The symbol that it is in, such as `@model::@main`.
    symbol: Option<String>,
}

#[pymethods]
impl DiffLine {
    fn __repr__(&self) -> String {
        format!("<DiffLine {} {}: {}>", self.kind, self.line, self.text)
    }
}
