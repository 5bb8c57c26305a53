//! Writes the gaps that hold line breaks, with their comments and blank lines.

use super::{Shift, Writer};
use crate::lexer::chunk::SECTION_MARKER;
use crate::lexer::string;
use crate::lexer::trivia::{self, Line};

impl<'a> Writer<'a> {
    /// Ends the current line, and starts a line for the token `at`. `comment_indent` maps the input
    /// column of a comment between the two lines to its output column.
    pub(super) fn break_line(
        &mut self,
        at: usize,
        indent: usize,
        comment_indent: impl Fn(usize) -> usize,
    ) {
        let plain = self
            .tokens
            .plain_indentation(at)
            .filter(|_| at > 0 && self.page.holds.bytes.is_empty());
        if plain.is_some() || !self.tokens.starts_line(at) {
            self.output.push_str(self.page.line_ending);
            self.line_start = self.output.len();
            self.line_indent = Shift { old: plain.unwrap_or(self.line_indent.old), new: indent };
            return self.pad(indent);
        }
        let is_continuation = !self.gaps[at].is_structural();
        let is_held = self.page.holds.bytes.contains(self.tokens.range(at).start);
        let (last, owes_blank_line, _) = self.write_ended_lines(at, |old| {
            if is_held && is_continuation { old } else { comment_indent(old) }
        });
        if owes_blank_line {
            self.output.push_str(self.page.line_ending);
        }
        self.line_start = self.output.len();
        let old = trivia::column_after(0, last.text);
        if is_held {
            self.line_indent = Shift { old, new: old };
            self.output.push_str(last.text);
        } else {
            self.line_indent = Shift { old, new: indent };
            self.pad(indent);
        }
    }

    /// Writes what follows the last token. The file ends in one line break.
    pub(super) fn finish_chunk(&mut self) {
        let at = self.tokens.last();
        let (last, owes_blank_line, shift) = self.write_ended_lines(at, |_| 0);
        let is_followed = self.tokens.extent().end < self.tokens.file().len();
        if owes_blank_line && (is_followed || !last.comment().is_empty()) {
            self.output.push_str(self.page.line_ending);
        }
        let follows_code = at > 0 && last.offset == 0;
        if self.page.holds.bytes.contains(self.tokens.extent().end - last.text.len()) {
            self.output.push_str(last.text);
        } else if follows_code || !last.comment().is_empty() {
            self.write_comment(last, shift);
            self.output.push_str(self.page.line_ending);
        }
    }

    /// Writes all lines of the gap before `at` but the last. Returns the last line, whether a blank
    /// line must come before any further text, and how far a comment in the last line moves.
    fn write_ended_lines(
        &mut self,
        at: usize,
        comment_indent: impl Fn(usize) -> usize,
    ) -> (Line<'a>, bool, Option<Shift>) {
        let (gap_start, holds) = (self.tokens.gap_range(at).start, &self.page.holds);
        let mut last = Line { offset: 0, text: "", ending: "" };
        let (mut owes_blank_line, mut follows_blank_line) = (false, false);
        let (gap, mut shift, mut is_in_block) = (self.tokens.gap(at), None, false);
        let is_movable = |line: &Line| {
            let is_own_line = at == 0 || line.offset > 0;
            is_own_line
                && !line.comment().is_empty()
                && !holds.bytes.contains(gap_start + line.offset)
        };
        let mut lines = trivia::lines(gap);
        while let Some(line) = lines.next() {
            last = line;
            if !std::mem::replace(&mut is_in_block, is_movable(&line)) || !is_in_block {
                let block = std::iter::once(line).chain(lines.clone()).take_while(is_movable);
                shift = block_shift(block, &comment_indent);
            }
            if line.ending.is_empty() {
                break;
            }
            let (offset, follows_code) = (gap_start + line.offset, at > 0 && line.offset == 0);
            let is_blank = !follows_code && line.comment().is_empty();
            if is_blank && !holds.lines.contains(offset) {
                let starts_file = gap_start == self.page.start && self.output.is_empty();
                owes_blank_line = !follows_blank_line && !starts_file;
                continue;
            }
            if std::mem::take(&mut owes_blank_line) {
                self.output.push_str(self.page.line_ending);
            }
            follows_blank_line = is_blank;
            if holds.bytes.contains(offset) {
                self.output.extend([line.text, line.ending]);
            } else {
                self.write_comment(line, shift);
                self.output.push_str(self.page.line_ending);
            }
        }
        (last, owes_blank_line, shift)
    }

    /// Without a `shift`, the comment keeps the blanks before it.
    fn write_comment(&mut self, line: Line, shift: Option<Shift>) {
        let (blanks, comment) = (line.blanks(), line.comment());
        match shift {
            _ if comment.is_empty() => {}
            Some(Shift { old, new }) => self.pad(trivia::column_after(0, blanks) - old + new),
            None => self.output.push_str(blanks),
        }
        self.output.push_str(comment);
    }

    fn pad(&mut self, columns: usize) {
        string::pad(columns, &mut self.output);
    }
}

/// How far a block of adjacent comment lines moves: `indent` places its leftmost line. `None` if
/// the block stays, as one that reaches the first column does.
fn block_shift<'a>(
    block: impl Iterator<Item = Line<'a>>,
    indent: impl Fn(usize) -> usize,
) -> Option<Shift> {
    let mut has_marker = false;
    let old = block
        .inspect(|line| has_marker |= line.comment().starts_with(SECTION_MARKER))
        .map(|line| trivia::column_after(0, line.blanks()))
        .min()?;
    let new = indent(old);
    // In the first column, `//--- name` would start a section.
    (old > 0 && !(new == 0 && has_marker)).then_some(Shift { old, new })
}
