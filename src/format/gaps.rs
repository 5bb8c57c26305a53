//! Notes what belongs before each token. Most gaps follow from the two tokens beside them. The
//! rest are set by the lowest node that holds both.

use std::ops::{Index, Range};

use super::inline_region;
use super::piece::Piece;
use super::spacing::{self, Place};
use crate::lexer::Tokens;
use crate::syntax::{Node, NodeKind};

/// What belongs before a token. Where the author broke the line, it stays broken.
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
        matches!(self, Gap::Statement | Gap::StatementAfterLabel | Gap::Label | Gap::RegionEnd)
    }
}

/// One gap for each token of a piece.
pub struct Gaps {
    first: usize,
    gaps: Vec<Gap>,
    /// Whether a gap lies inside something that is never wrapped. Empty without a width.
    is_fixed: Vec<bool>,
}

impl Gaps {
    pub fn plan(piece: &Piece, width: Option<usize>) -> Gaps {
        let (root, range) = (piece.ancestors[0], piece.tokens.clone());
        let tokens = root.tokens();
        let gaps = Gaps {
            first: range.start,
            gaps: spacing::usual_gaps(&tokens, range.clone()),
            is_fixed: vec![false; width.map_or(0, |_| range.len())],
        };
        let mut planner =
            Planner { gaps, tokens, width, scope: Scope::root(root), outer: Vec::new() };
        piece.ancestors[1..].iter().for_each(|&ancestor| planner.enter(ancestor));
        let nodes = piece.first.into_iter().flat_map(Node::onwards);
        for node in nodes.take_while(|node| node.first_token() < range.end) {
            if planner.scope.is_unusual || spacing::has_own_rules(node) {
                planner.enter(node);
            } else if width.is_some() && is_never_wrapped(node.kind()) {
                planner.gaps.fix(node, true);
            }
        }
        planner.gaps
    }

    /// The first token after `at` that has a structural gap, or the end of the piece.
    pub fn next_structural(&self, at: usize) -> usize {
        let later = &self.gaps[at + 1 - self.first..];
        at + 1 + later.iter().take_while(|gap| !gap.is_structural()).count()
    }

    /// The first token of `range` whose gap is not as planned, or else its end.
    #[inline]
    pub fn next_change(&self, tokens: &Tokens, range: Range<usize>) -> usize {
        let planned = &self.gaps[range.start - self.first..range.end - self.first];
        let pairs = planned.iter().zip(tokens.spaces(range.clone()));
        let is_right = |&(&gap, &spaces): &(&Gap, &u8)| (spaces <= 1) & (gap as u8 != spaces ^ 1);
        range.start + pairs.take_while(is_right).count()
    }

    /// Whether wrapping may put a line break before the token.
    #[inline]
    pub fn is_free(&self, at: usize) -> bool {
        matches!(self[at], Gap::Tight | Gap::Space | Gap::Keep) && !self.is_fixed[at - self.first]
    }

    #[inline]
    fn set(&mut self, at: usize, gap: Gap) {
        if let Some(slot) = self.gaps.get_mut(at.wrapping_sub(self.first)) {
            *slot = gap;
        }
    }

    /// The places of the gaps inside `node`, as far as they lie in the piece.
    fn inside(&self, node: Node) -> Range<usize> {
        let place = |at: usize| at.saturating_sub(self.first).min(self.gaps.len());
        place(node.first_token() + 1)..place(node.range().end.max(node.first_token() + 1))
    }

    fn fix(&mut self, node: Node, is_fixed: bool) {
        let inside = self.inside(node);
        self.is_fixed.get_mut(inside).unwrap_or_default().fill(is_fixed);
    }
}

impl Index<usize> for Gaps {
    type Output = Gap;

    #[inline]
    fn index(&self, at: usize) -> &Gap {
        &self.gaps[at - self.first]
    }
}

fn is_never_wrapped(kind: NodeKind) -> bool {
    use NodeKind::*;
    matches!(
        kind,
        ShapedType
            | ComplexType
            | TupleType
            | AffineMap
            | AffineSet
            | StridedLayout
            | DenseArray
            | Location
            | DistinctAttribute
            | SymbolReference
            | OpaqueAngles
    )
}

