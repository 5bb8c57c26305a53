//! Walks the tree once and notes what belongs before each token. A gap is governed by the
//! lowest node that holds the tokens on both its sides.

use std::ops::Index;

use super::piece::Piece;
use super::spacing::{self, Place};
use crate::lexer::Tokens;
use crate::syntax::{Node, NodeKind};

/// What belongs before a token. Where the author broke the line, it stays broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Tight,
    Space,
    /// Like `Tight`, inside something that is never wrapped.
    FixedTight,
    FixedSpace,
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

/// A node that the walk is inside of.
#[derive(Clone, Copy)]
struct Scope<'a> {
    node: Node<'a>,
    kind: NodeKind,
    end: usize,
    parent_kind: NodeKind,
    is_verbatim: bool,
    is_fixed: bool,
    /// In a `<…>` that only its dialect understands.
    in_angles: bool,
    /// In a region that gets no lines of its own.
    is_inline: bool,
    /// Whether the last child so far is a label that had a line of its own.
    follows_label: bool,
}

impl<'a> Scope<'a> {
    #[inline]
    fn enter(&self, node: Node<'a>, width: Option<usize>) -> Scope<'a> {
        use NodeKind::*;
        let kind = node.kind();
        let mut scope = Scope {
            node,
            kind,
            end: node.range().end,
            parent_kind: self.kind,
            follows_label: false,
            ..*self
        };
        match kind {
            ElementData | Metadata | LinkageAttribute => scope.is_verbatim = true,
            ShapedType | ComplexType | TupleType | AffineMap | AffineSet | StridedLayout
            | DenseArray | Location | DistinctAttribute | SymbolReference => scope.is_fixed = true,
            OpaqueAngles => scope.in_angles = true,
            Dictionary => scope.in_angles = false,
            Region => {
                let must_open = || width.is_some_and(|width| is_too_wide(node, self.node, width));
                scope.is_inline = self.is_inline || (is_written_inline(node) && !must_open());
                (scope.is_fixed, scope.in_angles) = (scope.is_inline, false);
            }
            _ => {}
        }
        scope
    }

    /// The gap before `at`, which starts the child `starts` if there is one.
    #[inline]
    fn gap(&mut self, tokens: &Tokens, at: usize, starts: Option<NodeKind>) -> Gap {
        if self.is_verbatim {
            return Gap::Verbatim;
        }
        if matches!(self.kind, NodeKind::Chunk | NodeKind::Region) && !self.is_inline {
            let is_label = starts == Some(NodeKind::BlockLabel);
            let follows_label =
                std::mem::replace(&mut self.follows_label, is_label && tokens.starts_line(at));
            return match starts {
                None => Gap::RegionEnd,
                Some(_) if is_label => Gap::Label,
                Some(_) if follows_label => Gap::StatementAfterLabel,
                Some(_) => Gap::Statement,
            };
        }
        let place = Place {
            owner: self.node,
            kind: self.kind,
            parent_kind: self.parent_kind,
            in_angles: self.in_angles,
            starts,
            at,
        };
        match (spacing::has_space(tokens, &place), self.is_fixed || self.in_angles) {
            (false, false) => Gap::Tight,
            (true, false) => Gap::Space,
            (false, true) => Gap::FixedTight,
            (true, true) => Gap::FixedSpace,
        }
    }
}

/// One gap for each token of a piece, and one for the token after it.
pub struct Gaps {
    first: usize,
    gaps: Vec<Gap>,
}

impl Gaps {
    /// The first token after `at` that has a structural gap.
    pub fn next_structural(&self, at: usize) -> usize {
        let later = &self.gaps[at + 1 - self.first..];
        at + 1 + later.iter().take_while(|gap| !gap.is_structural()).count()
    }
}

impl Index<usize> for Gaps {
    type Output = Gap;

    #[inline]
    fn index(&self, at: usize) -> &Gap {
        &self.gaps[at - self.first]
    }
}

pub fn plan(piece: &Piece, width: Option<usize>) -> Gaps {
    let root = piece.ancestors[0];
    let tokens = root.tokens();
    let mut gaps = Vec::with_capacity(piece.tokens.len() + 1);
    let mut nodes = piece.first.unwrap_or(root).onwards().filter(|node| node.kind() != NodeKind::Chunk);
    let mut next = nodes.next();
    let mut outer = Vec::new();
    let mut scope = Scope {
        node: root,
        kind: NodeKind::Chunk,
        end: usize::MAX,
        parent_kind: NodeKind::Chunk,
        is_verbatim: false,
        is_fixed: false,
        in_angles: false,
        is_inline: false,
        follows_label: false,
    };
    for &ancestor in &piece.ancestors[1..] {
        outer.push(scope);
        scope = scope.enter(ancestor, width);
    }
    for at in piece.tokens.clone() {
        while scope.end <= at
            && let Some(parent) = outer.pop()
        {
            scope = parent;
        }
        let starts_here = |node: &Node| node.first_token() == at;
        gaps.push(scope.gap(&tokens, at, next.filter(starts_here).map(Node::kind)));
        while let Some(node) = next.filter(starts_here) {
            // A node of one token has no gaps of its own.
            if node.range().len() > 1 {
                outer.push(scope);
                scope = scope.enter(node, width);
            }
            next = nodes.next();
        }
    }
    gaps.push(Gap::Statement);
    Gaps { first: piece.tokens.start, gaps }
}

/// Whether the region holds one operation at most, between braces that share that operation's lines.
fn is_written_inline(region: Node) -> bool {
    let tokens = region.tokens();
    region.subtree().filter(|node| node.kind() == NodeKind::Region).all(|region| {
        let mut operations = region.children().filter(|child| child.kind().is_operation());
        !tokens.starts_line(region.range().end - 1)
            && !region.children().any(|child| tokens.starts_line(child.first_token()))
            && operations.nth(1).is_none()
    })
}

/// Whether the region is the reason that its operation cannot fit. Gaps are not counted, so that
/// formatting does not change the answer.
fn is_too_wide(region: Node, owner: Node, width: usize) -> bool {
    let is_wider = |node: Node, limit: usize| {
        let mut sum = 0;
        node.range().any(|at| {
            sum += node.tokens().range(at).len();
            sum > limit
        })
    };
    region.range().len() > 2 && is_wider(region, width / 2) && is_wider(owner, width)
}
