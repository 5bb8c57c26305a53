//! Builds the `pretty` document of a segment. The document holds only the width of each text, so a
//! huge literal costs nothing.

use std::ops::Range;

use pretty::{Arena, DocAllocator, DocBuilder, RefDoc};
use smallvec::SmallVec;

use super::segment::{Level, Segment};
use crate::lexer::TokenKind;
use crate::stack;

/// The indentation of a continuation line. It is four, to tell such a line from the body of a
/// region.
const CONTINUATION: usize = 4;
/// A list whose items are all at most this wide puts as many on a line as fit. Any other list gets
/// one line for each item.
const WIDEST_FILLED_ITEM: usize = 14;

/// Each possible line break is annotated with the index of the token after it.
type Doc<'a> = DocBuilder<'a, Arena<'a, usize>, usize>;

/// The indentation of a part of the segment, assuming that every enclosing group is broken.
#[derive(Clone, Copy)]
struct Indent {
    /// The indentation of the line on which the part starts.
    line: usize,
    /// The indentation of the first line of the operation or list item that holds the part.
    item: usize,
}

struct Builder<'a> {
    arena: &'a Arena<'a, usize>,
    segment: &'a Segment<'a>,
    room: usize,
    /// The text of every token.
    blank: RefDoc<'a, usize>,
}

pub fn build<'a>(arena: &'a Arena<'a, usize>, segment: &'a Segment<'a>, room: usize) -> Doc<'a> {
    let blank = arena.alloc(pretty::Doc::BorrowedText(""));
    Builder { arena, segment, room, blank }.item(segment.range.clone(), 0)
}

