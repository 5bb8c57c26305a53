//! Findings as a SARIF 2.1.0 log, which code scanning services take.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Finding;
use super::finding::Range;

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Its table describes the rules, so that the manual and the log cannot disagree.
const CODES_PAGE: &str = include_str!("../../../docs/codes.md");

/// Code scanning needs a region, so a finding about a whole file is put here.
const START_OF_FILE: Range = Range { line: 1, column: 1, end_line: 1, end_column: 1 };

pub fn log(findings: &[Finding]) -> Value {
    let codes: BTreeSet<_> = findings.iter().map(|finding| finding.code.as_str()).collect();
    let rules: Vec<_> = codes.into_iter().map(rule).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": { "name": "mlirkit", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
            },
            "columnKind": "unicodeCodePoints",
            "results": findings.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn rule(code: &str) -> Value {
    let row = CODES_PAGE.lines().find(|line| line.starts_with(&format!("| `{code}` |")));
    let cell = |column| row.and_then(|row| row.split('|').nth(column)).map_or(code, str::trim);
    let (meaning, example, remedy) = (cell(2), cell(3), cell(4));
    json!({
        "id": code,
        "shortDescription": message(meaning),
        "fullDescription": message(&format!("{meaning}. Example: {example}.")),
        "help": message(&format!("{remedy}.")),
    })
}

fn result(finding: &Finding) -> Value {
    let related = finding.related.iter().enumerate().map(|(id, related)| {
        json!({
            "id": id,
            "physicalLocation": location(&finding.path, related.range),
            "message": message(&related.message),
        })
    });
    let range = finding.range.unwrap_or(START_OF_FILE);
    json!({
        "ruleId": finding.code.as_str(),
        "level": finding.severity.to_string(),
        "message": message(&finding.message_with_help()),
        "locations": [{ "physicalLocation": location(&finding.path, range) }],
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

/// SARIF reads `{0}` as a placeholder and `[text](target)` as a link. Brackets that form no link
/// are plain text, where a backslash would be shown.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    }
    json!({ "text": text })
}

fn location(path: &str, range: Range) -> Value {
    let scheme = if Path::new(path).is_absolute() { "file://" } else { "" };
    let path = path.replace(MAIN_SEPARATOR, "/");
    let uri = format!("{scheme}{}", utf8_percent_encode(&path, ESCAPED_IN_URI));
    json!({
        "artifactLocation": { "uri": uri },
        "region": {
            "startLine": range.line,
            "startColumn": range.column,
            "endLine": range.end_line,
            "endColumn": range.end_column,
        },
    })
}
