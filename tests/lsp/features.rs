//! Each request, on a text with CRLF, characters beyond ASCII and an error.

use serde_json::{Value, json};

use super::client::{Client, range};
use super::{applied, bytes_of, each, position_in, start, uri};
use crate::support::Project;

const TEXT: &str = r#"// Größe
// 😀
#map = affine_map<(d0) -> (d0)>
module @outer {
  func.func @f(%size: index) -> i1 {
    "my.note"() {text = "😀```"} : () -> () loc("model.py":3:4) %next = affine.apply #map(%size)
    %less = arith.cmpi slt,  %next,%size : index
    return %less : i1
  }
  func.func @broken(%size: index) {
    %same = arith.cmpi eqq, %size, %size : index
    return
  }
}
"#;

struct Opened {
    client: Client,
    text: String,
    project: Project,
    diagnostics: Vec<Value>,
}

fn opened(capabilities: Value) -> Opened {
    let (project, text) = (Project::new(&[("my models/model.py", "")]), TEXT.replace('\n', "\r\n"));
    let mut client = start(json!({"textDocument": capabilities}));
    let diagnostics = client.open(&uri(&project, "my models/a.mlir"), &text);
    Opened { client, text, project, diagnostics }
}

impl Opened {
    /// Asks at the second byte of the first `needle`.
    fn at(&mut self, method: &str, needle: &str, mut params: Value) -> Value {
        params["position"] = position_in(&self.text, self.text.find(needle).unwrap() + 1);
        self.client.ask(method, params)
    }

    /// The line and the text of a range.
    fn place(&self, range: &Value) -> (u64, &str) {
        (range["start"]["line"].as_u64().unwrap(), &self.text[bytes_of(&self.text, range)])
    }

    fn places(&self, list: &Value) -> Vec<(u64, &str)> {
        list.as_array().unwrap().iter().map(|it| self.place(&it["range"])).collect()
    }

    fn edited(&self, workspace_edit: &Value) -> String {
        applied(&self.text, &workspace_edit["changes"][&self.client.uri])
    }
}

#[test]
fn a_suggestion_has_a_quick_fix() {
    let mut it = opened(json!({}));
    assert_eq!(it.places(&json!(it.diagnostics)), [(10, "eqq")]);
    assert!(it.diagnostics[0]["message"].as_str().unwrap().ends_with("; did you mean `eq`?"));
    let mut actions = |line| {
        let params = json!({"range": range((line, 0), (line, 0)), "context": {"diagnostics": []}});
        it.client.result("codeAction", params)
    };
    let (elsewhere, actions) = (actions(3), actions(10));
    assert_eq!((elsewhere, &actions[0]["title"]), (json!([]), &json!("Change to `eq`")));
    assert_eq!(it.edited(&actions[0]["edit"]), it.text.replace("eqq", "eq"));
}

#[test]
fn names_lead_to_their_definition_and_uses() {
    let mut it = opened(json!({}));
    let definition = it.at("definition", "%next,", json!({}));
    assert_eq!(it.place(&definition["result"]["range"]), (5, "%next"));
    for (has_definition, lines) in [(true, &[4, 5, 6][..]), (false, &[5, 6])] {
        let found = it.at(
            "references",
            "%size)",
            json!({"context": {"includeDeclaration": has_definition}}),
        );
        assert_eq!(
            it.places(&found["result"]),
            Vec::from_iter(lines.iter().map(|&line| (line, "%size")))
        );
    }
    let highlights = &it.at("documentHighlight", "#map(", json!({}))["result"];
    assert_eq!(it.places(highlights), [(2, "#map"), (5, "#map")]);
    assert_eq!([&highlights[0]["kind"], &highlights[1]["kind"]], [3, 2]);
}

