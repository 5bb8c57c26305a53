//! Checks that a changed module can be printed as text that reads back with the same meaning.

use super::{Block, Definer, Module, Operation, Region};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::inventory::Inventory;
use crate::stack;

impl Module {
    /// Checks that every operand and successor is in scope. Outside its defining region, a printed
    /// name would be undefined or would refer to something else.
    pub(crate) fn check_reach(&self) -> Result<(), Diagnostic> {
        check(self.root(), &mut vec![false; self.store.regions.len()])
    }

    /// Checks that no distinct id or struct name has two definitions. Separately parsed types and
    /// attributes can disagree in that way, but one printed module cannot.
    pub(crate) fn check_constants(&self) -> Result<(), Diagnostic> {
        let inventory = self.has_new_constants.then(|| Inventory::of(self.root().descendants()));
        inventory
            .and_then(|inventory| inventory.ambiguity(&self.context))
            .map_or(Ok(()), |message| {
                Err(Diagnostic::new(Code::Redefinition, self.root().span(), message))
            })
    }
}

/// `is_open` is indexed by region, and is true for the regions that enclose `operation`.
fn check(operation: Operation, is_open: &mut [bool]) -> Result<(), Diagnostic> {
    if let Some(problem) = problem(operation, is_open) {
        let message = format!("{} {problem}", quoted(operation.name()));
        return Err(Diagnostic::new(Code::InvalidStructure, operation.span(), message));
    }
    for region in operation.regions() {
        is_open[region.id.index()] = true;
        let mut children = region.blocks().flat_map(Block::operations);
        stack::with_room(|| children.try_for_each(|child| check(child, is_open)))?;
        is_open[region.id.index()] = false;
    }
    Ok(())
}

fn problem(operation: Operation, is_open: &[bool]) -> Option<String> {
    for (number, value) in operation.operands().enumerate() {
        let (owner, block) = match value.definer() {
            Definer::Operation { owner, .. } => (Some(owner), owner.block()),
            Definer::Block { owner, .. } => (owner.region().map(Region::operation), Some(owner)),
            Definer::Opaque => continue,
        };
        let place = match block.and_then(Block::region) {
            Some(region) if is_open[region.id.index()] => continue,
            Some(_) => "but is not in the region that defines it",
            None => "which is in no block",
        };
        let owner = quoted(owner.map_or("", Operation::name));
        return Some(format!("takes its operand {number} from {owner}, {place}"));
    }
    for successor in operation.successors() {
        if successor.data().is_erased {
            return Some("branches to a block that has been erased".into());
        }
        // A block without a region is only a name in opaque text.
        let Some(region) = successor.region() else { continue };
        if operation.block().and_then(Block::region) != Some(region) {
            return Some("branches to a block of another region".into());
        }
        if !operation.is_opaque() && region.entry_block() == Some(successor) {
            return Some("branches to the entry block of its region".into());
        }
    }
    let mut entries = operation.regions().filter_map(Region::entry_block);
    let is_hidden = |entry: Block| {
        entry.spelling().is_empty() && entry.arguments().any(|it| it.spelling().is_empty())
    };
    (operation.is_opaque() && entries.any(is_hidden))
        .then(|| "is opaque, so its region cannot gain arguments".into())
}
