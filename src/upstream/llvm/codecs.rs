//! Codecs for the functions, calls, globals and landing pads of the LLVM dialect.

use super::types;
use crate::dialect::FieldId;
use crate::ir::constant::AttributeData;
use crate::ir::form::{Converted, Form, Refusal};
use crate::ir::{RawAttributeId, RawTypeId};

/// `llvm_function_type($type, $arguments, $results, $ellipsis)`
pub fn read_function_type(
    form: &mut Form,
    [ty, arguments, results, ellipsis]: [FieldId; 4],
) -> Converted {
    let inputs = form.known_types(arguments).ok_or(Refusal::Unknown)?;
    if inputs.iter().chain(&form.only_type(results)).any(|&ty| types::is_foreign(form.context, ty))
    {
        return Err(types::FOREIGN_TYPE.into());
    }
    // mlir-opt accepts these types here, but then cannot parse the generic form that it prints.
    if inputs.iter().any(|&input| !types::may_be_argument(form.context, input)) {
        return Err("cannot take `!llvm.void` or a function".into());
    }
    let result = form.only_type(results);
    if result.is_some_and(|result| !types::may_be_result(form.context, result)) {
        return Err("cannot return a function, metadata or a label".into());
    }
    let is_variadic = form.cells[ellipsis].attribute.is_some();
    let function = types::function(form.context, &inputs, result, is_variadic);
    form.cells[ty].attribute = function.map(|function| form.context.type_attribute(function));
    Ok(())
}

pub fn write_function_type(
    form: &mut Form,
    [ty, arguments, results, ellipsis]: [FieldId; 4],
) -> Option<()> {
    let function =
        form.context.as_defined(form.context.as_type(form.cells[ty].attribute?)?, "llvm.func")?;
    form.cells[ellipsis].attribute = form.context.parameter(function, "varArg");
    form.write_signature([ty, arguments, results])
}

/// `indirect_call($callee, $operands, $pointer, $arguments)`: without a `$callee`, the first
/// operand is the function pointer.
pub fn read_call(
    form: &mut Form,
    [callee, operands, pointer, arguments]: [FieldId; 4],
) -> Converted {
    if form.cells[callee].attribute.is_some() != form.cells[pointer].types.is_empty() {
        return Err("names the type of its callee exactly when that is a value".into());
    }
    let is_void = |ty: &RawTypeId| form.context.as_defined(*ty, "llvm.void").is_some();
    let results = form
        .definition
        .fields_of(crate::dialect::Role::Result)
        .flat_map(|(field, _)| &form.cells[field].types);
    if results.clone().count() > 1 || results.flatten().any(is_void) {
        return Err("has at most one result, which is not `void`".into());
    }
    form.cells[operands].values =
        [pointer, arguments].map(|field| &form.cells[field].values[..]).concat();
    form.cells[operands].types =
        [pointer, arguments].map(|field| &form.cells[field].types[..]).concat();
    form.cells[operands].is_typed = true;
    Ok(())
}

pub fn write_call(
    form: &mut Form,
    [callee, operands, pointer, arguments]: [FieldId; 4],
) -> Option<()> {
    let (all, first) = (
        std::mem::take(&mut form.cells[operands]),
        usize::from(form.cells[callee].attribute.is_none()),
    );
    let (values, types) = (all.values.split_at_checked(first)?, all.types.split_at_checked(first)?);
    (form.cells[pointer].values, form.cells[arguments].values) = (values.0.into(), values.1.into());
    (form.cells[pointer].types, form.cells[arguments].types) = (types.0.into(), types.1.into());
    Some(())
}

fn type_of_string(form: &Form, value: FieldId) -> Option<RawAttributeId> {
    let context = form.context;
    let AttributeData::String(bytes, _) = context.attribute(form.cells[value].attribute?) else {
        return None;
    };
    Some(context.type_attribute(types::array(context, context.signless(8), bytes.len() as u64)?))
}

/// `string_global($type, $value, $written)`: the text omits the type of a global string.
pub fn read_global(form: &mut Form, [ty, value, written]: [FieldId; 3]) -> Converted {
    let found = form.cells[written].attribute.or_else(|| type_of_string(form, value));
    form.cells[ty].attribute = Some(found.ok_or("needs a type, unless its value is a string")?);
    Ok(())
}

pub fn write_global(form: &mut Form, [ty, value, written]: [FieldId; 3]) -> Option<()> {
    form.cells[written].attribute =
        form.cells[ty].attribute.take().filter(|&ty| Some(ty) != type_of_string(form, value));
    Some(())
}

/// `landing_clauses($clauses, $is_filter)`: a clause is a filter if its type is an array.
pub fn write_clauses(form: &mut Form, [clauses, is_filter]: [FieldId; 2]) -> Option<()> {
    let context = form.context;
    let filters = form
        .known_types(clauses)?
        .into_iter()
        .map(|ty| context.boolean(context.as_defined(ty, "llvm.array").is_some()));
    form.cells[is_filter].attribute = Some(context.array(filters));
    Some(())
}
