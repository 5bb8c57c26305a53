//! The `<…>` after a dialect's type or attribute name. It is raw text: only brackets and strings
//! count, and `//` starts no comment.

use super::flaw::Flaw;
use super::string::{self, Extent};

/// Scans a body from its `<`. An unbalanced one ends before the bracket that does not fit, which
/// most likely belongs to the code around it. `closers` is scratch space.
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
