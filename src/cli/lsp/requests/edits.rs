//! Quick fixes, renaming and formatting.

use gen_lsp_types::*;
use lsp_server::ErrorCode;
use mlirkit::{FormatOptions, Span};

use super::Snapshot;
use crate::lsp::diagnostics;
use crate::lsp::transport::{Answer, failure};

/// Small edits keep the user's cursor and marks in place, but an editor applies each by itself.
const MOST_EDITS: usize = 5000;

impl Snapshot<'_> {
    fn workspace_edit(&self, edits: Vec<TextEdit>) -> WorkspaceEdit {
        WorkspaceEdit {
            changes: Some([(self.file.uri.clone(), edits)].into()),
            ..Default::default()
        }
    }
}

/// The fixes of the diagnostics on the lines of the range.
pub fn quick_fixes(
    it: &Snapshot,
    params: CodeActionParams,
) -> Answer<Option<Vec<CodeActionResponse>>> {
    let (wanted, mut actions) = (params.range, Vec::new());
    let is_near =
        |range: Range| range.start.line <= wanted.end.line && wanted.start.line <= range.end.line;
    for diagnostic in it.file.diagnostics.iter() {
        let shown = diagnostics::for_client(it.file, diagnostic);
        let edits = diagnostic.fixes().map(|(span, text)| it.text.edit(span, text));
        for edit in edits.filter(|edit| is_near(shown.range) || is_near(edit.range)) {
            actions.push(CodeActionResponse::CodeAction(CodeAction {
                title: format!("Change to `{}`", edit.new_text),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![shown.clone()]),
                is_preferred: Some(true),
                edit: Some(it.workspace_edit(vec![edit])),
                ..Default::default()
            }));
        }
    }
    Ok(Some(actions))
}

pub fn prepare_rename(
    it: &Snapshot,
    params: PrepareRenameParams,
) -> Answer<Option<PrepareRenameResult>> {
    let name = it.name_at(&params.text_document_position_params);
    Ok(name.map(|name| PrepareRenameResult::Range(it.text.range(name.span))))
}

pub fn rename(it: &Snapshot, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let offset = it.text.offset(params.text_document_position_params.position);
    let edits = it.document.rename(offset, params.new_name.trim());
    let edits = edits.map_err(|refusal| failure(ErrorCode::RequestFailed, refusal.message()))?;
    let edits = edits.into_iter().map(|(span, text)| it.text.edit(span, text));
    Ok(Some(it.workspace_edit(edits.collect())))
}

pub fn format_document(
    it: &Snapshot,
    _: DocumentFormattingParams,
) -> Answer<Option<Vec<TextEdit>>> {
    format(it, |options| options)
}

pub fn format_range(
    it: &Snapshot,
    params: DocumentRangeFormattingParams,
) -> Answer<Option<Vec<TextEdit>>> {
    let (bytes, text) = (it.text.bytes(params.range), it.document.text().as_bytes());
    let line_at = |offset: usize| 1 + text.iter().take(offset).filter(|&&it| it == b'\n').count();
    // A range that ends at the start of a line does not touch that line.
    let last = bytes.end.saturating_sub(1).max(bytes.start);
    format(it, |options| options.lines(line_at(bytes.start)..=line_at(last)))
}

/// The layout comes from the settings and not from the editor, so that it is that of `fmt`.
fn format(
    it: &Snapshot,
    narrow: impl FnOnce(FormatOptions) -> FormatOptions,
) -> Answer<Option<Vec<TextEdit>>> {
    let faulty =
        || failure(ErrorCode::RequestFailed, "the settings are faulty, so the layout is not known");
    let settings = it.file.project.settings.as_ref().ok_or_else(faulty)?;
    if it.file.is_excluded {
        return Ok(None);
    }
    let file = mlirkit::parse(it.document.text());
    let formatted = mlirkit::format(&file, &narrow(settings.format_options()));
    if let Some(problem) =
        formatted.diagnostics().iter().find(|it| it.code() == mlirkit::Code::Internal)
    {
        return Err(failure(ErrorCode::InternalError, problem.message()));
    }
    let mut changes = changed_blanks(file.text(), formatted.text());
    if let [first, .., last] = &changes[..]
        && changes.len() > MOST_EDITS
    {
        changes = vec![[0, 1].map(|side| first[side].start..last[side].end)];
    }
    let edit = |[old, new]: [Bytes; 2]| it.text.edit(Span::new(old), &formatted.text()[new]);
    Ok(Some(changes.into_iter().map(edit).collect()))
}

type Bytes = std::ops::Range<usize>;

/// The runs of blanks in which two texts differ. Should anything else differ, the last pair is the
/// rest of both.
fn changed_blanks(old: &str, new: &str) -> Vec<[Bytes; 2]> {
    let (texts, mut offsets, mut changes) = ([old, new], [0, 0], Vec::new());
    loop {
        let rests = [0, 1].map(|side| &texts[side][offsets[side]..]);
        let words = rests.map(|rest| rest.trim_start_matches([' ', '\t', '\r', '\n', '\0']));
        let blanks = [0, 1].map(|side| offsets[side]..texts[side].len() - words[side].len());
        let next = words.map(|it| it.chars().next());
        if next[0] != next[1] {
            changes.push([0, 1].map(|side| offsets[side]..texts[side].len()));
            return changes;
        }
        if old[blanks[0].clone()] != new[blanks[1].clone()] {
            changes.push(blanks.clone());
        }
        let Some(character) = next[0] else { return changes };
        offsets = blanks.map(|it| it.end + character.len_utf8());
    }
}
