//! Indents continuation lines. Such a line moves with the token that it was aligned under, or else
//! with its operation.

use std::ops::Range;

use crate::lexer::trivia::{column_after, is_line_break};
use crate::lexer::{TokenKind, Tokens};

/// The column of a token or a line, in the input and in the output.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    pub old: usize,
    pub new: usize,
}

/// A token that a later line may be aligned with.
struct Anchor {
    shift: Shift,
    /// Whether a line that starts further right, and under no token, also moves with this token.
    /// That holds for opening brackets and for the first token of a line.
    carries: bool,
}

/// The tokens of one operation that a later line could stand under, from left to right.
#[derive(Default)]
pub struct Anchors {
    operation: Shift,
    tokens: Vec<Anchor>,
    open_brackets: usize,
}

impl Anchors {
    #[inline]
    pub fn reset(&mut self, operation: Shift) {
        self.operation = operation;
        self.tokens.clear();
        self.open_brackets = 0;
    }

    /// Adds the tokens of a finished line as anchors. `written` is their output, which starts in
    /// the column `new`.
    pub fn add_line(
        &mut self,
        tokens: &Tokens,
        line: Range<usize>,
        mut written: &str,
        mut new: usize,
    ) {
        let before = &tokens.file()[tokens.extent().start..tokens.range(line.start).start];
        let line_start = before.bytes().rposition(is_line_break).map_or(0, |newline| newline + 1);
        let mut old = column_after(0, &before[line_start..]);
        for at in line.clone() {
            if at > line.start {
                let blanks = written.len() - written.trim_start_matches([' ', '\t', '\0']).len();
                (old, new) =
                    (column_after(old, tokens.gap(at)), column_after(new, &written[..blanks]));
                written = &written[blanks..];
            }
            let kind = tokens.kind(at);
            self.open_brackets = (self.open_brackets + usize::from(kind.is_opener()))
                .saturating_sub(usize::from(kind.is_closer()));
            let carries = at == line.start
                || kind.is_opener()
                || matches!(kind, TokenKind::Less | TokenKind::DialectBody);
            self.tokens.truncate(self.tokens.partition_point(|anchor| anchor.shift.old < old));
            // An indentation of four often lines up with the `=` of `%10 = …` by chance.
            if kind != TokenKind::Equal {
                self.tokens.push(Anchor { shift: Shift { old, new }, carries });
            }
            let text = tokens.text(at);
            (old, new) = (column_after(old, text), column_after(new, text));
            written = &written[text.len()..];
        }
    }

    /// Whether the lines so far leave a bracket open.
    pub fn is_in_brackets(&self) -> bool {
        self.open_brackets > 0
    }

    /// The output column of a continuation line that started in the input column `old`.
    pub fn column_for(&self, old: usize) -> usize {
        let at_left = &self.tokens[..self.tokens.partition_point(|anchor| anchor.shift.old <= old)];
        let anchor = at_left.iter().rev().find(|anchor| anchor.carries || anchor.shift.old == old);
        let shift = anchor
            .filter(|_| old > self.operation.old)
            .map_or(self.operation, |anchor| anchor.shift);
        (shift.new + old.saturating_sub(shift.old)).max(self.operation.new)
    }
}