/// A node with rules of its own that the walk is inside of.
#[derive(Clone, Copy)]
struct Scope<'a> {
    node: Node<'a>,
    end: usize,
    /// Whether its children each get a line.
    has_lines: bool,
    /// In a region that gets no lines of its own.
    is_inline: bool,
    /// In a `<…>` that only its dialect understands, or in something kept verbatim.
    is_unusual: bool,
    is_verbatim: bool,
    /// Whether the last child so far is a label that had a line of its own.
    follows_label: bool,
}

impl<'a> Scope<'a> {
    fn root(node: Node<'a>) -> Self {
        Scope {
            node,
            end: usize::MAX,
            has_lines: true,
            is_inline: false,
            is_unusual: false,
            is_verbatim: false,
            follows_label: false,
        }
    }
}

struct Planner<'a> {
    gaps: Gaps,
    tokens: Tokens<'a>,
    width: Option<usize>,
    scope: Scope<'a>,
    outer: Vec<Scope<'a>>,
}

impl<'a> Planner<'a> {
    fn enter(&mut self, node: Node<'a>) {
        use NodeKind::*;
        let (kind, range) = (node.kind(), node.range());
        while self.scope.end <= range.start
            && let Some(parent) = self.outer.pop()
        {
            self.scope = parent;
        }
        if self.scope.is_verbatim {
            return;
        }
        if self.scope.has_lines {
            self.start_statement(node);
        }
        let parent = self.scope;
        let mut scope =
            Scope { node, end: range.end, has_lines: false, follows_label: false, ..parent };
        match kind {
            ElementData | Metadata | LinkageAttribute => {
                (scope.is_verbatim, scope.is_unusual) = (true, true)
            }
            OpaqueAngles => scope.is_unusual = true,
            Dictionary => scope.is_unusual = false,
            Region => {
                scope.is_inline |= inline_region::stays(node, parent.node, self.width);
                (scope.has_lines, scope.is_unusual) = (!scope.is_inline, false);
            }
            _ => {}
        }
        if self.width.is_some() {
            match kind {
                Region if scope.is_inline != parent.is_inline => self.gaps.fix(node, true),
                Region | Dictionary if parent.is_unusual && !scope.is_inline => {
                    self.gaps.fix(node, false)
                }
                _ if is_never_wrapped(kind) => self.gaps.fix(node, true),
                _ => {}
            }
        }
        self.set_own_gaps(&scope, parent.node.kind());
        self.outer.push(std::mem::replace(&mut self.scope, scope));
    }

    fn start_statement(&mut self, statement: Node) {
        let (at, is_label) = (statement.first_token(), statement.kind() == NodeKind::BlockLabel);
        let has_own_line = is_label && self.tokens.starts_line(at);
        let gap = match std::mem::replace(&mut self.scope.follows_label, has_own_line) {
            _ if is_label => Gap::Label,
            true => Gap::StatementAfterLabel,
            false => Gap::Statement,
        };
        self.gaps.set(at, gap);
    }

    fn set_own_gaps(&mut self, scope: &Scope<'a>, parent_kind: NodeKind) {
        let (owner, kind) = (scope.node, scope.node.kind());
        if scope.has_lines {
            return self.gaps.set(scope.end - 1, Gap::RegionEnd);
        }
        if scope.is_verbatim {
            let inside = self.gaps.inside(owner);
            return self.gaps.gaps[inside].fill(Gap::Verbatim);
        }
        if !scope.is_unusual && !spacing::has_own_rules(owner) {
            return;
        }
        if kind == NodeKind::GenericOperation {
            let parts = owner.children().filter(|part| spacing::is_set_apart(part.kind()));
            return parts.for_each(|part| self.gaps.set(part.first_token(), Gap::Space));
        }
        let mut children = owner.children();
        let (mut child, mut at) = (children.next(), owner.first_token());
        while at < scope.end {
            let starts = child.filter(|child| child.first_token() == at);
            if at > owner.first_token() {
                let place = Place { owner, kind, parent_kind, starts: starts.map(Node::kind), at };
                let gap =
                    if scope.is_unusual { Gap::Keep } else { spacing::gap(&self.tokens, &place) };
                self.gaps.set(at, gap);
            }
            at = starts.map_or(at + 1, |child| child.range().end);
            child = if starts.is_some() { children.next() } else { child };
        }
    }
}
