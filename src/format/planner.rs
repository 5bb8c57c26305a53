//! Decides which kind of gap belongs before each token. Most gaps follow from the kinds of the two
//! tokens beside them. The rest are set by the innermost node that holds both tokens.

use std::ops::Range;

use super::gaps::{Gap, Gaps};
use super::piece::Piece;
use super::spacing::{self, GapSite};
use super::{inline_region, parts};
use crate::lexer::{TokenKind, Tokens};
use crate::syntax::{Node, NodeKind, NodeKinds};

pub fn plan(piece: &Piece, width: Option<usize>) -> Gaps {
    let (root, range) = (piece.ancestors[0], piece.tokens.clone());
    let tokens = root.tokens();
    let (usual, plain) =
        (spacing::usual_gaps(&tokens, range.clone()), spacing::plain_gaps(&tokens, range.clone()));
    let gaps = Gaps::new(range.start, usual, plain, width.is_some());
    let mut planner =
        Planner { gaps, tokens, width, scope: SpacingScope::root(root), outer: Vec::new() };
    planner.visit_each(piece.ancestors[1..].iter().copied());
    planner.walk(root, piece.nodes.clone());
    planner.gaps.compared_with(tokens.spaces(range))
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

/// A node that has its own spacing rules, and encloses the node being visited.
#[derive(Clone, Copy)]
struct SpacingScope<'a> {
    node: Node<'a>,
    /// The index of the token after the node.
    end: usize,
    /// Whether each child of the node starts a line.
    has_lines: bool,
    /// Whether the node is in a region that stays on the line of its operation.
    is_inline: bool,
    /// Whether the usual spacing is suspended: in an opaque `<…>`, and wherever `is_verbatim`
    /// holds.
    is_unusual: bool,
    /// Whether the gaps are copied byte for byte, as in a dense literal.
    is_verbatim: bool,
    /// Whether the last child so far is a label that had a line of its own.
    follows_label: bool,
}

impl<'a> SpacingScope<'a> {
    fn root(node: Node<'a>) -> Self {
        SpacingScope {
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
    scope: SpacingScope<'a>,
    outer: Vec<SpacingScope<'a>>,
}

impl<'a> Planner<'a> {
    /// Visits the nodes that have their own spacing rules. Where the usual spacing is suspended, it
    /// visits every node.
    fn walk(&mut self, root: Node<'a>, indices: Range<usize>) {
        let kinds = spacing::USUAL_KINDS.complement();
        let kinds = self.width.map_or(kinds, |_| kinds.union(NEVER_WRAPPED));
        let mut unvisited = indices.start;
        root.nodes_of(indices, kinds).for_each(|node| {
            // A node of one token has no gap inside it.
            if node.index() < unvisited || (node.range().len() == 1 && !node.kind().is_statement())
            {
                return;
            }
            self.visit(node);
            if self.scope.is_unusual {
                self.visit_each(node.subtree().skip(1));
                unvisited = node.index() + node.subtree().len();
            }
        });
    }

    #[inline(never)]
    fn visit_each(&mut self, nodes: impl Iterator<Item = Node<'a>>) {
        nodes.for_each(|node| self.visit(node));
    }

    #[inline(always)]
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
            // These nodes need a scope only if they have regions, since a region's layout depends
            // on its operation.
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
        let mut scope = SpacingScope {
            node,
            end: node.range().end,
            has_lines: false,
            follows_label: false,
            ..parent
        };
        match kind {
            ElementData | Metadata | LinkageAttribute => {
                (scope.is_verbatim, scope.is_unusual) = (true, true)
            }
            OpaqueAngles => scope.is_unusual = true,
            Dictionary => scope.is_unusual = false,
            Region => {
                scope.is_inline |= inline_region::stays(node, parent.node, self.width);
                (scope.has_lines, scope.is_unusual) = (!scope.is_inline, false);
                // `word{…}` stays as it is only while it is on one line.
                let opener = node.first_token();
                if scope.has_lines
                    && !parent.is_unusual
                    && self.tokens.kind_before(opener) == TokenKind::Word
                {
                    self.gaps.set(opener, Gap::Space);
                }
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

    fn set_own_gaps(&mut self, scope: &SpacingScope<'a>, parent_kind: NodeKind) {
        let (owner, kind) = (scope.node, scope.node.kind());
        if scope.has_lines {
            return self.gaps.set(parts::final_token(owner), Gap::RegionEnd);
        }
        if scope.is_verbatim {
            return self.gaps.keep_verbatim(owner);
        }
        let is_done = !spacing::has_own_rules(owner) || spacing::NEARLY_USUAL_KINDS.contains(kind);
        if is_done && !scope.is_unusual {
            return;
        }
        let is_opaque = matches!(kind, NodeKind::OpaqueOperation | NodeKind::OpaqueGroup);
        // A child of one token holds no gap, and no rule asks for its kind.
        let mut children = owner.children().filter(|child| child.range().len() != 1);
        let mut start = owner.first_token() + 1;
        loop {
            // The gaps before the owner's own tokens, and then the gap before its next child.
            let child = children.next();
            let end = child.map_or(scope.end, |it| it.first_token() + 1);
            let (first, gaps, plain) = self.gaps.with_plain(start..end);
            for (at, (gap, plain)) in (first..).zip(gaps.iter_mut().zip(plain)) {
                *gap = match *plain {
                    _ if scope.is_unusual => Gap::Keep,
                    Some(gap) if is_opaque | (gap == Gap::Tight) => gap,
                    _ => {
                        let starts = child.filter(|_| at + 1 == end).map(Node::kind);
                        spacing::gap(
                            &self.tokens,
                            &GapSite { owner, kind, parent_kind, starts, at },
                        )
                    }
                };
            }
            let Some(child) = child else { return };
            start = start.max(child.range().end);
        }
    }
}
