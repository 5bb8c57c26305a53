//! The `quant` dialect.

use crate::dialect::{Codec, FieldId};
use crate::ir::form::{Converted, Form, Refusal, constant_codec};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::QuantizedStorage, constant_codec!(read_storage))],
    ..DialectHooks::new("quant")
};

const WIDEST_STORAGE: u32 = 32;

/// `quantized_storage($storage, $least, $most)`: the storage is printed as `i8` or `u8`, and its
/// limits only if they are not those of that type.
fn read_storage(form: &mut Form, [storage, least, most]: [FieldId; 3]) -> Converted {
    let name = form.context.text(form.cells[storage].attribute.ok_or(Refusal::Unknown)?);
    let width = |prefixes: [&str; 2]| {
        prefixes.iter().find_map(|it| name.strip_prefix(it)?.parse::<u32>().ok())
    };
    let (letter, width) = match (width(["i", "si"]), width(["u", "ui"])) {
        (Some(width), _) => ('i', width),
        (_, Some(width)) => ('u', width),
        // Later releases store floats too.
        _ => return Err(Refusal::Unknown),
    };
    if !(1..=WIDEST_STORAGE).contains(&width) {
        return Err(format!("needs a storage type of 1 to {WIDEST_STORAGE} bits").into());
    }
    let lowest = if letter == 'i' { -(1 << (width - 1)) } else { 0 };
    let whole = [lowest, lowest + (1 << width) - 1];
    let limits = [form.integer(least).unwrap_or(whole[0]), form.integer(most).unwrap_or(whole[1])];
    if limits[0] < whole[0] || limits[1] > whole[1] || limits[0] >= limits[1] {
        return Err(format!("needs rising limits from {} to {}", whole[0], whole[1]).into());
    }
    if limits == whole {
        (form.cells[least].attribute, form.cells[most].attribute) = (None, None);
    }
    form.cells[storage].attribute = Some(form.context.string(format!("{letter}{width}")));
    Ok(())
}
