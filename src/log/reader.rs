//! Takes the dumps from a log of any size, holding one at a time.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::diff::{DiffOptions, Skeleton};
use crate::lexer::log::{self, Header};
use crate::lexer::pretty_locations;
use crate::limits::MAX_FILE_BYTES;

/// The fewest bytes that are read at once.
const BLOCK: usize = 1 << 20;

/// A header and the IR after it.
#[derive(Clone, Debug)]
pub struct Dump {
    text: String,
    /// Where the IR starts.
    body: usize,
    number: usize,
    line: usize,
    is_cut_off: bool,
}

impl Dump {
    /// Its place in the log, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The line of its header in the log, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its header, whose span is in [`text`](Self::text).
    pub fn header(&self) -> Header<'_> {
        Header { text: log::first_line(&self.text), start: 0 }
    }

    /// The header and the IR, without the text that follows the IR in the log.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it ends before its operation does.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    pub(super) fn ir(&self) -> &str {
        &self.text[self.body..]
    }

    pub(super) fn line_of_ir(&self) -> usize {
        self.line + self.text[..self.body].matches('\n').count()
    }

    pub(super) fn skeleton(&self, options: &DiffOptions) -> Skeleton {
        Skeleton::of_dump(self.ir().into(), options)
    }
}

/// The dumps of a log in UTF-8, or in UTF-16 with a byte order mark. Malformed bytes become `�`.
pub struct Reader<Input> {
    input: DecodeReaderBytes<Input, Vec<u8>>,
    buffer: Vec<u8>,
    /// How much of the buffer is done with, and the line at that place.
    done: usize,
    line: usize,
    count: usize,
    has_ended: bool,
}

impl<Input: Read> Reader<Input> {
    /// The input needs no buffer of its own.
    pub fn new(input: Input) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Reader { input, buffer: Vec::new(), done: 0, line: 1, count: 0, has_ended: false }
    }

    /// At least doubles what is at hand, so that searching it again takes linear time in all.
    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.done));
        if self.buffer.len() > MAX_FILE_BYTES / 2 {
            let message = format!("line {} starts a dump or a line that is too long", self.line);
            return Err(io::Error::other(message));
        }
        let wanted = self.buffer.len().max(BLOCK);
        self.buffer.reserve_exact(wanted);
        self.has_ended =
            (&mut self.input).take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        Ok(())
    }

    /// The whole lines at hand.
    fn lines(&self) -> &[u8] {
        let rest = &self.buffer[self.done..];
        let last_break = || memchr::memrchr2(b'\n', b'\r', rest).map_or(0, |it| it + 1);
        &rest[..if self.has_ended { rest.len() } else { last_break() }]
    }

    fn pass(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.buffer[self.done..][..length]).count();
        self.done += length;
    }

    fn next_dump(&mut self) -> io::Result<Option<Dump>> {
        loop {
            let lines = self.lines();
            let mut starts = log::header_ranges(lines).map(|Range { start, .. }| start);
            let (first, second, length) = (starts.next(), starts.next(), lines.len());
            drop(starts);
            self.pass(first.unwrap_or(length));
            if let Some(first) = first {
                let length = second.unwrap_or(length) - first;
                if let Some(dump) = self.dump_in(length, second.is_some() || self.has_ended) {
                    if let Some(error) = pretty_locations::find(&dump.text, dump.ir()) {
                        let help = error.help().unwrap_or_default();
                        return Err(io::Error::other(format!("{}; {help}", error.message())));
                    }
                    self.pass(length);
                    self.count += 1;
                    return Ok(Some(dump));
                }
            }
            if self.has_ended {
                return Ok(None);
            }
            self.read_more()?;
        }
    }

    /// The dump that starts the next `length` bytes. Unless they are all up to the next header, it
    /// must be followed by so much other text that it surely has ended.
    fn dump_in(&self, length: usize, is_whole: bool) -> Option<Dump> {
        let bytes = (is_whole || length > BLOCK).then(|| &self.buffer[self.done..][..length])?;
        let text =
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
        let body = log::first_line(&text).len();
        let dump = log::fragments(&text, body..text.len(), true).into_iter().next()?;
        (is_whole || dump.range.end + BLOCK / 2 < text.len()).then(|| Dump {
            text: text[..dump.range.end].into(),
            body: dump.range.start,
            number: self.count + 1,
            line: self.line,
            is_cut_off: dump.is_cut_off,
        })
    }
}

impl<Input: Read> Iterator for Reader<Input> {
    type Item = io::Result<Dump>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_dump();
        if next.is_err() {
            (self.done, self.has_ended) = (self.buffer.len(), true);
        }
        next.transpose()
    }
}

impl<Input> fmt::Debug for Reader<Input> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Reader").field("line", &self.line).finish_non_exhaustive()
    }
}
