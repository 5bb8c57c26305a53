//! The types of the LLVM dialect. A constructor returns `None` only if a grammar redefines its
//! type.

use crate::dialect::{Sort, Term};
use crate::ir::constant::opaque_text::{TextToken, ends_with};
use crate::ir::constant::{AttributeData, Context, Signedness, TypeData};
use crate::ir::form::Form;
use crate::ir::hooks::{Signature, TypeHooks};
use crate::ir::{AttributeId, TypeId};
use crate::lexer::TokenKind;

pub const HOOKS: TypeHooks = TypeHooks { verify, signature, struct_name, is_struct_name };

pub const FOREIGN_TYPE: &str = "can take and return only types that LLVM has";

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

/// Whether `ty` is one of the known types in `names`.
fn is_any(context: &Context, ty: TypeId, names: &[&str]) -> bool {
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

/// Whether `ty` is a builtin type that has no counterpart in LLVM.
pub fn is_foreign(context: &Context, ty: TypeId) -> bool {
    use TypeData::*;
    matches!(
        context.ty(ty),
        Index | Tensor { .. } | MemRef { .. } | Function { .. } | Tuple(_) | Complex(_) | None
    )
}

fn verify(context: &Context, ty: TypeId) -> Option<&'static str> {
    let types = |name, parameter| {
        let value =
            context.as_defined(ty, name).and_then(|defined| context.parameter(defined, parameter));
        let items =
            value.and_then(|list| context.as_array(list)).unwrap_or_default().iter().copied();
        items.chain(value).filter_map(|item| context.as_type(item))
    };
    let sizeless = ["llvm.void", "llvm.label", "llvm.metadata", "llvm.func", "llvm.token"];
    let mut members = types("llvm.array", "elementType").chain(types("llvm.struct", "body"));
    if members.any(|member| is_any(context, member, &sizeless)) {
        return Some("an LLVM array or struct can hold only types that have a size");
    }
    let is_valid = types("llvm.func", "params").all(|input| may_be_argument(context, input))
        && types("llvm.func", "returnType").all(|result| may_be_result(context, result));
    (!is_valid).then_some("an LLVM function cannot take or return this type")
}

fn signature(context: &Context, ty: TypeId) -> Option<Signature<'_>> {
    let function = context.as_defined(ty, "llvm.func")?;
    let inputs = context.parameter(function, "params").and_then(|list| context.as_array(list));
    let result = context.as_type(context.parameter(function, "returnType")?)?;
    Some(Signature {
        inputs: inputs.into_iter().flatten().filter_map(|&input| context.as_type(input)).collect(),
        results: [result].into_iter().filter(|&it| !is_any(context, it, &["llvm.void"])).collect(),
        is_variadic: context.parameter(function, "varArg").is_some(),
    })
}

fn struct_name(context: &Context, ty: TypeId) -> Option<(AttributeId, bool)> {
    let structure = context.as_defined(ty, "llvm.struct")?;
    Some((context.parameter(structure, "name")?, structure.parameters.iter().flatten().count() > 1))
}

/// `!llvm.struct<"name", (…)>`, or `struct<"name", (…)>` within another LLVM type.
fn is_struct_name(tokens: &[TextToken], index: usize) -> bool {
    ["!llvm.struct", "struct"].iter().any(|name| ends_with(&tokens[..index], &[name, "<"]))
        && tokens.get(index + 1).is_some_and(|next| next.kind == TokenKind::Comma)
}

/// `llvm_struct(t, …)`
pub fn struct_of(form: &Form, _: TypeId, arguments: &[Term]) -> Result<Option<TypeId>, String> {
    let members: Option<Vec<_>> = arguments.iter().map(|term| form.single_type(term)).collect();
    Ok(members.and_then(|members| structure(form.context, &members)))
}

/// `member(t, $position)`: the member of nested LLVM structs and arrays at a position.
pub fn member(form: &Form, mut ty: TypeId, arguments: &[Term]) -> Result<Option<TypeId>, String> {
    let context = form.context;
    for index in form.integers(&arguments[1]).into_iter().flatten() {
        let out_of_bounds = || format!("has the position {index}, which is out of bounds");
        let member = if let Some(array) = context.as_defined(ty, "llvm.array") {
            let length = context
                .parameter(array, "numElements")
                .and_then(|length| context.as_integer(length));
            context
                .parameter(array, "elementType")
                .filter(|_| (0..length.unwrap_or(0)).contains(&index.into()))
        } else if let Some(structure) = context.as_defined(ty, "llvm.struct") {
            // A recursive reference to a struct has no body, so the member's type is unknown.
            if let Some((_, false)) = struct_name(context, ty) {
                return Ok(None);
            }
            context
                .parameter(structure, "body")
                .and_then(|body| context.as_array(body)?.get(usize::try_from(index).ok()?).copied())
        } else {
            return Err("needs an LLVM struct or array for each index of its position".into());
        };
        ty = member.and_then(|member| context.as_type(member)).ok_or_else(out_of_bounds)?;
    }
    Ok(Some(ty))
}
