use std::fmt;

use crate::diagnostic::{Code, Diagnostic, Span};

/// A failure to compile a module, to find a function or to run it to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Diagnostic>);

impl Error {
    pub(super) fn invalid_call(message: String) -> Self {
        Diagnostic::new(Code::InvalidCall, Span::empty(0), message).into()
    }

    /// The diagnostic, whose span is in the module's [`source`](crate::ir::Module::source). The
    /// span of a [`Code::InvalidCall`] has no meaning.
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
