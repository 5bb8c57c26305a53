//! The `sparse_tensor` dialect.

use crate::dialect::{Codec, FieldId, Sort, Term};
use crate::ir::constant::{AffineMap, AttributeData, Context, Defined, TypeData};
use crate::ir::form::{CodecHooks, Converted, Form, Refusal, field_codec, fields};
use crate::ir::hooks::DialectHooks;
use crate::ir::{Operation, RawAttributeId, RawTypeId, Value};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[
        (Codec::LevelMap, CodecHooks::reading(read_level_map)),
        (Codec::LevelRange, field_codec!(read_level_range, write_level_range)),
        (Codec::UsedLevels, field_codec!(read_used_levels, write_used_levels)),
        (
            Codec::CaseRegions,
            CodecHooks {
                read: |form, terms| read_cases(form, fields(terms)?),
                write: |form, terms, owner| write_cases(form, fields(terms).ok()?, owner),
            },
        ),
    ],
    ..DialectHooks::new("sparse_tensor")
};

/// A set of levels, or of iteration spaces, is stored as the bits of one integer.
const MOST_IN_SET: usize = 64;

/// `level_map($map, $levels, $dimensions, $symbols, $slices, $dropped…)`: joins the expressions of
/// the levels into one map, and gives its variables their usual names.
fn read_level_map(form: &mut Form, terms: &[Term]) -> Converted {
    let (context, [map, levels, dimensions, symbols, slices]) = (form.context, fields(terms)?);
    let results = form.items(levels).into_iter().filter_map(|level| context.as_map(level));
    let results = Vec::from_iter(results.flat_map(|level| &level.results).copied());
    if results.is_empty() {
        return Err("needs a `map` with at least one level".into());
    }
    let counts = [(dimensions, 'd'), (symbols, 's')].map(|(field, letter)| {
        let names =
            (0..form.items(field).len()).map(|index| context.string(format!("{letter}{index}")));
        let names = Vec::from_iter(names);
        form.set_items(field, &names);
        names.len()
    });
    if ![0, counts[0]].contains(&form.items(slices).len()) {
        return Err("needs a slice for each dimension, or for none".into());
    }
    let whole = AffineMap { dimensions: counts[0] as u32, symbols: counts[1] as u32, results };
    form.cells[map].attribute = Some(context.intern(AttributeData::AffineMap(whole)));
    for dropped in terms[5..].iter().filter_map(Term::field) {
        form.cells[dropped].attribute = None;
    }
    Ok(())
}

/// `level_range($low, $high)`: the end of a range of one level is left out. An operation stores it.
fn read_level_range(form: &mut Form, [low, high]: [FieldId; 2]) -> Converted {
    let start = form.integer(low).ok_or(Refusal::Unknown)?;
    let end = form.integer(high).unwrap_or(start + 1);
    if end <= start {
        return Err("needs a range of levels that ends after its start".into());
    }
    form.set_integer(high, end);
    if form.definition.sort != Sort::Operation {
        write_level_range(form, [low, high]);
    }
    Ok(())
}

fn write_level_range(form: &mut Form, [low, high]: [FieldId; 2]) -> Option<()> {
    let length = form.integer(high)? - form.integer(low)?;
    form.cells[high].attribute.take_if(|_| length == 1);
    (length > 0).then_some(())
}

fn set_of(context: &Context, flags: &[RawAttributeId]) -> Result<u64, Refusal> {
    if flags.len() > MOST_IN_SET {
        return Err(format!("has more than {MOST_IN_SET} names in one list").into());
    }
    Ok(flags
        .iter()
        .rfold(0, |set, &flag| set << 1 | u64::from(context.as_integer(flag) != Some(0))))
}

/// `None` if the set has a member beyond the first `length`.
fn flags_of(context: &Context, set: u64, length: usize) -> Option<Vec<RawAttributeId>> {
    let fits = length <= MOST_IN_SET && u128::from(set) >> length == 0;
    fits.then(|| (0..length).map(|bit| context.boolean(set >> bit & 1 == 1)).collect())
}

