//! The `transform` dialect.

use crate::dialect::{Codec, FieldId, Sort};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData, Context};
use crate::ir::form::{Converted, Form, Refusal, field_codec};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::PassOptions, field_codec!(read_options, write_options))],
    ..DialectHooks::new("transform")
};

/// The length that is recorded for an option that is no list.
const SINGLE: i128 = -1;

/// What stands in the options for the operand with this index.
fn operand_reference(context: &Context, index: i128) -> Option<RawAttributeId> {
    let index = context.integer(context.signless(64), index);
    let defined =
        context.define(Sort::Attribute, "transform.param_operand", &[("index", Some(index))])?;
    Some(context.intern(AttributeData::Defined(defined, None)))
}

/// `pass_options($operands, $options, $keys, $lengths, $is_operand, $constants)`: each option is a
/// constant, an operand or a list of those. The dictionary refers to the operands by index.
fn read_options(
    form: &mut Form,
    [_, options, keys, lengths, is_operand, constants]: [FieldId; 6],
) -> Converted {
    let (context, mut constants, mut indices) =
        (form.context, form.items(constants).into_iter(), 0..);
    let mut values = form.items(is_operand).into_iter().map(|is_operand| {
        match context.as_integer(is_operand)? {
            0 => constants.next(),
            _ => operand_reference(context, indices.next()?),
        }
    });
    let entry = |(key, length)| {
        Some((
            key,
            match context.as_integer(length)? {
                SINGLE => values.next()??,
                length => context
                    .array(values.by_ref().take(length as usize).collect::<Option<Vec<_>>>()?),
            },
        ))
    };
    let entries: Option<Vec<_>> =
        form.items(keys).into_iter().zip(form.items(lengths)).map(entry).collect();
    let mut entries = entries.ok_or(Refusal::Unknown)?;
    context.sort_entries(&mut entries);
    if let Some(pair) = entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(format!("has the option `{}` twice", context.text(pair[0].0)).into());
    }
    form.cells[options].attribute.get_or_insert(context.dictionary(entries));
    Ok(())
}

/// Operands are numbered as they are read, so the sorted options must refer to them in order.
fn write_options(
    form: &mut Form,
    [operands, options, keys, lengths, is_operand, constants]: [FieldId; 6],
) -> Option<()> {
    let (context, mut count) = (form.context, 0);
    let [mut all_keys, mut all_lengths, mut flags, mut all_constants] =
        [(); 4].map(|()| Vec::new());
    for (key, value) in context.as_dictionary(form.cells[options].attribute.take()?)? {
        let list = context.as_array(*value);
        all_keys.push(*key);
        all_lengths.push(
            context.integer(context.signless(64), list.map_or(SINGLE, |it| it.len() as i128)),
        );
        for &item in list.unwrap_or(std::slice::from_ref(value)) {
            let is_next_operand = Some(item) == operand_reference(context, count);
            count += i128::from(is_next_operand);
            flags.push(context.boolean(is_next_operand));
            all_constants.extend((!is_next_operand).then_some(item));
        }
    }
    for (field, items) in
        [(keys, all_keys), (lengths, all_lengths), (is_operand, flags), (constants, all_constants)]
    {
        form.set_items(field, &items);
    }
    (count == form.cells[operands].values.len() as i128).then_some(())
}
