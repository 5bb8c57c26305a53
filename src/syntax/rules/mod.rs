//! Checks on a finished tree, for what holds in every dialect but is no matter of token order.

mod aliases;
mod functions;
mod modifiers;
mod names;
mod types;

use std::ops::Range;

pub use names::result_count;

use super::{Function, Node, NodeKind, NodeKinds};
use crate::diagnostic::Findings;
use crate::pipeline;

pub(super) fn check(root: Node, findings: &mut Findings) {
    let check_piece = |piece: &Range<usize>| {
        let mut findings = Findings::default();
        check_nodes(root, piece.clone(), &mut findings);
        findings
    };
    pipeline::run(&pipeline::ranges(root.subtree().len()), check_piece, |pieces| {
        aliases::check(root, findings);
        types::check_widths(root, findings);
        pieces.for_each(|piece| findings.absorb(piece));
    });
}

/// For a tree that is one attribute or type.
pub(super) fn check_attribute(root: Node, findings: &mut Findings) {
    check_nodes(root, 0..root.subtree().len(), findings);
    types::check_widths(root, findings);
}

fn check_nodes(root: Node, indices: Range<usize>, findings: &mut Findings) {
    let mut names = names::Names::default();
    const CHECKED: NodeKinds = {
        use NodeKind::*;
        NodeKinds::of(&[
            Chunk,
            Region,
            Dictionary,
            AffineMap,
            AffineSet,
            ShapedType,
            LinkageAttribute,
            Function,
        ])
    };
    root.nodes_of(indices, CHECKED).for_each(|node| match node.kind() {
        NodeKind::Chunk | NodeKind::Region => names.check_definitions(node, findings),
        NodeKind::Dictionary => names.check_keys(node, findings),
        NodeKind::AffineMap | NodeKind::AffineSet => names.check_affine_variables(node, findings),
        NodeKind::ShapedType => types::check_shape(node, findings),
        NodeKind::LinkageAttribute => modifiers::check_linkage_attribute(node, findings),
        NodeKind::Function => {
            Function::cast(node).into_iter().for_each(|it| functions::check(it, findings))
        }
        _ => {}
    });
}
