//! Recognises an operation whose text was read before, but for the names of its values, its region
//! and its location. Most operations of a big module are such repeats, and need no second parse.

use std::ops::Range;

use super::boundary::{self, Braces};
use crate::cache::{Digest, SharedCache};
use crate::dialect::DefinitionId;
use crate::lexer::{TokenKind::*, Tokens};

/// Longer lines are unlikely to repeat.
const MOST_TOKENS: usize = 200;
const MOST_BYTES: usize = 1024;
const MOST_VALUES: usize = 16;
/// Beside a longer region, the cost of its operation is nothing.
const MOST_REGION_TOKENS: usize = 1 << 13;

/// By the [`Key`] and by a variant, which is the tag of the definition if the name has no dialect,
/// and otherwise zero.
pub type Repeats = SharedCache<Repeat>;

#[derive(Clone, Copy)]
pub struct Repeat {
    /// For the node.
    pub tag: u32,
    /// `None` for the generic form.
    pub definition: Option<DefinitionId>,
}

/// Where the parts of an operation are, if it is a repeat.
#[derive(PartialEq, Eq)]
pub struct Extent {
    pub region: Option<Range<usize>>,
    /// The token of its location, or else the one after the operation.
    pub end: usize,
}

/// All that the meaning of an operation depends on.
#[derive(Default)]
pub struct Key {
    bytes: Vec<u8>,
}

impl Key {
    #[inline]
    pub fn digest(&self) -> Digest {
        Digest::of(&self.bytes, 0)
    }

    /// Makes this the key of the operation at `first`, supposing that it takes the rest of its line.
    /// If that line opens a region, it also takes the line that closes the region.
    #[inline]
    pub fn set(&mut self, tokens: &Tokens, first: usize) -> Option<Extent> {
        self.bytes.clear();
        let mut line_end = tokens.line_end(first, MOST_TOKENS)?;
        let (mut end, mut region) = (self.add::<MOST_VALUES>(tokens, first..line_end)?, None);
        if tokens.kind_before(line_end) == LeftBrace {
            let opener = line_end - 1;
            (end == line_end && boundary::braces(tokens, opener) == Braces::Region).then_some(())?;
            let closer = tokens.closing_brace(opener, MOST_REGION_TOKENS)?;
            // A function's rules ask whether its body is empty, or starts with a label.
            self.bytes.push(match tokens.kind(line_end) {
                kind @ (BlockName | RightBrace) => kind as u8,
                _ => 0,
            });
            line_end = tokens.line_end(closer, MOST_TOKENS)?;
            (end, region) = (self.add::<0>(tokens, closer..line_end)?, Some(opener..closer + 1));
        }
        // Earlier lines can decide how a shape is split into tokens, and an optional part at the end
        // of a syntax looks at the next token.
        let own_tokens = region.as_ref().map_or(end, |it| it.start) - first;
        self.bytes.extend([b'\n', own_tokens as u8, tokens.kind(end) as u8]);
        if matches!(tokens.kind(end), String | Word) {
            self.bytes.extend_from_slice(tokens.bytes(end));
        }
        let is_whole = match tokens.kind(line_end) {
            _ if tokens.kind_before(line_end) == LeftBrace => false,
            RightBrace => true,
            String if boundary::is_string_with_arguments(tokens, line_end) => false,
            _ => boundary::ends_operation(tokens, None, line_end),
        };
        is_whole.then_some(Extent { region, end })
    }

    /// Adds the text of a line up to its location, and returns the token where it stopped.
    #[inline(always)]
    fn add<const VALUES: usize>(&mut self, tokens: &Tokens, line: Range<usize>) -> Option<usize> {
        let (file, start) = (tokens.file().as_bytes(), tokens.gap_range(line.start).end);
        let (mut names, mut count) = ([&file[..0]; VALUES], 0);
        let (mut copied, mut end) = (start, line.end);
        if tokens.end_before(end) - start > MOST_BYTES {
            return None;
        }
        for at in tokens.find_in(line, |it| (it == Loc) | (it == ValueName) | (it == BlockName)) {
            let kind = tokens.kind(at);
            if kind == Loc {
                end = at;
                break;
            }
            let bytes = Some(tokens.range(at)).filter(|_| kind == ValueName && count < VALUES)?;
            let name = &file[bytes.clone()];
            // An affine map has one variable for a value, however often that is named.
            let is_same = |it: &&[u8]| it.last() == name.last() && *it == name;
            self.bytes.extend_from_slice(&file[copied..bytes.start + 1]);
            self.bytes.push(names[..count].iter().position(is_same).unwrap_or(count) as u8);
            (names[count], count, copied) = (name, count + 1, bytes.end);
        }
        self.bytes.extend_from_slice(file.get(copied..tokens.end_before(end))?);
        Some(end)
    }
}

/// Whether the name at this token says by itself which operation it means.
#[inline]
pub fn has_dialect(tokens: &Tokens, name: usize) -> bool {
    tokens.kind(name) == String || boundary::is_dotted(tokens, name)
}
