use std::sync::Arc;

use mlirkit::ir;
use pyo3::prelude::*;

use super::{Operation, Parsed};

/// An iterator over ops. Each object is made only when it is asked for, so that a loop reuses the
/// memory of the last one.
#[pyclass(module = "mlirkit")]
pub struct Walk {
    parsed: Arc<Parsed>,
    found: std::vec::IntoIter<ir::OperationId>,
}

impl Walk {
    /// `root` and the ops in it. If there are `names`, only the ops that have one of them.
    pub fn new(root: &Operation, names: &[String]) -> Walk {
        let is_wanted =
            |it: &ir::Operation| names.is_empty() || names.iter().any(|name| name == it.name());
        let found = root.view().descendants().filter(is_wanted).map(ir::Operation::id);
        Walk { parsed: root.parsed.clone(), found: Vec::from_iter(found).into_iter() }
    }
}

#[pymethods]
impl Walk {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Operation> {
        Some(self.parsed.wrap(self.parsed.module.operation(self.found.next()?)))
    }
}
