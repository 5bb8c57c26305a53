//! The planned gap before each token of a piece.

use std::ops::{Index, Range};

use super::parts;
use crate::simd;
use crate::syntax::Node;

/// The kind of whitespace that belongs before a token. A line break in the input is kept whatever
/// the kind. The kinds from `Statement` on are structural: they start a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Tight = 0,
    Space = 1,
    /// Only the dialect knows whether a space belongs here. Any blanks become one space, and
    /// touching tokens stay touching.
    Keep,
    /// Copied from the input byte for byte.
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
    /// See [`plain_gaps`](super::spacing::plain_gaps).
    plain: Vec<Option<Gap>>,
    /// For each gap, whether it lies in a node that is never wrapped, such as a type. Empty unless
    /// a width is set.
    is_fixed: Vec<bool>,
    /// For each gap, why the writer cannot just copy it: [`CHANGED`], [`STRUCTURAL`], or zero if it
    /// can. These are bytes, so that many are tested at once.
    stops: Vec<u8>,
}

const CHANGED: u8 = 1;
const STRUCTURAL: u8 = 2;

impl Gaps {
    pub fn new(first: usize, gaps: Vec<Gap>, plain: Vec<Option<Gap>>, is_wrapped: bool) -> Gaps {
        let is_fixed = vec![false; if is_wrapped { gaps.len() } else { 0 }];
        Gaps { first, gaps, plain, is_fixed, stops: Vec::new() }
    }

    /// Ends the planning, and marks the gaps where the input's `spaces` differ from the plan.
    pub fn compared_with(self, spaces: &[u8]) -> Gaps {
        Gaps { stops: stops(&self.gaps, spaces), ..self }
    }

    /// The first token from `at` on that has a structural gap, or the end of the piece.
    #[inline]
    pub fn next_structural(&self, at: usize) -> usize {
        match &self.stops[at - self.first..] {
            [STRUCTURAL, ..] => at,
            later => at + simd::position(later, |it| it.any_of([STRUCTURAL])),
        }
    }

    /// The first token after `at` whose gap is structural or not as planned, or the end of the piece.
    #[inline]
    pub fn next_change(&self, at: usize) -> usize {
        let later = &self.stops[at + 1 - self.first..];
        at + 1 + simd::position(later, |it| !it.any_of([0]))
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

    /// The indices in `gaps` of the gaps before these tokens, limited to the piece.
    #[inline]
    fn places(&self, tokens: Range<usize>) -> Range<usize> {
        let end = tokens.end.saturating_sub(self.first).min(self.gaps.len());
        tokens.start.saturating_sub(self.first).min(end)..end
    }

    fn inside(&self, node: Node) -> Range<usize> {
        self.places(parts::after_first(node))
    }

    /// For those of these tokens that are in the piece: the first, their planned gaps, and their
    /// plain gaps.
    #[inline]
    pub fn with_plain(&mut self, tokens: Range<usize>) -> (usize, &mut [Gap], &[Option<Gap>]) {
        let places = self.places(tokens);
        (self.first + places.start, &mut self.gaps[places.clone()], &self.plain[places])
    }

    pub fn keep_verbatim(&mut self, node: Node) {
        let inside = self.inside(node);
        self.gaps[inside].fill(Gap::Verbatim);
    }

    /// Forbids or allows wrapping inside `node`.
    pub fn fix(&mut self, node: Node, is_fixed: bool) {
        let inside = self.inside(node);
        self.is_fixed.get_mut(inside).unwrap_or_default().fill(is_fixed);
    }
}

/// This has no branch, so that the compiler vectorises it.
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
