//! What lies between tokens: blanks, line breaks and comments.

use std::ops::Range;

use memchr::memmem;

const TAB_STOP: usize = 8;

/// A lone carriage return breaks a line too, since it ends a comment.
#[inline]
pub fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The column, counted from zero, that follows `text` written at `column`.
pub fn column_after(column: usize, text: &str) -> usize {
    text.bytes().fold(column, |column, byte| match byte {
        b'\n' | b'\r' => 0,
        b'\t' => (column / TAB_STOP + 1) * TAB_STOP,
        // UTF-8 continuation bytes take no column.
        0x80..0xC0 => column,
        _ => column + 1,
    })
}

/// One line of a text, or the part of one that lies in a gap.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The offset of the line in the text that was split.
    pub offset: usize,
    pub text: &'a str,
    /// The line break. Empty for the last line.
    pub ending: &'a str,
}

impl<'a> Line<'a> {
    /// For a line of a gap: the blanks before its comment, or the whole line if it has none.
    pub fn blanks(&self) -> &'a str {
        &self.text[..self.text.bytes().position(|byte| byte == b'/').unwrap_or(self.text.len())]
    }

    /// For a line of a gap: its comment without trailing blanks, or an empty string.
    pub fn comment(&self) -> &'a str {
        self.text[self.blanks().len()..].trim_end_matches([' ', '\t'])
    }
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let offset = next?;
        let rest = &text[offset..];
        let (text, rest) =
            rest.split_at(rest.bytes().position(is_line_break).unwrap_or(rest.len()));
        // `\r\r\n` is one line break, because converting a file to CRLF twice produces it.
        let crlf = ["\r\n", "\r\r\n"].into_iter().find(|ending| rest.starts_with(ending));
        let ending = crlf.unwrap_or(&rest[..rest.len().min(1)]);
        next = (!ending.is_empty()).then_some(offset + text.len() + ending.len());
        Some(Line { offset, text, ending })
    })
}

/// For each line that holds `needle`: the needle's first offset in the line, and the bytes of the
/// line without its line break.
pub fn lines_with<'a>(
    text: &'a str,
    needle: &'a str,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let (bytes, finder) = (text.as_bytes(), memmem::Finder::new(needle));
    let mut searched = 0;
    std::iter::from_fn(move || {
        let found = searched + finder.find(&bytes[searched..])?;
        let start =
            memchr::memrchr2(b'\n', b'\r', &bytes[..found]).map_or(0, |newline| newline + 1);
        searched =
            memchr::memchr2(b'\n', b'\r', &bytes[found..]).map_or(bytes.len(), |rest| found + rest);
        Some((found - start, start..searched))
    })
}

/// The length of the blanks, line breaks and comments that `text` starts with.
pub fn gap_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\n', '\0']);
        if !rest.starts_with("//") {
            return text.len() - rest.len();
        }
        rest = rest.trim_start_matches(|it| it != '\n' && it != '\r');
    }
}

pub fn comments(gap: &str) -> impl Iterator<Item = &str> {
    lines(gap).map(|line| line.comment()).filter(|comment| !comment.is_empty())
}

/// What a comment tells mlirkit, given its text after the `//`: `off` for ` mlirkit: off`.
pub fn directive(comment: &str) -> Option<&str> {
    comment.trim_start().strip_prefix("mlirkit:").map(str::trim_start)
}

/// The line ending of the first line that is not blank.
pub fn line_ending(text: &str) -> &'static str {
    let text = text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n', '\0']);
    let first_line = text.split_once('\n').map(|(line, _)| line);
    if first_line.is_some_and(|line| line.ends_with('\r')) { "\r\n" } else { "\n" }
}
