//! Writes a chunk one segment at a time. A segment runs from one structural gap to the next: an
//! operation up to its first region, what follows that region, or a block label.

mod line_break;

use std::ops::Range;

use super::FormatOptions;
use super::align::{Anchors, Shift};
use super::gaps::{Gap, Gaps};
use super::guard::{FormattedPiece, Seam};
use super::holds::Holds;
use super::piece::Piece;
use super::spacing;
use super::wrap::{self, Break};
use crate::lexer::{TokenKind, Tokens, trivia};
use crate::syntax::boundary::{self, LineStart};

/// The settings that apply to the whole file.
pub struct Page<'a> {
    pub options: &'a FormatOptions,
    pub holds: Holds,
    pub line_ending: &'static str,
    /// Where the text starts, after any byte order mark.
    pub start: usize,
}

impl<'a> Page<'a> {
    pub fn new(text: &str, start: usize, options: &'a FormatOptions, holds: Holds) -> Self {
        Page { options, holds, line_ending: trivia::line_ending(text), start }
    }
}

#[derive(Clone, Copy, Default)]
struct StatementStart {
    /// The indentation of the statement's first line.
    indent: Shift,
    starts_line: bool,
}

struct Writer<'a> {
    output: String,
    tokens: Tokens<'a>,
    gaps: &'a Gaps,
    page: &'a Page<'a>,
    statement: StatementStart,
    /// The operations whose regions are open.
    owners: Vec<StatementStart>,
    /// The indentation of the line being written.
    line_indent: Shift,
    /// Where the line being written starts in the output.
    line_start: usize,
    anchors: Anchors,
}

/// Writes from the gap before the piece's first token up to its last token, or the chunk's end.
pub fn write_piece(piece: &Piece, gaps: &Gaps, page: &Page) -> FormattedPiece {
    let tokens = piece.ancestors[0].tokens();
    let length = tokens.end_before(piece.tokens.end) - tokens.end_before(piece.tokens.start);
    let operations = piece.ancestors.iter().filter(|node| node.kind().is_operation());
    let owners = operations.enumerate().map(|(depth, operation)| {
        let old = tokens.indentation(operation.first_token());
        StatementStart {
            indent: Shift { old, new: depth * page.options.indent },
            starts_line: true,
        }
    });
    let mut writer = Writer {
        line_start: 0,
        output: String::with_capacity(length + length / 4),
        tokens,
        gaps,
        page,
        statement: StatementStart::default(),
        owners: owners.collect(),
        line_indent: Shift::default(),
        anchors: Anchors::default(),
    };
    if tokens.kind_before(piece.tokens.start) == TokenKind::LeftBrace {
        // The first segment opens the innermost region itself.
        writer.statement = writer.owners.pop().unwrap_or_default();
    }
    let (mut start, mut seams) = (piece.tokens.start, Vec::new());
    while start < piece.tokens.end {
        let change = gaps.next_change(start);
        let end = gaps.next_structural(change);
        if tokens.starts_line(start) {
            seams.push(Seam { token: start, offset: writer.output.len() });
        }
        let starts_line = writer.begin_segment(start);
        if change < end || !writer.copy_if_it_fits(start..end) {
            writer.write_segment(start..end, starts_line);
        }
        start = end;
    }
    if piece.tokens.end == tokens.last() {
        writer.finish_chunk();
    }
    FormattedPiece { text: writer.output, seams }
}

