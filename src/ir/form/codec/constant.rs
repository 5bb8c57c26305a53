//! Codecs for the parameters of types and attributes.

use num_bigint::BigInt;

use super::{Converted, Form, Refusal, fields};
use crate::dialect::{FieldId, Term};
use crate::ir::constant::{AttributeData, TypeData};

/// `own_type(term)`: the type of an attribute follows from its parameters.
pub fn read_own_type(form: &mut Form, terms: &[Term]) -> Converted {
    form.own_type = Some(form.single_type(&terms[0]).ok_or(Refusal::Unknown)?);
    Ok(())
}

/// `truncated($type, $number, …)`: each number is cut to the width of an integer type.
pub fn read_truncated(form: &mut Form, terms: &[Term]) -> Converted {
    let (context, [ty]) = (form.context, fields(terms)?);
    let ty = form.first_type(ty).flatten().map(|ty| context.ty(ty));
    let Some(&TypeData::Integer(width, _)) = ty else { return Err("needs an integer type".into()) };
    for number in terms[1..].iter().filter_map(Term::field) {
        truncated(form, number, width.into()).ok_or(Refusal::Unknown)?;
    }
    Ok(())
}

/// Keeps the lowest `width` bits of the integer in a field, and reads those as signed. Returns the
/// integer as it was.
pub fn truncated(form: &mut Form, field: FieldId, width: u64) -> Option<BigInt> {
    let (context, number) = (form.context, form.cells[field].attribute?);
    let (value, ty) = (context.as_big_integer(number)?, context.attribute(number).ty()?);
    if (1..=value.bits()).contains(&width) {
        let half = BigInt::from(1) << (width - 1);
        let cut = ((&value + &half) & (&half * 2 - 1)) - half;
        form.cells[field].attribute = Some(context.big_integer(ty, &cut));
    }
    Some(value)
}

/// `sorted_by($array, name)`: an array of a dialect's attributes is sorted by a string parameter.
pub fn read_sorted_by(form: &mut Form, terms: &[Term]) -> Converted {
    let (context, [Term::Field(array), Term::Name(name)]) = (form.context, terms) else {
        return Err(Refusal::Unknown);
    };
    let mut items = form.items(*array);
    items.sort_by_key(|&item| match context.attribute(item) {
        AttributeData::Defined(item, _) => {
            context.parameter(item, name).map(|it| context.bytes(it))
        }
        _ => None,
    });
    form.set_items(*array, &items);
    Ok(())
}

/// `sorted_entries($dictionary, $keys, $values)`: a dictionary is written without its braces.
pub fn read_sorted_entries(form: &mut Form, [dictionary, keys, values]: [FieldId; 3]) -> Converted {
    let mut entries = Vec::from_iter(form.items(keys).into_iter().zip(form.items(values)));
    form.context.sort_entries(&mut entries);
    if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(format!("has the key `{}` twice", form.context.text(pair[0].0)).into());
    }
    let sorted: (Vec<_>, Vec<_>) = entries.iter().copied().unzip();
    form.set_items(keys, &sorted.0);
    form.set_items(values, &sorted.1);
    form.cells[dictionary].attribute = Some(form.context.dictionary(entries));
    Ok(())
}
