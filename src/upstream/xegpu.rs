//! The `xegpu` dialect.

use crate::dialect::{Codec, FieldId};
use crate::ir::constant::AttributeData;
use crate::ir::form::{Converted, Form, Refusal, constant_codec};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::DescriptorAttributes, constant_codec!(read_descriptor_attributes))],
    ..DialectHooks::new("xegpu")
};

/// `descriptor_attributes($encoding, $layout, $written)`: a tensor descriptor takes an encoding and
/// a layout in any order. The encoding of a block is left out if it has only defaults.
fn read_descriptor_attributes(
    form: &mut Form,
    [encoding, layout, written]: [FieldId; 3],
) -> Converted {
    for attribute in form.items(written) {
        let AttributeData::Defined(defined, _) = form.context.attribute(attribute) else {
            return Err(Refusal::Unknown);
        };
        let is_usual = defined.parameters.iter().all(Option::is_none);
        let (field, is_kept) =
            match form.context.dialects.definition(defined.definition).name.as_str() {
                "xegpu.block_tdesc_attr" => (encoding, !is_usual),
                "xegpu.scatter_tdesc_attr" => (encoding, true),
                "xegpu.layout" => (layout, true),
                _ => return Err(Refusal::Unknown),
            };
        form.cells[field].attribute = is_kept.then_some(attribute);
    }
    let kept = [encoding, layout].into_iter().filter_map(|field| form.cells[field].attribute);
    form.set_items(written, &Vec::from_iter(kept));
    Ok(())
}
