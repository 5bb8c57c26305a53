//! The life of the server, positions, and what must never end it.

use serde_json::{Value, json};

use super::client::{Client, position, range};
use super::{each, start};
use crate::support::mlirkit;

const URI: &str = "untitled:a";

#[test]
fn the_status_says_whether_it_was_shut_down() {
    for (is_shut_down, status) in [(true, 0), (false, 1)] {
        let mut client = Client::start(&mut mlirkit("lsp --stdio"));
        assert_eq!(client.ask("hover", json!({}))["error"]["code"], -32002);
        client.initialize(json!({}));
        if is_shut_down {
            assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
            assert_eq!(client.ask("hover", json!({}))["error"]["code"], -32600);
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn it_ends_when_the_editor_has_gone() {
    let mut client = start(json!({}));
    drop(client.server.stdin.take());
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn positions_count_in_the_encoding_that_was_agreed() {
    let text = "// Größe\r\n\"my.op\"() {a = \"é😀\", a} : () -> ()\r\n";
    for (offered, agreed, column) in [
        (json!(null), "utf-16", 22),
        (json!(["utf-16", "utf-8"]), "utf-8", 25),
        (json!(["utf-32"]), "utf-32", 21),
        (json!(["ebcdic"]), "utf-16", 22),
    ] {
        let mut client = Client::start(&mut mlirkit("lsp"));
        let capabilities = client.initialize(json!({"general": {"positionEncodings": offered}}));
        assert_eq!(capabilities["positionEncoding"], agreed);
        let key = range((1, column), (1, column + 1));
        assert_eq!(client.open(URI, text)[0]["range"], key, "{agreed}");
        assert!(client.change(json!([{"range": key, "text": "b"}])).is_empty(), "{agreed}");
    }
}

#[test]
fn changes_apply_in_order_and_every_kind_of_line_break_counts() {
    let mut client = start(json!({}));
    client.open(URI, "\u{feff}my.a\rmy.b\r\nmy.c\n");
    let found = client.change(json!([
        {"range": range((0, 99), (1, 99)), "text": "\r\nmy.b {x}"},
        {"range": range((1, 7), (1, 7)), "text": ", x"},
    ]));
    assert_eq!(found[0]["range"], range((1, 9), (1, 10)));
    assert_eq!(found[0]["relatedInformation"][0]["location"]["range"], range((1, 6), (1, 7)));
    assert!(client.change(json!([{"text": "my.new"}])).is_empty());

    client.change(json!([{"range": range((7, 0), (9, 0)), "text": " {a, a}"}]));
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    assert!(client.diagnostics().is_empty());
}

#[test]
fn it_goes_on_after_any_malformed_message() {
    let mut client = start(json!({}));
    client.open(URI, "%a = my.make\nmy.take %a\n");
    for (body, code) in [("{\"id\": 1, ", -32700), ("[1, 2]", -32600), ("", -32700)] {
        client.send_body(body);
        assert_eq!(client.wait_for(|it| it["error"].is_object())["error"]["code"], code);
    }
    client.send_bytes(b"\xff\xfe nonsense\nContent-Length: many\r\n\r\n{\"id\": 2}");
    client.notify("textDocument/didOpen", json!(7));
    client.notify("no/such", json!([]));
    assert_eq!(client.request("no/such", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!(null))["error"]["code"], -32602);
    assert_eq!(client.ask("hover", json!({"position": {"line": -1}}))["error"]["code"], -32602);
    let definition = client.result("definition", json!({"position": position((1, 9))}));
    assert_eq!(definition["range"], range((0, 0), (0, 2)));
}

#[test]
fn a_text_that_has_missed_a_change_is_not_edited() {
    let mut client = start(json!({}));
    client.open(URI, "my.op  %a");
    client.notify(
        "textDocument/didChange",
        json!({"textDocument": {"uri": URI}, "contentChanges": 1}),
    );
    client.wait_for(|it| it["method"] == "window/showMessage");
    let options = json!({"options": {"tabSize": 2, "insertSpaces": true}});
    assert_eq!(client.ask("formatting", options)["error"]["code"], -32602);
}

#[test]
fn every_request_takes_a_position_outside_the_text() {
    let mut client = start(json!({}));
    let methods = "hover completion definition references documentHighlight prepareRename inlayHint \
        selectionRange codeAction rangeFormatting semanticTokens/range";
    for text in ["", "// é", "%a = my.op \"😀\""] {
        client.open(URI, text);
        for place in [(0, 13), (0, 4_000_000_000), (4_000_000_000, 0)] {
            let params = json!({
                "position": position(place),
                "positions": [position(place)],
                "range": range(place, (0, 1)),
                "context": {"includeDeclaration": true, "diagnostics": [], "triggerKind": 1},
                "options": {"tabSize": 2, "insertSpaces": true},
            });
            methods
                .split_whitespace()
                .for_each(|method| drop(client.result(method, params.clone())));
        }
    }
}

#[test]
fn a_cancelled_request_is_answered_once() {
    let mut client = start(json!({}));
    // The server is busy with this text while the next two messages arrive.
    let text = "func.func private @f()\n// -----\n".repeat(20_000);
    let item = json!({"uri": URI, "languageId": "mlir", "version": 1, "text": text});
    client.notify("textDocument/didOpen", json!({"textDocument": item}));
    let id =
        client.send_request("textDocument/documentSymbol", json!({"textDocument": {"uri": URI}}));
    client.notify("$/cancelRequest", json!({"id": id}));
    assert_eq!(client.wait_for(|it| it["id"] == id)["error"]["code"], -32800);
    client.request("shutdown", Value::Null);
    assert!(client.passed.iter().all(|it| it["id"] != id));
}

#[test]
fn a_file_past_a_limit_gets_one_diagnostic() {
    let mut client = start(
        json!({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}),
    );
    let nested = |depth| "module {\n".repeat(depth) + &"}\n".repeat(depth);
    assert_eq!(each(&client.open(URI, &nested(5000)), "code"), ["limit-exceeded"]);
    assert!(client.change(json!([{"text": nested(1000)}])).is_empty());
    assert_eq!(client.result("foldingRange", json!({})).as_array().unwrap().len(), 999);

    let many = client.change(json!([{"text": "my.op {a, a}\n".repeat(150)}]));
    assert_eq!((many.len(), &many[100]["message"]), (101, &json!("50 more findings not shown")));
}
