//! The types of the LLVM dialect. A constructor returns `None` only if a grammar redefines its
//! type.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::dialect::{Sort, Term};
use crate::ir::constant::opaque_text::{TextToken, ends_with};
use crate::ir::constant::{AttributeData, Context, Signedness, TypeData};
use crate::ir::form::Form;
use crate::ir::hooks::{Signature, TypeHooks};
use crate::ir::{RawAttributeId, RawTypeId, Type};
use crate::lexer::TokenKind;

pub const HOOKS: TypeHooks = TypeHooks { verify, signature, struct_name, is_struct_name };

pub const FOREIGN_TYPE: &str = "can take and return only types that LLVM has";

fn defined(
    context: &Context,
    name: &str,
    parameters: &[(&str, Option<RawAttributeId>)],
) -> Option<RawTypeId> {
    Some(context.intern_type(TypeData::Defined(context.define(Sort::Type, name, parameters)?)))
}

fn list(context: &Context, types: &[RawTypeId]) -> RawAttributeId {
    context.array(types.iter().map(|&ty| context.type_attribute(ty)))
}

pub fn pointer(context: &Context) -> Option<RawTypeId> {
    defined(context, "llvm.ptr", &[])
}

pub fn array(context: &Context, element: RawTypeId, length: u64) -> Option<RawTypeId> {
    let unsigned = context.intern_type(TypeData::Integer(64, Signedness::Unsigned));
    let (element, length) =
        (context.type_attribute(element), context.integer(unsigned, length.into()));
    defined(context, "llvm.array", &[("elementType", Some(element)), ("numElements", Some(length))])
}

pub fn structure(context: &Context, members: &[RawTypeId]) -> Option<RawTypeId> {
    let (body, unit) = (list(context, members), context.intern(AttributeData::Unit));
    defined(context, "llvm.struct", &[("body", Some(body)), ("has_body", Some(unit))])
}

/// Whether `ty` is one of the known types in `names`.
pub fn is_any(context: &Context, ty: RawTypeId, names: &[&str]) -> bool {
    names.iter().any(|name| context.as_defined(ty, name).is_some())
}

pub fn may_be_argument(context: &Context, ty: RawTypeId) -> bool {
    !is_any(context, ty, &["llvm.void", "llvm.func"])
}

pub fn may_be_result(context: &Context, ty: RawTypeId) -> bool {
    !is_any(context, ty, &["llvm.func", "llvm.metadata", "llvm.label"])
}

pub fn function(
    context: &Context,
    inputs: &[RawTypeId],
    result: Option<RawTypeId>,
    is_variadic: bool,
) -> Option<RawTypeId> {
    let result = context.type_attribute(result.or_else(|| defined(context, "llvm.void", &[]))?);
    let inputs = (!inputs.is_empty()).then(|| list(context, inputs));
    let ellipsis = is_variadic.then(|| context.intern(AttributeData::Unit));
    defined(
        context,
        "llvm.func",
        &[("returnType", Some(result)), ("params", inputs), ("varArg", ellipsis)],
    )
}

/// Whether `ty` is, or holds, a builtin type that has no counterpart in LLVM.
pub fn is_foreign(context: &Context, ty: RawTypeId) -> bool {
    // One big aggregate may be the type of many values, so only its first parts are searched.
    const MOST_PARTS: usize = 256;
    let mut parts = SmallVec::<[RawTypeId; 8]>::from_elem(ty, 1);
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        if is_foreign_itself(context.ty(part)) {
            return true;
        }
        let inner = members(context, part)
            .chain(array_of(context, part).map(|it| it.0))
            .chain(context.ty(part).element());
        parts.extend(inner.take(MOST_PARTS - parts.len()));
        next += 1;
    }
    false
}

/// As [`is_foreign`], but without regard to what the type holds.
pub fn is_foreign_itself(ty: &TypeData) -> bool {
    match ty {
        TypeData::Integer(_, signedness) => *signedness != Signedness::Signless,
        TypeData::Float(float) => {
            !matches!(float.name(), "bf16" | "f16" | "f32" | "f64" | "f80" | "f128")
        }
        TypeData::Vector { shape, .. } => shape.len() != 1,
        TypeData::Defined(_) | TypeData::Opaque(_) => false,
        _ => true,
    }
}

/// The element type and the length of an `!llvm.array`.
pub fn array_of(context: &Context, ty: RawTypeId) -> Option<(RawTypeId, i128)> {
    let array = context.as_defined(ty, "llvm.array")?;
    let element = context.as_type(context.parameter(array, "elementType")?)?;
    Some((element, context.as_integer(context.parameter(array, "numElements")?)?))
}

