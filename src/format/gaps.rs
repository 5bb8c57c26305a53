//! Notes what belongs before each token. Most gaps follow from the two tokens beside them. The
//! rest are set by the lowest node that holds both.

use std::ops::{Index, Range};

use super::inline_region;
use super::piece::Piece;
use super::spacing::{self, Place};
use crate::lexer::Tokens;
use crate::syntax::{Node, NodeKind, NodeKinds};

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
    pub fn plan(piece: &Piece, width: Option<usize>) -> Gaps {
        let (root, range) = (piece.ancestors[0], piece.tokens.clone());
        let tokens = root.tokens();
        let gaps = Gaps {
            first: range.start,
            gaps: spacing::usual_gaps(&tokens, range.clone()),
            is_fixed: vec![false; width.map_or(0, |_| range.len())],
            stops: Vec::new(),
        };
        let mut planner =
            Planner { gaps, tokens, width, scope: Scope::root(root), outer: Vec::new() };
        piece.ancestors[1..].iter().for_each(|&ancestor| planner.visit(ancestor));
        planner.walk(root, piece.nodes.clone());
        let stops = stops(&planner.gaps.gaps, tokens.spaces(range));
        Gaps { stops, ..planner.gaps }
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

const NEVER_WRAPPED: NodeKinds = {
    use NodeKind::*;
    NodeKinds::of(&[
        ShapedType,
        ComplexType,
        TupleType,
        AffineMap,
        AffineSet,
        StridedLayout,
        DenseArray,
        Location,
        DistinctAttribute,
        SymbolReference,
        OpaqueAngles,
    ])
};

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
    /// Goes from one node that has rules to the next, and through all nodes of an unusual one.
    fn walk(&mut self, root: Node<'a>, indices: Range<usize>) {
        let kinds = spacing::USUAL_KINDS.complement();
        let kinds = self.width.map_or(kinds, |_| kinds.union(NEVER_WRAPPED));
        let mut unvisited = indices.start;
        root.nodes_of(indices, kinds).for_each(|node| {
            if node.index() < unvisited {
                return;
            }
            self.visit(node);
            if self.scope.is_unusual {
                node.subtree().skip(1).for_each(|inner| self.visit(inner));
                unvisited = node.index() + node.subtree().len();
            }
        });
    }

    fn visit(&mut self, node: Node<'a>) {
        let kind = node.kind();
        while self.scope.end <= node.first_token()
            && let Some(parent) = self.outer.pop()
        {
            self.scope = parent;
        }
        if self.scope.is_verbatim {
            return;
        }
        if self.scope.has_lines && kind.is_statement() {
            self.start_statement(node);
        }
        if self.width.is_some() && NEVER_WRAPPED.contains(kind) {
            self.gaps.fix(node, true);
        }
        let needs_scope = match kind {
            _ if self.scope.is_unusual => true,
            // Only a region asks what it belongs to.
            _ if spacing::NEARLY_USUAL_KINDS.contains(kind) => {
                spacing::amend(node, self.scope.node.kind(), |at, gap| self.gaps.set(at, gap))
            }
            _ => spacing::has_own_rules(node),
        };
        if needs_scope {
            self.open_scope(node);
        }
    }

    #[inline(never)]
    fn open_scope(&mut self, node: Node<'a>) {
        use NodeKind::*;
        let kind = node.kind();
        let parent = self.scope;
        let mut scope =
            Scope { node, end: node.range().end, has_lines: false, follows_label: false, ..parent };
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
        let is_done = !spacing::has_own_rules(owner) || spacing::NEARLY_USUAL_KINDS.contains(kind);
        if is_done && !scope.is_unusual {
            return;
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
