use std::fmt;

use crate::diagnostic::{Code, Diagnostic, Span};

/// Why a module was not compiled, or a function not found or not run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Diagnostic>);

impl Error {
    pub(super) fn invalid_call(message: String) -> Self {
        Diagnostic::new(Code::InvalidCall, Span::empty(0), message).into()
    }

    /// The finding, with its span in the module's [`source`](crate::ir::Module::source). A
    /// [`Code::InvalidCall`] has no place there.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Error(Box::new(diagnostic))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.message())?;
        self.0.help().map_or(Ok(()), |help| write!(formatter, "; {help}"))
    }
}

impl std::error::Error for Error {}
