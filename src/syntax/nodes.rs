//! How the nodes of a tree are stored: in one list, parents first, at eight bytes each.

use rustc_hash::FxHashMap;

use super::NodeKind;

#[derive(Clone, Copy, Debug)]
pub struct NodeData {
    pub first_token: u32,
    /// The counts of the node's [`Reach`], or both zero if either is too large.
    tokens: u16,
    nodes: u8,
    pub kind: NodeKind,
}

/// How many tokens and how many nodes a subtree has. Unlike end indices, counts stay right when
/// nodes are moved.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub tokens: usize,
    pub nodes: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Nodes {
    slots: Vec<NodeData>,
    /// The reach of each node that is too big for its [`NodeData`]. An entry whose node was
    /// truncated is never read.
    reaches: FxHashMap<usize, Reach>,
    /// The tag of each node: the id of the definition that parsed it, or of its binding in its
    /// parent's definition. Zero is no tag, and trailing zeros are not stored.
    tags: Vec<u32>,
}

impl Nodes {
    #[inline]
    pub fn slots(&self) -> &[NodeData] {
        &self.slots
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn reach(&self, node: usize) -> Reach {
        match self.slots[node] {
            NodeData { nodes: 0, .. } => self.long_reach(node),
            NodeData { tokens, nodes, .. } => Reach { tokens: tokens.into(), nodes: nodes.into() },
        }
    }

    #[inline(never)]
    fn long_reach(&self, node: usize) -> Reach {
        self.reaches[&node]
    }

    #[inline]
    pub fn tag(&self, node: usize) -> u32 {
        self.tags.get(node).copied().unwrap_or(0)
    }

    #[inline]
    pub fn set_tag(&mut self, node: usize, tag: u32) {
        while self.tags.len() <= node {
            self.tags.push(0);
        }
        self.tags[node] = tag;
    }

    /// Adds a node of one token.
    #[inline]
    pub fn push_leaf(&mut self, token: usize, kind: NodeKind) {
        self.slots.push(NodeData { first_token: token as u32, tokens: 1, nodes: 1, kind });
    }

    /// Starts a node at a token, and returns its index for [`close`](Self::close).
    #[inline]
    pub fn open(&mut self, first_token: usize) -> usize {
        self.push_leaf(first_token, NodeKind::Error);
        self.slots.len() - 1
    }

    /// An error without tokens leaves no node.
    #[inline]
    pub fn close(&mut self, node: usize, kind: NodeKind, end_token: usize) {
        let nodes = self.slots.len() - node;
        let slot = &mut self.slots[node];
        let reach = Reach { tokens: end_token - slot.first_token as usize, nodes };
        slot.kind = kind;
        match (reach.tokens.try_into(), reach.nodes.try_into()) {
            (Ok(0), _) if kind == NodeKind::Error => self.truncate(node),
            (Ok(tokens), Ok(nodes)) => (slot.tokens, slot.nodes) = (tokens, nodes),
            _ => self.set_long_reach(node, reach),
        }
    }

    #[cold]
    fn set_long_reach(&mut self, node: usize, reach: Reach) {
        (self.slots[node].tokens, self.slots[node].nodes) = (0, 0);
        self.reaches.insert(node, reach);
    }

    #[inline]
    pub fn truncate(&mut self, count: usize) {
        self.slots.truncate(count);
        self.tags.truncate(count);
    }

    /// Makes room for the nodes of so many tokens in usual text.
    pub fn reserve_for(&mut self, tokens: usize) {
        self.slots.reserve(tokens / 2);
    }

    pub fn shrink_to_fit(&mut self) {
        self.slots.shrink_to_fit();
    }

    pub fn append(&mut self, later: &Nodes) {
        let count = self.slots.len();
        if !later.tags.is_empty() {
            self.tags.resize(count, 0);
            self.tags.extend(&later.tags);
        }
        self.slots.extend(&later.slots);
        self.reaches.extend(later.reaches.iter().map(|(node, &reach)| (count + node, reach)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One parent of so many tokens, with so many children.
    fn family(tokens: usize, children: usize) -> Nodes {
        let mut nodes = Nodes::default();
        let parent = nodes.open(0);
        (0..children).for_each(|token| nodes.push_leaf(token, NodeKind::Literal));
        nodes.close(parent, NodeKind::ArrayAttribute, tokens);
        nodes
    }

    #[test]
    fn a_node_of_any_size_keeps_its_reach_when_moved() {
        for (tokens, children) in [(0, 0), (300, 254), (300, 255), (65_535, 1), (65_536, 1)] {
            let mut all = family(70_000, 1000);
            all.truncate(0);
            all.append(&family(80_000, 2));
            all.append(&family(tokens, children));
            let reaches = [0, 3].map(|node| (all.reach(node).tokens, all.reach(node).nodes));
            assert_eq!(reaches, [(80_000, 3), (tokens, children + 1)]);
        }
    }
}
