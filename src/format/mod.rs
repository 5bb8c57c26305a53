//! Syntax tree to text. Only whitespace changes.
//!
//! A gap is the whitespace before a token. `stream` parses a big text in pieces, and `piece` cuts
//! a whole tree. For each piece, `planner` decides from the tree which kind of gap (`gaps`) belongs before each
//! token, and `writer` writes the lines. The writer asks `align` how far to indent a continuation
//! line, `wrap` where to break a long operation, and `holds` which lines must not change.
//! `guard` checks that the output has the tokens and comments of the input. If only some lines are
//! to be formatted, `selection` then takes back the other changes.

mod align;
mod elide;
mod gaps;
mod guard;
mod holds;
mod inline_region;
mod options;
mod output;
mod parts;
mod piece;
mod pinned_positions;
mod planner;
mod selection;
mod spacing;
mod stream;
mod wrap;
mod writer;

use std::borrow::Cow;

pub use elide::elide;
pub use options::FormatOptions;
pub use output::Formatted;

use crate::diagnostic::{Diagnostic, Findings};
use crate::lexer::trivia::lines_with;
use crate::pipeline;
use crate::syntax::{Chunk, SourceFile, parse_chunks};
use holds::Holds;
use output::Output;
use piece::Piece;
use selection::Selection;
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
    Formatted::new(file.text(), lay_out(file.text(), file.chunks(), options), Findings::default())
}

/// [`parse`](crate::parse) and [`format`](fn@format) in one, for a caller that needs no tree. A big
/// text without errors is formatted a piece at a time, which is faster and takes far less memory.
///
/// ```
/// let formatted = mlirkit::format_text("demo.op  %a,%b", &mlirkit::FormatOptions::new());
/// assert_eq!(formatted.text(), "demo.op %a, %b\n");
/// assert!(formatted.syntax_diagnostics().is_empty());
/// ```
pub fn format_text<'a>(text: &'a str, options: &FormatOptions) -> Formatted<'a> {
    if let Some(formatted) = stream::lay_out(text, options) {
        return Formatted::new(text, Ok(formatted), Findings::default());
    }
    let (chunks, findings) = parse_chunks(text);
    Formatted::new(text, lay_out(text, &chunks, options), findings)
}

fn lay_out<'a>(
    text: &'a str,
    chunks: &[Chunk],
    options: &FormatOptions,
) -> Result<Cow<'a, str>, Diagnostic> {
    let selection = (!options.lines.is_empty()).then(|| Selection::new(text, &options.lines));
    let holds = heed_comments(text)?;
    let start = chunks.first().map_or(0, |chunk| chunk.range.start);
    let page = Page::new(text, start, options, holds);
    let mut output = Output::new(text);
    for chunk in chunks {
        let is_selected = selection.as_ref().is_none_or(|it| it.meets(chunk.range.clone()));
        let Some(root) = chunk.root(text).filter(|_| chunk.is_valid && is_selected) else {
            output.push(&text[chunk.range.clone()]);
            continue;
        };
        if let Some(selection) = &selection {
            output.push(&selection.merge(root, &lay_out_piece(&Piece::whole(root), &page)?)?);
            continue;
        }
        let pieces =
            if page.holds.bytes.is_empty() { piece::cut(root) } else { vec![Piece::whole(root)] };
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
    if selection.is_some() {
        guard::compare_operations(text, chunks, &output, "indenting only these lines")?;
    } else if !page.holds.bytes.is_empty() {
        guard::compare_operations(text, chunks, &output, "indenting around `mlirkit: off`")?;
    }
    Ok(output)
}

/// The lines that comments protect from changes, or the reason why the whole file must stay as it
/// is.
fn heed_comments(text: &str) -> Result<Holds, Diagnostic> {
    // A compiler dump has no such comments, which one search shows.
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
