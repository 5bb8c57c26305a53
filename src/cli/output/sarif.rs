//! Findings as a SARIF 2.1.0 log, which code scanning services take.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Finding;
use super::finding::Range;

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn log(findings: &[Finding]) -> Value {
    let codes: BTreeSet<_> = findings.iter().map(|finding| finding.code.as_str()).collect();
    let rules: Vec<_> = codes.into_iter().map(|code| json!({ "id": code })).collect();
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

fn result(finding: &Finding) -> Value {
    let related = finding.related.iter().enumerate().map(|(id, related)| {
        json!({
            "id": id,
            "physicalLocation": location(&finding.path, Some(related.range)),
            "message": message(&related.message),
        })
    });
    json!({
        "ruleId": finding.code.as_str(),
        "level": finding.severity.to_string(),
        "message": message(&finding.message_with_help()),
        "locations": [{ "physicalLocation": location(&finding.path, finding.range) }],
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

/// Braces would be placeholders, and square brackets links.
fn message(text: &str) -> Value {
    let escapes = [("{", "{{"), ("}", "}}"), ("[", "\\["), ("]", "\\]")];
    json!({ "text": escapes.iter().fold(text.to_owned(), |text, (raw, safe)| text.replace(raw, safe)) })
}

fn location(path: &str, range: Option<Range>) -> Value {
    let scheme = if Path::new(path).is_absolute() { "file://" } else { "" };
    let path = path.replace(MAIN_SEPARATOR, "/");
    let uri = format!("{scheme}{}", utf8_percent_encode(&path, ESCAPED_IN_URI));
    let mut location = json!({ "artifactLocation": { "uri": uri } });
    if let Some(range) = range {
        location["region"] = json!({
            "startLine": range.line,
            "startColumn": range.column,
            "endLine": range.end_line,
            "endColumn": range.end_column,
        });
    }
    location
}
