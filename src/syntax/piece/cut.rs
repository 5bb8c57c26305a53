//! Guesses where a chunk can be cut, from the first and the last character of each line. Only the
//! few lines at the cuts are lexed.

use std::ops::Range;

use crate::lexer::{NO_GRAMMARS, TokenList, Tokens};
use crate::pipeline::{self, PIECE, PIECE_BYTES};
use crate::simd::{self, Lanes};
use crate::syntax::boundary::{self, LineStart};

/// Every piece repeats the heads and the tails around it, so both their size and their number are
/// limited.
const LONGEST_FRAME: usize = PIECE / 4;
const DEEPEST_CUT: usize = 16;
/// How much of a line is lexed to see whether it starts a statement.
const LOOKAHEAD: usize = 512;

/// An operation with a region that is cut.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    /// From the start of its first line to just after the `{`.
    pub head: Range<usize>,
    /// From the start of the line of the `}` to the end of the operation's last line.
    pub tail: Range<usize>,
}

/// A place between two statements.
pub struct Cut {
    /// In a region, the end of the previous token. At the top level, the end of that token's line.
    pub offset: usize,
    /// Outermost first.
    pub frames: Vec<Frame>,
}

#[derive(Default)]
pub struct Cuts {
    pub cuts: Vec<Cut>,
    /// The lines from the first operation up to the next alias or resource at the top level.
    pub operations: Range<usize>,
    /// The first region that is opened, if it is big and its operation can be a frame.
    pub first_frame: Option<Frame>,
}

/// A line with more than blanks or a comment.
#[derive(Clone, Copy)]
struct CodeLine<'a> {
    start: usize,
    /// Without the blanks around it.
    code: &'a [u8],
    code_end: usize,
    /// After the line break.
    end: usize,
    /// Whether it ends in `{`, and whether it starts with `}`.
    opens: bool,
    closes: bool,
}

impl CodeLine<'_> {
    fn defines_alias_or_resources(&self) -> bool {
        matches!(self.code, [b'#' | b'!', ..] | [b'{', b'-', b'#', ..])
    }

    /// Whether its last token surely ends at `code_end`, and may end a statement.
    fn may_end_statement(&self) -> bool {
        let is_last = |byte: &u8| byte.is_ascii_graphic() && !b",=:".contains(byte);
        self.code.last().is_some_and(is_last)
            && !self.code.ends_with(b"->")
            && memchr::memmem::find(self.code, b"//").is_none()
    }

    fn starts_with(&self, file: &str, test: impl Fn(&Tokens) -> bool) -> bool {
        let start = self.code_end - self.code.len();
        let end = file.floor_char_boundary(self.code_end.min(start + LOOKAHEAD));
        test(&TokenList::new(file, start..end, NO_GRAMMARS).view(file))
    }

    fn starts_statement(&self, file: &str) -> bool {
        self.starts_with(file, |tokens| boundary::line_start(tokens, 0) == LineStart::Statement)
    }

    /// Whether no operation before this line can go on into it, however the two are indented.
    fn may_follow_cut(&self, file: &str) -> bool {
        (self.code[0].is_ascii_alphabetic() || b"%\"#!".contains(&self.code[0]))
            && self.starts_with(file, |tokens| {
                boundary::line_start(tokens, 0) == LineStart::Statement
                    && !boundary::is_string_with_arguments(tokens, 0)
            })
    }
}

#[inline(always)]
fn code_line(file: &str, line: Range<usize>) -> Option<CodeLine<'_>> {
    let text = file.as_bytes()[line.clone()].trim_ascii_end();
    let indentation = simd::leading_spaces(&file.as_bytes()[line.start..]);
    let code = text[indentation.min(text.len())..].trim_ascii_start();
    let (code_end, opens, closes) =
        (line.start + text.len(), code.ends_with(b"{"), code.starts_with(b"}"));
    (!code.is_empty() && !code.starts_with(b"//")).then_some(CodeLine {
        start: line.start,
        code,
        code_end,
        end: line.end,
        opens,
        closes,
    })
}

fn code_lines(file: &str, range: Range<usize>) -> impl Iterator<Item = CodeLine<'_>> {
    let (bytes, mut start) = (&file.as_bytes()[..range.end], range.start);
    let breaks = simd::indices(range, move |at| Lanes::of(&bytes[at..]).any_of([b'\n']));
    let ends = breaks.map(|at| at + 1).chain([bytes.len()]);
    ends.filter_map(
        #[inline(always)]
        move |end| code_line(file, std::mem::replace(&mut start, end)..end),
    )
}

/// A region whose `}` is still to come, or the top level.
struct Open<'a> {
    opener: Option<CodeLine<'a>>,
    /// Where the next cut among its own statements may be.
    due: usize,
    /// How many cuts came before it.
    earlier_cuts: usize,
}

