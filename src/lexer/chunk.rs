//! Cuts a file into the parts that its tools read one at a time: the sections of `split-file`, and
//! within those the chunks of `--split-input-file`, or else the dumps of a log.

use std::ops::Range;

use super::lit::{self, Sections, Splitting};
use super::trivia::{self, lines_with};
use super::{Slice, log, pretty_locations};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::limits::MAX_FILE_BYTES;

pub const SECTION_MARKER: &str = "//--- ";

/// A run of lines that is read apart from the rest of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub range: Range<usize>,
    pub contents: Contents,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Chunk,
    /// A chunk of a log. Its parent, its callees and its aliases may be elsewhere.
    Fragment {
        /// The header, if the fragment is a dump.
        header: Option<Span>,
        has_failed: bool,
    },
    /// MLIR that is not read, for a reason that [`split`] reports.
    Unreadable,
    /// A `split-file` section in another language, or text that `split-file` drops.
    OtherLanguage,
    /// The headers of a log, and all else between its fragments.
    Log,
}

impl Part {
    pub fn chunk(range: Range<usize>) -> Self {
        Part { range, contents: Contents::Chunk }
    }

    pub fn is_mlir(&self) -> bool {
        self.contents == Contents::Chunk || self.is_fragment()
    }

    pub fn is_fragment(&self) -> bool {
        matches!(self.contents, Contents::Fragment { .. })
    }

    pub fn header(&self) -> Option<Span> {
        if let Contents::Fragment { header, .. } = self.contents { header } else { None }
    }

    /// Makes the findings of a dump point at its header too.
    pub fn name_dump(&self, findings: Findings) -> Findings {
        match self.header() {
            Some(header) => findings.map(|it| it.with_related(header, "in this dump")),
            None => findings,
        }
    }

    /// Whether the part is invalid on purpose, or because a pass failed and said so.
    pub fn expects_errors(&self, file: &str) -> bool {
        matches!(self.contents, Contents::Fragment { has_failed: true, .. })
            || lit::expects_error(&file[self.range.clone()])
    }
}

impl From<&Part> for Slice {
    fn from(part: &Part) -> Self {
        Slice { is_fragment: part.is_fragment(), ..Slice::from(part.range.clone()) }
    }
}

/// The parts of `text`, and why some are unreadable. Together they are all of the text but its
/// leading byte order marks.
pub fn split(text: &str) -> (Vec<Part>, Findings) {
    let mut findings = Findings::default();
    if text.len() > MAX_FILE_BYTES {
        let message = format!("the file is larger than {MAX_FILE_BYTES} bytes");
        findings.push(Diagnostic::new(Code::LimitExceeded, Span::empty(0), message));
        return (vec![Part { range: 0..text.len(), contents: Contents::Unreadable }], findings);
    }
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut parts = match Splitting::of(text) {
        None => vec![Part::chunk(start..text.len())],
        Some(splitting) => split_log(text, start, &mut findings)
            .unwrap_or_else(|| split_test(text, start, splitting)),
    };
    parts.retain(|part| !part.range.is_empty());
    for part in parts.iter_mut().filter(|part| part.is_mlir()) {
        if let Some(error) = pretty_locations::find(text, &text[part.range.clone()]) {
            let is_news = !findings.has_errors() && !part.expects_errors(text);
            findings.extend(is_news.then_some(error));
            part.contents = Contents::Unreadable;
        }
    }
    (parts, findings)
}

/// `None` if the text is no log.
fn split_log(text: &str, start: usize, findings: &mut Findings) -> Option<Vec<Part>> {
    let headers = Some(Vec::from_iter(log::headers(text))).filter(|it| !it.is_empty())?;
    let ends = headers.iter().map(|it| it.start).chain([text.len()]);
    let (mut parts, mut done) = (Vec::new(), start);
    for (header, end) in [None].into_iter().chain(headers.iter().map(Some)).zip(ends) {
        let body = header.map_or(start, |it| it.start + log::first_line(&text[it.start..]).len());
        let mut unused = header;
        for fragment in log::fragments(text, body..end, header.is_some()) {
            let header = unused.take();
            let contents = if fragment.is_cut_off {
                let place = header.map_or(Span::empty(fragment.range.start), |it| it.span());
                let message = "this dump is cut off, so it is passed over";
                findings.push(Diagnostic::new(Code::CutOffDump, place, message));
                Contents::Unreadable
            } else {
                let has_failed = header.is_some_and(|it| it.has_failed());
                Contents::Fragment { header: header.map(|it| it.span()), has_failed }
            };
            parts.push(Part { range: done..fragment.range.start, contents: Contents::Log });
            done = fragment.range.end;
            parts.push(Part { range: fragment.range, contents });
        }
    }
    parts.push(Part { range: done..text.len(), contents: Contents::Log });
    Some(parts)
}

fn split_test(text: &str, start: usize, splitting: Splitting) -> Vec<Part> {
    let Splitting { mut markers, sections } = splitting;
    markers.sort();
    markers.dedup();
    let mut starts = section_starts(text, start, sections);
    let is_dropped = sections == Sections::SplitFile { is_preamble_read: false };
    starts.insert(0, (start, starts.is_empty() || !is_dropped));
    let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([text.len()]);

    let mut parts = Vec::new();
    for (&(start, is_mlir), end) in starts.iter().zip(ends) {
        let mut cuts = vec![start, end];
        for marker in markers.iter().filter(|_| is_mlir) {
            cuts.extend(chunk_ends(&text[start..end], marker).map(|cut| start + cut));
        }
        cuts.sort_unstable();
        let contents = if is_mlir { Contents::Chunk } else { Contents::OtherLanguage };
        parts.extend(cuts.windows(2).map(|cut| Part { range: cut[0]..cut[1], contents }));
    }
    parts
}

