//! Recognises an operation whose line was read before, but for the names of its values and its
//! location. Most lines of a big module are such repeats, and they need no second parse.

use smallvec::SmallVec;

use super::boundary;
use crate::cache::TextCache;
use crate::lexer::{TokenKind::*, Tokens};

/// Longer lines are unlikely to repeat.
const MOST_TOKENS: usize = 160;
const MOST_BYTES: usize = 1024;
const MOST_VALUES: usize = 16;

/// The tag for the node of each repeat, by the [`key`] of its line and by its variant. The variant
/// is the tag of the definition if the name has no dialect, and otherwise zero.
pub type Repeats = TextCache<u32>;

/// Fills `key` with all that the meaning of the operation at `first` depends on, if it takes exactly
/// the rest of its line. Returns the token of its location, or else the one after the line.
#[inline]
pub fn key(tokens: &Tokens, first: usize, key: &mut Vec<u8>) -> Option<usize> {
    let line_end = tokens.line_end(first, MOST_TOKENS)?;
    let (file, mut copied) = (tokens.file().as_bytes(), tokens.range(first).start);
    if tokens.kind_before(line_end) == LeftBrace
        || tokens.end_before(line_end) - copied > MOST_BYTES
        || !boundary::ends_operation(tokens, None, line_end)
    {
        return None;
    }
    key.clear();
    let (mut names, mut end) = (SmallVec::<[&[u8]; MOST_VALUES]>::new(), line_end);
    for (at, &kind) in (first..).zip(&tokens.kinds()[first..line_end]) {
        match kind {
            ValueName if names.len() < MOST_VALUES => {
                let bytes = tokens.range(at);
                let name = &file[bytes.clone()];
                // An affine map has one variable for a value, however often that is named.
                let is_same = |it: &&[u8]| it.last() == name.last() && *it == name;
                key.extend_from_slice(&file[copied..bytes.start + 1]);
                key.push(names.iter().position(is_same).unwrap_or(names.len()) as u8);
                names.push(name);
                copied = bytes.end;
            }
            ValueName | BlockName => return None,
            Loc => {
                end = at;
                break;
            }
            _ => {}
        }
    }
    key.extend_from_slice(&file[copied..tokens.end_before(end).max(copied)]);
    // An optional part at the end of a syntax looks at the next token.
    key.extend([b'\n', tokens.kind(end) as u8]);
    match tokens.kind(end) {
        String if boundary::is_string_with_arguments(tokens, end) => return None,
        String | Word => key.extend_from_slice(tokens.bytes(end)),
        _ => {}
    }
    Some(end)
}
