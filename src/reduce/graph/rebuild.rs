//! The changes to lists of operands, results and arguments that the passes share.

use crate::dialect::{Role, Trait};
use crate::ir::constant::AttributeData;
use crate::ir::graph::Owner;
use crate::ir::layout::{Layout, segment_sizes_name};
use crate::ir::{Module, Operation, RawBlockId, RawOperationId, RawTypeId, RawValueId, Value};
use crate::upstream::COOKBOOK;

/// The lengths of an operation's lists after one of its operands or results has gone.
fn shortened_sizes(
    operation: Operation,
    role: Role,
    position: usize,
) -> Option<Vec<(String, Vec<i128>)>> {
    let (Some(definition), mut layout) = (operation.definition(), Layout::new()) else {
        return Some(Vec::new());
    };
    operation.lay_out(definition, &mut layout).ok()?;
    let (id, field) = definition.fields_of(role).find(|(id, _)| layout[*id].contains(&position))?;
    let shortened = |name: &str, position: usize| {
        let mut sizes = Vec::from_iter(operation.attribute(name)?.as_integers()?);
        let mut end = 0;
        *sizes.iter_mut().find(|size| {
            end += **size;
            end > position as i128
        })? -= 1;
        Some((name.to_owned(), sizes))
    };
    let outer = segment_sizes_name(definition, role).map(|name| shortened(name, position));
    let inner =
        field.sizes.map(|it| shortened(&definition.fields[it].name, position - layout[id].start));
    outer.into_iter().chain(inner).collect()
}

/// Removes an operand, or a result that is not used.
pub fn remove_value(
    module: &mut Module,
    id: RawOperationId,
    role: Role,
    position: usize,
) -> Option<()> {
    let operation =
        Some(module.operation_at(id)).filter(|it| !it.is_opaque() && it.block().is_some())?;
    match role {
        Role::Result => operation.results().nth(position).filter(|it| it.uses().next().is_none()),
        _ => operation.operands().nth(position),
    }?;
    let (sizes, public) = (shortened_sizes(operation, role, position)?, operation.id());
    module.start_changing();
    match role {
        Role::Result => module.store.remove_result(id, position),
        _ => module.store.remove_operand(id, position),
    }
    sizes.into_iter().try_for_each(|(name, sizes)| {
        let sizes = module.context.dense_array(module.context.signless(32), sizes);
        module.set_attribute(public, &name, module.attribute_at(sizes).id()).ok()
    })
}

/// Removes an argument that is not used.
pub fn remove_argument(module: &mut Module, block: RawBlockId, position: usize) -> Option<()> {
    let view = module.block_at(block);
    view.arguments().nth(position).filter(|it| it.uses().next().is_none())?;
    view.region().filter(|it| !it.operation().is_opaque())?;
    module.start_changing();
    module.store.remove_argument(block, position);
    Some(())
}

/// Changes the inputs (0) or the results (1) in a function's type, and in their attributes.
pub fn change_signature(
    module: &mut Module,
    id: RawOperationId,
    side: usize,
    change: Change,
) -> Option<()> {
    let (function, context) = (module.operation_at(id).as_function()?, module.context.clone());
    let signature = context.signature(function.ty().raw_id()).filter(|it| !it.is_variadic)?;
    let (mut types, name) =
        ([signature.inputs.to_vec(), signature.results.to_vec()], ["arg_attrs", "res_attrs"][side]);
    let attributes =
        function.operation().attribute(name).and_then(|it| context.as_array(it.raw_id()));
    let mut attributes = attributes.map(<[_]>::to_vec).filter(|it| it.len() == types[side].len());
    match change {
        Change::Append(ty) => {
            types[side].push(ty);
            attributes.iter_mut().for_each(|it| it.push(context.dictionary(Vec::new())));
        }
        Change::Remove(position) => {
            (position < types[side].len()).then(|| types[side].remove(position))?;
            attributes.iter_mut().for_each(|it| _ = it.remove(position));
        }
    }
    let ty =
        COOKBOOK.signature(function.operation().definition()?, &context, &types[0], &types[1])?;
    let (public, attributes) =
        (function.operation().id(), attributes.map(|it| (name, AttributeData::Array(it))));
    [("function_type", AttributeData::Type(ty))].into_iter().chain(attributes).try_for_each(
        |(name, value)| {
            module.set_attribute(public, name, module.attribute_at(context.intern(value)).id()).ok()
        },
    )
}

#[derive(Clone, Copy)]
pub enum Change {
    Append(RawTypeId),
    Remove(usize),
}

/// Makes each use of a value one of a new argument of the function around `place`.
pub fn replace_by_argument(
    module: &mut Module,
    place: RawOperationId,
    value: RawValueId,
) -> Option<()> {
    let old = module.value_at(value);
    if old.uses().next().is_none() {
        return Some(());
    }
    old.uses().all(|it| !it.operation().is_opaque()).then_some(())?;
    let function = module.operation_at(place).ancestors().find(|it| it.has(Trait::Function))?;
    let (ty, entry) = (Value::type_id(old)?, function.as_function()?.entry_block()?.raw_id());
    change_signature(module, function.raw_id(), 0, Change::Append(ty))?;
    module.start_changing();
    let argument = module.store.add_value(Some(ty), Owner::Block(entry));
    module.store.replace_uses(value, argument);
    Some(())
}
