//! Settings, grammars and baselines, as they are and as they change.

use serde_json::{Value, json};

use super::client::{position, range};
use super::{applied, each, start, uri};
use crate::support::Project;

const GRAMMAR: &str =
    "ops 1;\ndialect shop;\nop pay { operands sum; syntax $sum attr-dict `:` type($sum); }\n";
const SETTINGS: &str = "dialects = [\"shop.ops\"]\n";
const TEXT: &str = "func.func @f(%a: i8) {\nshop.pey %a : i8\nreturn\n}\n";

fn format_options() -> Value {
    json!({"options": {"tabSize": 2, "insertSpaces": true}})
}

#[test]
fn diagnostics_are_those_of_check() {
    let project = Project::new(&[("mlirkit.toml", "")]);
    let mut client = start(json!({"general": {"positionEncodings": ["utf-32"]}}));
    for name in ["names", "symbols", "frameworks", "custom-forms"] {
        let text = crate::support::read(format!("snapshots/check/{name}.mlir"));
        project.write("a.mlir", &text);
        let findings: Vec<Value> =
            serde_json::from_str(&project.run("check --output-format json").out).unwrap();
        let expected = findings.iter().map(|it| {
            let [line, column] =
                ["line", "column"].map(|key| it["range"][key].as_u64().unwrap() as usize - 1);
            (position((line, column)), it["code"].clone())
        });
        let found = client.open(&uri(&project, "a.mlir"), &text);
        assert!(!found.is_empty());
        let found = found.iter().map(|it| (it["range"]["start"].clone(), it["code"].clone()));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{name}");
    }
}

#[test]
fn changes_on_disk_take_effect_without_a_word_from_the_editor() {
    let project = Project::new(&[("shop.ops", GRAMMAR)]);
    let mut client = start(json!({"workspace": {"inlayHint": {"refreshSupport": true}}}));
    assert!(client.open(&uri(&project, "deep/a.mlir"), TEXT).is_empty());

    project.write("mlirkit.toml", SETTINGS);
    let found = client.diagnostics();
    assert_eq!((&found[0]["code"], &found[0]["severity"]), (&json!("unknown-name"), &json!(2)));
    client.wait_for(|it| it["method"] == "workspace/inlayHint/refresh");

    project.write("shop.ops", GRAMMAR.replace("op pay", "op pay, pey"));
    assert!(client.diagnostics().is_empty());
}

#[test]
fn the_settings_choose_the_mode_the_layout_and_the_files() {
    let settings = format!("{SETTINGS}check = \"strict\"\nindent = 4\nexclude = [\"theirs/\"]");
    let project =
        Project::new(&[("mlirkit.toml", &*settings), ("shop.ops", GRAMMAR), ("theirs/a.mlir", "")]);
    let mut client = start(json!({}));
    assert_eq!(client.open(&uri(&project, "a.mlir"), TEXT)[0]["severity"], 1);
    assert!(
        applied(TEXT, &client.result("formatting", format_options())).contains("\n    return\n")
    );

    assert!(client.open(&uri(&project, "theirs/a.mlir"), TEXT).is_empty());
    assert_eq!(client.result("formatting", format_options()), Value::Null);
    assert!(client.result("definition", json!({"position": position((1, 10))})).is_object());
}

#[test]
fn the_baseline_holds_back_what_it_lists() {
    let project =
        Project::new(&[("mlirkit.toml", "baseline = \"accepted\""), ("a.mlir", "my.old {a, a}\n")]);
    project.run("check --update-baseline");
    let mut client = start(json!({}));
    assert!(client.open(&uri(&project, "a.mlir"), &project.read("a.mlir")).is_empty());
    let found = client.change(json!([{"range": range((0, 0), (0, 0)), "text": "my.new {b, b}\n"}]));
    assert_eq!(each(&found, "message"), ["this dictionary already has the key `b`"]);
}

#[test]
fn faulty_settings_are_named_once_and_leave_the_syntax_to_check() {
    let project = Project::new(&[("mlirkit.toml", SETTINGS)]);
    let mut client = start(json!({}));
    let found = client.open(&uri(&project, "a.mlir"), &format!("{TEXT}arith.addi %lost {{a, a}}"));
    assert_eq!(each(&found, "code"), ["duplicate-key"]);
    let warning = client.wait_for(|it| it["method"] == "window/showMessage");
    let message = warning["params"]["message"].as_str().unwrap();
    assert!(message.contains("mlirkit.toml:1:13: error: there is no such file"), "{message}");
    client.notify("workspace/didChangeConfiguration", json!({"settings": {}}));
    assert_eq!(client.ask("formatting", format_options())["error"]["code"], -32803);
    assert!(client.passed.is_empty(), "{:?}", client.passed);

    project.write("shop.ops", GRAMMAR);
    assert!(each(&client.diagnostics(), "code").contains(&"unknown-name"));
}

#[test]
fn a_grammar_gets_diagnostics_and_fixes_before_it_is_saved() {
    let project = Project::new(&[("mlirkit.toml", SETTINGS), ("shop.ops", GRAMMAR)]);
    let mut client = start(json!({}));
    for name in ["shop.ops", "unlisted.ops"] {
        assert!(client.open(&uri(&project, name), GRAMMAR).is_empty());
        for (right, wrong) in [("syntax $sum", "syntax $sun"), ("operands", "operand")] {
            let text = GRAMMAR.replace(right, wrong);
            assert_eq!(each(&client.change(json!([{"text": text}])), "code"), ["invalid-grammar"]);
            let params = json!({"range": range((2, 0), (2, 0)), "context": {"diagnostics": []}});
            let actions = client.result("codeAction", params);
            assert_eq!(applied(&text, &actions[0]["edit"]["changes"][&client.uri]), GRAMMAR);
        }
        assert_eq!(client.result("formatting", format_options()), json!([]));
        assert_eq!(
            client.result("completion", json!({"position": position((0, 0))}))["items"],
            json!([])
        );
    }
}
