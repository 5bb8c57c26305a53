//! The comment that a pass manager prints before each dump.

use std::ops::Range;

use memchr::memmem;

use crate::diagnostic::Span;

const OPENER: &str = "// -----// ";
const CLOSER: &str = "//----- //";
const KEYWORD: &str = "IR Dump ";

/// The line before a dump, such as `// -----// IR Dump After CSE (cse) //----- //`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

/// The header of each dump in a text, in order. There are none in a lit test.
///
/// ```
/// let log = "// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n";
/// let header = mlirkit::log::headers(log).next().unwrap();
/// assert_eq!((header.pass(), header.is_before()), ("cse", false));
/// ```
pub fn headers(text: &str) -> impl Iterator<Item = Header<'_>> {
    let mut found = header_ranges(text.as_bytes()).peekable();
    let is_test = found.peek().is_some_and(|first| super::is_test(&text[..first.start]));
    found.take_while(move |_| !is_test).map(|it| Header { start: it.start, text: &text[it] })
}

/// The bytes of each header, without its line break. One may start in the middle of a line, after a
/// colour code or unfinished debug output.
pub fn header_ranges(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut searched = 0;
    memmem::find_iter(bytes, OPENER).filter_map(move |start| {
        let line = bytes.get(searched..start)?;
        let before = &line[memchr::memrchr2(b'\n', b'\r', line).map_or(0, |it| it + 1)..];
        searched =
            memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |it| start + it);
        let is_quoted = memchr::memchr_iter(b'"', before).count() % 2 == 1
            || memmem::find(before, b"//").is_some();
        let is_header = memmem::find(&bytes[start..searched], KEYWORD.as_bytes()).is_some();
        (is_header && !is_quoted).then_some(start..searched)
    })
}

impl<'a> Header<'a> {
    /// The whole line.
    pub fn text(self) -> &'a str {
        self.text.trim_end()
    }

    /// Where it stands in the text.
    pub fn span(self) -> Span {
        Span::new(self.start..self.start + self.text().len())
    }

    /// Whether the dump shows the IR before its pass, and not after it.
    pub fn is_before(self) -> bool {
        self.title().starts_with("Before")
    }

    /// Whether the dump shows what a failed pass left, which need not be valid.
    pub fn has_failed(self) -> bool {
        self.class_and_flag().0.ends_with(" Failed")
    }

    /// The pass as a pipeline names it, such as `cse`, or else its class.
    pub fn pass(self) -> &'a str {
        match self.class_and_flag() {
            (class, "") => class.strip_suffix(" Failed").unwrap_or(class),
            (_, flag) => flag,
        }
    }

    /// The name and the symbol of the operation that the pass runs on. Only a dump of the whole
    /// module has them.
    pub(crate) fn subject(self) -> Option<(&'a str, Option<&'a str>)> {
        let (_, subject) = self.title().rsplit_once(" ('")?;
        let (name, symbol) = subject.strip_suffix(')')?.split_once("' operation")?;
        Some((name, symbol.strip_prefix(": @")))
    }

    fn title(self) -> &'a str {
        let (_, title) = self.text().split_once(KEYWORD).unwrap_or_default();
        title.split(CLOSER).next().unwrap_or(title).trim()
    }

    /// Up to MLIR 22 a header has `CSE (cse)`, and later `CSEPass: cse{options}`.
    fn class_and_flag(self) -> (&'a str, &'a str) {
        let (_, pass) = self.title().split_once(' ').unwrap_or_default();
        let pass = pass.split(" ('").next().unwrap_or(pass);
        if let Some((class, flag)) = pass.split_once(": ") {
            return (class, flag.split('{').next().unwrap_or(flag).trim());
        }
        pass.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).unwrap_or((pass, ""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_release_s_header_is_read() {
        for (title, expected) in [
            ("After CSE", ("CSE", false, false, None)),
            ("Before CSE (cse)", ("cse", true, false, None)),
            ("After Anon Failed ()", ("Anon", false, true, None)),
            ("After CSE Failed (cse) ('a.f' operation: @f)", ("cse", false, true, Some(Some("f")))),
            ("Before a::Pass: go{x=1 y=(2)} ('a.m' operation)", ("go", true, false, Some(None))),
            ("After Pass Failed: go", ("go", false, true, None)),
            ("After: Schedule", ("Schedule", false, false, None)),
        ] {
            let log = format!("\u{1b}[0m// -----// IR Dump {title} //----- //\u{1b}[0m\r\n");
            let it = headers(&log).next().unwrap();
            let symbol = it.subject().map(|it| it.1);
            assert_eq!((it.pass(), it.is_before(), it.has_failed(), symbol), expected);
        }
    }

    #[test]
    fn a_header_that_is_quoted_or_in_a_test_is_none() {
        for before in ["// CHECK: ", "a.b \"", "// RUN: mlir-opt %s\n"] {
            assert_eq!(headers(&format!("{before}// -----// IR Dump After A")).count(), 0);
        }
    }
}
