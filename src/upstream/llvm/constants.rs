//! Whether the value of a constant fits its type.

use rustc_hash::FxHashSet;

use super::types::{array_of, body_of, members, target_name};
use crate::asm::brief;
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::{Attribute, RawAttributeId, RawTypeId, Type};
use crate::stack;
use crate::verify::{Known, Subject, Verdict, counted, fail, require};

pub fn zero(op: &Subject) -> Verdict {
    let result = op.typed("res")?;
    require!(
        target_name(result.ty).known()?.starts_with("spirv."),
        at = result,
        "cannot make a zero of {result}"
    );
    Ok(())
}

pub fn require_string_type(ty: Type, text: &[u8]) -> Verdict {
    let is_bytes =
        |(id, length)| Type { id, ..ty }.integer_width() == Some(8) && length == text.len() as i128;
    require!(
        ty.is_open() || array_of(ty.context, ty.id).is_some_and(is_bytes),
        code = TypeMismatch,
        "needs `!llvm.array<{} x i8>` for its string, but has {}",
        text.len(),
        brief(ty)
    );
    Ok(())
}

pub fn constant(op: &Subject) -> Verdict {
    let (value, result) = (op.attribute("value")?, op.typed("res")?);
    let (ty, context) = (Some(result.ty).filter(|it| !it.is_open()).known()?, op.context());
    require!(target_name(ty).is_none(), at = result, "cannot make a constant of {result}");
    match value.data() {
        AttributeData::String(text, _) => require_string_type(ty, text),
        // Earlier releases leave structs and arrays to the translation to LLVM IR.
        AttributeData::Array(_) if !op.is_current() => Ok(()),
        _ if context.as_defined(ty.id, "llvm.struct").is_some() => structure(value, ty),
        AttributeData::Integer(..) | AttributeData::BigInteger(..) => {
            require!(
                ty.integer_width().is_some(),
                at = result,
                "needs an integer type for its integer, but has {result}"
            );
            Ok(())
        }
        AttributeData::Float(..) => float(value.ty().known()?, ty),
        AttributeData::Dense(..)
        | AttributeData::DenseStrings(..)
        | AttributeData::Sparse { .. }
        | AttributeData::Resource(..) => elements(op, value, ty),
        AttributeData::Array(_) => array_of_structs(value, ty, &mut FxHashSet::default()),
        AttributeData::Defined(..) if value.upstream_name().is_none() => Ok(()),
        AttributeData::Opaque(..) => Ok(()),
        _ => fail!("needs a number, a string, an array or elements as its value"),
    }
}

/// A float may be stored in an integer of its width, as those are that LLVM lacks.
fn float(given: Type, ty: Type) -> Verdict {
    let fits = match ty.data() {
        TypeData::Float(_) => given == ty,
        TypeData::Integer(width, _) => given.float_width() == Some(*width),
        _ => true,
    };
    require!(
        fits,
        code = TypeMismatch,
        "has a value of type {}, which does not fit {}",
        brief(given),
        brief(ty)
    );
    Ok(())
}

fn structure(value: Attribute, ty: Type) -> Verdict {
    let items = items(value, body_of(ty.context, ty.id).known()?.len() as i128, ty)?;
    for (number, (item, id)) in items.zip(members(ty.context, ty.id)).enumerate() {
        let is_number = matches!(
            item.data(),
            AttributeData::Integer(..) | AttributeData::BigInteger(..) | AttributeData::Float(..)
        );
        require!(
            is_number && item.ty().is_some_and(|it| it.id == id),
            code = TypeMismatch,
            "needs a number of the member's type, {}, as its item {number}",
            brief(Type { id, ..ty })
        );
    }
    Ok(())
}

/// The items of an array attribute that has one for each of the `count` parts of `ty`.
fn items<'a>(
    value: Attribute<'a>,
    count: i128,
    ty: Type,
) -> Verdict<impl Iterator<Item = Attribute<'a>> + use<'a>> {
    match value.as_array() {
        Some(items) if items.len() as i128 == count => Ok(items),
        _ => fail!(
            code = TypeMismatch,
            "needs an array of {} for {}",
            counted(count as usize, "item"),
            brief(ty)
        ),
    }
}

/// An array attribute stands for an array of structs, at any depth. Aliases can repeat a row
/// exponentially often, so those in `seen` are skipped.
fn array_of_structs(
    value: Attribute,
    ty: Type,
    seen: &mut FxHashSet<(RawAttributeId, RawTypeId)>,
) -> Verdict {
    if !seen.insert((value.id, ty.id)) {
        return Ok(());
    }
    let context = ty.context;
    let Some((id, length)) = array_of(context, ty.id) else {
        fail!(
            code = TypeMismatch,
            "needs a struct or an array of structs for its `[…]`, but has {}",
            brief(ty)
        );
    };
    let element = Some(Type { id, ..ty }).filter(|it| !it.is_open()).known()?;
    let is_filler = |it: &Attribute| matches!(it.upstream_name(), Some("llvm.zero" | "llvm.undef"));
    let mut rows = items(value, length, ty)?.filter(|it| !is_filler(it));
    if array_of(context, id).is_some() {
        return rows.try_for_each(|row| stack::with_room(|| array_of_structs(row, element, seen)));
    }
    require!(
        context.as_defined(id, "llvm.struct").is_some(),
        code = TypeMismatch,
        help = "write the elements as `dense<…>`",
        "can have a `[…]` only for an array of structs, but has {}",
        brief(ty)
    );
    let count = body_of(context, id).known()?.len() as i128;
    rows.try_for_each(|row| items(row, count, element).map(drop))
}

fn elements(op: &Subject, value: Attribute, ty: Type) -> Verdict {
    let (given, context) = (value.ty().known()?, ty.context);
    let (mut scalar, mut count, mut is_scalable) = (ty, 1u64, false);
    loop {
        let (id, length) = match (scalar.data(), array_of(context, scalar.id)) {
            (data @ TypeData::Vector { scalable, element, .. }, _) => {
                is_scalable |= scalable.contains(&true);
                (*element, data.element_count().known()?)
            }
            (_, Some((element, length))) => (element, length as u64),
            _ => break,
        };
        (scalar, count) = (Type { id, ..ty }, count.saturating_mul(length));
    }
    require!(
        scalar != ty,
        code = TypeMismatch,
        "needs a vector or an array for its elements, but has {}",
        brief(ty)
    );
    if scalar.is_open() || !op.is_current() {
        return Ok(());
    }
    let (found, element) = (given.data().element_count().known()?, given.element().known()?);
    require!(
        context.is_splat(value.id) || !is_scalable,
        "needs one value for all elements of {}, which is scalable",
        brief(ty)
    );
    require!(
        found == count || is_scalable,
        code = TypeMismatch,
        "has {found} elements, but {} holds {count}",
        brief(ty)
    );
    if element.float_width().is_some() {
        return float(element, scalar);
    }
    require!(
        element.integer_width().is_none() || scalar.integer_width().is_some(),
        code = TypeMismatch,
        "has integer elements, which do not fit {}",
        brief(ty)
    );
    Ok(())
}
