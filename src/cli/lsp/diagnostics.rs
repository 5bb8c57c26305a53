//! Chooses the findings that `check` would show, and publishes them.

use std::path::Path;

use gen_lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsNotification,
    PublishDiagnosticsParams,
};
use mlirkit::editor::Document;
use mlirkit::{Code, Diagnostic, Dialects, GrammarError, Severity, Span};

use super::file::OpenFile;
use super::project::Project;
use super::transport::notify;
use crate::arguments::Mode;
use crate::checker::most_serious;
use crate::output::console::{count, name_from_here};

pub fn of_document(path: Option<&Path>, document: &Document, project: &Project) -> Vec<Diagnostic> {
    let mut all = Vec::from_iter(document.diagnostics());
    if let Some((baseline, path)) = project.baseline.as_ref().zip(path) {
        all = baseline.new_among(path, document.text(), all);
    }
    let (mut shown, omitted) = most_serious(all);
    if project.mode == Mode::Strict {
        for warning in shown.iter_mut().filter(|it| it.severity() == Severity::Warning) {
            *warning = warning.clone().with_severity(Severity::Error);
        }
    }
    if omitted > 0 {
        let message = format!("{} not shown", count(omitted, "more finding"));
        let note = Diagnostic::new(Code::LimitExceeded, Span::new(0..0), message);
        shown.push(note.with_severity(Severity::Note));
    }
    shown
}

/// The faults of a grammar, in its place among the project's or else after them.
pub fn of_grammar(path: &Path, text: String, project: &Project) -> Vec<Diagnostic> {
    let (name, mut grammars) = (name_from_here(path), project.grammars.clone());
    match grammars.iter_mut().find(|(other, _)| *other == name) {
        Some((_, saved)) => *saved = text,
        None => grammars.push((name.clone(), text)),
    }
    let own = |fault: &GrammarError| (fault.name() == name).then(|| fault.diagnostic().clone());
    match Dialects::upstream().with_grammars(grammars) {
        Ok(dialects) => dialects.warnings().filter_map(own).collect(),
        Err(error) => Vec::from_iter(own(&error)),
    }
}

pub fn publish(file: &OpenFile) {
    notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams {
        uri: file.uri.clone(),
        version: Some(file.version),
        diagnostics: file.diagnostics.iter().map(|it| for_client(file, it)).collect(),
    });
}

pub fn for_client(file: &OpenFile, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let related = diagnostic.related().map(|(span, message)| DiagnosticRelatedInformation {
        location: file.location(span),
        message: message.into(),
    });
    let help = diagnostic.help().map(|help| format!("; {help}")).unwrap_or_default();
    lsp::Diagnostic {
        range: file.text.range(diagnostic.span()),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            _ => DiagnosticSeverity::Information,
        }),
        code: Some(lsp::Code::String(diagnostic.code().to_string())),
        source: Some("mlirkit".into()),
        message: lsp::Message::String(format!("{}{help}", diagnostic.message())),
        related_information: Some(related.collect()).filter(|it: &Vec<_>| !it.is_empty()),
        ..Default::default()
    }
}
