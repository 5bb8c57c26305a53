//! Answers the requests about a document, each from a snapshot of its file.

mod assists;
mod edits;
mod navigation;
mod structure;
mod tokens;
mod workers;

use gen_lsp_types::{self as lsp, Request};
use lsp_server::ErrorCode;
use mlirkit::editor::Document;
use serde_json::Value;

pub use workers::{Workers, catch_bug};

use super::capabilities::Client;
use super::file::OpenFile;
use super::text::Text;
use super::transport::{Answer, failure};

/// How many bytes get colours or hints at once. Some editors ask for those of the whole file after
/// each change, and would stall on more.
const LARGEST_DECORATED: usize = 1 << 20;

pub struct Snapshot<'a> {
    file: &'a OpenFile,
    text: &'a Text,
    document: &'a Document,
    client: &'a Client,
}

/// How soon an answer is needed, and how much of the file it may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// The user waits, and the answer mostly needs one function.
    Local,
    /// The user waits, and the answer may need the whole file.
    Whole,
    /// The editor asks again after each change, so the answer is dropped if one comes first.
    Background,
}

type Respond = Box<dyn FnOnce(&OpenFile, &Client, Value) -> Answer + Send>;

pub struct Handler {
    urgency: Urgency,
    respond: Respond,
}

pub fn handler(method: &str) -> Option<Handler> {
    use Urgency::*;
    let handlers = [
        on::<lsp::CodeActionRequest>(Local, edits::quick_fixes),
        on::<lsp::CompletionRequest>(Local, assists::completions),
        on::<lsp::DefinitionRequest>(Local, navigation::definition),
        on::<lsp::HoverRequest>(Local, assists::hover),
        on::<lsp::SelectionRangeRequest>(Local, structure::selection_ranges),
        on::<lsp::SemanticTokensRangeRequest>(Local, tokens::in_range),
        on::<lsp::DocumentFormattingRequest>(Whole, edits::format_document),
        on::<lsp::DocumentRangeFormattingRequest>(Whole, edits::format_range),
        on::<lsp::PrepareRenameRequest>(Whole, edits::prepare_rename),
        on::<lsp::ReferencesRequest>(Whole, navigation::references),
        on::<lsp::RenameRequest>(Whole, edits::rename),
        on::<lsp::DocumentHighlightRequest>(Background, navigation::highlights),
        on::<lsp::DocumentLinkRequest>(Background, navigation::links),
        on::<lsp::DocumentSymbolRequest>(Background, structure::symbols),
        on::<lsp::FoldingRangeRequest>(Background, structure::folds),
        on::<lsp::InlayHintRequest>(Background, assists::inlay_hints),
        on::<lsp::SemanticTokensRequest>(Background, tokens::in_document),
    ];
    handlers.into_iter().find(|(name, _)| *name == method).map(|(_, handler)| handler)
}

fn on<Kind: Request + 'static>(
    urgency: Urgency,
    answer: fn(&Snapshot, Kind::Params) -> Answer<Kind::Result>,
) -> (&'static str, Handler) {
    let respond = move |file: &OpenFile, client: &Client, params| {
        let params = serde_json::from_value(params);
        let params = params.map_err(|it| failure(ErrorCode::InvalidParams, it.to_string()))?;
        // A grammar has diagnostics and their fixes, and otherwise the answers of an empty file.
        let empty = || file.project.open(String::new());
        let document = &file.document.clone().unwrap_or_else(empty);
        let result = answer(&Snapshot { file, text: &file.text, document, client }, params)?;
        serde_json::to_value(result).map_err(|it| failure(ErrorCode::InternalError, it.to_string()))
    };
    (Kind::METHOD.as_str(), Handler { urgency, respond: Box::new(respond) })
}
