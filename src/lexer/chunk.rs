//! Cuts a test file into the parts that its tools read one at a time.

use std::ops::Range;

use memchr::memmem;

use super::trivia;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::limits::MAX_FILE_BYTES;

const SPLIT_MARKER: &str = "// -----";
pub const SECTION_MARKER: &str = "//--- ";

/// Whole lines of a file, with names of their own.
#[derive(Debug, PartialEq, Eq)]
pub struct Part {
    pub range: Range<usize>,
    /// False for a `split-file` section in another language.
    pub is_mlir: bool,
}

impl Part {
    /// Whether it is invalid on purpose.
    pub fn expects_errors(&self, file: &str) -> bool {
        memmem::find(&file.as_bytes()[self.range.clone()], b"expected-error").is_some()
    }
}

/// Like [`split`], but a text that is too large is one part that is not read, and an error.
pub fn split_within_limit(text: &str) -> (Vec<Part>, Option<Diagnostic>) {
    if text.len() <= MAX_FILE_BYTES {
        return (split(text), None);
    }
    let message = format!("the file is larger than {MAX_FILE_BYTES} bytes");
    let error = Diagnostic::new(Code::LimitExceeded, Span::empty(0), message);
    (vec![Part { range: 0..text.len(), is_mlir: false }], Some(error))
}

/// The parts of `text`. Together they are all of it but leading byte order marks.
fn split(text: &str) -> Vec<Part> {
    let has_markers = lines_with(text, "---").next().is_some();
    let commands: Vec<&str> = if has_markers { lit_commands(text).collect() } else { Vec::new() };
    // Markers are plain comments in a test whose commands do not split it.
    let is_asked_for = |option| {
        has_markers && (commands.is_empty() || commands.iter().any(|line| line.contains(option)))
    };
    let (has_sections, has_chunks) = (is_asked_for("split-file"), is_asked_for("split-input-file"));

    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut starts = vec![(start, true)];
    if has_sections {
        starts.extend(section_starts(text, start));
    }
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([text.len()]);

    let mut parts = Vec::new();
    for (&(mut start, is_mlir), end) in starts.iter().zip(ends) {
        let section_start = start;
        for cut in chunk_ends(if is_mlir && has_chunks { &text[start..end] } else { "" }) {
            parts.push(Part { range: start..section_start + cut, is_mlir });
            start = section_start + cut;
        }
        parts.push(Part { range: start..end, is_mlir });
    }
    parts.retain(|part| !part.range.is_empty());
    parts
}

/// The `RUN:` lines of a lit test.
pub fn lit_commands(text: &str) -> impl Iterator<Item = &str> {
    lines_with(text, "RUN:")
        .map(|(_, line)| &text[line])
        .filter(|line| line.trim_start_matches([' ', '\t', '\0', '\u{feff}']).starts_with("//"))
}

/// Each line that holds `needle`, without its line break, and the needle's first offset in it.
pub fn lines_with<'a>(
    text: &'a str,
    needle: &'a str,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let (bytes, finder) = (text.as_bytes(), memmem::Finder::new(needle));
    let mut searched = 0;
    std::iter::from_fn(move || {
        let found = searched + finder.find(&bytes[searched..])?;
        let start =
            memchr::memrchr2(b'\n', b'\r', &bytes[..found]).map_or(0, |newline| newline + 1);
        searched =
            memchr::memchr2(b'\n', b'\r', &bytes[found..]).map_or(bytes.len(), |rest| found + rest);
        Some((found - start, start..searched))
    })
}

/// Where each `//--- name` line starts, and whether the name is that of an MLIR file.
fn section_starts(text: &str, start: usize) -> impl Iterator<Item = (usize, bool)> {
    let text = &text[start..];
    lines_with(text, SECTION_MARKER).filter_map(move |(_, line)| {
        let name = text[line.clone()].strip_prefix(SECTION_MARKER)?.trim();
        let is_file_name = !name.is_empty() && !name.contains(' ');
        is_file_name.then(|| (start + line.start, name.ends_with(".mlir")))
    })
}

/// The offset after each line with a `// -----`. A longer rule of dashes is only decoration.
fn chunk_ends(text: &str) -> impl Iterator<Item = usize> {
    lines_with(text, SPLIT_MARKER).filter_map(|(column, line)| {
        let after = text[line.clone()][column + SPLIT_MARKER.len()..].trim_start();
        // A quote after it may close a string that it is part of.
        let is_marker = after.is_empty() || (after.starts_with("//") && !after.contains('"'));
        let ending = trivia::lines(&text[line.end..]).next()?.ending;
        // After a lone carriage return, a blank line could be rewritten into its line feed.
        let rest = &text[line.end..];
        let blanks =
            &rest[..rest.len() - rest.trim_start_matches([' ', '\t', '\0', '\r', '\n']).len()];
        let length = blanks
            .rfind(['\r', '\n'])
            .filter(|_| ending == "\r")
            .map_or(ending.len(), |last| last + 1);
        is_marker.then_some(line.end + length)
    })
}
