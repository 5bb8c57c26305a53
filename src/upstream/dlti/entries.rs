//! The entries of `#dlti.dl_spec` and its like.

use crate::dialect::{FieldId, Sort};
use crate::ir::constant::{AttributeData, Context};
use crate::ir::form::{Converted, Form, Refusal};
use crate::ir::{Attribute, RawAttributeId};

const ENTRY: &str = "dlti.dl_entry";

/// The keys and values of an attribute called `name`.
pub fn entries<'c>(list: Attribute<'c>, name: &str) -> Option<Vec<[Attribute<'c>; 2]>> {
    let (context, AttributeData::Defined(defined, _)) = (list.context, list.data()) else {
        return None;
    };
    (context.dialects.definition(defined.definition).name == name).then_some(())?;
    let entries = context.as_array(context.parameter(defined, "entries")?)?.iter();
    let pairs = entries.filter_map(|&entry| key_and_value(context, entry));
    Some(pairs.map(|(key, value)| [key, value].map(|id| Attribute { context, id })).collect())
}

/// The parts of a `#dlti.dl_entry`.
fn key_and_value(
    context: &Context,
    entry: RawAttributeId,
) -> Option<(RawAttributeId, RawAttributeId)> {
    let AttributeData::Defined(entry, _) = context.attribute(entry) else { return None };
    (context.dialects.definition(entry.definition).name == ENTRY).then_some(())?;
    context.parameter(entry, "key").zip(context.parameter(entry, "value"))
}

/// `layout_entries($entries, $keys, $values)`: an entry is printed as `key = value`. It may also be
/// written as a `#dlti.dl_entry`, which is read as a key without a value.
pub fn read_entries(form: &mut Form, [entries, keys, values]: [FieldId; 3]) -> Converted {
    let (context, mut written) = (form.context, form.items(values).into_iter());
    let pair = |key| match context.attribute(key) {
        AttributeData::Type(_) | AttributeData::String(..) => {
            Ok(written.next().map(|it| (key, it)))
        }
        // Another project may have entries of its own.
        _ => key_and_value(context, key).map(Some).ok_or(Refusal::Unknown),
    };
    let pairs: Option<Vec<_>> = form.items(keys).into_iter().map(pair).collect::<Result<_, _>>()?;
    let pairs = pairs.filter(|_| written.next().is_none()).ok_or("needs one value for each key")?;
    let entry = |&(key, value): &(RawAttributeId, RawAttributeId)| {
        let entry = context.define(
            Sort::Attribute,
            ENTRY,
            &[("key", Some(key)), ("value", Some(value))],
        )?;
        Some(context.intern(AttributeData::Defined(entry, None)))
    };
    form.set_items(
        entries,
        &pairs.iter().map(entry).collect::<Option<Vec<_>>>().ok_or(Refusal::Unknown)?,
    );
    let (all_keys, all_values): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    form.set_items(keys, &all_keys);
    form.set_items(values, &all_values);
    Ok(())
}
