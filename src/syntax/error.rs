use std::fmt;

use super::SourceFile;
use crate::diagnostic::{Diagnostic, Reporter};

/// A text that is not valid MLIR. It displays as its first error, with line and column.
///
/// ```
/// let error = mlirkit::parse("func.func @f(i8, ...)").into_result().unwrap_err();
/// assert_eq!(error.to_string(), "1:18: error: `func.func` cannot be variadic");
/// ```
#[derive(Clone)]
pub struct ParseError {
    pub(super) file: Box<SourceFile>,
}

impl ParseError {
    /// What is wrong, in the order of the text. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.file.diagnostics()
    }

    /// The file, with whatever could be parsed of it.
    pub fn into_file(self) -> SourceFile {
        *self.file
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, others @ ..] = self.diagnostics() else { return Ok(()) };
        let position = Reporter::new("", self.file.text()).position(first.span().start());
        write!(formatter, "{position}: {first}")?;
        match others.len() + self.file.omitted_diagnostics() {
            0 => Ok(()),
            more => write!(formatter, " (and {more} more)"),
        }
    }
}

/// The message, not the whole tree, since this is what `unwrap` and `main` print.
impl fmt::Debug for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "ParseError({self})")
    }
}

impl std::error::Error for ParseError {}
