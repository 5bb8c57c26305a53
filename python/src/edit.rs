//! Changes to the text of a module.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlirkit::{FieldRole, Target, Visibility};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};

use crate::ir::{Attribute, Function, Operation, Parsed, Type, attributes_of};
use crate::threads::without_gil;

type Change = Arc<dyn Fn(&mut mlirkit::Edit) + Send + Sync>;

/// A queue of changes to the source of a module. Only the bytes concerned change.
///
/// Each method takes an op or a function of that module, and returns the edit.
#[pyclass(module = "mlirkit", frozen)]
pub struct Edit {
    parsed: Arc<Parsed>,
    changes: Mutex<Vec<Change>>,
}

#[pymethods]
impl Edit {
    /// Sets an attribute, in a dictionary or in the op's own syntax.
    ///
    /// A `str` is MLIR, so a string needs its quotes, or else the case of an enum. A number keeps
    /// the type of the value that it replaces. Without a value, the attribute is `unit`.
    #[pyo3(signature = (op, name, value = None))]
    fn set_attribute<'py>(
        this: Bound<'py, Self>,
        op: &Bound<'_, PyAny>,
        name: String,
        value: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, Self>> {
        let text = value.map(|value| spelling(value, &this.get().parsed)).transpose()?;
        let may_be_written = may_have(this.get().operation(op)?, &name);
        Edit::add(this, op, move |edit, target| match &text {
            Some(text) if may_be_written => _ = edit.replace_attribute(target, &name, text),
            text => _ = edit.set_attribute(target, &name, text.as_deref().unwrap_or_default()),
        })
    }

    /// Removes an entry from the op's dictionary, if it is there.
    fn remove_attribute<'py>(
        this: Bound<'py, Self>,
        op: &Bound<'_, PyAny>,
        name: String,
    ) -> PyResult<Bound<'py, Self>> {
        Edit::add(this, op, move |edit, target| _ = edit.remove_attribute(target, &name))
    }

    /// Makes a symbol `public`, `private` or `nested`.
    fn set_visibility<'py>(
        this: Bound<'py, Self>,
        op: &Bound<'_, PyAny>,
        visibility: &str,
    ) -> PyResult<Bound<'py, Self>> {
        let visibility = Visibility::from_keyword(visibility).ok_or_else(|| {
            PyValueError::new_err(format!(
                "expected `public`, `private` or `nested`, found `{visibility}`"
            ))
        })?;
        Edit::add(this, op, move |edit, target| _ = edit.set_visibility(target, visibility))
    }

    /// Renames a symbol and every reference to it. `name` has no `@`.
    fn rename_symbol<'py>(
        this: Bound<'py, Self>,
        op: &Bound<'_, PyAny>,
        name: String,
    ) -> PyResult<Bound<'py, Self>> {
        Edit::add(this, op, move |edit, target| _ = edit.rename_symbol(target, &name))
    }

    /// Erases an op and everything in it. Uses of its results or its symbol stay.
    fn erase<'py>(this: Bound<'py, Self>, op: &Bound<'_, PyAny>) -> PyResult<Bound<'py, Self>> {
        Edit::add(this, op, |edit, target| _ = edit.erase(target))
    }

    /// Returns the changed text.
    ///
    /// Raises `Error` if a change cannot be made, or would add an error. The exception is a name
    /// that `erase` leaves undefined.
    fn finish(&self, py: Python<'_>) -> PyResult<String> {
        let (parsed, changes) = (&self.parsed, self.changes().clone());
        Ok(without_gil(py, parsed.module.source().len(), || {
            let file = mlirkit::parse(parsed.module.source());
            let mut edit = file.edit();
            edit.dialects(parsed.dialects.clone());
            changes.iter().for_each(|change| change(&mut edit));
            let changed = edit.finish().map_err(|error| parsed.failure(error.diagnostics()));
            changed.map(mlirkit::SourceFile::into_text)
        })??)
    }
}

impl Edit {
    pub fn new(parsed: Arc<Parsed>) -> Edit {
        Edit { parsed, changes: Mutex::default() }
    }

    fn changes(&self) -> MutexGuard<'_, Vec<Change>> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn operation(&self, op: &Bound<'_, PyAny>) -> PyResult<mlirkit::ir::Operation<'_>> {
        let id = match op.cast::<Function>() {
            Ok(function) => function.get().operation().view().id(),
            Err(_) => op.cast::<Operation>()?.get().view().id(),
        };
        if !id.is_of(&self.parsed.module) {
            return Err(PyValueError::new_err("this op is of another module"));
        }
        Ok(self.parsed.module.operation(id))
    }

    fn add<'py>(
        this: Bound<'py, Self>,
        op: &Bound<'_, PyAny>,
        change: impl Fn(&mut mlirkit::Edit, Target) + Send + Sync + 'static,
    ) -> PyResult<Bound<'py, Self>> {
        let target = Target::from(this.get().operation(op)?);
        this.get().changes().push(Arc::new(move |edit| change(edit, target.clone())));
        Ok(this)
    }
}

/// Whether the op has this attribute, or its grammar has a place for it.
fn may_have(operation: mlirkit::ir::Operation, name: &str) -> bool {
    let mut fields = operation.grammar().into_iter().flat_map(|it| it.fields());
    fields.any(|it| it.name() == name && it.role() == FieldRole::Attribute)
        || attributes_of(operation).any(|(key, _)| key == name)
}

/// A value as MLIR for the text of `module`.
fn spelling(value: &Bound<'_, PyAny>, module: &Arc<Parsed>) -> PyResult<String> {
    // NumPy's scalars are none of Python's numbers.
    let is_numpy = value.hasattr("dtype")? && value.getattr("shape")?.len()? == 0;
    let value = &if is_numpy { value.call_method0("item")? } else { value.clone() };
    if let Ok(boolean) = value.cast::<PyBool>() {
        Ok(boolean.is_true().to_string())
    } else if let Ok(float) = value.cast::<PyFloat>() {
        // MLIR needs a point before the exponent.
        let text = format!("{:?}", float.value());
        Ok(if text.contains('.') { text } else { text.replace('e', ".0e") })
    } else if let Ok(attribute) = value.cast::<Attribute>() {
        let problem = "this attribute names a resource or is distinct, and is of another module";
        attribute.get().text_in(module).ok_or_else(|| PyValueError::new_err(problem))
    } else if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyInt>()
        || value.is_instance_of::<Type>()
    {
        value.str()?.extract()
    } else {
        let found = value.get_type().name()?;
        let message =
            format!("expected MLIR text, a number, an Attribute or a Type, found {found}");
        Err(PyTypeError::new_err(message))
    }
}
