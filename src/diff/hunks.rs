//! Turns the rows that differ, and a few around them, into lines in the files' own words.

use std::borrow::Cow;

use super::hash::location_end;
use super::matching::Matching;
use super::rows::{Row, rows};
use super::skeleton::{ItemKind, Skeleton};
use super::{DiffOptions, Hunk, Line, LineKind, NEW, OLD, aliases};
use crate::diagnostic::{LineIndex, Span};
use crate::format::elide;
use crate::lexer::{NO_GRAMMARS, TokenKind, TokenList, string, trivia};

/// A literal of more bytes is shown as its size and its hash.
const LONGEST_LITERAL: usize = 128;

struct Writer<'a> {
    sides: [&'a Skeleton; 2],
    lines: [LineIndex<'a>; 2],
    /// The number of each text's first line.
    first_lines: [usize; 2],
    options: &'a DiffOptions,
}

pub fn hunks(
    matching: &Matching,
    roots: &[[u32; 2]],
    first_lines: [usize; 2],
    options: &DiffOptions,
) -> Vec<Hunk> {
    let mut changed = roots.iter().filter(|root| matching.has_changes(root[NEW])).peekable();
    if changed.peek().is_none() {
        return Vec::new();
    }
    let sides = matching.sides;
    let writer =
        Writer { sides, lines: sides.map(|it| LineIndex::new(it.text())), first_lines, options };
    let text = |side: usize, span| writer.words(side, span).split_whitespace().collect();
    let lists = Vec::from_iter(changed.map(|&root| rows(matching, root, text)));
    let changes = lists.iter().flatten().filter(|row| row.kind != LineKind::Context);
    let aliases = aliases::that_differ(sides, changes);
    let mut hunks = Vec::from_iter((!aliases.is_empty()).then(|| writer.hunk(&aliases, None)));
    lists.iter().for_each(|rows| writer.cut(rows, &mut hunks));
    hunks
}

impl Writer<'_> {
    /// A hunk ends where more than the context is unchanged, or another symbol starts.
    fn cut(&self, rows: &[Row], hunks: &mut Vec<Hunk>) {
        let changes =
            Vec::from_iter((0..rows.len()).filter(|&at| rows[at].kind != LineKind::Context));
        let symbols = Vec::from_iter(changes.iter().map(|&at| self.symbol_around(rows[at])));
        let (context, mut shown, mut first) = (self.options.context, 0, 0);
        for (number, &at) in changes.iter().enumerate() {
            let next = changes.get(number + 1).copied();
            let is_near = next.is_some_and(|next| next - at - 1 <= context.saturating_mul(2));
            let is_pair =
                next == Some(at + 1) && (rows[at].side(), rows[at + 1].side()) == (OLD, NEW);
            if is_pair || (is_near && symbols[number] == symbols[number + 1]) {
                continue;
            }
            let start = changes[first].saturating_sub(context).max(shown);
            shown = (at + 1).saturating_add(context).min(next.unwrap_or(rows.len()));
            hunks.push(self.hunk(&rows[start..shown], self.symbol_path(rows[at])));
            first = number + 1;
        }
    }

    fn symbols_around(&self, row: Row) -> impl Iterator<Item = &str> {
        let skeleton = self.sides[row.side()];
        let operations = skeleton
            .ancestors(row.item)
            .filter(|&it| skeleton.item(it).kind == ItemKind::Operation);
        operations.filter_map(|it| skeleton.symbol(it))
    }

    fn symbol_around(&self, row: Row) -> Option<&str> {
        self.symbols_around(row).next()
    }

    fn symbol_path(&self, row: Row) -> Option<String> {
        let mut names = Vec::from_iter(self.symbols_around(row).map(string::symbol_reference));
        names.reverse();
        (!names.is_empty()).then(|| names.join("::"))
    }

    fn hunk(&self, rows: &[Row], symbol: Option<String>) -> Hunk {
        let mut lines = Vec::new();
        for row in rows {
            let (side, start) = (row.side(), self.first_token(row));
            let number = self.line_of(side, start);
            let text = self.sides[side].text();
            let line = &text[self.lines[side].range(self.lines[side].line_of(start))];
            let indentation = line.len() - line.trim_start().len();
            let words = self.words(side, Span::new(start..row.span.end()));
            for (offset, line) in
                trivia::lines(&words).enumerate().filter(|it| !it.1.text.trim().is_empty())
            {
                let blanks = line.text.len() - line.text.trim_start().len();
                let blanks = if offset == 0 { 0 } else { blanks.saturating_sub(indentation) };
                let text = " ".repeat(2 * row.depth as usize + blanks) + line.text.trim();
                lines.push(Line { kind: row.kind, number: number + offset, text });
            }
        }
        Hunk { symbol, starts: self.starts(rows), lines }
    }

    /// The line at which a hunk starts in each file. Only those of its first change are known in
    /// both, so the context is taken to be as long in the old file as in the new.
    fn starts(&self, rows: &[Row]) -> [usize; 2] {
        let line_of = |row: &Row| self.line_of(row.side(), self.first_token(row));
        let changes = &rows[rows.iter().take_while(|it| it.kind == LineKind::Context).count()..];
        let [old, new] = [OLD, NEW].map(|side| {
            let mut run = changes.iter().take_while(|it| it.kind != LineKind::Context);
            run.find(|it| it.side() == side).map(line_of).unwrap_or_else(|| {
                let passed = &self.sides[side].text()
                    [..changes.first().map_or(0, |it| it.elsewhere as usize)];
                self.line_of(side, passed.trim_end().len()) + usize::from(!passed.is_empty())
            })
        });
        let first = rows.first().filter(|it| it.kind == LineKind::Context).map_or(new, line_of);
        [(old + first).saturating_sub(new).max(1), first]
    }

    fn line_of(&self, side: usize, offset: usize) -> usize {
        self.first_lines[side] + self.lines[side].line_of(offset)
    }

    /// Where a row starts but for blanks and comments.
    fn first_token(&self, row: &Row) -> usize {
        let lines = trivia::lines(&self.sides[row.side()].text()[row.span.range()]);
        let mut code = lines.map(|it| (it.offset + it.text.len(), it.text.trim_start()));
        let first = code.find(|(_, code)| !code.is_empty() && !code.starts_with("//"));
        first.map_or(row.span.end(), |(end, code)| row.span.start() + end - code.len())
    }

    /// A text without what makes no difference: comments, locations and the bulk of big literals.
    fn words(&self, side: usize, span: Span) -> Cow<'_, str> {
        let text = &self.sides[side].text()[span.range()];
        let has_extras =
            text.contains("//") || (!self.options.with_locations && text.contains("loc("));
        let words = if has_extras { self.without_extras(text).into() } else { Cow::from(text) };
        match words.len() > LONGEST_LITERAL {
            true => elide(&words, LONGEST_LITERAL).into_owned().into(),
            false => words,
        }
    }

    fn without_extras(&self, text: &str) -> String {
        let list = TokenList::new(text, 0..text.len(), NO_GRAMMARS);
        let (tokens, mut words, mut at) = (list.view(text), String::new(), 0);
        while at < tokens.last() {
            let is_value = matches!(
                tokens.kind_before(at),
                TokenKind::Equal | TokenKind::Comma | TokenKind::LeftSquare
            );
            if let Some(end) =
                location_end(tokens, at).filter(|_| !self.options.with_locations && !is_value)
            {
                at = end;
                continue;
            }
            words.extend(trivia::lines(tokens.gap(at)).flat_map(|it| [it.blanks(), it.ending]));
            words += tokens.text(at);
            at += 1;
        }
        words
    }
}
