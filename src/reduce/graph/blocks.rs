//! Removes blocks, their arguments, and the branches between them.

use super::rebuild::{remove_argument, remove_value, replace_by_argument};
use super::{Pass, Place};
use crate::dialect::Role;
use crate::ir::{
    Block, Module, Operation, OperationBuilder, RawBlockId, RawOperationId, Region, Value,
};

// Where a place is a block, its position is the index of that.
pub const ARGUMENTS: Pass = Pass { places: later_blocks, remove: arguments };
pub const BLOCKS: Pass = Pass { places: later_blocks, remove: block };
pub const BRANCHES: Pass = Pass {
    places: |module| {
        Vec::from_iter(
            module
                .root()
                .descendants()
                .filter(|it| it.successors().len() > 0)
                .map(|it| (it.raw_id(), 0)),
        )
    },
    remove: branch,
};
pub const JUMPS: Pass = Pass { places: later_blocks, remove: jump };

/// Each block that is no entry, with the operation around it.
fn later_blocks(module: &Module) -> Vec<Place> {
    let regions = module.root().descendants().flat_map(Operation::regions);
    let later = |region: Region| {
        Vec::from_iter(
            region.blocks().skip(1).map(|it| (region.operation().raw_id(), it.raw_id().index())),
        )
    };
    regions.flat_map(later).collect()
}

/// Each branch to a block, with the number of that successor. `None` if one is opaque.
fn edges(block: Block) -> Option<Vec<(RawOperationId, usize)>> {
    let branches = block.region()?.blocks().filter_map(Block::last);
    let edges = branches.flat_map(|branch| {
        let numbers = branch.successors().enumerate().filter(move |it| it.1 == block);
        numbers.map(move |(number, _)| (!branch.is_opaque()).then_some((branch.raw_id(), number)))
    });
    edges.collect()
}

/// A branch passes the arguments of its successors in turn, as its last operands.
fn arguments(module: &mut Module, (owner, block): Place) -> Option<()> {
    let block = RawBlockId::new(block);
    let (edges, count) = (edges(module.block_at(block))?, module.block_at(block).arguments().len());
    for position in (0..count).rev() {
        let argument = module.block_at(block).arguments().nth(position)?.raw_id();
        replace_by_argument(module, owner, argument)?;
        let operand = |&(branch, number): &(RawOperationId, usize)| {
            let view = module.operation_at(branch);
            let later: usize = view.successors().skip(number).map(|it| it.arguments().len()).sum();
            Some((branch, view.operands().len().checked_sub(later)? + position))
        };
        for (branch, operand) in
            edges.iter().map(operand).collect::<Option<Vec<_>>>()?.into_iter().rev()
        {
            remove_value(module, branch, Role::Operand, operand)?;
        }
        remove_argument(module, block, position)?;
    }
    (count > 0).then_some(())
}

/// Branches to the block go on to one that takes no arguments. If there is none, the last of those
/// branches gives way to the block's own terminator.
fn block(module: &mut Module, (owner, block): Place) -> Option<()> {
    let view = module.block_at(RawBlockId::new(block));
    let (edges, end, public) = (edges(view)?, view.last()?, view.id());
    (view.arguments().len() == 0).then_some(())?;
    let others = end.successors().chain(view.region()?.blocks().skip(1));
    let target = others
        .filter(|_| end.successors().len() > 0)
        .find(|it| *it != view && it.arguments().len() == 0);
    let fallback =
        view.region()?.blocks().skip(1).find(|it| *it != view && it.arguments().len() == 0);
    let is_only_exit = view
        .region()?
        .blocks()
        .filter_map(Block::last)
        .filter(|it| it.successors().len() == 0)
        .eq([end]);
    let (target, end) = (target.or(fallback.filter(|_| !is_only_exit)).map(Block::id), end.id());
    let is_kept = |it: &Operation| it.block() != Some(view) || (target.is_none() && it.id() == end);
    let results = view.operations().flat_map(Operation::results);
    let escaping =
        results.filter(|it| it.uses().any(|it| it.operation().ancestors().all(|it| is_kept(&it))));
    let outside = Vec::from_iter(
        edges.iter().filter(|it| module.operation_at(it.0).block() != Some(view)).copied(),
    );
    (target.is_some() || outside.iter().all(|it| it.0 == outside[0].0)).then_some(())?;
    for value in Vec::from_iter(escaping.map(Value::raw_id)) {
        replace_by_argument(module, owner, value)?;
    }
    for (branch, number) in outside {
        let branch = module.operation_at(branch).id();
        match target {
            Some(target) => module.set_successor(branch, number, target).ok()?,
            None => {
                module.insert_before(branch, end).ok()?;
                module.erase(branch).ok()?;
                break;
            }
        }
    }
    module.erase_blocks([public]).ok()
}

/// Puts a terminator that leaves the region in the place of a branch.
fn branch(module: &mut Module, (id, _): Place) -> Option<()> {
    let branch = module.operation_at(id);
    let is_exit =
        |it: &Operation| it.successors().len() + it.operands().len() == 0 && !it.is_opaque();
    let exit = branch.block()?.region()?.blocks().filter_map(Block::last).find(is_exit)?;
    let (exit, branch) = (OperationBuilder::new(exit.name()), branch.id());
    let exit = module.build(exit).ok()?;
    module.insert_before(branch, exit).ok()?;
    module.erase(branch).ok()
}

/// Joins a block to the only one that branches to it.
fn jump(module: &mut Module, (_, block): Place) -> Option<()> {
    let view = module.block_at(RawBlockId::new(block));
    let edges = edges(view).filter(|_| view.arguments().len() == 0)?;
    let branch = module.operation_at(edges.first()?.0);
    (edges.iter().all(|it| it.0 == branch.raw_id()) && branch.block() != Some(view))
        .then_some(())?;
    let (moved, branch, public) =
        (Vec::from_iter(view.operations().map(Operation::id)), branch.id(), view.id());
    moved.into_iter().try_for_each(|operation| module.insert_before(branch, operation)).ok()?;
    module.erase(branch).ok()?;
    module.erase_blocks([public]).ok()
}
