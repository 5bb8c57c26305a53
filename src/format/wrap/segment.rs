//! Measures the segment that is being wrapped: the widths of its tokens, its brackets, and where it
//! may break.

use std::ops::Range;

use smallvec::SmallVec;

use crate::format::gaps::{Gap, Gaps};
use crate::format::spacing;
use crate::lexer::{TokenKind, TokenKind::*, Tokens, trivia};
use crate::syntax::boundary::{self, LineStart};

/// Brackets nested deeper are never broken: no line has room for their indentation.
const DEEPEST_BRACKET: usize = 24;

/// The kinds of place to break outside brackets, from the most to the least preferred.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// Before the `:` of the types, and wherever the author broke the line.
    Types,
    /// Before `outs(…)`, a dictionary, `->` or `to`.
    Clause,
    Comma,
    /// At any space.
    Word,
}

struct Measure {
    /// Where the token starts and ends if the segment is written on one line.
    start: usize,
    end: usize,
    /// For an opening bracket, the index of its closing bracket.
    closer: Option<usize>,
    is_nested: bool,
    /// How many line breaks precede the token in the segment.
    line: usize,
}

pub struct Segment<'a> {
    pub tokens: Tokens<'a>,
    pub range: Range<usize>,
    gaps: &'a Gaps,
    measures: Vec<Measure>,
    first_paren: Option<usize>,
}

impl<'a> Segment<'a> {
    /// `None` if the segment cannot be wrapped, for example because the input has a line break
    /// inside a type or a literal.
    pub fn new(
        tokens: Tokens<'a>,
        gaps: &'a Gaps,
        range: Range<usize>,
        starts_line: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let mut measures: Vec<Measure> = Vec::with_capacity(range.len());
        let (mut openers, mut end, mut line) = (SmallVec::<[usize; 8]>::new(), 0, 0);
        for at in range.clone() {
            let kind = tokens.kind(at);
            let is_broken = at > range.start && starts_line(at);
            let is_free = gaps.is_free(at);
            let spans_lines = matches!(kind, DialectBody | Dimensions)
                && tokens.bytes(at).iter().any(|&it| trivia::is_line_break(it));
            let would_mark_conflict = matches!(kind, Less | Greater | Equal | Bar)
                && (tokens.kind_before(at).is_opener() || tokens.kind_before(at) == Comma)
                && boundary::looks_like_conflict_marker(&tokens, at);
            if spans_lines
                || would_mark_conflict
                || (is_broken && (!is_free || openers.len() > DEEPEST_BRACKET))
            {
                return None;
            }
            line += usize::from(is_broken);
            // A line break just inside a bracket is no sign that a space belongs there.
            let is_tight = is_broken && spacing::is_bracket_padding(tokens.kind_before(at), kind);
            let start = end + gap_width(&tokens, if is_tight { Gap::Tight } else { gaps[at] }, at);
            end = start
                + if matches!(kind, LeftParen | RightParen | Less | Greater | Comma | Colon | Equal)
                {
                    1
                } else if matches!(kind, String | SymbolName | DialectBody) {
                    tokens.text(at).chars().count()
                } else {
                    tokens.range(at).len()
                };
            measures.push(Measure {
                start,
                end,
                closer: None,
                is_nested: !openers.is_empty(),
                line,
            });
            if kind.is_opener() {
                openers.push(at);
            } else if kind.is_closer()
                && let Some(opener) = openers.pop()
            {
                measures[opener - range.start].closer = Some(at);
            }
        }
        let first_paren = range.clone().find(|&at| tokens.kind(at) == LeftParen);
        Some(Segment { tokens, range, gaps, measures, first_paren })
    }

    fn measure(&self, at: usize) -> &Measure {
        &self.measures[at - self.range.start]
    }

    /// The width of these tokens on one line.
    pub fn width(&self, tokens: Range<usize>) -> usize {
        self.measure(tokens.end - 1).end - self.measure(tokens.start).start
    }

    pub fn has_space_before(&self, at: usize) -> bool {
        self.measure(at).start > self.measure(at - 1).end
    }

    /// Whether the author broke the line before this token.
    pub fn is_broken_before(&self, at: usize) -> bool {
        self.is_broken_within(at - 1..at + 1)
    }