impl Writer<'_> {
    /// Writes the structural gap before `at`, and returns whether the token then starts a line.
    fn begin_segment(&mut self, at: usize) -> bool {
        if self.tokens.kind_before(at) == TokenKind::LeftBrace {
            self.owners.push(self.statement);
        }
        let owner_indent = self.owners.last().map_or(0, |owner| owner.indent.new);
        let body_indent =
            if self.owners.is_empty() { 0 } else { owner_indent + self.page.options.indent };
        let gap = self.gaps[at];
        let indent =
            if matches!(gap, Gap::Label | Gap::RegionEnd) { owner_indent } else { body_indent };

        let is_held =
            |writer: &Self| writer.page.holds.lines.contains(writer.tokens.range(at).start);
        let starts_line =
            self.tokens.starts_line(at) || !(gap == Gap::StatementAfterLabel || is_held(self));
        if starts_line {
            // A comment above a label is about the label, unless it is indented further.
            let inner_from = if gap == Gap::Label { self.tokens.indentation(at) + 1 } else { 0 };
            self.break_line(at, indent, |old| if old >= inner_from { body_indent } else { indent });
        } else if self.page.holds.bytes.contains(self.tokens.range(at).start) {
            self.output.push_str(self.tokens.gap(at));
        } else if !(gap == Gap::RegionEnd && self.tokens.kind_before(at) == TokenKind::LeftBrace) {
            self.output.push(' ');
        }

        self.statement = match gap {
            Gap::RegionEnd => self.owners.pop().unwrap_or_default(),
            _ => StatementStart { indent: self.line_indent, starts_line },
        };
        starts_line
    }

    /// Copies a segment whose spacing is already right, unless it needs wrapping. Returns whether
    /// it did.
    #[inline]
    fn copy_if_it_fits(&mut self, segment: Range<usize>) -> bool {
        let (tokens, column) = (self.tokens, self.output.len() - self.line_start);
        let text =
            &tokens.file()[tokens.range(segment.start).start..tokens.end_before(segment.end)];
        let fits = self.page.options.width.is_none_or(|width| column + text.len() <= width);
        if fits {
            self.output.push_str(text);
        }
        fits
    }

    #[inline(never)]
    fn write_segment(&mut self, segment: Range<usize>, starts_line: bool) {
        let (start, line_start, line_indent) =
            (self.output.len(), self.line_start, self.line_indent);
        let widest = self.write_tokens(segment.clone(), &[]);
        let Some(width) = self.page.options.width.filter(|&width| widest > width) else { return };
        if !(starts_line && self.statement.starts_line)
            || self.page.holds.lines.meets(self.tokens.span_of(segment.clone()).range())
        {
            return;
        }
        // A second run of the formatter would take these breaks for the author's, and might add
        // more. Repeating until nothing changes keeps formatting idempotent.
        let mut breaks = Vec::new();
        while let Some(more) =
            wrap::breaks(&self.tokens, self.gaps, segment.clone(), &breaks, line_indent.new, width)
        {
            self.output.truncate(start);
            (self.line_start, self.line_indent, breaks) = (line_start, line_indent, more);
            if self.write_tokens(segment.clone(), &breaks) <= width {
                break;
            }
        }
    }

    /// Writes a segment with the author's line breaks, or with `breaks`, which include those.
    /// Returns the width of its widest line of code, if lines are to be wrapped.
    fn write_tokens(&mut self, segment: Range<usize>, mut breaks: &[Break]) -> usize {
        let (tokens, file) = (self.tokens, self.tokens.file());
        let held = &self.page.holds.bytes;
        let (mut line_first, mut line_offset, mut widest) = (segment.start, self.output.len(), 0);
        // Text that is already right is copied in long runs.
        let mut copied = tokens.range(segment.start).start;
        self.anchors.reset(self.statement.indent);

        let mut at = segment.start;
        loop {
            let next_break = breaks.first().map_or(segment.end, |next| next.token);
            at = self.gaps.next_change(at).min(next_break);
            if at == segment.end {
                break;
            }
            let gap = tokens.gap_range(at);
            let planned = breaks.split_first().filter(|_| at == next_break);
            self.output.push_str(&file[copied..gap.start]);
            copied = gap.end;
            if let Some((planned, later)) = planned {
                (breaks, widest) = (later, widest.max(self.line_width()));
                self.continue_on_new_line(at, planned.indent);
            } else if tokens.starts_line(at) {
                widest = widest.max(self.line_width());
                let column = trivia::column_after(0, &self.output[self.line_start..line_offset]);
                self.anchors.add_line(&tokens, line_first..at, &self.output[line_offset..], column);
                self.continue_on_new_line(at, self.continuation_indent(at));
                (line_first, line_offset) = (at, self.output.len());
            } else if self.gaps[at] == Gap::Verbatim
                || held.contains(gap.end)
                || file[gap.clone()].contains('\0')
            {
                self.output.push_str(&file[gap]);
            } else if spacing::has_space(&tokens, at, self.gaps[at]) {
                self.output.push(' ');
            }
        }
        self.output.push_str(&file[copied..tokens.range(segment.end - 1).end]);
        widest.max(self.line_width())
    }

    /// The width of the line being written, capped just past the limit. It is 0 for a line that
    /// clearly fits, because counting characters is slow.
    fn line_width(&self) -> usize {
        let line = &self.output[self.line_start..];
        match self.page.options.width {
            Some(width) if line.len() > width && line.is_ascii() => width + 1,
            Some(width) if line.len() > width => line.chars().take(width.saturating_add(1)).count(),
            _ => 0,
        }
    }

    fn continuation_indent(&self, at: usize) -> usize {
        let (old, statement) = (self.tokens.indentation(at), self.statement.indent);
        let new = self.anchors.column_for(old);
        // Level with its operation, a plain word or a string would be read as the next operation.
        let must_stay_indented = old > statement.old
            && (boundary::line_start(&self.tokens, at) == LineStart::DependsOnIndent
                || boundary::is_string_with_arguments(&self.tokens, at));
        let is_in_list = self.anchors.is_in_brackets()
            && !self.tokens.kind(at).is_closer()
            && self.gaps[at] != Gap::Verbatim
            && boundary::line_start(&self.tokens, at) != LineStart::Statement;
        match new {
            _ if new > statement.new => new,
            _ if must_stay_indented => new + old - statement.old,
            _ if is_in_list => new + self.page.options.indent,
            _ => new,
        }
    }

    fn continue_on_new_line(&mut self, at: usize, indent: usize) {
        // A comment at the end of a list stays with the list.
        let is_closer =
            self.tokens.kind(at).is_closer() || self.tokens.kind(at) == TokenKind::MetadataClose;
        let comment_indent = if is_closer { indent.max(self.line_indent.new) } else { indent };
        self.break_line(at, indent, |_| comment_indent);
    }
}
