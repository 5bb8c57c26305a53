//! Syntax tree to text. Only whitespace changes.
//!
//! For each chunk, `gaps` decides from the tree what belongs between any two tokens, and `writer`
//! turns that into lines. It asks `align` where a continuation line goes, `wrap` where a long
//! operation breaks, and `holds` what must stay. Then `guard` compares the result with the input.

mod align;
mod gaps;
mod guard;
mod holds;
mod options;
mod pinned_positions;
mod spacing;
mod wrap;
mod writer;

pub use options::FormatOptions;

use crate::diagnostic::Diagnostic;
use crate::syntax::SourceFile;
use holds::Holds;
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
pub fn format(file: &SourceFile, options: &FormatOptions) -> Formatted {
    let text = file.text();
    match pinned_positions::find(text).map_or_else(|| lay_out(file, options), Err) {
        Ok(text) => Formatted { text, diagnostics: Vec::new() },
        Err(reason) => Formatted { text: text.to_owned(), diagnostics: vec![reason] },
    }
}

fn lay_out(file: &SourceFile, options: &FormatOptions) -> Result<String, Diagnostic> {
    let text = file.text();
    let page = Page { options, holds: Holds::find(text), line_ending: line_ending(text) };
    let mut output = String::with_capacity(text.len() + text.len() / 8);
    for chunk in file.chunks() {
        let original = &text[chunk.range.clone()];
        let Some(tree) = chunk.tree.as_ref().filter(|_| chunk.is_valid) else {
            output.push_str(original);
            continue;
        };
        let (root, start) = (tree.root(text), output.len());
        writer::write_chunk(&mut output, root.tokens(), &gaps::plan(root, options.width), &page);
        if output[start..] != *original {
            guard::compare(&root.tokens(), &output[start..])?;
        }
    }
    Ok(output)
}

/// That of the first line with anything on it, since blank lines before that one are dropped.
fn line_ending(text: &str) -> &'static str {
    let text = text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n', '\0']);
    let first_line = text.split_once('\n').map(|(line, _)| line);
    if first_line.is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" }
}

/// The result of [`format`](fn@format).
#[derive(Clone, Debug)]
#[must_use]
pub struct Formatted {
    text: String,
    diagnostics: Vec<Diagnostic>,
}

impl Formatted {
    /// The formatted text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The formatted text.
    pub fn into_text(self) -> String {
        self.text
    }

    /// Why the whole file was left as it is, if it was. The spans are in the input.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}
