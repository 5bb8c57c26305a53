//! Checks that need a finished tree but no IR, so that `fmt` and `--syntax-only` have them too.

mod aliases;
mod functions;
mod modifiers;
mod names;
mod types;

use std::ops::Range;

pub use names::{each_defined_name, repetition, result_count};

use super::{Node, NodeKind, NodeKinds, SharedNames};
use crate::diagnostic::Findings;
use crate::dialect::{DefinitionId, Registry};
use crate::pipeline;

/// `shared` is given for a piece, whose aliases may be in other pieces.
pub(super) fn check(
    root: Node,
    dialects: Option<&Registry>,
    shared: Option<&mut SharedNames>,
    findings: &mut Findings,
) {
    let check_piece = |piece: &Range<usize>| {
        let mut findings = Findings::default();
        check_nodes(root, dialects, piece.clone(), &mut findings);
        findings
    };
    pipeline::run(&pipeline::ranges(root.subtree().len()), check_piece, |pieces| {
        aliases::check(root, dialects.is_some(), shared, findings);
        types::check_widths(root, findings);
        pieces.for_each(|piece| findings.absorb(piece));
    });
}

/// For a tree that is one attribute or type.
pub(super) fn check_attribute(root: Node, dialects: &Registry, findings: &mut Findings) {
    check_nodes(root, Some(dialects), 0..root.subtree().len(), findings);
    types::check_widths(root, findings);
}

fn check_nodes(
    root: Node,
    dialects: Option<&Registry>,
    indices: Range<usize>,
    findings: &mut Findings,
) {
    let mut names = names::Siblings::default();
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
            KnownOperation,
            KnownBody,
        ])
    };
    root.nodes_of(indices, CHECKED).for_each(
        #[inline(always)]
        |node| match node.kind() {
            NodeKind::Chunk | NodeKind::Region => names.check_definitions(node, findings),
            NodeKind::Dictionary => names.check_keys(node, findings),
            NodeKind::AffineMap | NodeKind::AffineSet => {
                names.check_affine_variables(node, findings)
            }
            NodeKind::ShapedType => types::check_shape(node, findings),
            NodeKind::LinkageAttribute => modifiers::check_linkage_attribute(node, findings),
            _ => {
                let definition = dialects.zip(DefinitionId::from_tag(node.tag()));
                functions::check(
                    node,
                    definition.map(|(dialects, id)| dialects.definition(id)),
                    findings,
                )
            }
        },
    );
}