/// `used_levels($set, $is_used, $space)`: `at(_, %j)` names the coordinates of some levels.
fn read_used_levels(form: &mut Form, [set, is_used, _]: [FieldId; 3]) -> Converted {
    form.set_integer(set, set_of(form.context, &form.items(is_used))?.into());
    Ok(())
}

fn write_used_levels(form: &mut Form, [set, is_used, space]: [FieldId; 3]) -> Option<()> {
    let (context, set) =
        (form.context, form.context.enum_value(form.cells[set].attribute.take()?)?);
    let space = context.as_defined(form.only_type(space)?, "sparse_tensor.iter_space")?;
    let level = |name| context.enum_value(context.parameter(space, name)?);
    let length = level("hiLvl").zip(level("loLvl")).map_or(1, |(high, low)| high - low);
    form.set_items(is_used, &flags_of(context, set, if set == 0 { 0 } else { length as usize })?);
    Some(())
}

/// The type of the iterators over a space.
fn iterator(context: &Context, space: Option<RawTypeId>) -> Option<RawTypeId> {
    let parameters = context.as_defined(space?, "sparse_tensor.iter_space")?.parameters.clone();
    let definition = context.dialects.find(Sort::Type, "sparse_tensor.iterator")?.id;
    Some(context.intern_type(TypeData::Defined(Defined { definition, parameters })))
}

fn iterators_in(
    form: &Form,
    spaces: FieldId,
    case: u64,
) -> impl Iterator<Item = Option<RawTypeId>> {
    let spaces = form.cells[spaces].types.iter().take(MOST_IN_SET).enumerate();
    spaces.filter(move |(bit, _)| case >> bit & 1 == 1).map(|(_, &it)| iterator(form.context, it))
}

/// `case_regions($cases, $lengths, $is_named, $regions, $spaces, $iterators, $shared…)`: each region
/// follows a `case %a, _`, which names an iterator for some of the spaces.
fn read_cases(
    form: &mut Form,
    [cases, lengths, is_named, _, spaces, iterators]: [FieldId; 6],
) -> Converted {
    let (context, flags) = (form.context, form.items(is_named));
    let (mut rest, mut sets) = (&flags[..], Vec::new());
    for length in form.items(lengths).into_iter().filter_map(|it| context.enum_value(it)) {
        if length as usize > form.cells[spaces].values.len() {
            return Err("has a case with more iterators than there are spaces".into());
        }
        let set = set_of(context, rest.split_off(..length as usize).ok_or(Refusal::Unknown)?)?;
        let types = Vec::from_iter(iterators_in(form, spaces, set));
        form.cells[iterators].groups.push(types.len());
        form.cells[iterators].types.extend(types);
        sets.push(context.integer(context.signless(64), set.into()));
    }
    form.cells[iterators].is_typed = true;
    form.set_items(cases, &sets);
    Ok(())
}

fn write_cases(
    form: &mut Form,
    [cases, lengths, is_named, _, spaces, iterators, carried, coordinates]: [FieldId; 8],
    owner: Operation,
) -> Option<()> {
    let (context, sets, count) = (form.context, form.items(cases), form.cells[spaces].values.len());
    // The regions share the names of their first arguments, which holds only if they are numbered.
    (sets.len() == owner.regions().len() && owner.module().opaque_operations.is_empty())
        .then_some(())?;
    let shared = [&form.cells[carried].types[..], &form.cells[coordinates].types].concat();
    let (mut flags, mut values) = (Vec::new(), Vec::new());
    for (&set, region) in sets.iter().zip(owner.regions()) {
        let (set, arguments) = (context.enum_value(set)?, region.entry_block()?.arguments());
        let wanted = shared.iter().copied().chain(iterators_in(form, spaces, set));
        arguments.clone().map(Value::type_id).eq(wanted).then_some(())?;
        flags.extend(flags_of(context, set, count)?);
        values.extend(arguments.skip(shared.len()).map(|it| it.raw_id().index() as u32));
    }
    (form.cells[cases].attribute, form.cells[iterators].values) = (None, values);
    form.set_items(is_named, &flags);
    form.set_items(
        lengths,
        &vec![context.integer(context.signless(64), count as i128); sets.len()],
    );
    Some(())
}
