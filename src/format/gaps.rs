//! What belongs before each token of a piece.

use std::ops::{Index, Range};

use crate::syntax::Node;

/// What belongs before a token. Where the author broke the line, it stays broken. The structural
/// ones come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Tight = 0,
    Space = 1,
    /// Only the dialect knows: a gap stays a gap, and no gap stays none.
    Keep,
    /// As the author wrote it.
    Verbatim,
    /// Before an operation or a definition.
    Statement,
    /// Before an operation that may stay on the line of its block's label.
    StatementAfterLabel,
    Label,
    /// Before the `}` of a region that has lines of its own.
    RegionEnd,
}

impl Gap {
    /// Whether the token starts a line whose indentation follows from the nesting.
    #[inline]
    pub fn is_structural(self) -> bool {
        self as u8 >= Gap::Statement as u8
    }
}

/// One gap for each token of a piece.
pub struct Gaps {
    first: usize,
    gaps: Vec<Gap>,
    /// Whether a gap lies inside something that is never wrapped. Empty without a width.
    is_fixed: Vec<bool>,
    /// [`CHANGED`], [`STRUCTURAL`] or zero for each gap, as bytes that can be searched fast.
    stops: Vec<u8>,
}

const CHANGED: u8 = 1;
const STRUCTURAL: u8 = 2;

impl Gaps {
    pub fn new(first: usize, gaps: Vec<Gap>, is_wrapped: bool) -> Gaps {
        let is_fixed = vec![false; if is_wrapped { gaps.len() } else { 0 }];
        Gaps { first, gaps, is_fixed, stops: Vec::new() }
    }

    /// Ends the planning, and notes where the input's `spaces` differ.
    pub fn compared_with(self, spaces: &[u8]) -> Gaps {
        Gaps { stops: stops(&self.gaps, spaces), ..self }
    }

    /// The first token from `at` on that has a structural gap, or the end of the piece.
    #[inline]
    pub fn next_structural(&self, at: usize) -> usize {
        match &self.stops[at - self.first..] {
            [STRUCTURAL, ..] => at,
            later => at + memchr::memchr(STRUCTURAL, later).unwrap_or(later.len()),
        }
    }

    /// The first token after `at` whose gap is structural or not as planned, or the end of the piece.
    #[inline]
    pub fn next_change(&self, at: usize) -> usize {
        let later = &self.stops[at + 1 - self.first..];
        at + 1 + memchr::memchr2(CHANGED, STRUCTURAL, later).unwrap_or(later.len())
    }

    /// Whether wrapping may put a line break before the token.
    #[inline]
    pub fn is_free(&self, at: usize) -> bool {
        matches!(self[at], Gap::Tight | Gap::Space | Gap::Keep) && !self.is_fixed[at - self.first]
    }

    #[inline]
    pub fn set(&mut self, at: usize, gap: Gap) {
        if let Some(slot) = self.gaps.get_mut(at.wrapping_sub(self.first)) {
            *slot = gap;
        }
    }

    /// The places of the gaps inside `node`, as far as they lie in the piece.
    fn inside(&self, node: Node) -> Range<usize> {
        let place = |at: usize| at.saturating_sub(self.first).min(self.gaps.len());
        place(node.first_token() + 1)..place(node.range().end.max(node.first_token() + 1))
    }

    pub fn keep_verbatim(&mut self, node: Node) {
        let inside = self.inside(node);
        self.gaps[inside].fill(Gap::Verbatim);
    }

    pub fn fix(&mut self, node: Node, is_fixed: bool) {
        let inside = self.inside(node);
        self.is_fixed.get_mut(inside).unwrap_or_default().fill(is_fixed);
    }
}

/// Has no branch, so that it takes many gaps at once.
#[inline(never)]
fn stops(planned: &[Gap], spaces: &[u8]) -> Vec<u8> {
    let stop = |(&gap, &spaces): (&Gap, &u8)| {
        let is_changed = (spaces > 1) | (gap as u8 == spaces ^ 1);
        (u8::from(is_changed) * CHANGED).max(u8::from(gap.is_structural()) * STRUCTURAL)
    };
    planned.iter().zip(spaces).map(stop).collect()
}

impl Index<usize> for Gaps {
    type Output = Gap;

    #[inline]
    fn index(&self, at: usize) -> &Gap {
        &self.gaps[at - self.first]
    }
}
