use std::sync::Arc;

use super::Dialects;
use crate::ir::graph::Source;

/// What a text is read with.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    pub(crate) dialects: Dialects,
    pub(crate) name: String,
}

impl LoadOptions {
    /// Upstream's dialects, and a file without a name.
    pub fn new() -> Self {
        LoadOptions::default()
    }

    /// The grammars of the operations, types and attributes.
    pub fn dialects(self, dialects: Dialects) -> Self {
        LoadOptions { dialects, ..self }
    }

    /// The name of the file in the locations that are printed.
    pub fn name(self, name: impl Into<String>) -> Self {
        LoadOptions { name: name.into(), ..self }
    }

    pub(crate) fn source(&self, text: String) -> Arc<Source> {
        Arc::new(Source { name: self.name.clone(), text, ..Source::default() })
    }
}
