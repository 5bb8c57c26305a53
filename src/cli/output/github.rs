//! Findings as workflow commands, which GitHub Actions shows beside the lines.

use mlirkit::Severity;

use super::Finding;

pub fn annotation(finding: &Finding) -> String {
    let command = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        _ => "notice",
    };
    let mut properties =
        format!("title=mlirkit ({}),file={}", finding.code, property(&finding.path));
    if let Some(range) = finding.range {
        properties += &format!(",line={},endLine={}", range.line, range.end_line);
        // GitHub takes columns only within one line.
        if range.line == range.end_line {
            properties += &format!(",col={},endColumn={}", range.column, range.end_column);
        }
    }
    // The job's log shows only the message, so the message repeats the file and line.
    format!("::{command} {properties}::{}\n", data(&finding.to_string()))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