/// The body of an `!llvm.struct`, as type attributes, unless it is opaque or only named.
pub fn body_of(context: &Context, ty: RawTypeId) -> Option<&[RawAttributeId]> {
    let structure = context.as_defined(ty, "llvm.struct")?;
    context.parameter(structure, "has_body")?;
    Some(
        context
            .parameter(structure, "body")
            .and_then(|it| context.as_array(it))
            .unwrap_or_default(),
    )
}

/// The members of an `!llvm.struct`. Any other type has none.
pub fn members(context: &Context, ty: RawTypeId) -> impl Iterator<Item = RawTypeId> {
    body_of(context, ty).unwrap_or_default().iter().filter_map(|&member| context.as_type(member))
}

/// The address space of an `!llvm.ptr`.
pub fn address_space(ty: Type) -> Option<i128> {
    let pointer = ty.context.as_defined(ty.id, "llvm.ptr")?;
    ty.context.parameter(pointer, "addressSpace").map_or(Some(0), |it| ty.context.as_integer(it))
}

/// Whether `ty` is the LLVM type of this name, or is not upstream's and may be another release's
/// spelling of it.
pub fn may_be(ty: Type, name: &str) -> bool {
    ty.is_open() || ty.context.as_defined(ty.id, name).is_some()
}

/// The name of an `!llvm.target<"name">`.
pub fn target_name(ty: Type<'_>) -> Option<Cow<'_, str>> {
    let target = ty.context.as_defined(ty.id, "llvm.target")?;
    Some(ty.context.text(ty.context.parameter(target, "extTypeName")?))
}

fn verify(context: &Context, ty: RawTypeId) -> Option<&'static str> {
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

fn signature(context: &Context, ty: RawTypeId) -> Option<Signature<'_>> {
    let function = context.as_defined(ty, "llvm.func")?;
    let inputs = context.parameter(function, "params").and_then(|list| context.as_array(list));
    let result = context.as_type(context.parameter(function, "returnType")?)?;
    Some(Signature {
        inputs: inputs.into_iter().flatten().filter_map(|&input| context.as_type(input)).collect(),
        results: [result].into_iter().filter(|&it| !is_any(context, it, &["llvm.void"])).collect(),
        is_variadic: context.parameter(function, "varArg").is_some(),
    })
}

fn struct_name(context: &Context, ty: RawTypeId) -> Option<(RawAttributeId, bool)> {
    let structure = context.as_defined(ty, "llvm.struct")?;
    Some((context.parameter(structure, "name")?, structure.parameters.iter().flatten().count() > 1))
}

/// `!llvm.struct<"name", (…)>`, or `struct<"name", (…)>` within another LLVM type.
fn is_struct_name(tokens: &[TextToken], index: usize) -> bool {
    ["!llvm.struct", "struct"].iter().any(|name| ends_with(&tokens[..index], &[name, "<"]))
        && tokens.get(index + 1).is_some_and(|next| next.kind == TokenKind::Comma)
}

/// `llvm_struct(t, …)`
pub fn struct_of(
    form: &Form,
    _: RawTypeId,
    arguments: &[Term],
) -> Result<Option<RawTypeId>, String> {
    let members: Option<Vec<_>> = arguments.iter().map(|term| form.single_type(term)).collect();
    Ok(members.and_then(|members| structure(form.context, &members)))
}

/// `member(t, $position)`: the member of nested LLVM structs and arrays at a position.
pub fn member(
    form: &Form,
    mut ty: RawTypeId,
    arguments: &[Term],
) -> Result<Option<RawTypeId>, String> {
    let context = form.context;
    for index in form.integers(&arguments[1]).into_iter().flatten() {
        let out_of_bounds = || format!("has the position {index}, which is out of bounds");
        let member = if let Some((element, length)) = array_of(context, ty) {
            (0..length).contains(&index.into()).then_some(element)
        } else if is_any(context, ty, &["llvm.struct"]) {
            // A recursive reference to a struct has no body, so the member's type is unknown.
            if let Some((_, false)) = struct_name(context, ty) {
                return Ok(None);
            }
            body_of(context, ty)
                .and_then(|body| context.as_type(*body.get(usize::try_from(index).ok()?)?))
        } else {
            return Err("needs an LLVM struct or array for each index of its position".into());
        };
        ty = member.ok_or_else(out_of_bounds)?;
    }
    Ok(Some(ty))
}
