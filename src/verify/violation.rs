//! A rule that an operation breaks, and the diagnostic that tells of it.

use super::error;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Operation, ValueId};

pub struct Violation {
    code: Code,
    /// Worded to follow the operation's name.
    problem: String,
    /// The operand, result or region argument that is at fault.
    value: Option<ValueId>,
    help: Option<String>,
}

impl Violation {
    pub fn new(code: Code, problem: impl Into<String>) -> Self {
        Violation { code, problem: problem.into(), value: None, help: None }
    }

    pub fn at(self, value: ValueId) -> Self {
        Violation { value: Some(value), ..self }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Violation { help: Some(help.into()), ..self }
    }

    pub fn into_diagnostic(self, operation: Operation) -> Diagnostic {
        let mut diagnostic = error(self.code, operation, self.problem);
        if let Some(value) = self.value.map(|id| operation.module().value(id)) {
            diagnostic = diagnostic.with_related(value.span(), "defined here");
        }
        self.help.into_iter().fold(diagnostic, Diagnostic::with_help)
    }
}
