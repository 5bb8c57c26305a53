//! Formats only the statements that touch some lines.
//!
//! The whole chunk is formatted first. Input and output have the same tokens, so each gap is then
//! taken from one or the other.

use std::ops::Range;

use super::guard::{self, FormattedPiece};
use super::holds::Ranges;
use crate::diagnostic::{Diagnostic, LineIndex};
use crate::lexer::{NO_GRAMMARS, TokenList, trivia};
use crate::syntax::{Node, Statements};

/// The bytes of the lines that are to be formatted.
pub struct Selection(Ranges);

impl Selection {
    /// `lines` count from zero.
    pub fn new(text: &str, lines: &[Range<usize>]) -> Self {
        let index = LineIndex::new(text);
        let start = |line| if line < index.count() { index.range(line).start } else { usize::MAX };
        let bytes = lines.iter().map(|lines| start(lines.start)..start(lines.end));
        Selection(Ranges::new(bytes.filter(|bytes| !bytes.is_empty()).collect()))
    }

    pub fn meets(&self, bytes: Range<usize>) -> bool {
        self.0.meets(bytes)
    }

    /// The chunk at `root`, with the layout of `formatted` where it is selected.
    pub fn merge(&self, root: Node, formatted: &str) -> Result<String, Diagnostic> {
        let (old, owners) = (root.tokens(), self.selected_owners(root));
        let new = TokenList::new(formatted, 0..formatted.len(), NO_GRAMMARS);
        let (new, mut text) = (new.view(formatted), String::new());
        for at in 0..=old.last().min(new.last()) {
            let (previous, next) = (at.checked_sub(1).and_then(|it| owners[it]), owners[at]);
            let gaps = [old.gap(at), new.gap(at)];
            match gaps.map(|gap| GapParts::of(gap, at == 0, at == old.last())) {
                [Some(kept), Some(changed)] => {
                    let start = old.gap_range(at).start + kept.line_end.len();
                    // Comments in a block move together, so the lines change all or not at all.
                    let are_lines_selected = (previous.is_some() && previous == next)
                        || self.0.covers(start..start + kept.lines.len());
                    text += if previous.is_some() { changed.line_end } else { kept.line_end };
                    text += if are_lines_selected { changed.lines } else { kept.lines };
                    text += if next.is_some() { changed.indentation } else { kept.indentation };
                }
                _ => text += gaps[usize::from(next.is_some())],
            }
            text += old.text(at);
        }
        let merged = FormattedPiece { text, seams: Vec::new() };
        guard::compare(&old, 0..old.last(), &merged)?;
        Ok(merged.text)
    }

    /// For each token, the node index of its statement, if that statement has a selected token.
    fn selected_owners(&self, root: Node) -> Vec<Option<usize>> {
        let (tokens, statements) = (root.tokens(), Statements::of(root));
        let mut is_selected = vec![false; root.subtree().len()];
        for run in statements.runs() {
            is_selected[run.statement.index()] |=
                self.meets(tokens.span_of(run.tokens.clone()).range());
        }
        let mut owners = vec![None; tokens.last() + 1];
        for run in statements.runs().iter().filter(|run| is_selected[run.statement.index()]) {
            owners[run.tokens.clone()].fill(Some(run.statement.index()));
        }
        owners
    }
}

/// A gap that ends a line or starts one.
struct GapParts<'a> {
    /// The rest of the previous token's line, with its line break.
    line_end: &'a str,
    /// Blank lines and comments.
    lines: &'a str,
    indentation: &'a str,
}

impl<'a> GapParts<'a> {
    /// `None` for a gap within a line.
    fn of(gap: &'a str, is_first: bool, is_last: bool) -> Option<Self> {
        let (first, last) = (trivia::lines(gap).next()?, trivia::lines(gap).last()?);
        if first.ending.is_empty() && !is_first && !is_last {
            return None;
        }
        let start = if is_first { 0 } else { first.text.len() + first.ending.len() };
        let end = if is_last { gap.len() } else { last.offset };
        Some(GapParts {
            line_end: &gap[..start],
            lines: &gap[start..end],
            indentation: &gap[end..],
        })
    }
}
