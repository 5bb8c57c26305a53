use std::fmt;
use std::sync::Arc;

use super::GrammarFile;
use crate::diagnostic::{Code, Diagnostic, Reporter, Span};

/// An error or a warning in a `.ops` grammar. It displays as `name:line:column: error: message`.
#[derive(Clone)]
pub struct GrammarError {
    file: Arc<GrammarFile>,
    diagnostic: Box<Diagnostic>,
}

impl GrammarError {
    pub(crate) fn new(file: &Arc<GrammarFile>, span: Span, message: impl Into<String>) -> Self {
        let diagnostic = Box::new(Diagnostic::new(Code::InvalidGrammar, span, message));
        GrammarError { file: file.clone(), diagnostic }
    }

    pub(crate) fn amend(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        GrammarError { diagnostic: Box::new(change(*self.diagnostic)), ..self }
    }

    /// Whether the fault is in one of upstream's grammars, which a user cannot change.
    pub(crate) fn is_embedded(&self) -> bool {
        self.file.is_embedded()
    }

    /// Whether the fault is in an imported grammar, which the next import would write again.
    pub(super) fn is_imported(&self) -> bool {
        self.file.is_imported()
    }

    /// The name of the grammar at fault. That may be an earlier one, which a later one amends.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The text of that grammar, for a [`Reporter`].
    pub fn text(&self) -> &str {
        &self.file.text
    }

    /// What is wrong, and where in the text.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

impl fmt::Display for GrammarError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .write_str(Reporter::new(self.name(), self.text()).concise(&self.diagnostic).trim_end())
    }
}

impl fmt::Debug for GrammarError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "GrammarError({self})")
    }
}

impl std::error::Error for GrammarError {}