#[test]
fn a_name_can_be_changed_unless_that_is_taken() {
    let mut it = opened(json!({}));
    let prepared = it.at("prepareRename", "%next,", json!({}));
    assert_eq!(it.place(&prepared["result"]), (6, "%next"));
    let renamed = it.at("rename", "%next,", json!({"newName": "%later"}));
    assert_eq!(it.edited(&renamed["result"]), it.text.replace("%next", "%later"));
    let refused = it.at("rename", "%next,", json!({"newName": "less"}));
    assert_eq!(refused["error"]["message"], "`%next` cannot be called `%less`: the name is taken");
}

#[test]
fn a_file_location_is_a_link_and_a_definition() {
    let mut it = opened(json!({}));
    let (links, source) =
        (it.client.result("documentLink", json!({})), uri(&it.project, "my models/model.py"));
    assert_eq!(it.places(&links), [(5, "\"model.py\":3:4")]);
    assert_eq!(links[0]["target"], format!("{source}#L3,4"));
    let definition = it.at("definition", "model.py", json!({}));
    assert_eq!(definition["result"], json!({"uri": source, "range": range((2, 3), (2, 3))}));
}

#[test]
fn the_outline_is_nested_for_a_client_that_can_show_that() {
    let mut it = opened(json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}));
    let outline = it.client.result("documentSymbol", json!({}));
    let members = outline[0]["children"].as_array().unwrap();
    assert_eq!(each(members, "detail"), ["func.func (index) -> i1", "func.func (index) -> ()"]);
    assert_eq!(it.place(&members[1]["selectionRange"]), (9, "@broken"));

    let list = opened(json!({})).client.result("documentSymbol", json!({}));
    assert_eq!(each(list.as_array().unwrap(), "name"), ["@outer", "@f", "@broken"]);
    assert_eq!(list[2]["containerName"], "@outer");
}

#[test]
fn the_dumps_of_a_log_are_entries_of_the_outline_and_fold() {
    let mut it = opened(json!({}));
    let dump = "// -----// IR Dump After CSE (cse) //----- //\nt.func @f()\n\n";
    assert!(
        it.client
            .open(&uri(&it.project, "log.mlir"), &format!("{dump}It's over.\n{dump}"))
            .is_empty()
    );
    let list = it.client.result("documentSymbol", json!({}));
    assert_eq!(
        each(list.as_array().unwrap(), "name"),
        ["1: after cse", "@f", "2: after cse", "@f"]
    );
    assert_eq!(list[3]["containerName"], "2: after cse");
    assert_eq!(
        it.client.result("foldingRange", json!({}))[1],
        json!({"startLine": 4, "endLine": 5})
    );
}

#[test]
fn regions_and_comments_fold_and_selections_grow() {
    let mut it = opened(json!({}));
    let expected = json!([
        {"startLine": 0, "endLine": 1, "kind": "comment"},
        {"startLine": 3, "endLine": 12},
        {"startLine": 4, "endLine": 7},
        {"startLine": 9, "endLine": 11},
    ]);
    assert_eq!(it.client.result("foldingRange", json!({})), expected);

    let positions = [position_in(&it.text, it.text.find("%less :").unwrap())];
    let selections = it.client.result("selectionRange", json!({"positions": positions}));
    let outwards = std::iter::successors(Some(&selections[0]), |it| it.get("parent"));
    let texts = Vec::from_iter(outwards.map(|selection| it.place(&selection["range"]).1));
    assert_eq!(texts[..2], ["%less", "return %less : i1"]);
    assert!(texts[3].starts_with("func.func @f") && texts.last().unwrap().starts_with("#map"));
}

