//! A value is defined on every path to each of its uses.

use rustc_hash::FxHashMap;

use super::{Verifier, error};
use crate::diagnostic::Code;
use crate::dialect::Trait;
use crate::ir::{Block, BlockId, Definer, Module, Operation, Region, RegionId, Value};

/// For each operation, its place in a walk of the module, and the last place within it.
pub type Places = [[u32; 2]];

pub fn places(module: &Module) -> Box<Places> {
    fn number(places: &mut Places, operation: Operation, next: &mut u32) {
        let first = std::mem::replace(next, *next + 1);
        if operation.regions().len() > 0 {
            crate::stack::with_room(|| {
                operation.children().for_each(|child| number(places, child, next))
            });
        }
        places[operation.id().index()] = [first, *next - 1];
    }
    let mut places = vec![[0; 2]; module.store.operations.len()];
    number(&mut places, module.root(), &mut 0);
    places.into()
}

pub struct Order<'m> {
    pub places: &'m Places,
    /// For each block that can be reached, the interval that it has in its region's dominator tree.
    trees: FxHashMap<RegionId, FxHashMap<BlockId, [usize; 2]>>,
}

impl<'m> Order<'m> {
    pub fn new(places: &'m Places) -> Self {
        Order { places, trees: FxHashMap::default() }
    }

    fn place(&self, operation: Operation) -> [u32; 2] {
        self.places[operation.id().index()]
    }

    fn holds(&self, outer: Operation, inner: Operation) -> bool {
        let [first, last] = self.place(outer);
        (first..=last).contains(&self.place(inner)[0])
    }

    /// `None` if the block cannot be reached.
    fn interval(&mut self, region: Region, block: Block) -> Option<[usize; 2]> {
        self.trees
            .entry(region.id())
            .or_insert_with(|| dominator_tree(region))
            .get(&block.id())
            .copied()
    }

    fn is_reachable(&mut self, block: Block) -> bool {
        block.region().is_none_or(|region| {
            region.entry_block() == Some(block) || self.interval(region, block).is_some()
        })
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
            return definer
                .is_none_or(|definer| self.place(definer)[1] < self.place(user)[0] || is_graph());
        }
        match (self.interval(region, block), self.interval(region, used_in)) {
            (Some([first, last]), Some([place, _])) => (first..=last).contains(&place),
            (_, used) => used.is_none(),
        }
    }
}

/// By the iterative algorithm of Cooper, Harvey and Kennedy, over blocks in post-order.
fn dominator_tree(region: Region) -> FxHashMap<BlockId, [usize; 2]> {
    let successors = |block: Block<'_>| {
        block.last().into_iter().flat_map(Operation::successors).map(Block::id).collect::<Vec<_>>()
    };
    let (mut numbers, mut blocks, mut open) = (FxHashMap::default(), Vec::new(), Vec::new());
    open.extend(region.entry_block().map(|entry| (entry.id(), successors(entry))));
    numbers.extend(open.first().map(|(entry, _)| (*entry, 0)));
    while let Some((block, left)) = open.last_mut() {
        match left.pop() {
            Some(next) if numbers.contains_key(&next) => {}
            Some(next) => {
                numbers.insert(next, 0);
                open.push((next, successors(region.module.block(next))));
            }
            None => {
                numbers.insert(*block, blocks.len());
                blocks.push(*block);
                open.pop();
            }
        }
    }
    let mut predecessors = vec![Vec::new(); blocks.len()];
    for (number, &block) in blocks.iter().enumerate() {
        successors(region.module.block(block))
            .iter()
            .for_each(|next| predecessors[numbers[next]].push(number));
    }

    let entry = blocks.len().saturating_sub(1);
    let (mut dominators, mut has_changed) = (vec![None; entry], true);
    dominators.push(Some(entry));
    while std::mem::take(&mut has_changed) {
        for block in (0..entry).rev() {
            let meet = |mut left: usize, mut right: usize| {
                while left != right {
                    let lower = if left < right { &mut left } else { &mut right };
                    *lower = dominators[*lower].unwrap_or(entry);
                }
                left
            };
            let dominator = predecessors[block]
                .iter()
                .copied()
                .filter(|&it| dominators[it].is_some())
                .reduce(meet);
            has_changed |= std::mem::replace(&mut dominators[block], dominator) != dominator;
        }
    }

    // A dominator comes after its blocks in post-order, so sizes add up forwards and places backwards.
    let (mut sizes, mut starts, mut taken) =
        (vec![1; entry + 1], vec![0; entry + 1], vec![1; entry + 1]);
    (0..entry).for_each(|block| sizes[dominators[block].unwrap_or(entry)] += sizes[block]);
    for block in (0..entry).rev() {
        let dominator = dominators[block].unwrap_or(entry);
        starts[block] = starts[dominator] + taken[dominator];
        taken[dominator] += sizes[block];
    }
    blocks
        .into_iter()
        .enumerate()
        .map(|(number, block)| (block, [starts[number], starts[number] + sizes[number] - 1]))
        .collect()
}

impl<'m> Verifier<'m> {
    #[inline]
    pub(super) fn operands_dominate(
        &mut self,
        operation: Operation<'m>,
        isolation: Option<Operation<'m>>,
    ) {
        for (number, value) in operation.operands().enumerate() {
            let (owner, span) = match value.definer() {
                Definer::Operation { owner, .. } => (owner.parent(), owner.span()),
                Definer::Block { owner, .. } => {
                    (owner.region().map(Region::operation), value.span())
                }
                Definer::Opaque => continue,
            };
            let problem = match isolation {
                Some(isolation)
                    if !owner.is_some_and(|owner| self.order.holds(isolation, owner)) =>
                {
                    format!("uses a value from outside `{}`, which is isolated", isolation.name())
                }
                _ if self.order.dominates(value, operation)
                    || !operation.block().is_some_and(|block| self.order.is_reachable(block)) =>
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
