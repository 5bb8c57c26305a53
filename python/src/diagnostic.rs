//! Findings, and the exception that carries them.

use mlirkit::{Code, NotText, Position, Reporter, Severity};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    mlirkit,
    Error,
    PyValueError,
    "A text that is not valid, or cannot be printed or changed as asked. `diagnostics` says why."
);

type Place = (usize, usize, usize, usize);
type Parts = (String, Place, String, String, String, Option<String>, String);

/// An error, a warning or a note. Lines and columns count from one, and columns in characters.
#[pyclass(module = "mlirkit", frozen, eq, hash)]
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// The name of the file.
    #[pyo3(get)]
    path: String,
    place: Place,
    /// `error`, `warning` or `note`.
    #[pyo3(get)]
    severity: String,
    /// The kind of finding, such as `undefined-name`. It is the same in every release.
    #[pyo3(get)]
    code: String,
    /// One line that names the cause.
    #[pyo3(get)]
    message: String,
    /// Advice on how to fix the fault.
    #[pyo3(get)]
    help: Option<String>,
    /// The finding drawn with its lines, as the command shows it.
    #[pyo3(get)]
    report: String,
}

#[pymethods]
impl Diagnostic {
    /// The first line.
    #[getter]
    fn line(&self) -> usize {
        self.place.0
    }

    /// The first column.
    #[getter]
    fn column(&self) -> usize {
        self.place.1
    }

    /// The last line.
    #[getter]
    fn end_line(&self) -> usize {
        self.place.2
    }

    /// The column just past the end.
    #[getter]
    fn end_column(&self) -> usize {
        self.place.3
    }

    fn __str__(&self) -> String {
        let Diagnostic { path, place: (line, column, ..), severity, message, .. } = self;
        format!("{path}:{line}:{column}: {severity}: {message}")
    }

    fn __repr__(&self) -> String {
        format!("Diagnostic({} [{}])", self.__str__(), self.code)
    }

    // Pickling lets findings and errors come back from the workers of `multiprocessing`.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Parts,))> {
        let Diagnostic { path, place, severity, code, message, help, report } = this.get().clone();
        let parts = (path, place, severity, code, message, help, report);
        Ok((this.get_type().getattr("_from_parts")?, (parts,)))
    }

    #[classmethod]
    fn _from_parts(_class: &Bound<'_, pyo3::types::PyType>, parts: Parts) -> Self {
        let (path, place, severity, code, message, help, report) = parts;
        Diagnostic { path, place, severity, code, message, help, report }
    }
}

impl Diagnostic {
    pub fn all_of(path: &str, text: &str, findings: &[mlirkit::Diagnostic]) -> Vec<Diagnostic> {
        if findings.is_empty() {
            return Vec::new();
        }
        let reporter = Reporter::new(path, text).color(false);
        let convert = |finding: &mlirkit::Diagnostic| {
            let span = finding.span();
            let [start, end] = [span.start(), span.end()].map(|it| reporter.position(it));
            Diagnostic {
                path: path.into(),
                place: (start.line, start.column, end.line, end.column),
                severity: finding.severity().to_string(),
                code: finding.code().as_str().into(),
                message: finding.message().into(),
                help: finding.help().map(String::from),
                report: reporter.full(finding),
            }
        };
        findings.iter().map(convert).collect()
    }

    pub fn not_text(path: &str, error: &NotText) -> Diagnostic {
        let (line, column) =
            error.position().map_or((1, 1), |Position { line, column, .. }| (line, column));
        let mut diagnostic = Diagnostic {
            path: path.into(),
            place: (line, column, line, column),
            severity: Severity::Error.to_string(),
            code: Code::NotText.as_str().into(),
            message: error.to_string(),
            help: error.help(Some(path)),
            report: String::new(),
        };
        let help = diagnostic.help.iter().map(|help| format!("  help: {help}\n"));
        diagnostic.report = [diagnostic.__str__() + "\n"].into_iter().chain(help).collect();
        diagnostic
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error.to_string()
    }
}

/// Findings among which is an error. Unlike an exception, this can be made without the GIL.
pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    pub fn new(path: &str, text: &str, findings: &[mlirkit::Diagnostic]) -> Failure {
        Failure(Diagnostic::all_of(path, text, findings))
    }

    /// Fails if any of the findings is an error.
    pub fn unless_clean(
        path: &str,
        text: &str,
        findings: &[mlirkit::Diagnostic],
    ) -> Result<(), Self> {
        let has_error = findings.iter().any(|it| it.severity() == Severity::Error);
        if has_error { Err(Failure::new(path, text, findings)) } else { Ok(()) }
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(diagnostics): Failure) -> PyErr {
        let mut errors = diagnostics.iter().filter(|it| it.is_error());
        let first = errors.next().or(diagnostics.first());
        let mut message = first.map_or_else(String::new, Diagnostic::__str__);
        message.extend(first.and_then(|it| Some(format!("; {}", it.help.as_ref()?))));
        match errors.count() {
            0 => {}
            more => message += &format!(" (and {more} more)"),
        }
        let error = Error::new_err(message);
        Python::attach(|py| {
            error.value(py).setattr("diagnostics", diagnostics).err().unwrap_or(error)
        })
    }
}
