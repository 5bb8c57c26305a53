//! The text of a baseline file. Users keep these files, so version 1 may never change.

use std::collections::BTreeMap;

use mlirkit::{Code, Diagnostic, Span};

use super::entries::{Entries, Key};

const VERSION: &str = "baseline 1";
const HEADING: &str = "\
# The findings that `mlirkit check` holds back. `mlirkit check --update-baseline` writes this file.
# Each line has a path, a code, the op at fault with a hash of its text, and a count.";

/// The entries of each path.
pub type Files = BTreeMap<String, Entries>;

pub fn write(files: &Files) -> String {
    let mut text = format!("{HEADING}\n{VERSION}\n");
    for (path, entries) in files {
        let is_special = |it: char| it.is_whitespace() || it.is_control() || "\"#".contains(it);
        let quoted =
            path.contains(is_special).then(|| serde_json::Value::from(&**path).to_string());
        for (Key { code, fingerprint }, count) in &entries.0 {
            text += &format!("{} {code} {fingerprint} {count}\n", quoted.as_ref().unwrap_or(path));
        }
    }
    text
}

pub fn parse(text: &str) -> Result<Files, Diagnostic> {
    let fault = |line: &str, message: &str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        Diagnostic::new(Code::InvalidSettings, Span::new(start..start + line.len()), message)
    };
    let lines = text.split(['\n', '\r']).map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    match lines.next() {
        None => {}
        Some(line) if line.split_whitespace().eq(VERSION.split(' ')) => {}
        Some(line) if line.starts_with("baseline ") => {
            return Err(fault(line, "this version of the baseline needs a later mlirkit"));
        }
        Some(line) => return Err(fault(line, "this is no baseline: expected `baseline 1`")),
    }
    let mut files = Files::new();
    for line in lines {
        let (path, key, count) = entry(line).ok_or_else(|| {
            let message = "expected a path, a code, a fingerprint and a count; to start afresh, delete the baseline and run `mlirkit check --update-baseline`";
            fault(line, message)
        })?;
        // A merge that keeps both sides may repeat an entry.
        let known = files.entry(path).or_default().0.entry(key).or_default();
        *known = count.max(*known);
    }
    Ok(files)
}

/// `test/a.mlir undefined-name arith.addi:0123456789abcdef 2`
fn entry(line: &str) -> Option<(String, Key, usize)> {
    let mut rest = line;
    let mut last_field = || {
        let (before, field) = rest.rsplit_once([' ', '\t'])?;
        rest = before.trim_end();
        Some(field)
    };
    let (count, fingerprint, code) = (last_field()?, last_field()?, last_field()?);
    let path = if rest.starts_with('"') { serde_json::from_str(rest).ok()? } else { rest.into() };
    let key = Key { code: code.into(), fingerprint: fingerprint.into() };
    Some((path, key, count.parse::<u32>().ok()? as usize))
}
