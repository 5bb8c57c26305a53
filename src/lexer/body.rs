//! The `<…>` after a dialect's type or attribute name. It is raw text: only brackets and strings
//! count, and `//` starts no comment.

use std::ops::Range;

use super::flaw::Flaw;
use super::string::{self, Extent};

/// Scans a body from its `<`. An unbalanced body ends before the mismatched bracket, which most
/// likely belongs to the surrounding code. `closers` is scratch space.
pub(super) fn scan(bytes: &[u8], closers: &mut Vec<u8>) -> Extent {
    closers.clear();
    let (mut offset, mut flaw) = (0, None);
    while let Some(&byte) = bytes.get(offset) {
        offset += 1;
        match byte {
            b'<' => closers.push(b'>'),
            b'(' => closers.push(b')'),
            b'[' => closers.push(b']'),
            b'{' => closers.push(b'}'),
            b'-' if bytes.get(offset) == Some(&b'>') => offset += 1,
            b'>' | b')' | b']' | b'}' => {
                if closers.pop() != Some(byte) {
                    flaw.get_or_insert((offset - 1, Flaw::UnbalancedBody));
                    return Extent { length: offset - 1, flaw };
                }
                if closers.is_empty() {
                    return Extent { length: offset, flaw };
                }
            }
            b'"' => {
                let rest = string::scan_rest(&bytes[offset..]);
                flaw = flaw.or(rest.flaw.map(|(at, flaw)| (offset + at, flaw)));
                offset += rest.length;
            }
            _ => {}
        }
    }
    Extent { length: offset, flaw: flaw.or(Some((0, Flaw::UnclosedBody))) }
}

/// The text of a body before, between and after its strings.
pub fn outside_strings(body: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(body);
    std::iter::from_fn(move || {
        let text = rest?;
        let (outside, quoted) =
            text.split_once('"').map_or((text, None), |(before, after)| (before, Some(after)));
        rest = quoted.map(|it| &it[string::scan_rest(it.as_bytes()).length..]);
        Some(outside)
    })
}

/// The bytes of each `@name` and `@"name"` in a body, outside its strings.
pub fn symbol_names(body: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut offset) = (body.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = offset + memchr::memchr2(b'@', b'"', &bytes[offset..])?;
            let (is_name, rest) = (bytes[start] == b'@', &bytes[start + 1..]);
            offset = start + 1;
            offset += match rest {
                _ if !is_name => string::scan_rest(rest).length,
                [b'"', quoted @ ..] => 1 + string::scan_rest(quoted).length,
                _ => rest.iter().take_while(|byte| string::continues_word(byte)).count(),
            };
            if is_name {
                return Some(start..offset);
            }
        }
    })
}
