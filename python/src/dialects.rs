//! Grammars: loading them by path, and reading them.

use std::path::PathBuf;

use mlirkit::GrammarError;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::diagnostic::{Diagnostic, Failure};
use crate::input::Input;

/// The built-in grammars, with those of these `.ops` files or folders of them.
///
/// Make one to load them once for many files. Raises `Error` if a grammar is faulty.
#[pyclass(module = "mlirkit", frozen)]
pub struct Dialects(mlirkit::Dialects);

#[pymethods]
impl Dialects {
    #[new]
    #[pyo3(signature = (*paths))]
    fn new(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Self> {
        let mut inputs = Vec::new();
        for path in paths {
            let files =
                if path.is_dir() { mlirkit::Dialects::files_in(&path)? } else { vec![path] };
            for file in files {
                inputs.push(Input::read(py, &file)?);
            }
        }
        Ok(py.detach(|| {
            let grammars = inputs
                .iter()
                .map(|it| Ok((&it.name, it.text()?)))
                .collect::<Result<Vec<_>, Failure>>()?;
            let dialects = mlirkit::Dialects::upstream().with_grammars(grammars);
            dialects.map(Dialects).map_err(|error| Failure(diagnostics_of(&error)))
        })?)
    }

    /// The grammar of an op, `arith.addi`, a type, `!llvm.ptr`, or an attribute, `#llvm.linkage`.
    ///
    /// Raises `KeyError` if there is none.
    fn grammar(&self, name: &str) -> PyResult<Grammar> {
        self.0.grammar(name).map(Grammar::from).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    /// The name of each op that has a grammar.
    #[getter]
    fn operations(&self, py: Python<'_>) -> Vec<&str> {
        py.detach(|| self.0.operations().map(|(name, _)| name).collect())
    }

    /// What is doubtful in the added grammars.
    #[getter]
    fn warnings(&self, py: Python<'_>) -> Vec<Diagnostic> {
        py.detach(|| self.0.warnings().flat_map(diagnostics_of).collect())
    }
}

impl Dialects {
    /// What a `dialects` argument stands for: it is a `Dialects`, a path, or several paths.
    pub fn of(argument: Option<&Bound<'_, PyAny>>) -> PyResult<mlirkit::Dialects> {
        let Some(argument) = argument else { return Ok(mlirkit::Dialects::upstream()) };
        if let Ok(dialects) = argument.cast::<Dialects>() {
            return Ok(dialects.get().0.clone());
        }
        let paths = match argument.extract() {
            Ok(path) => vec![path],
            Err(_) => argument.try_iter()?.map(|path| path?.extract()).collect::<PyResult<_>>()?,
        };
        Ok(Dialects::new(argument.py(), paths)?.0)
    }
}

fn diagnostics_of(error: &GrammarError) -> Vec<Diagnostic> {
    Diagnostic::all_of(error.name(), error.text(), std::slice::from_ref(error.diagnostic()))
}

/// What mlirkit knows of one op, type or attribute.
#[pyclass(module = "mlirkit", frozen, get_all)]
pub struct Grammar {
    /// The name with its dialect.
    name: String,
    /// Whether the grammar gives all of the meaning. Otherwise the custom form is opaque.
    is_exact: bool,
    /// The custom form, for people to read. `None` if there is only the generic form.
    syntax: Option<String>,
    /// The traits, as a `.ops` file calls them: `terminator`, `isolated`, `call` and so on.
    traits: Vec<&'static str>,
    /// The named parts.
    fields: Vec<GrammarField>,
}

#[pymethods]
impl Grammar {
    fn __repr__(&self) -> String {
        format!("Grammar({})", self.name)
    }
}

impl From<mlirkit::Grammar<'_>> for Grammar {
    fn from(grammar: mlirkit::Grammar) -> Self {
        Grammar {
            name: grammar.name().into(),
            is_exact: grammar.is_exact(),
            syntax: grammar.syntax(),
            traits: grammar.traits().collect(),
            fields: grammar.fields().map(GrammarField::from).collect(),
        }
    }
}

/// One named part of a `Grammar`, or a list of such parts.
#[pyclass(module = "mlirkit", frozen, get_all)]
#[derive(Clone)]
pub struct GrammarField {
    /// The name, as in TableGen.
    name: String,
    /// `operand`, `result`, `attribute`, `region`, `successor`, or a region's `argument`.
    role: String,
    /// Whether the field holds one item or none.
    is_optional: bool,
    /// Whether the field holds any number of items.
    is_variadic: bool,
    /// The default of an attribute, as MLIR.
    default: Option<String>,
    /// The names of the cases or the flags of an enum.
    cases: Vec<String>,
}

#[pymethods]
impl GrammarField {
    fn __repr__(&self) -> String {
        format!("GrammarField({} {})", self.role, self.name)
    }
}

impl From<mlirkit::GrammarField<'_>> for GrammarField {
    fn from(field: mlirkit::GrammarField) -> Self {
        GrammarField {
            name: field.name().into(),
            role: field.role().to_string(),
            is_optional: field.is_optional(),
            is_variadic: field.is_variadic(),
            default: field.default().map(String::from),
            cases: field.cases().map(String::from).collect(),
        }
    }
}
