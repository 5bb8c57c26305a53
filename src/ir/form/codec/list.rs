//! Codecs for lists whose text differs from their stored form, or is omitted.

use super::{Converted, Form, Refusal};
use crate::dialect::{FieldId, Style, Term};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData, Context, Scalar, TypeData};
use crate::limits::MAX_IMPLIED_RESULTS;

/// Each list field of a `fill`, with the value that the list has when the text omits it.
fn fillings(form: &Form, like: FieldId, pairs: &[Term]) -> Option<Vec<(FieldId, RawAttributeId)>> {
    let filling = |pair: &[Term]| {
        let [Term::Field(field), Term::Literal(item)] = *pair else { return None };
        let items = vec![form.literal(item)?; form.cells[like].values.len()];
        Some((field, form.literals.pack(&form.definition.fields[field].kind, &items)?))
    };
    pairs.chunks(2).map(filling).collect()
}

/// `fill($like, $list, "item", …)`: an omitted `$list` holds `"item"` once for each value of
/// `$like`. The printer omits the lists only if every one of them has that default.
pub fn read_fill(form: &mut Form, [like]: [FieldId; 1], pairs: &[Term]) -> Converted {
    for (field, filling) in fillings(form, like, pairs).ok_or(Refusal::Unknown)? {
        let (cell, wanted) = (&form.cells[field], form.cells[like].values.len());
        match cell.items.len() {
            0 => form.cells[field].attribute = Some(filling),
            count if count != wanted => {
                return Err(format!(
                    "needs {wanted} items in `{}`",
                    form.definition.fields[field].name
                )
                .into());
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn write_fill(form: &mut Form, [like]: [FieldId; 1], pairs: &[Term]) -> Option<()> {
    let fillings = fillings(form, like, pairs)?;
    if fillings.iter().all(|&(field, filling)| form.cells[field].attribute == Some(filling)) {
        fillings.into_iter().for_each(|(field, _)| form.cells[field].attribute = None);
    }
    Some(())
}

/// `present($flag, $array)`: a unit attribute tells an empty array, whose items are spelt one by
/// one, from an absent one.
pub fn read_present(form: &mut Form, [flag, array]: [FieldId; 2]) -> Converted {
    if form.cells[flag].attribute.is_some() && form.cells[array].attribute.is_none() {
        form.cells[array].attribute = form.literals.pack(&form.definition.fields[array].kind, &[]);
    }
    Ok(())
}

pub fn write_present(form: &mut Form, [flag, array]: [FieldId; 2]) -> Option<()> {
    form.cells[flag].attribute =
        form.cells[array].attribute.map(|_| form.context.intern(AttributeData::Unit));
    Some(())
}

/// `empty_beside($list, $array, …)`: if `$list` has items, the arrays are stored even without any.
pub fn read_empty_beside(form: &mut Form, [list]: [FieldId; 1], arrays: &[Term]) -> Converted {
    let has_items = form.cells[list].values.len() + form.cells[list].items.len() > 0;
    for array in arrays.iter().filter_map(Term::field).filter(|_| has_items) {
        let empty = form.literals.pack(&form.definition.fields[array].kind, &[]);
        form.cells[array].attribute = form.cells[array].attribute.or(empty);
    }
    Ok(())
}

/// `count($number, $values)`: `$number` is not in the text, and holds the length of `$values`.
pub fn read_count(form: &mut Form, [number, values]: [FieldId; 2]) -> Converted {
    form.cells[number].attribute = Some(
        form.context.integer(form.context.signless(64), form.cells[values].values.len() as i128),
    );
    Ok(())
}

pub fn write_count(form: &mut Form, [number, values]: [FieldId; 2]) -> Option<()> {
    let stored = form.cells[number].attribute.take()?;
    read_count(form, [number, values]).ok()?;
    (form.cells[number].attribute.take()? == stored).then_some(())
}

/// `enum_strings($array)`: attributes that wrap an enum are written as strings.
pub fn read_enum_strings(form: &mut Form, [array]: [FieldId; 1]) -> Converted {
    let (context, field) = (form.context, &form.definition.fields[array]);
    let kind = field.kind.element().ok_or(Refusal::Unknown)?;
    let cases = context.dialects.enumeration(kind, &Style::Quoted).ok_or(Refusal::Unknown)?;
    let strings = form.cells[array].attribute.and_then(|strings| context.as_array(strings));
    let items =
        strings.ok_or_else(|| format!("needs the array `{}`", field.name))?.iter().map(|&item| {
            match context.attribute(item) {
                AttributeData::String(..) => {
                    form.literals.case(kind, cases.case(&context.text(item))?)
                }
                _ => Some(item),
            }
        });
    let items: Vec<_> =
        items.collect::<Option<_>>().ok_or_else(|| format!("needs {cases} in `{}`", field.name))?;
    form.cells[array].attribute = Some(context.array(items));
    Ok(())
}

pub fn write_enum_strings(form: &mut Form, [array]: [FieldId; 1]) -> Option<()> {
    let context = form.context;
    let cases = context
        .dialects
        .enumeration(form.definition.fields[array].kind.element()?, &Style::Quoted)?;
    let items = context.as_array(form.cells[array].attribute?)?.iter();
    let strings: Option<Vec<_>> = items
        .map(|&item| Some(context.string(cases.spelling(context.enum_value(item)?)?)))
        .collect();
    form.cells[array].attribute = Some(context.array(strings?));
    Some(())
}

/// `case_values($dense, $written, $flag)`: the case values of a switch are stored as a dense vector
/// of the flag's type. With a fourth argument `unsigned`, types below 64 bits print as unsigned.
pub fn read_cases(form: &mut Form, [dense, written, flag]: [FieldId; 3]) -> Converted {
    let (context, items) = (form.context, &form.cells[written].items);
    if items.is_empty() {
        return Ok(());
    }
    let element = form
        .only_type(flag)
        .filter(|&ty| matches!(context.ty(ty), TypeData::Integer(..=1024, _)))
        .ok_or("needs an integer to switch on")?;
    let ty = context.intern_type(TypeData::Vector {
        shape: vec![items.len() as i64],
        scalable: vec![false],
        element,
    });
    let bytes = context.pack(element, items.iter().filter_map(|&item| context.as_integer(item)));
    form.cells[dense].attribute =
        Some(context.dense(ty, Scalar::of(context.ty(element)).map_or(1, Scalar::size), bytes));
    Ok(())
}

pub fn write_cases(
    form: &mut Form,
    [dense, written, flag]: [FieldId; 3],
    options: &[Term],
) -> Option<()> {
    let (context, Some(cases)) = (form.context, form.cells[dense].attribute.take()) else {
        return Some(());
    };
    let ty = context.ty(context.attribute(cases).ty()?);
    let successors = form.cells.iter().map(|cell| cell.groups.len() as u64).max();
    (matches!(ty, TypeData::Vector { .. })
        && ty.element() == form.only_type(flag)
        && ty.element_count() <= successors)
        .then_some(())?;
    let (_, scalar, elements) = context.elements(cases)?;
    let is_unsigned = matches!(options, [Term::Name(option)] if option == "unsigned");
    let bits = Some(scalar.width()).filter(|&width| width < 64);
    let case = |element| {
        let value = i64::try_from(scalar.read(element)?).ok()?;
        let value = match bits {
            Some(bits) if is_unsigned => value & ((1u64 << bits) - 1) as i64,
            Some(1) => -(value & 1),
            _ => value,
        };
        Some(context.integer(context.signless(64), value.into()))
    };
    form.cells[written].attribute =
        Some(context.array(elements.map(case).collect::<Option<Vec<_>>>()?));
    Some(())
}

fn pairs(terms: &[Term]) -> impl Iterator<Item = (FieldId, FieldId)> + Clone {
    terms.chunks(2).filter_map(|pair| pair[0].field().zip(pair.get(1)?.field()))
}

/// `all_or_none($stored, $written, …)`: the attributes have a clause if they are all there, and are
/// otherwise in `attr-dict`.
pub fn read_all_or_none(form: &mut Form, terms: &[Term]) -> Converted {
    for (stored, written) in pairs(terms) {
        form.cells[stored].attribute =
            form.cells[stored].attribute.or(form.cells[written].attribute);
    }
    Ok(())
}

pub fn write_all_or_none(form: &mut Form, terms: &[Term]) -> Option<()> {
    if pairs(terms).all(|(stored, _)| form.cells[stored].attribute.is_some()) {
        for (stored, written) in pairs(terms) {
            form.cells[written].attribute = form.cells[stored].attribute.take();
        }
    }
    Some(())
}

/// `dense<[2, 3]> : tensor<2xindex>`
pub fn index_tensor(context: &Context, values: &[i128]) -> RawAttributeId {
    let (element, shape) = (context.intern_type(TypeData::Index), Some(vec![values.len() as i64]));
    let ty = context.intern_type(TypeData::Tensor { shape, element, encoding: None });
    context.dense(ty, Scalar::Index.size(), context.pack(element, values.iter().copied()))
}

/// `index_tensor($tensor, $written)`: a tensor of indices is written as an array.
pub fn read_index_tensor(form: &mut Form, [tensor, written]: [FieldId; 2]) -> Converted {
    let values = form.items(written).into_iter().map(|it| form.context.as_integer(it));
    let values = values.collect::<Option<Vec<_>>>().ok_or("needs an array of integers")?;
    form.cells[tensor].attribute = Some(index_tensor(form.context, &values));
    Ok(())
}

pub fn write_index_tensor(form: &mut Form, [tensor, written]: [FieldId; 2]) -> Option<()> {
    let (context, stored) = (form.context, form.cells[tensor].attribute.take()?);
    let values = context.integers(stored).filter(|values| values.len() <= MAX_IMPLIED_RESULTS)?;
    let values = Vec::from_iter(values.map(i128::from));
    let items = values.iter().map(|&value| context.integer(context.signless(64), value));
    form.set_items(written, &Vec::from_iter(items));
    (index_tensor(context, &values) == stored).then_some(())
}
