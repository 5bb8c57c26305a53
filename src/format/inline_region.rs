//! Decides which regions stay on the line of their operation, as in
//! `vector.mask %m { vector.print %v }`.

use super::parts;
use crate::syntax::{Node, NodeKind};

pub fn stays(region: Node, owner: Node, width: Option<usize>) -> bool {
    is_written_inline(region) && !width.is_some_and(|width| is_too_wide(region, owner, width))
}

/// Whether the region, and each region in it, holds at most one operation and has no line break
/// next to its braces.
fn is_written_inline(region: Node) -> bool {
    let tokens = region.tokens();
    region.subtree().filter(|node| node.kind() == NodeKind::Region).all(|region| {
        let mut operations = region.children().filter(|child| child.kind().is_operation());
        !tokens.starts_line(parts::final_token(region))
            && !region.children().any(|child| tokens.starts_line(child.first_token()))
            && operations.nth(1).is_none()
    })
}

/// Whether the operation is wider than `width`, and the region takes more than half of that width.
/// Only tokens are counted, so that formatting does not change the answer.
fn is_too_wide(region: Node, owner: Node, width: usize) -> bool {
    let is_wider = |node: Node, limit: usize| {
        let mut sum = 0;
        node.range().any(|at| {
            sum += node.tokens().range(at).len();
            sum > limit
        })
    };
    !parts::bracket_contents(region).is_empty()
        && is_wider(region, width / 2)
        && is_wider(owner, width)
}
