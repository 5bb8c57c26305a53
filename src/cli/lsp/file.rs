//! A file that is open in the editor.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use gen_lsp_types::{Location, TextDocumentItem, Uri};
use mlirkit::editor::Document;
use mlirkit::{Diagnostic, Span};

use super::capabilities::{Client, path_of};
use super::diagnostics;
use super::project::{Project, Projects};
use super::text::Text;
use crate::input::grammars;

/// A clone is cheap, and is a snapshot for a request.
#[derive(Clone)]
pub struct OpenFile {
    pub uri: Uri,
    /// `None` for a buffer that has no file.
    pub path: Option<PathBuf>,
    pub version: i32,
    pub text: Text,
    pub project: Arc<Project>,
    /// Whether the settings exclude it, so that it is neither checked nor formatted.
    pub is_excluded: bool,
    /// `None` for a grammar, and until the text is first analysed.
    pub document: Option<Document>,
    /// Those that the user is shown.
    pub diagnostics: Arc<[Diagnostic]>,
    /// Set when the text or the project changes. Snapshots share it until the next analysis.
    is_stale: Arc<AtomicBool>,
}

impl OpenFile {
    pub fn new(item: TextDocumentItem, client: &Client, projects: &mut Projects) -> Self {
        let path = path_of(item.uri.as_ref());
        OpenFile {
            uri: item.uri,
            version: item.version,
            text: Text::new(&item.text, client.encoding),
            project: projects.of(path.as_deref(), client),
            is_excluded: path.as_deref().is_some_and(|path| projects.excludes(path)),
            path,
            document: None,
            diagnostics: Arc::default(),
            is_stale: Arc::new(true.into()),
        }
    }

    /// Takes up changed settings and grammars. Returns whether there were any.
    pub fn reload(&mut self, client: &Client, projects: &mut Projects) -> bool {
        let project = projects.of(self.path.as_deref(), client);
        let has_changed = !Arc::ptr_eq(&project, &self.project);
        if has_changed {
            (self.project, self.document) = (project, None);
            self.is_excluded = self.path.as_deref().is_some_and(|path| projects.excludes(path));
            self.mark_stale();
        }
        has_changed
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale.load(Ordering::Relaxed)
    }

    pub fn mark_stale(&self) {
        self.is_stale.store(true, Ordering::Relaxed);
    }

    pub fn location(&self, span: Span) -> Location {
        Location { uri: self.uri.clone(), range: self.text.range(span) }
    }

    /// Brings the document and the diagnostics up to date with the text.
    pub fn analyse(&mut self) {
        self.is_stale = Arc::default();
        let (text, path) = (self.text.contents(), self.path.as_deref());
        if let Some(path) = path.filter(|it| grammars::is_grammar(it)) {
            self.diagnostics = diagnostics::of_grammar(path, text, &self.project).into();
            return;
        }
        // Taken out, so that a panic leaves no document that is half changed.
        let document = match self.document.take() {
            Some(mut document) => {
                document.set_text(text);
                document
            }
            None => self.project.open(text),
        };
        self.diagnostics = match self.is_excluded {
            true => Arc::default(),
            false => diagnostics::of_document(path, &document, &self.project).into(),
        };
        self.document = Some(document);
    }
}
