//! What the client can do, and what the server tells it that it can.

use std::path::PathBuf;

use mlirkit::editor::TokenClass;
use serde_json::{Value, json};
use url::Url;

use super::text::Encoding;
use crate::input::resolved;

const ENCODINGS: [(&str, Encoding); 3] =
    [("utf-8", Encoding::Utf8), ("utf-32", Encoding::Utf32), ("utf-16", Encoding::Utf16)];

/// The protocol's standard name for each class, so that every theme has a colour for it.
pub const TOKEN_TYPES: [(TokenClass, &str); 12] = [
    (TokenClass::Operation, "function"),
    (TokenClass::Value, "variable"),
    (TokenClass::Block, "label"),
    (TokenClass::Symbol, "namespace"),
    (TokenClass::Type, "type"),
    (TokenClass::Attribute, "macro"),
    (TokenClass::Key, "property"),
    (TokenClass::Case, "enumMember"),
    (TokenClass::Keyword, "keyword"),
    (TokenClass::Number, "number"),
    (TokenClass::String, "string"),
    (TokenClass::Comment, "comment"),
];

#[derive(Default)]
pub struct Client {
    pub encoding: Encoding,
    pub root: Option<PathBuf>,
    pub has_markdown: bool,
    pub has_snippets: bool,
    pub has_nested_symbols: bool,
    pub has_token_ranges: bool,
    /// The requests that make it ask for colours and hints again.
    pub refreshes: Vec<&'static str>,
}

/// Takes the parameters of `initialize`, and also gives its result. They are read as plain JSON,
/// so that a capability in an unexpected shape is only a missing one.
pub fn negotiate(params: &Value) -> (Client, Value) {
    let (all, document) = (&params["capabilities"], &params["capabilities"]["textDocument"]);
    let has =
        |list: &Value, item: &str| list.as_array().is_some_and(|it| it.contains(&item.into()));
    let offered = ENCODINGS.iter().find(|it| has(&all["general"]["positionEncodings"], it.0));
    let &(encoding_name, encoding) = offered.unwrap_or(&ENCODINGS[2]);
    let root = params["workspaceFolders"][0]["uri"].as_str().or(params["rootUri"].as_str());
    let refreshes = [
        ("semanticTokens", "workspace/semanticTokens/refresh"),
        ("inlayHint", "workspace/inlayHint/refresh"),
    ];
    let refreshes =
        refreshes.into_iter().filter(|it| all["workspace"][it.0]["refreshSupport"] == true);
    let token_ranges = &document["semanticTokens"]["requests"]["range"];
    let client = Client {
        encoding,
        root: root.and_then(path_of),
        has_markdown: has(&document["hover"]["contentFormat"], "markdown"),
        has_snippets: document["completion"]["completionItem"]["snippetSupport"] == true,
        has_nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
        has_token_ranges: token_ranges == true || token_ranges.is_object(),
        refreshes: refreshes.map(|it| it.1).collect(),
    };
    let capabilities = json!({
        "positionEncoding": encoding_name,
        "textDocumentSync": {"openClose": true, "change": 2, "save": true},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "completionProvider": {"triggerCharacters": ["%", "^", "@", "#", "!", ".", "<"]},
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "documentHighlightProvider": true,
        "documentLinkProvider": {},
        "documentRangeFormattingProvider": true,
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "selectionRangeProvider": true,
        "semanticTokensProvider": {
            "legend": {"tokenTypes": TOKEN_TYPES.map(|it| it.1), "tokenModifiers": []},
            "full": true,
            "range": true,
        },
    });
    let server = json!({"name": "mlirkit", "version": env!("CARGO_PKG_VERSION")});
    (client, json!({"capabilities": capabilities, "serverInfo": server}))
}

pub fn path_of(uri: &str) -> Option<PathBuf> {
    Some(resolved(&Url::parse(uri).ok()?.to_file_path().ok()?))
}
