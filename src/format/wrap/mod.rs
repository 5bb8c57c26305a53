//! Chooses where to break an operation that is too long. `document` builds a `pretty` document from
//! its brackets and clauses. Rendering that document yields the line breaks, which the writer then
//! inserts.

mod document;
mod segment;

use std::convert::Infallible;
use std::ops::Range;

use pretty::{Arena, Render, RenderAnnotated};

use super::gaps::Gaps;
use crate::lexer::Tokens;
use segment::Segment;

/// A line break before a token, with the indentation of the new line.
pub struct Break {
    pub token: usize,
    pub indent: usize,
}

/// All breaks of a segment that starts at the column `indent`, the author's and the `earlier`
/// ones included. `None` if wrapping would add none.
pub fn breaks(
    tokens: &Tokens,
    gaps: &Gaps,
    range: Range<usize>,
    earlier: &[Break],
    indent: usize,
    width: usize,
) -> Option<Vec<Break>> {
    let is_broken =
        |at| tokens.starts_line(at) || earlier.binary_search_by_key(&at, |line| line.token).is_ok();
    let segment = Segment::new(*tokens, gaps, range, is_broken)?;
    let room = width.checked_sub(indent)?;
    let arena = Arena::new();
    let mut reader = BreakReader { indent, column: None, breaks: Vec::new() };
    let Ok(()) = document::build(&arena, &segment, room).render_raw(room, &mut reader);
    reader.breaks.iter().any(|line| !is_broken(line.token)).then_some(reader.breaks)
}

/// Receives pretty's output and collects the line breaks. Each possible break is annotated with the
/// token after it.
struct BreakReader {
    indent: usize,
    /// The blanks written on the current line, or `None` once a break on this line has been
    /// recorded.
    column: Option<usize>,
    breaks: Vec<Break>,
}

impl Render for BreakReader {
    type Error = Infallible;

    fn write_str(&mut self, text: &str) -> Result<usize, Infallible> {
        self.column = match text.strip_prefix('\n') {
            Some(blanks) => Some(blanks.len()),
            None => self.column.map(|column| column + text.len()),
        };
        Ok(text.len())
    }

    fn fail_doc(&self) -> Infallible {
        unreachable!("the document has no alternatives that can fail")
    }
}

impl RenderAnnotated<'_, usize> for BreakReader {
    fn push_annotation(&mut self, &token: &usize) -> Result<(), Infallible> {
        self.breaks
            .extend(self.column.take().map(|column| Break { token, indent: self.indent + column }));
        Ok(())
    }

    fn pop_annotation(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
