//! Finds the IR in the log of a pass manager, among diagnostics, reports and debug output.

mod header;
mod statement;

use std::ops::Range;

pub use header::{Header, header_ranges, headers};
use statement::Start;
pub use statement::first_line;

use super::lit;

/// Whether the text before a header shows that the file is a lit test, with a header pasted in.
fn is_test(before: &str) -> bool {
    before.trim_start_matches('\u{feff}').trim_start().starts_with("//")
        && lit::directives(before, "RUN:").next().is_some()
}

/// One operation at the top level of a log, with its aliases and resources.
#[derive(Debug, PartialEq, Eq)]
pub struct Fragment {
    pub range: Range<usize>,
    pub is_cut_off: bool,
}

/// The fragments at the start of `range`, which ends where the next header starts. After a header,
/// the first is its dump. Any other is the compiler's result, or was added by hand.
pub fn fragments(log: &str, range: Range<usize>, follows_header: bool) -> Vec<Fragment> {
    let (log, mut at) = (&log[..range.end], range.start);
    let mut found = Vec::<Fragment>::new();
    // The start of the comments and aliases before the next operation.
    let mut lead = follows_header.then_some(at);
    while at < log.len() {
        let line = first_line(&log[at..]);
        let (start, is_dump) = (statement::start_of(line), follows_header && found.is_empty());
        let length = match start {
            Start::Operation | Start::Other if !is_dump => break,
            Start::Blank | Start::Comment | Start::Other => Some(line.len()),
            _ => statement::length(&log[at..]),
        };
        let end = length.map_or(log.len(), |length| at + length);
        // Aliases of locations follow their operation directly, and resources after a blank line.
        let is_trailer = |last: &&mut Fragment| {
            start == Start::Resources || (start == Start::Alias && last.range.end == at)
        };
        match (start, found.last_mut().filter(is_trailer)) {
            (_, Some(last)) => {
                (last.range.end, last.is_cut_off, lead) = (end, length.is_none(), None)
            }
            (Start::Blank, _) => {}
            (Start::Other, _) => lead = Some(end),
            (Start::Comment | Start::Alias | Start::Resources, _) => lead = lead.or(Some(at)),
            (Start::Definition | Start::Operation, _) => {
                let range = lead.take().unwrap_or(at)..end;
                found.push(Fragment { range, is_cut_off: length.is_none() });
            }
        }
        at = end;
    }
    if follows_header && found.is_empty() {
        found.push(Fragment { range, is_cut_off: true });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text with `«` and `»` around each fragment, and `…` in one that is cut off.
    fn marked(text: &str) -> String {
        let mut marked = text.to_owned();
        for Fragment { range, is_cut_off } in fragments(text, 0..text.len(), true).iter().rev() {
            marked.insert_str(range.end, if *is_cut_off { "…»" } else { "»" });
            marked.insert(range.start, '«');
        }
        marked
    }

    #[test]
    fn a_dump_ends_where_its_operation_does() {
        for expected in [
            "«#a = 1\nmodule {\n  a.b \"}\" // }\n}\n#loc = loc(unknown)\n»\nx.mlir:1:1: error: {\n",
            "«a.f @f {\n^bb0:\n} else {\n}\n\n{-#\n  a: {}\n#-}\n»\n  0.1 (5%) Parser\n",
            "«a.f @f(\n  %a: i8\n)\n{\n}\n»\n%0 = a.b : i8\nmodule {\n}\n",
            "«module {\n}\n»\n«#a = 1\nmodule {\n}\n»«a.f private @g()\n»\n",
            "«a.f private @f()\r\n»\r\nmodule is loaded\r\n",
            "«module {\n  a.f @f {\n}\n»\nDone.\n",
            "«module {\n}»",
            "«module {\n}\n»  Total: 0.1 seconds\n",
            "a.mlir:1:1: remark: late\n«module {\n}\n»",
        ] {
            assert_eq!(marked(&expected.replace(['«', '»'], "")), expected);
        }
    }

    #[test]
    fn a_dump_may_be_cut_off_anywhere() {
        for text in ["", "#a = ", "#a = 1\n", "modu", "module {\n  a.b\n", "module {\n}\n#loc = lo"]
        {
            assert_eq!(marked(text), format!("«{text}…»"));
        }
    }
}
