//! Cuts a big chunk between operations, into pieces that can be formatted independently.

use std::mem::replace;
use std::ops::Range;

use crate::pipeline::PIECE;
use crate::syntax::{Node, NodeKind};

pub struct Piece<'a> {
    pub tokens: Range<usize>,
    /// The nodes that enclose the piece's first token, from the root down. Each operation among
    /// them starts a line, so its indentation follows from its depth.
    pub ancestors: Vec<Node<'a>>,
    /// The indices of the nodes that start in the piece.
    pub nodes: Range<usize>,
}

impl<'a> Piece<'a> {
    pub fn whole(root: Node<'a>) -> Self {
        Piece { tokens: root.range(), ancestors: vec![root], nodes: 1..root.subtree().len() }
    }
}

/// The piece that has these tokens, which start with a statement.
pub fn of_tokens(root: Node, tokens: Range<usize>) -> Piece {
    let is_around = |it: &Node| it.first_token() < tokens.start && tokens.start < it.range().end;
    let ancestors = std::iter::successors(Some(root), |outer| outer.children().find(is_around));
    let nodes = root.first_node_from(tokens.start).max(1)..root.first_node_from(tokens.end).max(1);
    Piece { ancestors: ancestors.collect(), tokens, nodes }
}

pub fn cut(root: Node) -> Vec<Piece> {
    let mut pieces = vec![Piece::whole(root)];
    cut_within(&mut vec![root], &mut pieces);
    pieces
}

/// Nodes nested deeper than this are not cut.
const DEEPEST_CUT: usize = 32;

fn cut_within<'a>(ancestors: &mut Vec<Node<'a>>, pieces: &mut Vec<Piece<'a>>) {
    let parent = ancestors[ancestors.len() - 1];
    for (index, child) in parent.children().enumerate() {
        let (at, last) = (child.first_token(), pieces.len() - 1);
        let holds_regions = matches!(child.kind(), NodeKind::Region | NodeKind::Regions);
        let is_on_own_line = || child.kind().is_operation() && child.tokens().starts_line(at);
        if index > 0 && at - pieces[last].tokens.start >= PIECE && is_on_own_line() {
            let tokens = at..replace(&mut pieces[last].tokens.end, at);
            let nodes = child.index()..replace(&mut pieces[last].nodes.end, child.index());
            pieces.push(Piece { tokens, ancestors: ancestors.clone(), nodes });
        }
        if child.range().len() > PIECE
            && ancestors.len() < DEEPEST_CUT
            && (holds_regions || is_on_own_line())
        {
            ancestors.push(child);
            cut_within(ancestors, pieces);
            ancestors.pop();
        }
    }
}
