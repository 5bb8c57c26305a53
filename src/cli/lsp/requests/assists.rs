//! Completions, hovers and inlay hints.

use gen_lsp_types::*;
use mlirkit::editor::{Completion, TokenClass};

use super::{LARGEST_DECORATED, Snapshot};
use crate::lsp::transport::Answer;

pub fn completions(it: &Snapshot, params: CompletionParams) -> Answer<Option<CompletionResponse>> {
    let offset = it.text.offset(params.text_document_position_params.position);
    let item = |(rank, offer): (usize, Completion)| {
        let is_snippet = it.client.has_snippets && offer.snippet.iter().any(|part| part.1);
        let text = match &offer.snippet[..] {
            _ if is_snippet => snippet(&offer.snippet),
            [(plain, false)] => plain.clone(),
            _ => offer.label.clone(),
        };
        CompletionItem {
            kind: Some(kind_of(offer.class)),
            detail: Some(offer.detail).filter(|it| !it.is_empty()),
            sort_text: Some(format!("{rank:05}")),
            filter_text: Some(offer.label.clone()),
            insert_text_format: is_snippet.then_some(InsertTextFormat::Snippet),
            text_edit: Some(CompletionItemTextEdit::TextEdit(it.text.edit(offer.span, text))),
            label: offer.label,
            ..Default::default()
        }
    };
    let offers = it.file.document.iter().flat_map(|document| document.completions(offset));
    let items = offers.enumerate().map(item).collect();
    let list = CompletionList { is_incomplete: true, items, ..Default::default() };
    Ok(Some(CompletionResponse::CompletionList(list)))
}

fn snippet(parts: &[(String, bool)]) -> String {
    let mut stops = 0;
    let part = |(text, is_placeholder): &(String, bool)| {
        let escaped = text.replace('\\', "\\\\").replace('$', "\\$");
        stops += usize::from(*is_placeholder);
        match is_placeholder {
            true if text.is_empty() => format!("${{{stops}}}"),
            true => format!("${{{stops}:{}}}", escaped.replace('}', "\\}")),
            false => escaped,
        }
    };
    parts.iter().map(part).collect()
}

fn kind_of(class: TokenClass) -> CompletionItemKind {
    match class {
        TokenClass::Operation => CompletionItemKind::Function,
        TokenClass::Value => CompletionItemKind::Variable,
        TokenClass::Block | TokenClass::Symbol => CompletionItemKind::Reference,
        TokenClass::Type => CompletionItemKind::Class,
        TokenClass::Attribute => CompletionItemKind::Constant,
        TokenClass::Key => CompletionItemKind::Property,
        TokenClass::Case => CompletionItemKind::EnumMember,
        _ => CompletionItemKind::Keyword,
    }
}

pub fn hover(it: &Snapshot, params: HoverParams) -> Answer<Option<Hover>> {
    let offset = it.text.offset(params.text_document_position_params.position);
    let section = |(heading, code): (&str, String)| {
        let code = if it.client.has_markdown { fenced(&code) } else { code };
        if heading.is_empty() { code } else { format!("{heading}:\n{code}") }
    };
    let kind = if it.client.has_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    Ok(it.document.hover(offset).map(|hover| {
        let value = Vec::from_iter(hover.sections.into_iter().map(section)).join("\n\n");
        let range = Some(it.text.range(hover.span));
        Hover { contents: Contents::MarkupContent(MarkupContent { kind, value }), range }
    }))
}

/// The fence is longer than any run of backticks in the code, so that the code stays text.
fn fenced(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}mlir\n{code}\n{fence}")
}

pub fn inlay_hints(it: &Snapshot, params: InlayHintParams) -> Answer<Option<Vec<InlayHint>>> {
    let hint = |(offset, ty)| InlayHint {
        position: it.text.position(offset),
        label: Label::String(format!(": {ty}")),
        kind: Some(InlayHintKind::Type),
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: None,
    };
    let bytes = Some(it.text.bytes(params.range)).filter(|it| it.len() <= LARGEST_DECORATED);
    Ok(bytes.map(|bytes| it.document.omitted_types(bytes).into_iter().map(hint).collect()))
}