    pub fn is_broken_within(&self, tokens: Range<usize>) -> bool {
        self.measure(tokens.end - 1).line > self.measure(tokens.start).line
    }

    /// The closing bracket of `opener`, if the contents may move to lines of their own. Brackets
    /// around a single token are not broken.
    pub fn breakable_bracket(&self, opener: usize, depth: usize) -> Option<usize> {
        let closer = self.measure(opener).closer?;
        let is_worth_it =
            closer > opener + 2 && depth < DEEPEST_BRACKET && self.may_break_before(opener + 1);
        (is_worth_it || self.is_broken_within(opener..closer + 1)).then_some(closer)
    }

    /// The tokens of `range` that are outside its brackets, without the first token.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let after = move |at: &usize| {
            Some(self.measure(*at).closer.unwrap_or(*at) + 1).filter(|&next| next < range.end)
        };
        std::iter::successors(Some(range.start), after).skip(1)
    }

    #[inline(always)]
    pub fn breaks_before(&self, at: usize, level: Level) -> bool {
        self.is_broken_before(at) || (self.has_space_before(at) && self.breaks_at_space(at, level))
    }

    fn breaks_at_space(&self, at: usize, level: Level) -> bool {
        let (previous, next) = (self.tokens.kind_before(at), self.tokens.kind(at));
        let is_wanted = match level {
            _ if matches!(previous, Colon | Arrow) => false,
            // The input already has a line break after this `:` or `->`.
            _ if matches!(next, Colon | Arrow)
                && at + 1 < self.range.end
                && self.is_broken_before(at + 1) =>
            {
                false
            }
            _ if next.is_opener() && !self.opens_list(at) => false,
            _ if next == Arrow && self.follows_signature(at) => false,
            Level::Types => next == Colon,
            Level::Clause => self.starts_clause(at, previous, next),
            Level::Comma => previous == Comma,
            Level::Word => next != Equal,
        };
        is_wanted && self.may_break_before(at)
    }

    /// Whether the opener is that of a list, and not of a region.
    fn opens_list(&self, opener: usize) -> bool {
        self.measure(opener).closer.is_some() && self.gaps.is_free(opener + 1)
    }

    fn starts_clause(&self, at: usize, previous: TokenKind, next: TokenKind) -> bool {
        let follows_keyword = previous == Word && !self.tokens.text(at - 1).contains('.');
        let after = self.tokens.kind(at + 1);
        match next {
            _ if matches!(previous, Comma | Equal) => false,
            Arrow | Loc => true,
            LeftBrace => !follows_keyword,
            Less => after == LeftBrace,
            Word => previous != Word || after.is_opener() || after == Equal,
            _ => false,
        }
    }

    /// Whether the bracket holds the arguments of a function, and not those of a call.
    pub fn is_signature(&self, opener: usize, closer: usize) -> bool {
        (self.tokens.kind_before(opener), self.tokens.kind(opener)) == (SymbolName, LeftParen)
            && self.tokens.kind(closer + 1) != Colon
    }

    /// Whether the `->` follows the arguments of a function. The arguments break instead of the
    /// `->`.
    fn follows_signature(&self, arrow: usize) -> bool {
        self.first_paren.is_some_and(|opener| {
            self.breakable_bracket(opener, 0) == Some(arrow - 1)
                && self.is_signature(opener, arrow - 1)
        })
    }

    /// Whether the parser would read the same with this token at the start of a line.
    pub fn may_break_before(&self, at: usize) -> bool {
        let would_end_operation = if self.measure(at).is_nested {
            boundary::is_unmistakable_operation(&self.tokens, at)
        } else {
            boundary::line_start(&self.tokens, at) == LineStart::Statement
        };
        self.gaps.is_free(at)
            && !would_end_operation
            && !boundary::looks_like_conflict_marker(&self.tokens, at)
    }
}

#[inline]
fn gap_width(tokens: &Tokens, gap: Gap, at: usize) -> usize {
    match gap {
        // A gap that is as planned stays.
        Gap::Tight | Gap::Space if tokens.spaces(at..at + 1) == [gap as u8] => gap as usize,
        Gap::Verbatim => tokens.gap(at).len(),
        _ => usize::from(spacing::has_space(tokens, at, gap)),
    }
}
