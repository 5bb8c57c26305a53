use std::fmt;

use crate::diagnostic::Diagnostic;

/// How IR is printed. By default, as by mlir-opt without flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PrintOptions {
    pub(super) is_generic: bool,
    pub(crate) is_local_scope: bool,
    pub(super) has_locations: bool,
}

impl PrintOptions {
    /// Custom forms, with aliases and without locations.
    pub const fn new() -> Self {
        PrintOptions { is_generic: false, is_local_scope: false, has_locations: false }
    }

    /// Whether every operation is in generic form, as with `--mlir-print-op-generic`.
    pub const fn generic(self, is_generic: bool) -> Self {
        PrintOptions { is_generic, ..self }
    }

    /// Whether aliases are expanded in place, as with `--mlir-print-local-scope`.
    pub const fn local_scope(self, is_local_scope: bool) -> Self {
        PrintOptions { is_local_scope, ..self }
    }

    /// Whether locations are printed, as with `--mlir-print-debuginfo`.
    pub const fn debuginfo(self, has_locations: bool) -> Self {
        PrintOptions { has_locations, ..self }
    }
}

/// Why IR cannot be printed as asked: for example, it is too large or part of it has no grammar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintError(Box<Diagnostic>);

impl PrintError {
    /// The cause, with its place in the module's source.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0
    }
}

impl From<Diagnostic> for PrintError {
    fn from(diagnostic: Diagnostic) -> Self {
        PrintError(Box::new(diagnostic))
    }
}

impl fmt::Display for PrintError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.message())
    }
}

impl std::error::Error for PrintError {}
