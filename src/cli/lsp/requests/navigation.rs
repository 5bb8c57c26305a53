//! Definitions, references, highlights and links.

use std::collections::HashMap;
use std::path::Path;

use gen_lsp_types::*;
use mlirkit::editor::{FileLocation, Occurrences};
use url::Url;

use super::Snapshot;
use crate::lsp::transport::Answer;

/// A dump may have a location for each of a million operations.
const MOST_LINKS: usize = 20_000;

impl Snapshot<'_> {
    pub fn name_at(&self, params: &TextDocumentPositionParams) -> Option<Occurrences> {
        self.document.name_at(self.text.offset(params.position))
    }

    /// The file that a location names. A relative path is tried from the document's folder, the
    /// settings and the workspace. A name such as `-` or `<stdin>` is no file.
    fn source_file(&self, path: &str) -> Option<Url> {
        let settings = self.file.project.settings.as_ref().map(|it| it.folder.as_path());
        let own = self.file.path.as_deref().and_then(Path::parent);
        let folders = [own, settings, self.client.root.as_deref()].into_iter().flatten();
        let mut candidates = folders.map(|folder| folder.join(path)).chain([path.into()]);
        let first = candidates.clone().next().filter(|it| it.extension().is_some());
        let found = candidates.find(|it| it.is_absolute() && it.is_file());
        Url::from_file_path(found.or(first)?).ok()
    }
}

pub fn definition(it: &Snapshot, params: DefinitionParams) -> Answer<Option<DefinitionResponse>> {
    let params = &params.text_document_position_params;
    let in_source = || {
        let offset = it.text.offset(params.position);
        let FileLocation { path, line, column, .. } =
            it.document.file_locations(offset..offset + 1).pop()?;
        let start = Position { line: line.saturating_sub(1), character: column.saturating_sub(1) };
        Some(Location {
            uri: it.source_file(&path)?.as_str().into(),
            range: Range { start, end: start },
        })
    };
    let found = it.name_at(params).map(|name| it.file.location(name.definition)).or_else(in_source);
    Ok(found.map(|location| DefinitionResponse::Definition(Definition::Location(location))))
}

pub fn references(it: &Snapshot, params: ReferenceParams) -> Answer<Option<Vec<Location>>> {
    Ok(it.name_at(&params.text_document_position_params).map(|name| {
        let definition = params.context.include_declaration.then_some(name.definition);
        definition.into_iter().chain(name.uses).map(|span| it.file.location(span)).collect()
    }))
}

pub fn highlights(
    it: &Snapshot,
    params: DocumentHighlightParams,
) -> Answer<Option<Vec<DocumentHighlight>>> {
    let highlight = |span, kind| DocumentHighlight { range: it.text.range(span), kind: Some(kind) };
    Ok(it.name_at(&params.text_document_position_params).map(|name| {
        let uses = name.uses.into_iter().map(|span| highlight(span, DocumentHighlightKind::Read));
        [highlight(name.definition, DocumentHighlightKind::Write)].into_iter().chain(uses).collect()
    }))
}

pub fn links(it: &Snapshot, _: DocumentLinkParams) -> Answer<Option<Vec<DocumentLink>>> {
    let mut files = HashMap::new();
    let link = |FileLocation { span, path, line, column, .. }| {
        let file = files.entry(path).or_insert_with_key(|path| it.source_file(path)).as_ref()?;
        let target = Some(format!("{file}#L{},{}", line.max(1), column.max(1)).into());
        Some(DocumentLink { range: it.text.range(span), target, ..Default::default() })
    };
    let locations = it.document.file_locations(0..it.document.text().len());
    Ok(Some(locations.into_iter().filter_map(link).take(MOST_LINKS).collect()))
}
