//! Which blocks of a region dominate which, by the simple algorithm of Lengauer and Tarjan.
//! Iterating to a fixed point is shorter, but quadratic where many branches lead far back.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Operation, RawBlockId, Region};

/// For each block that can be reached, its interval in a walk of the dominator tree. A block
/// dominates those whose intervals lie within its own.
pub fn intervals(region: Region) -> FxHashMap<RawBlockId, [usize; 2]> {
    let (mut numbers, mut graph) = (FxHashMap::default(), Graph::default());
    let mut edges: Vec<(usize, Block)> =
        region.entry_block().map(|it| (0, it)).into_iter().collect();
    while let Some((from, block)) = edges.pop() {
        let next = graph.parents.len();
        let number = *numbers.entry(block.raw_id()).or_insert(next);
        if number == next {
            graph.parents.push(from);
            graph.predecessors.push(Vec::new());
            let successors = block.last().into_iter().flat_map(Operation::successors);
            edges.extend(successors.map(|successor| (number, successor)));
        }
        graph.predecessors[number].push(from);
    }

    // A dominator is numbered before the blocks that it dominates. So one pass backwards sums the
    // size of each subtree, and one pass forwards gives each subtree its start.
    let (dominators, count) = (graph.dominators(), graph.parents.len());
    let (mut sizes, mut starts, mut taken) = (vec![1; count], vec![0; count], vec![1; count]);
    (1..count).rev().for_each(|block| sizes[dominators[block]] += sizes[block]);
    for (block, &dominator) in dominators.iter().enumerate().skip(1) {
        starts[block] = starts[dominator] + taken[dominator];
        taken[dominator] += sizes[block];
    }
    let interval = |number: usize| [starts[number], starts[number] + sizes[number] - 1];
    numbers.into_iter().map(|(block, number)| (block, interval(number))).collect()
}

/// Blocks by the order in which a depth-first search finds them.
#[derive(Default)]
struct Graph {
    /// The parent of each block in the search tree.
    parents: Vec<usize>,
    predecessors: Vec<Vec<usize>>,
}

impl Graph {
    /// The immediate dominator of each block.
    fn dominators(&self) -> Vec<usize> {
        let count = self.parents.len();
        let mut forest = Forest {
            ancestors: self.parents.clone(),
            best: (0..count).collect(),
            semidominators: (0..count).collect(),
            path: Vec::new(),
        };
        let (mut dominators, mut waiting) = (vec![0; count], vec![Vec::new(); count]);
        for block in (1..count).rev() {
            for &predecessor in &self.predecessors[block] {
                let best = forest.best_above(predecessor, block + 1);
                forest.semidominators[block] =
                    forest.semidominators[block].min(forest.semidominators[best]);
            }
            waiting[forest.semidominators[block]].push(block);
            let parent = self.parents[block];
            for settled in std::mem::take(&mut waiting[parent]) {
                let best = forest.best_above(settled, block);
                let is_higher = forest.semidominators[best] < forest.semidominators[settled];
                dominators[settled] = if is_higher { best } else { parent };
            }
        }
        for block in 1..count {
            if dominators[block] != forest.semidominators[block] {
                dominators[block] = dominators[dominators[block]];
            }
        }
        dominators
    }
}

/// The blocks done so far, each linked to an ancestor in the search.
struct Forest {
    ancestors: Vec<usize>,
    /// For each block, the block with the least semidominator on the path up to its ancestor.
    best: Vec<usize>,
    semidominators: Vec<usize>,
    /// Scratch space.
    path: Vec<usize>,
}

impl Forest {
    /// The algorithm's `eval`, with path compression. Blocks from `first_linked` on are in the
    /// forest.
    fn best_above(&mut self, block: usize, first_linked: usize) -> usize {
        let mut top = block;
        while top >= first_linked && self.ancestors[top] >= first_linked {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(lower) = self.path.pop() {
            if self.semidominators[self.best[top]] < self.semidominators[self.best[lower]] {
                self.best[lower] = self.best[top];
            }
            (self.ancestors[lower], top) = (self.ancestors[top], lower);
        }
        self.best[block]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::Module;

    /// Whether `target` can be reached from the entry without going through `avoided`.
    fn reaches(successors: &[[usize; 2]], avoided: usize, target: usize) -> bool {
        let (mut seen, mut pending) = (vec![false; successors.len()], vec![0]);
        while let Some(block) = pending.pop() {
            if block != avoided && !std::mem::replace(&mut seen[block], true) {
                pending.extend(successors[block]);
            }
        }
        seen[target]
    }

    #[test]
    fn a_block_dominates_those_that_cannot_be_reached_without_it() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let count = random.usize(2..20);
            let successors: Vec<[usize; 2]> =
                (0..count).map(|_| [(); 2].map(|()| random.usize(1..count))).collect();
            let blocks = successors.iter().enumerate().map(|(block, [left, right])| {
                format!("^b{block}: \"a.branch\"()[^b{left}, ^b{right}] : () -> ()\n")
            });
            let text = format!("\"a.body\"() ({{{}}}) : () -> ()", blocks.collect::<String>());
            let module = Module::parse(text).unwrap();
            let region = module.root().children().flat_map(Operation::regions).next().unwrap();
            let all = intervals(region);
            let found: Vec<_> = region.blocks().map(|block| all.get(&block.raw_id())).collect();
            for (outer, inner) in (0..count * count).map(|pair| (pair / count, pair % count)) {
                assert_eq!(found[inner].is_some(), reaches(&successors, count, inner));
                if let (Some([first, last]), Some([place, _])) = (found[outer], found[inner]) {
                    let dominates = (first..=last).contains(&place);
                    assert_eq!(dominates, !reaches(&successors, outer, inner), "{successors:?}");
                }
            }
        }
    }
}
