//! Holds the architecture to what docs/architecture.md says.

use crate::support::{files, read};

const LAYERS: &[&str] = &[
    "limits",
    "pipeline",
    "stack",
    "keywords",
    "diagnostic",
    "lexer",
    "dialect",
    "syntax",
    "format",
    "ir",
    "asm",
    "verify",
    "load",
    "edit",
    "roundtrip",
    "transform",
    "exec",
    "capi",
    "cli",
];

fn leading_name(text: &str) -> &str {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap()
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    for path in files("src", "rs").into_iter().filter(|path| !path.ends_with("src/lib.rs")) {
        let relative = path.strip_prefix(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
        let own = leading_name(relative.to_str().unwrap());
        let rank = LAYERS.iter().position(|layer| *layer == own).expect("every module is a layer");
        // The command is a crate of its own, which sees only the public API.
        if own == "cli" {
            continue;
        }
        for line in read(&path).lines().filter(|line| !line.trim_start().starts_with("//")) {
            for imported in line.split("crate::").skip(1).map(leading_name) {
                assert!(LAYERS[..=rank].contains(&imported), "{}: {line}", relative.display());
            }
        }
    }
}

#[test]
fn each_rule_of_the_ebnf_is_a_function_of_the_parser() {
    let parser: String = files("src/syntax/grammar", "rs").iter().map(read).collect();
    let functions: Vec<&str> = parser.split("fn ").map(leading_name).collect();
    let grammar = read("grammar/mlir.ebnf");
    let rules: Vec<&str> =
        grammar.lines().filter(|line| line.contains(" = ")).map(leading_name).collect();
    assert!(rules.len() > 50);
    for rule in rules.into_iter().filter(|rule| !rule.is_empty()) {
        assert!(functions.contains(&rule), "the parser has no `{rule}`");
    }
}
