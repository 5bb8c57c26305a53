//! The parts of a module. Each is an id with a share of its module, which it thus keeps alive.

mod attribute;
mod block;
mod elements;
mod function;
mod location;
mod operation;
mod symbols;
mod types;
mod value;
mod walk;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlirkit::ir;
use pyo3::PyClass;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

pub use attribute::Attribute;
pub use block::{Block, Region};
pub use function::Function;
pub use location::{Frame, Location};
pub use operation::{Operation, attributes_of};
pub use symbols::SymbolTable;
pub use types::Type;
pub use value::{OpOperand, Value};
pub use walk::Walk;

use crate::diagnostic::Failure;

/// A module with what it was read from.
pub struct Parsed {
    pub module: ir::Module,
    pub name: String,
    pub dialects: mlirkit::Dialects,
    symbols: Mutex<ir::SymbolLookup>,
}

/// A view of the library's IR that has a Python class.
pub trait View {
    type Class: PyClass + for<'py> IntoPyObject<'py>;
    fn wrap(self, parsed: Arc<Parsed>) -> Self::Class;
}

impl Parsed {
    pub fn new(module: ir::Module, name: String, dialects: mlirkit::Dialects) -> Arc<Parsed> {
        Arc::new(Parsed { module, name, dialects, symbols: Mutex::default() })
    }

    pub fn wrap<V: View>(self: &Arc<Self>, view: V) -> V::Class {
        view.wrap(self.clone())
    }

    /// A tuple rather than a list, so that assigning to an item fails instead of doing nothing.
    fn tuple<'py>(
        self: &Arc<Self>,
        py: Python<'py>,
        views: impl IntoIterator<Item = impl View>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(views.into_iter().map(|view| self.wrap(view))))
    }

    fn symbols(&self) -> MutexGuard<'_, ir::SymbolLookup> {
        self.symbols.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn failure(&self, findings: &[mlirkit::Diagnostic]) -> Failure {
        Failure::new(&self.name, self.module.source(), findings)
    }
}

/// The error for a property that only other kinds of types, attributes or values have.
fn lacks(owner: impl std::fmt::Display, property: &str) -> PyErr {
    PyAttributeError::new_err(format!("{owner} has no `{property}`"))
}

/// Ties a class with the fields `parsed` and `id` to its view. Objects are equal if their ids are.
macro_rules! handle {
    ($name:ident, $find:ident) => {
        impl $name {
            pub fn view(&self) -> mlirkit::ir::$name<'_> {
                self.parsed.module.$find(self.id)
            }
        }

        impl super::View for mlirkit::ir::$name<'_> {
            type Class = $name;

            fn wrap(self, parsed: std::sync::Arc<super::Parsed>) -> $name {
                $name { id: self.id(), parsed }
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id
            }
        }

        impl std::hash::Hash for $name {
            fn hash<Hasher: std::hash::Hasher>(&self, state: &mut Hasher) {
                self.id.hash(state);
            }
        }
    };
}
use handle;

/// The start of a text that may be long, for a `repr` or a message.
fn abridged(mut text: String) -> String {
    const LONGEST: usize = 200;
    if text.len() > LONGEST {
        text.truncate(text.floor_char_boundary(LONGEST));
        text.push('…');
    }
    text
}
