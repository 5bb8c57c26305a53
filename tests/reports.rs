//! The output formats for programs.

use serde_json::{Value, json};

use crate::support::{Project, mlirkit, read, run};

const TWICE: &str = "// größe\ndemo.op \"é\" {a, a}\n";

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error}: {text}"))
}

#[test]
fn json_has_each_finding_with_its_place() {
    let project = Project::new(&[("a.mlir", TWICE), ("clean.mlir", "")]);
    let done = project.run("check --output-format json a.mlir gone.mlir");
    let findings = parsed(&done.out);
    assert_eq!(done.status, Some(2));
    assert_eq!(
        findings[0]["range"],
        json!({"line": 2, "column": 17, "end_line": 2, "end_column": 18})
    );
    assert_eq!(findings[0]["related"][0]["range"]["column"], 14);
    assert_eq!(
        [0, 1].map(|at| json!([
            findings[at]["path"],
            findings[at]["code"],
            findings[at]["severity"]
        ])),
        [json!(["a.mlir", "duplicate-key", "error"]), json!(["gone.mlir", "file-access", "error"])]
    );
    assert_eq!(project.run("check --output-format json clean.mlir").out, "[]\n");
}

#[test]
fn fmt_check_points_at_the_first_change() {
    let project = Project::new(&[("a.mlir", "a.b\nc.d( %x )\n")]);
    let done = project.run("fmt --check --output-format github");
    assert_eq!(done.status, Some(1));
    assert_eq!(
        done.out,
        "::error title=mlirkit (unformatted),file=a.mlir,line=2,endLine=2,col=5,endColumn=5::\
         a.mlir:2:5: error: would be reformatted; run `mlirkit fmt`\n"
    );
    assert_eq!(run(&mut mlirkit("fmt --output-format json -"), "a.b").status, Some(2));
}

#[cfg(unix)]
#[test]
fn no_text_of_a_file_becomes_a_workflow_command() {
    let text = "\"##[error]x.y\"() {\"%0A\\n::stop\", \"%0A\\n::stop\"} : () -> ()\n".repeat(150);
    let project = Project::new(&[("::a,b\n::warning::%0A.mlir", text)]);
    let done = project.run("check --output-format github");
    assert_eq!(done.out.lines().count(), 101);
    for line in done.out.lines() {
        let (properties, message) = line.strip_prefix("::").unwrap().split_once("::").unwrap();
        assert!(properties.contains(",file=%3A%3Aa%2Cb%0A%3A%3Awarning%3A%3A%250A.mlir"), "{line}");
        assert!(message.starts_with("::a,b%0A::warning::%250A.mlir:"), "{line}");
    }
    assert!(!done.err.contains("::") && !done.err.contains("##["), "{}", done.err);
}

#[test]
fn sarif_names_its_rules_and_escapes_paths_and_messages() {
    let project = Project::new(&[("a b#é.mlir", TWICE), ("c.mlir", "a.b {")]);
    let log = parsed(&project.run("check --output-format sarif").out);
    let (driver, results) = (&log["runs"][0]["tool"]["driver"], &log["runs"][0]["results"]);
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(driver["rules"][0]["id"], results[0]["ruleId"]);
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": {"uri": "a%20b%23%C3%A9.mlir"},
            "region": {"startLine": 2, "startColumn": 17, "endLine": 2, "endColumn": 18},
        })
    );
    assert!(results[1]["message"]["text"].as_str().unwrap().contains("`}}`"), "{}", results[1]);
}

#[test]
fn sarif_has_what_code_scanning_requires() {
    let log =
        parsed(&Project::new(&[("a.mlir", "")]).run("check --output-format sarif gone.mlir").out);
    let (rule, result) =
        (&log["runs"][0]["tool"]["driver"]["rules"][0], &log["runs"][0]["results"][0]);
    let text = |key: &str| rule[key]["text"].as_str().unwrap();
    assert_eq!(text("shortDescription"), "A file or folder that cannot be read or written");
    assert!(text("fullDescription").contains("written. Example: A read-only file"), "{rule}");
    assert!(text("help").starts_with("Check the path"), "{rule}");
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 1);

    for row in read("docs/codes.md").lines().filter(|line| line.starts_with("| `")) {
        let cells = row.split('|').filter(|cell| !cell.trim().is_empty());
        assert!(cells.count() == 4 && !row.contains("]("), "this cannot describe a rule: {row}");
    }
}

#[test]
fn sarif_escapes_square_brackets_only_where_they_would_form_a_link() {
    let message = |key: &str| {
        let text = format!("#a = {{\"{key}\", \"{key}\"}}");
        let log = parsed(&run(&mut mlirkit("check --output-format sarif -"), text).out);
        log["runs"][0]["results"][0]["message"]["text"].as_str().unwrap().to_owned()
    };
    assert!(message("a[0]").contains("a[0]"), "{}", message("a[0]"));
    assert!(message("[here](0)").contains(r"\[here\](0)"), "{}", message("[here](0)"));
}
