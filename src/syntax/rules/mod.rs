//! Checks on a finished tree, for what holds in every dialect but is no matter of token order.

mod aliases;
mod functions;
mod modifiers;
mod names;
mod types;

use super::{Function, Node, NodeKind};
use crate::diagnostic::Findings;

pub(super) fn check(root: Node, findings: &mut Findings) {
    let mut names = names::Names::default();
    for node in root.subtree() {
        match node.kind() {
            NodeKind::Chunk | NodeKind::Region => names.check_definitions(node, findings),
            NodeKind::Dictionary => names.check_keys(node, findings),
            NodeKind::AffineMap | NodeKind::AffineSet => {
                names.check_affine_variables(node, findings)
            }
            NodeKind::ShapedType => types::check_shape(node, findings),
            NodeKind::ScalarType => types::check_width(node, findings),
            NodeKind::LinkageAttribute => modifiers::check_linkage_attribute(node, findings),
            NodeKind::Function => {
                Function::cast(node).into_iter().for_each(|it| functions::check(it, findings))
            }
            _ => {}
        }
    }
    aliases::check(root, findings);
}