/// `None` if the chunk is small, or the braces at the ends of its lines do not match.
pub fn find(file: &str, chunk: Range<usize>) -> Option<Cuts> {
    if !pipeline::is_big(chunk.len()) {
        return None;
    }
    let next_run = |&start: &usize| {
        let later = file.as_bytes().get(start + 4 * PIECE..chunk.end)?;
        Some(start + 4 * PIECE + memchr::memchr(b'\n', later)? + 1)
    };
    let starts =
        Vec::from_iter(std::iter::successors(Some(chunk.start), next_run).chain([chunk.end]));
    let runs = Vec::from_iter(starts.windows(2).map(|it| it[0]..it[1]));
    let top_level = Open { opener: None, due: chunk.start + PIECE_BYTES, earlier_cuts: 0 };
    let (found, operations_start, operations_end, first_opener, previous) = Default::default();
    let mut search = Search {
        file,
        chunk: chunk.clone(),
        open: vec![top_level],
        found,
        operations_start,
        operations_end,
        first_opener,
        previous,
    };
    pipeline::in_order(
        &runs,
        || (),
        |(), bytes| {
            let mut lines = Vec::with_capacity(PIECE / 8);
            code_lines(file, bytes.clone()).for_each(|line| lines.push(line));
            Some(lines)
        },
        |_, lines| lines.iter().try_for_each(|line| search.take(line)),
    )?;
    let [start, end] =
        [search.operations_start, search.operations_end].map(|it| it.unwrap_or(chunk.end));
    (search.open.len() == 1).then_some(Cuts { operations: start..end, ..search.found })
}

struct Search<'a> {
    file: &'a str,
    chunk: Range<usize>,
    open: Vec<Open<'a>>,
    found: Cuts,
    operations_start: Option<usize>,
    operations_end: Option<usize>,
    /// Where the line starts that opens the first region.
    first_opener: Option<usize>,
    previous: Option<CodeLine<'a>>,
}

impl<'a> Search<'a> {
    /// `None` if the line closes a region and none is open.
    #[inline]
    fn take(&mut self, line: &CodeLine<'a>) -> Option<()> {
        let depth = self.open.len() - 1;
        if depth == 0 && line.defines_alias_or_resources() {
            self.operations_end = self.operations_end.or(self.operations_start.map(|_| line.start));
        } else if depth == 0 {
            self.operations_start.get_or_insert(line.start);
        }
        if line.closes {
            self.close(line)?;
        } else if line.start >= self.open[depth].due
            && depth <= DEEPEST_CUT
            && let Some(previous) = self.previous.filter(|it| !it.opens)
            && line.may_follow_cut(self.file)
            && previous.may_end_statement()
        {
            let offset = if depth == 0 { previous.end } else { previous.code_end };
            self.found.cuts.push(Cut { offset, frames: Vec::new() });
            self.open[depth].due = line.start + PIECE_BYTES;
        }
        if line.opens {
            self.first_opener = self.first_opener.or(self.operations_start.map(|_| line.start));
            let (due, earlier_cuts) = (line.end + PIECE_BYTES, self.found.cuts.len());
            self.open.push(Open { opener: Some(*line), due, earlier_cuts });
        }
        self.previous = Some(*line);
        Some(())
    }

    /// Gives the cuts in the region their frame, or drops them if it can have none.
    fn close(&mut self, closer: &CodeLine) -> Option<()> {
        let Open { opener, earlier_cuts, .. } = self.open.pop()?;
        let (opener, cuts) = (opener?, &mut self.found.cuts);
        if closer.start - opener.end >= PIECE_BYTES {
            let frame = frame(self.file, &self.chunk, opener, *closer);
            match &frame {
                Some(frame) => cuts[earlier_cuts..]
                    .iter_mut()
                    .for_each(|it| it.frames.insert(0, frame.clone())),
                None => cuts.truncate(earlier_cuts),
            }
            if self.first_opener == Some(opener.start) {
                self.found.first_frame = frame;
            }
        }
        Some(())
    }
}

fn frame(file: &str, chunk: &Range<usize>, opener: CodeLine, closer: CodeLine) -> Option<Frame> {
    let head = head_start(file, chunk.start, opener)?..opener.code_end;
    let tail = closer.start..tail_end(file, closer.start..chunk.end)?;
    (head.len() + tail.len() <= LONGEST_FRAME).then_some(Frame { head, tail })
}

/// Where the statement starts whose first region `opener` opens.
fn head_start(file: &str, chunk_start: usize, opener: CodeLine) -> Option<usize> {
    let (mut start, limit) =
        (opener.end, chunk_start.max(opener.start.saturating_sub(LONGEST_FRAME)));
    while start > limit {
        let previous_break = memchr::memrchr(b'\n', &file.as_bytes()[chunk_start..start - 1]);
        let end =
            std::mem::replace(&mut start, chunk_start + previous_break.map_or(0, |at| at + 1));
        match code_line(file, start..end) {
            Some(line) if line.closes || (line.opens && end < opener.end) => return None,
            Some(line) if line.starts_statement(file) => return Some(start),
            _ => {}
        }
    }
    None
}

/// Where the statement ends whose region the first line of `rest` closes.
fn tail_end(file: &str, rest: Range<usize>) -> Option<usize> {
    let mut depth = 1;
    for line in code_lines(file, rest.clone()) {
        if depth == 0
            && (line.closes || line.code.starts_with(b"{-#") || line.starts_statement(file))
        {
            return Some(line.start);
        }
        if line.end - rest.start > LONGEST_FRAME {
            return None;
        }
        depth = depth + usize::from(line.opens) - usize::from(line.closes);
    }
    Some(rest.end)
}
