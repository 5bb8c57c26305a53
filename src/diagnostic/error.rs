use std::fmt;

use super::{Diagnostic, Findings, LineIndex, Position, Severity};

/// A text that is not valid MLIR, or cannot be changed as asked. It displays as its first error,
/// with line and column.
///
/// ```
/// let error = mlirkit::parse("func.func @f(i8, ...)").into_result().unwrap_err();
/// assert_eq!(error.to_string(), "1:18: error: `func.func` cannot be variadic");
/// ```
#[derive(Clone)]
pub struct ParseError {
    findings: Findings,
    /// The position of the first error.
    position: Position,
}

fn is_error(diagnostic: &&Diagnostic) -> bool {
    diagnostic.severity() == Severity::Error
}

impl ParseError {
    pub(crate) fn new(text: &str, findings: Findings) -> Self {
        let findings = findings.with_ignored_errors();
        let offset = findings.kept().iter().find(is_error).map_or(0, |first| first.span().start());
        ParseError { position: LineIndex::new(text).position(offset), findings }
    }

    /// The first error.
    pub(crate) fn first(&self) -> &Diagnostic {
        self.diagnostics().iter().find(is_error).unwrap_or(&self.diagnostics()[0])
    }

    /// What is wrong, in the order of the text. At least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.findings.kept()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut errors = self.diagnostics().iter().filter(is_error);
        errors.next().map_or(Ok(()), |first| write!(formatter, "{}: {first}", self.position))?;
        match errors.count() + self.findings.omitted() {
            0 => Ok(()),
            more => write!(formatter, " (and {more} more)"),
        }
    }
}

/// Shows the message, because `unwrap` and `main` print an error with `Debug`.
impl fmt::Debug for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "ParseError({self})")
    }
}

impl std::error::Error for ParseError {}
