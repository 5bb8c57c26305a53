//! String and integer literals: where a string ends, and the values that literals stand for.

use std::borrow::Cow;

use super::flaw::Flaw;
use crate::simd::Lanes;

/// The length of a string or of a dialect body, and its first flaw with the offset of that flaw.
pub(super) struct Extent {
    pub length: usize,
    pub flaw: Option<(usize, Flaw)>,
}

/// Scans what follows an opening quote. A string that is never closed ends with its line.
pub(super) fn scan_rest(bytes: &[u8]) -> Extent {
    // Most strings are short names, which need no `memchr`.
    let lanes = Lanes::of(bytes);
    let mut offset = (lanes.at_least(b'"' + 1) & !lanes.any_of([b'\\'])).trailing_ones() as usize;
    let mut flaw = None;
    if bytes.get(offset) == Some(&b'"') {
        return Extent { length: offset + 1, flaw };
    }
    loop {
        let stop = memchr::memchr3(b'"', b'\\', b'\n', &bytes[offset..]);
        let stop = stop.map_or(bytes.len(), |distance| offset + distance);
        if let Some(distance) = memchr::memchr2(b'\x0b', b'\x0c', &bytes[offset..stop]) {
            flaw.get_or_insert((offset + distance, Flaw::StrayCharacter));
        }
        match bytes.get(stop) {
            Some(b'"') => return Extent { length: stop + 1, flaw },
            Some(b'\\') => {
                let length = escape(&bytes[stop + 1..]).map(|(_, length)| length);
                if length.is_none() {
                    flaw.get_or_insert((stop, Flaw::UnknownEscape));
                }
                offset = stop + 1 + length.unwrap_or(0);
            }
            _ => return Extent { length: stop, flaw: Some((0, Flaw::UnclosedString)) },
        }
    }
}

/// The byte that the text after a backslash stands for, and the length of that text.
fn escape(bytes: &[u8]) -> Option<(u8, usize)> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    match bytes {
        [byte @ (b'"' | b'\\'), ..] => Some((*byte, 1)),
        [b'n', ..] => Some((b'\n', 1)),
        [b't', ..] => Some((b'\t', 1)),
        [high, low, ..] => Some(((digit(high)? * 16 + digit(low)?) as u8, 2)),
        _ => None,
    }
}

/// The bytes that a bare word or a string literal spells. They need not be UTF-8.
pub fn spelled_bytes(token: &str) -> Cow<'_, [u8]> {
    let inner = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let mut rest = inner.unwrap_or(token).as_bytes();
    if !rest.contains(&b'\\') {
        return Cow::Borrowed(rest);
    }
    let mut bytes = Vec::with_capacity(rest.len());
    while let [first, after @ ..] = rest {
        let escaped = if *first == b'\\' { escape(after) } else { None };
        let (byte, length) = escaped.unwrap_or((*first, 0));
        bytes.push(byte);
        rest = &after[length..];
    }
    Cow::Owned(bytes)
}

/// [`spelled_bytes`] as text, with U+FFFD for bytes that are not UTF-8.
pub fn spelled(token: &str) -> Cow<'_, str> {
    match spelled_bytes(token) {
        Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
        Cow::Owned(bytes) => Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
    }
}

/// The value of an integer token.
pub fn unsigned(digits: &str) -> Option<u64> {
    digits
        .strip_prefix("0x")
        .map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16))
        .ok()
}

/// Writes the string literal that spells `bytes`, as mlir-opt does.
pub fn write_literal(bytes: &[u8], out: &mut String) {
    out.push('"');
    let is_plain = |&byte: &u8| matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
    if bytes.iter().all(is_plain)
        && let Ok(text) = str::from_utf8(bytes)
    {
        return out.extend([text, "\""]);
    }
    for &byte in bytes {
        match byte {
            b'\\' => out.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => out.push(byte.into()),
            _ => out.extend(['\\', hex_digit(byte >> 4), hex_digit(byte & 15)]),
        }
    }
    out.push('"');
}

/// The bytes that a `"0x…"` literal spells.
pub fn hex_bytes(token: &str) -> Option<Vec<u8>> {
    let digits = token.strip_prefix("\"0x")?.strip_suffix('"')?.as_bytes();
    let digit = |byte: u8| (byte & 0xF) + 9 * (byte >> 6);
    (digits.len().is_multiple_of(2) && digits.iter().all(u8::is_ascii_hexdigit))
        .then(|| digits.chunks_exact(2).map(|pair| digit(pair[0]) << 4 | digit(pair[1])).collect())
}

fn hex_digit(value: u8) -> char {
    b"0123456789ABCDEF"[usize::from(value)].into()
}

/// Whether this byte may occur in a bare identifier or a symbol's name, after the first character.
pub fn continues_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

/// Writes a key or a symbol's name, in quotes only if it needs them.
pub fn write_name(bytes: &[u8], out: &mut String) {
    let is_word = bytes.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
        && bytes.iter().all(continues_word);
    match str::from_utf8(bytes) {
        Ok(word) if is_word => out.push_str(word),
        _ => write_literal(bytes, out),
    }
}

/// `@name`, or `@"a name"`.
pub fn symbol_reference(name: &str) -> String {
    let mut text = String::from("@");
    write_name(name.as_bytes(), &mut text);
    text
}

#[inline]
pub fn pad(columns: usize, out: &mut String) {
    const SPACES: &str = "                                ";
    (0..columns / SPACES.len()).for_each(|_| out.push_str(SPACES));
    out.push_str(&SPACES[..columns % SPACES.len()]);
}
