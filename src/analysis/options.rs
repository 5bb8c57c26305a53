use std::sync::Arc;

use super::Dialects;
use crate::diagnostic::Findings;
use crate::ir::graph::Source;
use crate::lexer::chunk::{self, Part};
use crate::limits::MAX_FILE_BYTES;
use crate::lit;

/// What a text is read with.
#[derive(Clone, Debug)]
#[must_use]
pub struct LoadOptions {
    pub(crate) dialects: Dialects,
    pub(crate) name: String,
    wants_near_misses: bool,
    wants_lit: bool,
}

impl Default for LoadOptions {
    fn default() -> Self {
        LoadOptions::of(Dialects::default())
    }
}

impl LoadOptions {
    /// Upstream's dialects, and a file without a name.
    pub fn new() -> Self {
        LoadOptions::default()
    }

    /// Unlike `new`, this leaves the static built-in registry unloaded, which a leak checker would
    /// report in a C program.
    pub(crate) fn of(dialects: Dialects) -> Self {
        LoadOptions { dialects, name: String::new(), wants_near_misses: false, wants_lit: false }
    }

    /// The grammars of the operations, types and attributes.
    pub fn dialects(self, dialects: Dialects) -> Self {
        LoadOptions { dialects, ..self }
    }

    /// The name of the file in the locations that are printed.
    pub fn name(self, name: impl Into<String>) -> Self {
        LoadOptions { name: name.into(), ..self }
    }

    /// Whether to add a [note](crate::Code::NearMiss) for each name that is valid but looks misspelt,
    /// as `check` does. Off by default.
    pub fn near_misses(self, wants_near_misses: bool) -> Self {
        LoadOptions { wants_near_misses, ..self }
    }

    /// Whether to [warn](crate::Code::IdleCheck) of FileCheck lines that test nothing, as
    /// `check --lit` does. Off by default.
    pub fn lit(self, wants_lit: bool) -> Self {
        LoadOptions { wants_lit, ..self }
    }

    /// The parts of a text, and the findings that belong to none of them.
    pub(crate) fn split(&self, text: &str) -> (Vec<Part>, Findings) {
        let (parts, mut findings) = chunk::split(text);
        if self.wants_lit && text.len() <= MAX_FILE_BYTES {
            findings.absorb(lit::lint(text));
        }
        (parts, findings)
    }

    pub(crate) fn source(&self, text: String) -> Arc<Source> {
        let (name, wants_near_misses) = (self.name.clone(), self.wants_near_misses);
        Arc::new(Source { name, text, wants_near_misses, ..Source::default() })
    }
}