/// Where each section after `start` begins, and whether its name is that of an MLIR file.
fn section_starts(text: &str, start: usize, sections: Sections) -> Vec<(usize, bool)> {
    let mut starts = Vec::new();
    let searched = if sections == Sections::None { "" } else { &text[start..] };
    for (_, line) in lines_with(searched, "--- ") {
        let heading = &searched[line.clone()];
        let is_comment = heading.starts_with("//");
        // `split-file` takes `//` or any one character before the dashes.
        let name =
            heading.get(if is_comment { 2 } else { 1 }..).and_then(|it| it.strip_prefix("--- "));
        let Some(name) = name.map(str::trim).filter(|name| !name.is_empty()) else { continue };
        if sections == Sections::Guessed && (!is_comment || name.contains(' ')) {
            continue;
        }
        let is_mlir = name.ends_with(".mlir");
        starts.push((start + line.start, is_mlir && is_comment));
        if is_mlir && !is_comment {
            // A heading such as `#--- a.mlir` is not MLIR, so it is a part of its own.
            starts.push((start + line.end + line_break_length(&searched[line.end..]), true));
        }
    }
    starts
}

/// The offset after each comment that ends in `marker`. A longer rule of dashes is only decoration.
fn chunk_ends<'a>(text: &'a str, marker: &'a str) -> impl Iterator<Item = usize> {
    lines_with(text, marker).filter_map(|(column, line)| {
        let (before, after) = text[line.clone()].split_at(column + marker.len());
        let after = after.trim_start();
        // A quote later in the line may close a string that holds the marker.
        let is_last = after.is_empty() || (after.starts_with("//") && !after.contains('"'));
        (is_last && before.contains("//")).then(|| line.end + line_break_length(&text[line.end..]))
    })
}

/// The length of the line break that starts `rest`. After a lone carriage return the blank lines
/// count too: the formatter could turn one into a line feed, which would join the carriage return.
fn line_break_length(rest: &str) -> usize {
    let ending = trivia::lines(rest).next().map_or("", |line| line.ending);
    if ending != "\r" {
        return ending.len();
    }
    let blanks = &rest[..rest.len() - rest.trim_start_matches([' ', '\t', '\0', '\r', '\n']).len()];
    blanks.rfind(['\r', '\n']).map_or(ending.len(), |last| last + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of each part, after a `!` if the part is not MLIR.
    fn parts(text: &str) -> Vec<String> {
        let show =
            |part: Part| format!("{}{}", if part.is_mlir() { "" } else { "!" }, &text[part.range]);
        split(text).0.into_iter().map(show).collect()
    }

    #[test]
    fn the_commands_decide_what_ends_a_chunk() {
        for (commands, chunks) in [
            ("", 2),
            ("RUN: mlir-opt %s", 1),
            ("RUN: mlir-opt %s -split-input-file", 2),
            ("DEFINE: %{opt} = mlir-opt %s \\\n// DEFINE: --split-input-file\n// RUN: %{opt}", 2),
            ("DEFINE: %{opt} = mlir-opt %s\n// RUN: %{opt} | %runner | FileCheck %s", 1),
            ("RUN: %round_trip_test", 2),
            ("RUN: ROUND_TRIP | FileCheck %s", 2),
            ("RUN: %opt %s", 2),
            ("RUN: mlir-opt \\\n// RUN: %s -o %t\n// RUN: %lli %t", 1),
            (r#"RUN: mlir-opt %s --split-input-file="// ""=====""#, 3),
            (
                "RUN: mlir-opt %s --split-input-file='====='\n// RUN: mlir-opt --split-input-file %s",
                4,
            ),
        ] {
            let text = format!("// {commands}\na\n// -----\nb\n// =====\nc\n// =====\nd\n");
            assert_eq!(parts(&text).len(), chunks, "{commands}");
        }
    }

    #[test]
    fn sections_are_those_of_split_file() {
        let expected = [
            "!// RUN: split-file %s %t\nFree prose.\n",
            "//--- a b.mlir\na\n",
            "!#--- b.py\nb\n##--- no.mlir\n",
            "!;--- c.mlir\r\n",
            "c\n",
        ];
        assert_eq!(parts(&expected.concat().replace('!', "")), expected);
        assert_eq!(
            parts("// RUN: split-file %s %t\n// RUN: opt %s\n//--- a.py\n")[0].find('!'),
            None
        );
        assert_eq!(
            parts("a\n//--- A heading\nb\n//--- c.py\n"),
            ["a\n//--- A heading\nb\n", "!//--- c.py\n"]
        );
    }

    #[test]
    fn only_an_annotation_with_a_message_expects_an_error() {
        for rest in [
            " {{a}}",
            "@+1{{a}}",
            " @below {{a}}",
            "-re @-2 {{a {{.*}}}}",
            " or expected-error {{a}}",
        ] {
            assert!(lit::expects_error(&format!("// expected-error{rest}")), "{rest}");
        }
        for rest in ["", " test", " @+1", " {{a\n}}", "s {{a}}", " for {{a}}"] {
            assert!(!lit::expects_error(&format!("// expected-error{rest}")), "{rest}");
        }
    }
}