impl<'a> Builder<'a> {
    /// An operation, or an item of a list.
    fn item(&self, range: Range<usize>, indent: usize) -> Doc<'a> {
        stack::with_room(|| self.pieces(range, Level::Types, Indent { line: indent, item: indent }))
    }

    /// Cuts `range` at the breaks of `level`. Each piece moves to a new line if it does not fit on
    /// the current one.
    fn pieces(&self, range: Range<usize>, level: Level, indent: Indent) -> Doc<'a> {
        // A range that does not fit moves to a new line, so one that fits there needs no breaks
        // inside.
        if indent.line + self.segment.width(range.clone()) <= self.room
            && !self.segment.is_broken_within(range.clone())
        {
            return self.tokens(range);
        }
        let (inner, line) = match level {
            Level::Types => (Level::Clause, indent.item + CONTINUATION),
            Level::Clause => (Level::Comma, indent.item + CONTINUATION),
            Level::Comma => (Level::Word, indent.line + CONTINUATION),
            Level::Word => return self.words(range, indent),
        };
        let mut cuts = self.cuts(range.clone(), |at| self.segment.breaks_before(at, level));
        if level == Level::Clause && cuts.len() > 2 && self.hugs(cuts[1]..cuts[2], line) {
            cuts.remove(1);
        }
        let first = self.pieces(cuts[0]..cuts[1], inner, indent);
        cuts[1..].windows(2).fold(first, |doc, cut| {
            let piece = self.pieces(cut[0]..cut[1], inner, Indent { line, ..indent });
            doc.append(self.line(cut[0]).append(piece).group().nest((line - indent.line) as isize))
        })
    }

    /// Whether the first clause is a dictionary that needs several lines anyway. Its `{` then stays
    /// on the operation's line.
    fn hugs(&self, clause: Range<usize>, indent: usize) -> bool {
        let tokens = &self.segment.tokens;
        let is_dictionary =
            matches!(tokens.kind(clause.start), TokenKind::LeftBrace | TokenKind::Less)
                || tokens.is_keyword(clause.start, "attributes");
        is_dictionary
            && (indent + self.segment.width(clause.clone()) > self.room
                || self.segment.is_broken_within(clause))
    }

    /// The last resort: a word moves to a new line if it does not fit up to its first bracket.
    fn words(&self, range: Range<usize>, indent: Indent) -> Doc<'a> {
        let cuts = self.cuts(range.clone(), |at| self.segment.breaks_before(at, Level::Word));
        let first = self.word(cuts[0]..cuts[1], indent.line);
        cuts[1..].windows(2).fold(first, |doc, cut| {
            // A word that is too wide for any line stays where it is, unless moving it keeps the
            // bracket before it from being broken.
            let fits_nowhere =
                indent.line + CONTINUATION + self.segment.width(cut[0]..cut[1]) > self.room;
            let gap = if fits_nowhere && !self.segment.tokens.kind_before(cut[0]).is_closer() {
                self.text(1)
            } else {
                self.line(cut[0]).group().nest(CONTINUATION as isize)
            };
            doc.append(gap).append(self.word(cut[0]..cut[1], indent.line))
        })
    }

    /// A run of tokens that may break only inside its brackets.
    fn word(&self, range: Range<usize>, indent: usize) -> Doc<'a> {
        let (mut doc, mut written) = (self.arena.nil(), range.start);
        let mut signature = None;
        for opener in std::iter::once(range.start).chain(self.segment.outermost(range.clone())) {
            let Some(closer) = self.segment.breakable_bracket(opener, indent / CONTINUATION) else {
                continue;
            };
            doc = doc.append(self.tokens(written..opener + 1));
            let contents = self.contents(opener, closer, indent);
            if signature.is_none() && self.segment.is_signature(opener, closer) {
                // The signature's group also holds the result types, so that the arguments break
                // before the results do.
                signature = Some(std::mem::replace(&mut doc, contents));
            } else {
                doc = doc.append(contents.group());
            }
            written = closer;
        }
        doc = doc.append(self.tokens(written..range.end));
        match signature {
            Some(head) => head.append(doc.group()),
            None => doc,
        }
    }

    /// What lies between two brackets, on lines of its own if its group breaks.
    fn contents(&self, opener: usize, closer: usize, indent: usize) -> Doc<'a> {
        let (inner, indent) = (opener + 1..closer, indent + CONTINUATION);
        if inner.is_empty() {
            return self.line(closer);
        }
        let must_stack = self.segment.tokens.kind(opener) == TokenKind::LeftBrace
            || self.segment.is_signature(opener, closer);
        let list = match self.colon_between_lists(inner.clone()) {
            Some(colon) => {
                let values = self.list(inner.start..colon, indent, false).group();
                let types = self.list(colon..inner.end, indent + 2, false).group().nest(2);
                values.append(self.line(colon).append(types).group())
            }
            None => self.list(inner, indent, must_stack),
        };
        self.line(opener + 1).append(list).nest(CONTINUATION as isize).append(self.line(closer))
    }

    /// The `:` in `ins(%a, %b : f32, f32)`.
    fn colon_between_lists(&self, range: Range<usize>) -> Option<usize> {
        let tokens = &self.segment.tokens;
        let mut colons =
            self.segment.outermost(range.clone()).filter(|&at| tokens.kind(at) == TokenKind::Colon);
        let colon = colons.next().filter(|_| colons.next().is_none())?;
        (tokens.kind(range.start) == TokenKind::ValueName
            && self.segment.breaks_before(colon, Level::Types))
        .then_some(colon)
    }

    fn list(&self, range: Range<usize>, indent: usize, must_stack: bool) -> Doc<'a> {
        let follows_comma = |at| self.segment.tokens.kind_before(at) == TokenKind::Comma;
        let cuts = self
            .cuts(range, |at| follows_comma(at) && self.segment.breaks_before(at, Level::Comma));
        let is_filled = !must_stack
            && cuts.windows(2).all(|cut| self.segment.width(cut[0]..cut[1]) <= WIDEST_FILLED_ITEM);
        cuts[1..].windows(2).fold(self.item(cuts[0]..cuts[1], indent), |doc, cut| {
            let item = self.line(cut[0]).append(self.item(cut[0]..cut[1], indent));
            doc.append(if is_filled { item.group() } else { item })
        })
    }

    /// The start of `range`, each token outside brackets for which `is_cut` holds, and the end of
    /// `range`.
    fn cuts(&self, range: Range<usize>, is_cut: impl Fn(usize) -> bool) -> SmallVec<[usize; 16]> {
        let inner = self.segment.outermost(range.clone()).filter(|&at| is_cut(at));
        let mut cuts = SmallVec::from_slice(&[range.start]);
        inner.for_each(|at| cuts.push(at));
        cuts.push(range.end);
        cuts
    }

    /// A place to break before the token `at`.
    fn line(&self, at: usize) -> Doc<'a> {
        let line = match (self.segment.is_broken_before(at), self.segment.has_space_before(at)) {
            (true, _) => self.arena.hardline(),
            (false, true) => self.arena.line(),
            (false, false) => self.arena.line_(),
        };
        line.append(self.arena.nil().annotate(at))
    }

    fn tokens(&self, range: Range<usize>) -> Doc<'a> {
        self.text(self.segment.width(range))
    }

    fn text(&self, width: usize) -> Doc<'a> {
        DocBuilder(self.arena, pretty::Doc::RenderLen(width, self.blank).into())
    }
}
