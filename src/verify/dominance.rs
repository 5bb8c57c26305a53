//! A value is defined on every path to each of its uses.

use rustc_hash::FxHashMap;

use super::{Verifier, dominator_tree, error};
use crate::diagnostic::Code;
use crate::dialect::Trait;
use crate::ir::graph::Owner;
use crate::ir::{Block, Definer, Module, Operation, RawBlockId, RawRegionId, Region, Value};

/// For each operation, its number in a pre-order walk and the number of its last descendant.
pub type WalkOrder = [[u32; 2]];

pub fn walk_order(module: &Module) -> Box<WalkOrder> {
    fn number(walk_order: &mut WalkOrder, operation: Operation, next: &mut u32) {
        let first = std::mem::replace(next, *next + 1);
        if operation.regions().len() > 0 {
            crate::stack::with_room(|| {
                operation.children().for_each(|child| number(walk_order, child, next))
            });
        }
        walk_order[operation.raw_id().index()] = [first, *next - 1];
    }
    let mut walk_order = vec![[0; 2]; module.store.operations.len()];
    number(&mut walk_order, module.root(), &mut 0);
    walk_order.into()
}

pub struct Dominance<'m> {
    pub walk_order: &'m WalkOrder,
    /// For each block that can be reached, the interval that it has in its region's dominator tree.
    trees: FxHashMap<RawRegionId, FxHashMap<RawBlockId, [usize; 2]>>,
}

impl<'m> Dominance<'m> {
    pub fn new(walk_order: &'m WalkOrder) -> Self {
        Dominance { walk_order, trees: FxHashMap::default() }
    }

    fn interval_in_walk(&self, operation: Operation) -> [u32; 2] {
        self.walk_order[operation.raw_id().index()]
    }

    fn holds(&self, outer: Operation, inner: Operation) -> bool {
        let [first, last] = self.interval_in_walk(outer);
        (first..=last).contains(&self.interval_in_walk(inner)[0])
    }

    /// `None` if the block cannot be reached.
    fn interval(&mut self, region: Region, block: Block) -> Option<[usize; 2]> {
        self.trees
            .entry(region.raw_id())
            .or_insert_with(|| dominator_tree::intervals(region))
            .get(&block.raw_id())
            .copied()
    }

    fn is_reachable(&mut self, block: Block) -> bool {
        block.region().is_none_or(|region| {
            region.entry_block() == Some(block) || self.interval(region, block).is_some()
        })
    }

    /// Whether the value is defined earlier in the block of its user, as most are.
    #[inline]
    fn is_plainly_visible(&self, value: Value, user: Operation) -> bool {
        let (store, block) = (&user.module().store, user.data().parent);
        match store.values[value.raw_id().index()].owner {
            Owner::Block(owner) => block == Some(owner),
            Owner::Operation(owner) => {
                block.is_some()
                    && store.operations[owner.index()].parent == block
                    && self.walk_order[owner.index()][1] < self.interval_in_walk(user)[0]
            }
            Owner::Unknown => true,
        }
    }

    fn dominates(&mut self, value: Value, user: Operation) -> bool {
        let (block, definer) = match value.definer() {
            Definer::Operation { owner, .. } => (owner.block(), Some(owner)),
            Definer::Block { owner, .. } => (Some(owner), None),
            Definer::Opaque => return true,
        };
        let Some((block, region)) = block.and_then(|block| Some((block, block.region()?))) else {
            return false;
        };
        let Some((user, used_in)) = user.ancestors().find_map(|outer| {
            Some((outer, outer.block().filter(|it| it.region() == Some(region))?))
        }) else {
            return false;
        };
        if used_in == block {
            let is_graph = || {
                region.blocks().len() == 1
                    && region
                        .operation()
                        .definition()
                        .is_none_or(|it| it.has(Trait::Graph) || region.operation().is_opaque())
            };
            return definer.is_none_or(|definer| {
                self.interval_in_walk(definer)[1] < self.interval_in_walk(user)[0] || is_graph()
            });
        }
        match (self.interval(region, block), self.interval(region, used_in)) {
            (Some([first, last]), Some([place, _])) => (first..=last).contains(&place),
            (_, used) => used.is_none(),
        }
    }
}

impl<'m> Verifier<'m> {
    #[inline]
    pub(super) fn operands_dominate(
        &mut self,
        operation: Operation<'m>,
        isolation: Option<Operation<'m>>,
    ) {
        for (number, value) in operation.operands().enumerate() {
            if self.dominance.is_plainly_visible(value, operation) {
                continue;
            }
            let (owner, span) = match value.definer() {
                Definer::Operation { owner, .. } => (owner.parent(), owner.span()),
                Definer::Block { owner, .. } => {
                    (owner.region().map(Region::operation), value.span())
                }
                Definer::Opaque => continue,
            };
            let problem = match isolation {
                Some(isolation)
                    if !owner.is_some_and(|owner| self.dominance.holds(isolation, owner)) =>
                {
                    format!("uses a value from outside `{}`, which is isolated", isolation.name())
                }
                _ if self.dominance.dominates(value, operation)
                    || !operation
                        .block()
                        .is_some_and(|block| self.dominance.is_reachable(block)) =>
                {
                    continue;
                }
                _ => format!(
                    "uses its operand {number} where the definition of that may not have run"
                ),
            };
            self.findings.push(
                error(Code::Dominance, operation, problem).with_related(span, "defined here"),
            );
        }
    }
}
