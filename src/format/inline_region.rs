//! Which regions get no lines of their own, as in `vector.mask %m { vector.print %v }`.

use crate::syntax::{Node, NodeKind};

pub fn stays(region: Node, owner: Node, width: Option<usize>) -> bool {
    is_written_inline(region) && !width.is_some_and(|width| is_too_wide(region, owner, width))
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
