//! Holds the architecture to what docs/architecture.md says.

use crate::support::{file_name, files, read};

const LAYERS: &[&str] = &[
    "limits",
    "pipeline",
    "stack",
    "simd",
    "cache",
    "keywords",
    "diagnostic",
    "encoding",
    "lexer",
    "dialect",
    "syntax",
    "lit",
    "format",
    "ir",
    "asm",
    "verify",
    "synthesis",
    "upstream",
    "analysis",
    "import",
    "load",
    "extract",
    "diff",
    "log",
    "edit",
    "editor",
    "reduce",
    "roundtrip",
    "transform",
    "exec",
    "capi",
    "cli",
];

fn leading_name(text: &str) -> &str {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap()
}

fn relative_to_src(path: &std::path::Path) -> &str {
    path.strip_prefix(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap().to_str().unwrap()
}

#[test]
fn a_module_imports_only_from_earlier_layers() {
    for path in files("src", "rs").into_iter().filter(|path| !path.ends_with("src/lib.rs")) {
        let relative = relative_to_src(&path);
        let own = leading_name(relative);
        let rank = LAYERS.iter().position(|layer| *layer == own).expect("every module is a layer");
        // The command is a crate of its own, which sees only the public API.
        if own == "cli" {
            continue;
        }
        for line in read(&path).lines().filter(|line| !line.trim_start().starts_with("//")) {
            for imported in line.split("crate::").skip(1).map(leading_name) {
                assert!(LAYERS[..=rank].contains(&imported), "{relative}: {line}");
            }
        }
    }
}

/// The code that is about particular operations. All other code learns them from grammars and hooks.
const MAY_NAME_OPERATIONS: &[&str] = &[
    "upstream/",
    // The root operation, and the function-like operations that have a grammar in Rust.
    "keywords.rs",
    "lexer/scan.rs",
    "syntax/function/op.rs",
    // Their very job is to translate, make or run particular operations.
    "import/",
    "transform/",
    "exec/",
    "roundtrip/generate/",
    "roundtrip/sample.rs",
    "cli/examples.rs",
];

#[test]
fn only_the_modules_of_the_dialects_name_their_operations_and_types() {
    let grammars = files("grammar/dialects", "ops");
    let dialects: Vec<_> = grammars.iter().map(|path| leading_name(file_name(path))).collect();
    let mut naming = Vec::new();
    for path in files("src", "rs") {
        let source = read(&path);
        let code = source.split("#[cfg(test)]").next().unwrap().lines();
        let code = code.filter(|line| !line.trim_start().starts_with("//"));
        let mut strings = code.flat_map(|line| line.split('"').skip(1));
        let is_name = |string: &str| {
            let name = string.trim_start_matches(['!', '#']).split_once('.');
            name.is_some_and(|(dialect, _)| dialects.contains(&dialect))
        };
        if strings.any(is_name) {
            naming.push(relative_to_src(&path).to_owned());
        }
    }
    assert!(naming.iter().any(|path| path.starts_with("upstream/")));
    naming.retain(|path| !MAY_NAME_OPERATIONS.iter().any(|allowed| path.starts_with(allowed)));
    assert_eq!(naming, [""; 0]);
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
