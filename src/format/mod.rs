//! Syntax tree to text. Only whitespace changes.
//!
//! For each `piece` of a chunk, `planner` decides from the tree which `gaps` belong between its
//! tokens, and `writer` turns that into lines. It asks `align` where a continuation line goes, `wrap`
//! where a long operation breaks, and `holds` what must stay. Then `guard` compares the result with
//! the input.

mod align;
mod elide;
mod gaps;
mod guard;
mod holds;
mod inline_region;
mod options;
mod output;
mod piece;
mod pinned_positions;
mod planner;
mod spacing;
mod wrap;
mod writer;

use std::borrow::Cow;

pub use elide::elide;
pub use options::FormatOptions;
pub use output::Formatted;

use crate::diagnostic::Diagnostic;
use crate::lexer::trivia::lines_with;
use crate::pipeline;
use crate::syntax::{Chunk, SourceFile};
use holds::Holds;
use output::Output;
use piece::Piece;
use writer::Page;

/// Lays a file out in mlir-opt's style, keeping its tokens, comments and line breaks.
///
/// A chunk with errors is left as it is, so look at [`SourceFile::diagnostics`] too.
///
/// ```
/// use mlirkit::FormatOptions;
///
/// let file = mlirkit::parse("%s=arith.addi  %a,%b: i32 // sum");
/// let formatted = mlirkit::format(&file, &FormatOptions::new());
/// assert_eq!(formatted.text(), "%s = arith.addi %a, %b : i32 // sum\n");
/// ```
pub fn format<'a>(file: &'a SourceFile, options: &FormatOptions) -> Formatted<'a> {
    let text = file.text();
    match lay_out(file, options) {
        Ok(text) => Formatted { text, diagnostics: Vec::new() },
        Err(reason) => Formatted { text: Cow::Borrowed(text), diagnostics: vec![reason] },
    }
}

fn lay_out<'a>(file: &'a SourceFile, options: &FormatOptions) -> Result<Cow<'a, str>, Diagnostic> {
    let text = file.text();
    let cut = |chunk: &'a Chunk| {
        Some(piece::cut(chunk.tree.as_ref().filter(|_| chunk.is_valid)?.root(text)))
    };
    let (holds, cuts) = pipeline::beside(
        text.len(),
        || heed_comments(text),
        || Vec::from_iter(file.chunks().iter().map(cut)),
    );
    let holds = holds?;
    let start = file.chunks().first().map_or(0, |chunk| chunk.range.start);
    let page = Page { options, holds, line_ending: line_ending(text), start };
    let mut output = Output::new(text);
    for (chunk, pieces) in file.chunks().iter().zip(cuts) {
        let Some(mut pieces) = pieces else {
            output.push(&text[chunk.range.clone()]);
            continue;
        };
        if !page.holds.bytes.is_empty() {
            pieces = vec![Piece::whole(pieces[0].ancestors[0])];
        }
        pipeline::run(
            &pieces,
            |piece| lay_out_piece(piece, &page),
            |written| {
                for piece in written {
                    output.push(&piece?);
                }
                Ok(())
            },
        )?;
    }
    let output = output.finish();
    if !page.holds.bytes.is_empty() {
        guard::compare_operations(file, &output)?;
    }
    Ok(output)
}

/// What the comments ask to keep, or why they forbid any change.
fn heed_comments(text: &str) -> Result<Holds, Diagnostic> {
    // One search settles it for a dump, whose comments ask for nothing.
    const MARKS: [&str; 4] = ["RUN:", "expected-", "@LINE", "mlirkit:"];
    let has_mark = |comment: &str| MARKS.iter().any(|mark| comment.contains(mark));
    if !lines_with(text, "//").any(|(column, line)| has_mark(&text[line][column..])) {
        return Ok(Holds::default());
    }
    pinned_positions::find(text).map_or_else(|| Ok(Holds::find(text)), Err)
}

fn lay_out_piece(piece: &Piece, page: &Page) -> Result<String, Diagnostic> {
    let written = writer::write_piece(piece, &planner::plan(piece, page.options.width), page);
    guard::compare(&piece.ancestors[0].tokens(), piece.tokens.clone(), &written)?;
    Ok(written.text)
}

/// That of the first line with anything on it, since blank lines before that one are dropped.
fn line_ending(text: &str) -> &'static str {
    let text = text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n', '\0']);
    let first_line = text.split_once('\n').map(|(line, _)| line);
    if first_line.is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" }
}
