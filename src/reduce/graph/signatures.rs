//! Shortens what functions take and return, what regions yield, and lists of operands.

use super::rebuild::{
    Change, change_signature, remove_argument, remove_value, replace_by_argument,
};
use super::{Pass, Place};
use crate::dialect::{Arity, Role, Trait};
use crate::ir::layout::Layout;
use crate::ir::{Block, Module, Operation, RawOperationId, Region};
use crate::keywords::Visibility;

pub const BODIES: Pass = Pass {
    places: |module| {
        places(module, |it| usize::from(it.as_function().is_some_and(|it| !it.is_external())))
    },
    remove: declare,
};

pub const RESULTS: Pass =
    Pass { places: |module| places(module, |it| signature_length(it, 1)), remove: function_result };

pub const ARGUMENTS: Pass = Pass {
    places: |module| places(module, |it| signature_length(it, 0)),
    remove: function_argument,
};

pub const YIELDS: Pass = Pass {
    places: |module| {
        places(module, |it| if it.regions().len() > 0 { it.results().len() } else { 0 })
    },
    remove: yielded,
};

pub const OPERANDS: Pass = Pass {
    places: |module| {
        let mut all = places(module, |it| it.operands().len());
        all.retain(|&(id, position)| is_spare(module.operation_at(id), position));
        all
    },
    remove: |module, (id, position)| remove_value(module, id, Role::Operand, position),
};

fn places(module: &Module, count: impl Fn(Operation) -> usize) -> Vec<Place> {
    let known = module.root().descendants().filter(|it| !it.is_opaque());
    known.flat_map(|it| (0..count(it)).map(move |position| (it.raw_id(), position))).collect()
}

fn signature_length(operation: Operation, side: usize) -> usize {
    let signature =
        operation.as_function().and_then(|it| operation.context().signature(it.ty().raw_id()));
    signature.map_or(0, |it| [it.inputs.len(), it.results.len()][side])
}

/// Whether an operand is optional or in a list, as any is without a grammar.
fn is_spare(operation: Operation, position: usize) -> bool {
    let (Some(definition), mut layout) = (operation.definition(), Layout::new()) else {
        return true;
    };
    let mut fields = definition.fields_of(Role::Operand);
    operation.lay_out(definition, &mut layout).is_ok()
        && fields.any(|(id, field)| layout[id].contains(&position) && field.arity != Arity::One)
}

fn declare(module: &mut Module, (id, _): Place) -> Option<()> {
    let function = module.operation_at(id);
    let (blocks, public) =
        (Vec::from_iter(function.regions().next()?.blocks().map(Block::id)), function.id());
    module.erase_blocks(blocks).ok()?;
    module
        .set_attribute(public, "sym_visibility", module.string(Visibility::Private.keyword()))
        .ok()
}

fn calls(module: &Module, function: RawOperationId) -> Vec<RawOperationId> {
    let name = module.operation_at(function).symbol_name();
    let callee = |call: Operation| {
        let reference = call.field(call.definition()?.reference.as_ref()?.0)?;
        Some(module.attribute_at(reference).as_symbol_path()?.pop()?.into_owned())
    };
    let calls = module.root().descendants().filter(|it| it.has(Trait::Call));
    calls.filter(|&it| callee(it).as_deref() == name.as_deref()).map(Operation::raw_id).collect()
}

/// The terminators that leave an operation's regions.
fn exits(owner: Operation) -> Vec<RawOperationId> {
    let ends = owner.regions().flat_map(Region::blocks).filter_map(Block::last);
    let exits = ends.filter(|it| it.successors().len() == 0 && it.operands().len() > 0);
    exits.filter(|it| it.has(Trait::Terminator)).map(Operation::raw_id).collect()
}

fn function_result(module: &mut Module, (id, position): Place) -> Option<()> {
    change_signature(module, id, 1, Change::Remove(position))?;
    for exit in exits(module.operation_at(id)) {
        remove_value(module, exit, Role::Operand, position)?;
    }
    calls(module, id).into_iter().try_for_each(|call| remove_result(module, call, position))
}

fn remove_result(module: &mut Module, id: RawOperationId, position: usize) -> Option<()> {
    let result = module.operation_at(id).results().nth(position)?.raw_id();
    replace_by_argument(module, id, result)?;
    remove_value(module, id, Role::Result, position)
}

fn function_argument(module: &mut Module, (id, position): Place) -> Option<()> {
    let function = module.operation_at(id).as_function()?;
    module.context.signature(function.ty().raw_id()).filter(|it| !it.is_variadic)?;
    if let Some(entry) = function.entry_block().map(Block::raw_id) {
        remove_argument(module, entry, position)?;
    }
    change_signature(module, id, 0, Change::Remove(position))?;
    calls(module, id)
        .into_iter()
        .try_for_each(|call| remove_value(module, call, Role::Operand, position))
}

/// Removes a result, and what is yielded for it. In a loop, the value that is carried for it goes too.
/// All of those are last in their lists, so they are counted from the end.
fn yielded(module: &mut Module, (id, position): Place) -> Option<()> {
    let owner = module.operation_at(id);
    let from_end = owner.results().len().checked_sub(position)?;
    let entries = owner.regions().filter_map(Region::entry_block);
    let ty = owner.results().nth(position)?.type_id();
    let carried = entries.filter_map(|block| {
        let argument = block.arguments().nth(block.arguments().len().checked_sub(from_end)?)?;
        (argument.type_id() == ty)
            .then(|| (block.raw_id(), block.arguments().len() - from_end, argument.raw_id()))
    });
    let (carried, exits) = (Vec::from_iter(carried), exits(owner));
    let last_operand =
        |module: &Module, it| module.operation_at(it).operands().len().checked_sub(from_end);
    for exit in exits {
        remove_value(module, exit, Role::Operand, last_operand(module, exit)?)?;
    }
    for &(block, position, argument) in &carried {
        replace_by_argument(module, id, argument)?;
        remove_argument(module, block, position)?;
    }
    if !carried.is_empty() {
        remove_value(module, id, Role::Operand, last_operand(module, id)?)?;
    }
    remove_result(module, id, position)
}
