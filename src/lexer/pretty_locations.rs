//! Recognises the output of `--mlir-pretty-debuginfo`, whose locations no parser can read.

use crate::diagnostic::{Code, Diagnostic, Span};

/// How many bytes are searched at each end of a chunk, where its top level is.
const MARGIN: usize = 1 << 10;

/// An error at the first such location after an alias, a region or a declaration at the top level.
pub fn find(file: &str, chunk: &str) -> Option<Diagnostic> {
    let head = &chunk[..chunk.floor_char_boundary(MARGIN)];
    let tail = &chunk[chunk.floor_char_boundary(chunk.len().saturating_sub(MARGIN))..];
    // The lines at the cuts are not whole.
    let heads = head.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let location = heads.chain(tail.split('\n').skip(1)).find_map(location_in)?;
    let message = "the locations of --mlir-pretty-debuginfo cannot be read back";
    let error = Diagnostic::new(Code::UnexpectedToken, Span::of(location, file), message);
    Some(error.with_help("print the IR again with --mlir-print-debuginfo alone"))
}

/// The `a.mlir:1:2` of `#loc3 = a.mlir:1:2` or `} a.mlir:1:2`.
fn location_in(line: &str) -> Option<&str> {
    let is_top_level = ["#loc", "} ", "})"].iter().any(|it| line.starts_with(it))
        || (line.contains(" private @") && !line.starts_with(char::is_whitespace));
    let (_, location) = is_top_level.then(|| line.trim_end().rsplit_once(' '))??;
    let mut fields = location.trim_end_matches([')', ']']).rsplitn(3, ':');
    let is_number = |it: &str| it.parse::<u32>().is_ok();
    // In a location that can be read, the file is a string.
    let is_file = |it: &str| it.contains(['.', '/', '<', '-']) && !it.ends_with('"');
    let has_position = fields.by_ref().take(2).all(is_number) && fields.next().is_some_and(is_file);
    let is_unknown = location == "[unknown]" && !line.contains("fused");
    ((has_position || is_unknown) && !line.contains("//")).then_some(location)
}
