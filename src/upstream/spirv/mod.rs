//! The `spirv` dialect.

mod verifiers;

use crate::dialect::{Codec, FieldId, Term, TermFunction};
use crate::ir::constant::{AttributeData, Context, Signedness, TypeData};
use crate::ir::form::{Converted, Form, Refusal, constant_codec, contents, field_codec};
use crate::ir::hooks::DialectHooks;
use crate::ir::{Operation, RawAttributeId, RawTypeId};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[
        (Codec::Decorations, constant_codec!(read_decorations)),
        (Codec::StorageClass, field_codec!(read_storage_class, write_storage_class)),
    ],
    type_functions: &[(TermFunction::SpirvMember, member)],
    value_namers: &[(TermFunction::SpirvConstant, constant_name)],
    verifiers: verifiers::ALL,
    verify_attribute: Some(verifiers::attribute),
    ..DialectHooks::new("spirv")
};

/// `decorations($counts, $names, $values, $members, $offsets)`: sorts the decorations of
/// each member of a struct, or of the struct itself.
fn read_decorations(
    form: &mut Form,
    [counts, names, values, members, offsets]: [FieldId; 5],
) -> Converted {
    // Inside itself a struct is only a name, without any counts, and so stays opaque.
    form.cells[counts].attribute.ok_or(Refusal::Unknown)?;
    if ![0, form.items(members).len()].contains(&form.items(offsets).len()) {
        return Err("needs an offset for each member, or for none".into());
    }
    let context = form.context;
    let mut all = Vec::from_iter(form.items(names).into_iter().zip(form.items(values)));
    let mut rest = &mut all[..];
    for count in form.items(counts) {
        let count = context.as_integer(count).and_then(|count| count.try_into().ok());
        let (own, later) =
            count.and_then(|it| rest.split_at_mut_checked(it)).ok_or(Refusal::Unknown)?;
        own.sort_by_key(|&(name, _)| context.enum_value(name));
        rest = later;
    }
    let sorted: (Vec<_>, Vec<_>) = all.into_iter().unzip();
    form.set_items(names, &sorted.0);
    form.set_items(values, &sorted.1);
    Ok(())
}

fn storage_class(form: &Form, [class, pointer]: [FieldId; 2]) -> Option<RawAttributeId> {
    let pointer = form.context.as_defined(form.only_type(pointer)?, "spirv.ptr")?;
    let case = form.context.enum_value(form.context.parameter(pointer, "storage")?)?;
    form.literals.case(&form.definition.fields[class].kind, case)
}

/// `storage_class($class, $pointer)`: the attribute repeats what the pointer's type says.
fn read_storage_class(form: &mut Form, fields: [FieldId; 2]) -> Converted {
    form.cells[fields[0]].attribute =
        Some(storage_class(form, fields).ok_or("needs a `!spirv.ptr`")?);
    Ok(())
}

fn write_storage_class(form: &mut Form, fields: [FieldId; 2]) -> Option<()> {
    (form.cells[fields[0]].attribute.take()? == storage_class(form, fields)?).then_some(())
}

/// The part of nested composites that a list of indices leads to.
fn member(
    form: &Form,
    composite: RawTypeId,
    arguments: &[Term],
) -> Result<Option<RawTypeId>, String> {
    let (context, mut ty) = (form.context, composite);
    let indices = arguments[1].field().map(|field| form.items(field)).unwrap_or_default();
    if indices.is_empty() {
        return Err("needs at least one index".into());
    }
    for index in indices {
        if matches!(context.ty(ty), TypeData::Opaque(_)) {
            return Ok(None);
        }
        let index = context.as_integer(index).ok_or("needs integers as its indices")?;
        ty = part(context, ty, index)
            .ok_or_else(|| format!("finds no part at the index {index}"))?;
    }
    // Inside itself, a struct is only a name, which means nothing outside.
    let is_whole = !context.type_facts(ty).has_known_dialect_text;
    Ok(is_whole.then_some(ty))
}

fn part(context: &Context, composite: RawTypeId, index: i128) -> Option<RawTypeId> {
    let (data, index) = (context.shaped(composite), u64::try_from(index).ok()?);
    let (part, count) = match data {
        _ if let Some(structure) = context.as_defined(composite, "spirv.struct") => {
            let members = context.as_array(context.parameter(structure, "members")?)?;
            return context.as_type(*members.get(index as usize)?);
        }
        TypeData::Defined(defined) => {
            let size = context.parameter(defined, "size").and_then(|it| context.enum_value(it));
            (contents(context, data)?, size)
        }
        _ => (data.element()?, data.element_count()),
    };
    count.is_none_or(|count| index < count).then_some(part)
}

/// `%true`, `%cst4_i32`, `%cst_f32`, `%cst_vec_2xi32` or `%cst`.
fn constant_name(constant: Operation, arguments: &[Term]) -> Option<String> {
    let (context, value) = (constant.context(), constant.field(arguments[0].field()?)?);
    let ty = constant.results().next()?.ty()?;
    Some(match (ty.data(), context.attribute(value)) {
        (TypeData::Integer(1, Signedness::Signless), AttributeData::Integer(_, value)) => {
            (*value != 0).to_string()
        }
        (TypeData::Integer(..), AttributeData::Integer(_, value)) => format!("cst{value}_{ty}"),
        (TypeData::Integer(..) | TypeData::Float(_), _) => format!("cst_{ty}"),
        (TypeData::Vector { shape, .. }, _) => {
            let element =
                ty.element().filter(|it| it.integer_width().or(it.float_width()).is_some());
            let element = element.map(|element| format!("x{element}")).unwrap_or_default();
            format!("cst_vec_{}{element}", shape.first()?)
        }
        _ => "cst".into(),
    })
}
