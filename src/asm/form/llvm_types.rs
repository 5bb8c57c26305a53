//! Makes the types of the LLVM dialect. Each is `None` only if a grammar has redefined it.

use crate::dialect::Sort;
use crate::ir::constant::{AttributeData, Context, Signedness, TypeData};
use crate::ir::{AttributeId, TypeId};

fn defined(
    context: &Context,
    name: &str,
    parameters: &[(&str, Option<AttributeId>)],
) -> Option<TypeId> {
    Some(context.intern_type(TypeData::Defined(context.define(Sort::Type, name, parameters)?)))
}

fn list(context: &Context, types: &[TypeId]) -> AttributeId {
    context.array(types.iter().map(|&ty| context.type_attribute(ty)))
}

pub fn pointer(context: &Context) -> Option<TypeId> {
    defined(context, "llvm.ptr", &[])
}

pub fn array(context: &Context, element: TypeId, length: u64) -> Option<TypeId> {
    let unsigned = context.intern_type(TypeData::Integer(64, Signedness::Unsigned));
    let (element, length) =
        (context.type_attribute(element), context.integer(unsigned, length.into()));
    defined(context, "llvm.array", &[("elementType", Some(element)), ("numElements", Some(length))])
}

pub fn structure(context: &Context, members: &[TypeId]) -> Option<TypeId> {
    let (body, unit) = (list(context, members), context.intern(AttributeData::Unit));
    defined(context, "llvm.struct", &[("body", Some(body)), ("has_body", Some(unit))])
}

/// Whether the type is one of LLVM's that `names` lists.
pub fn is_any(context: &Context, ty: TypeId, names: &[&str]) -> bool {
    names.iter().any(|name| context.as_defined(ty, name).is_some())
}

pub fn may_be_argument(context: &Context, ty: TypeId) -> bool {
    !is_any(context, ty, &["llvm.void", "llvm.func"])
}

pub fn may_be_result(context: &Context, ty: TypeId) -> bool {
    !is_any(context, ty, &["llvm.func", "llvm.metadata", "llvm.label"])
}

pub fn function(
    context: &Context,
    inputs: &[TypeId],
    result: Option<TypeId>,
    is_variadic: bool,
) -> Option<TypeId> {
    let result = context.type_attribute(result.or_else(|| defined(context, "llvm.void", &[]))?);
    let inputs = (!inputs.is_empty()).then(|| list(context, inputs));
    let ellipsis = is_variadic.then(|| context.intern(AttributeData::Unit));
    defined(
        context,
        "llvm.func",
        &[("returnType", Some(result)), ("params", inputs), ("varArg", ellipsis)],
    )
}