#[test]
fn formatting_changes_what_fmt_changes() {
    let mut it = opened(json!({}));
    let options = json!({"tabSize": 8, "insertSpaces": false});
    let text = "my.a  {a=\"😀\",b}\r\n   my.b  %x\r\nmy.c  %y";
    it.client.change(json!([{"text": text}]));
    let edits = it.client.result("formatting", json!({"options": options}));
    assert_eq!(
        applied(text, &edits),
        mlirkit::format(&mlirkit::parse(text), &Default::default()).text()
    );
    assert!(each(edits.as_array().unwrap(), "newText").iter().all(|it| it.trim().is_empty()));

    let edits = it
        .client
        .result("rangeFormatting", json!({"range": range((0, 0), (1, 0)), "options": options}));
    assert_eq!(applied(text, &edits), "my.a {a = \"😀\", b}\r\n   my.b  %x\r\nmy.c  %y");
}

#[test]
fn tokens_have_the_types_of_the_legend() {
    let mut it = opened(json!({}));
    let legend = &Client::start(&mut crate::support::mlirkit("lsp")).initialize(json!({}))["semanticTokensProvider"]
        ["legend"];
    let mut decoded = |method, params| {
        let data: Vec<usize> =
            serde_json::from_value(it.client.result(method, params)["data"].take()).unwrap();
        let mut start = (0, 0);
        Vec::from_iter(data.chunks(5).map(|token| {
            start = (start.0 + token[0], token[1] + if token[0] == 0 { start.1 } else { 0 });
            let bytes = bytes_of(&it.text, &range(start, (start.0, start.1 + token[2])));
            format!("{} {}", &it.text[bytes], legend["tokenTypes"][token[3]].as_str().unwrap())
        }))
    };
    let line = decoded("semanticTokens/range", json!({"range": range((6, 0), (7, 0))}));
    let expected = "%less variable, arith.cmpi function, slt enumMember, %next variable, %size variable, index type";
    assert_eq!(line.join(", "), expected);
    let all = decoded("semanticTokens/full", json!({})).join(", ");
    assert!(
        all.starts_with("// Größe comment, // 😀 comment, #map macro") && all.contains(expected)
    );
    assert!(all.contains("text property, \"😀```\" string, loc keyword"), "{all}");
}

#[test]
fn an_operation_is_completed_with_a_snippet_if_the_client_has_them() {
    let snippet = "arith.cmpi ${1:predicate}, %${2:lhs}, %${3:rhs} : ${4:lhs_type}";
    for (has_snippets, expected) in [(true, snippet), (false, "arith.cmpi")] {
        let mut it =
            opened(json!({"completion": {"completionItem": {"snippetSupport": has_snippets}}}));
        it.client.change(json!([{"range": range((6, 19), (6, 99)), "text": ""}]));
        let items = it.at("completion", "cmpi slt", json!({}))["result"]["items"].take();
        let item = items.as_array().unwrap().iter().find(|it| it["label"] == "arith.cmpi").unwrap();
        assert_eq!(item["textEdit"]["newText"], expected);
        assert_eq!(it.place(&item["textEdit"]["range"]), (6, "arith.c"));
    }
}

#[test]
fn a_hover_keeps_the_users_text_as_code() {
    let mut it = opened(json!({"hover": {"contentFormat": ["markdown"]}}));
    it.client.change(json!([{"range": range((2, 7), (2, 99)), "text": "\"``` *a*\""}]));
    let hover = it.at("hover", "#map =", json!({}));
    assert_eq!(hover["result"]["contents"]["value"], "````mlir\n#map = \"``` *a*\"\n````");

    let plain = opened(json!({})).at("hover", "%less :", json!({}));
    let expected = "%less : i1\n\nDefined by:\n%less = arith.cmpi slt, %next,%size : index";
    assert_eq!(plain["result"]["contents"], json!({"kind": "plaintext", "value": expected}));
}

#[test]
fn hints_follow_the_names_whose_types_are_left_out() {
    let mut it = opened(json!({}));
    let hints = it.client.result("inlayHint", json!({"range": range((0, 0), (99, 0))}));
    assert_eq!(each(hints.as_array().unwrap(), "label"), [": index", ": i1"]);
    assert_eq!(
        hints[0]["position"],
        position_in(&it.text, it.text.find(" = affine.apply").unwrap())
    );
}
