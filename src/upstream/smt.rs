//! The `smt` dialect.

use num_bigint::{BigInt, Sign};

use crate::dialect::{Codec, FieldId, Sort, Term, TermFunction};
use crate::ir::constant::{AttributeData, Context, Signedness, TypeData};
use crate::ir::form::{Converted, Form, Refusal, constant_codec, field_codec, truncated};
use crate::ir::hooks::DialectHooks;
use crate::ir::{Operation, RawAttributeId, RawTypeId};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[
        (Codec::SmtBits, constant_codec!(read_bits)),
        (Codec::SmtInteger, field_codec!(read_integer, write_integer)),
        (Codec::SmtRepetition, field_codec!(read_repetition, write_repetition)),
    ],
    type_functions: &[(TermFunction::SmtConcatenation, concatenation)],
    value_namers: &[(TermFunction::SmtConstant, constant_name)],
    ..DialectHooks::new("smt")
};

/// The width of a bit vector.
fn width(context: &Context, ty: RawTypeId) -> Option<i64> {
    let width = context.parameter(context.as_defined(ty, "smt.bv")?, "width")?;
    context.as_integer(width)?.try_into().ok().filter(|&width| width > 0)
}

fn bit_vector(context: &Context, width: i64) -> Option<RawTypeId> {
    let width = context.integer(context.signless(64), width.into());
    let defined = context.define(Sort::Type, "smt.bv", &[("width", Some(width))])?;
    Some(context.intern_type(TypeData::Defined(defined)))
}

fn concatenation(
    form: &Form,
    left: RawTypeId,
    arguments: &[Term],
) -> Result<Option<RawTypeId>, String> {
    let context = form.context;
    let sum =
        || width(context, left)?.checked_add(width(context, form.single_type(&arguments[1])?)?);
    Ok(sum().and_then(|sum| bit_vector(context, sum)))
}

/// `smt_bits($value)`: the number in `#smt.bv<255> : !smt.bv<8>` is printed as signed.
fn read_bits(form: &mut Form, [value]: [FieldId; 1]) -> Converted {
    let width = form
        .own_type
        .and_then(|ty| width(form.context, ty))
        .ok_or("needs a bit vector type after it")?;
    let written = truncated(form, value, width as u64).ok_or(Refusal::Unknown)?;
    let bits =
        if written.sign() == Sign::Minus { (written + 1u8).bits() + 1 } else { written.bits() };
    if bits > width as u64 { Err(format!("has more than {width} bits").into()) } else { Ok(()) }
}

/// `smt_repetition($count, $input, $result)`: the count is how much wider the result is.
fn read_repetition(form: &mut Form, [count, input, result]: [FieldId; 3]) -> Converted {
    let (context, count) = (form.context, form.integer(count).ok_or(Refusal::Unknown)?);
    let width =
        form.only_type(input).and_then(|ty| width(context, ty)).ok_or("needs a bit vector")?;
    let total = i64::try_from(count).ok().and_then(|count| count.checked_mul(width));
    let total = total.filter(|&total| total > 0).ok_or("needs a result of 1 to 2^63 - 1 bits")?;
    form.set_types(result, bit_vector(context, total));
    Ok(())
}

fn write_repetition(form: &mut Form, [count, input, result]: [FieldId; 3]) -> Option<()> {
    let [part, whole] = [input, result].map(|field| width(form.context, form.only_type(field)?));
    form.set_integer(count, (whole? / part?).into());
    (whole? % part? == 0).then_some(())
}

/// The attribute that mlir-opt makes of a decimal integer: unsigned, with four bits for each digit
/// and one more if the highest of those is set.
fn stored_integer(context: &Context, value: &BigInt) -> RawAttributeId {
    let digits = value.magnitude().to_string().len() as u64;
    let width = if value.bits() == 0 { 64 } else { (4 * digits).max(value.bits() + 1) };
    context.big_integer(
        context.intern_type(TypeData::Integer(width as u32, Signedness::Unsigned)),
        value,
    )
}

/// The integer with its highest bit as its sign, whatever its type says.
fn signed(context: &Context, integer: RawAttributeId) -> Option<BigInt> {
    let value = context.as_big_integer(integer)?;
    Some(match *context.ty(context.attribute(integer).ty()?) {
        TypeData::Integer(width, _)
            if value.sign() == Sign::Plus && value.bits() == u64::from(width) =>
        {
            value - (BigInt::from(1) << width)
        }
        _ => value,
    })
}

/// `smt_integer($value, $written)`
fn read_integer(form: &mut Form, [value, written]: [FieldId; 2]) -> Converted {
    let written = form.cells[written].attribute.and_then(|it| form.context.as_big_integer(it));
    form.cells[value].attribute =
        Some(stored_integer(form.context, &written.ok_or(Refusal::Unknown)?));
    Ok(())
}

fn write_integer(form: &mut Form, [value, written]: [FieldId; 2]) -> Option<()> {
    let (context, stored) = (form.context, form.cells[value].attribute.take()?);
    let ty =
        context.attribute(form.literals.number(&form.definition.fields[written].kind, 0)?).ty()?;
    let spelled = context.big_integer(ty, &signed(context, stored)?);
    form.cells[written].attribute = Some(spelled);
    (stored_integer(context, &context.as_big_integer(spelled)?) == stored).then_some(())
}

/// `%c-4` for an integer, and `%c5_bv8` for a bit vector.
fn constant_name(constant: Operation, arguments: &[Term]) -> Option<String> {
    let (context, value) = (constant.context(), constant.field(arguments[0].field()?)?);
    let AttributeData::Defined(bits, ty) = context.attribute(value) else {
        return Some(format!("c{}", signed(context, value)?));
    };
    let value = context.as_big_integer(context.parameter(bits, "value")?)?;
    Some(format!("c{value}_bv{}", width(context, (*ty)?)?))
}
