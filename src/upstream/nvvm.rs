//! The `nvvm` dialect.

use crate::dialect::{Codec, FieldId, Style};
use crate::ir::AttributeId;
use crate::ir::constant::TypeData;
use crate::ir::form::{Converted, Form, field_codec};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::PtxType, field_codec!(read_ptx_type, write_ptx_type))],
    ..DialectHooks::new("nvvm")
};

/// `ptx_type($type, $registers)`: the PTX type of a matrix is left out if its registers hold `f16`
/// or `f64`. Other registers may stand for several PTX types.
fn read_ptx_type(form: &mut Form, [ty, registers]: [FieldId; 2]) -> Converted {
    form.cells[ty].attribute = form.cells[ty].attribute.or(evident_type(form, ty, registers));
    Ok(())
}

fn write_ptx_type(form: &mut Form, [ty, registers]: [FieldId; 2]) -> Option<()> {
    if let Some(evident) = evident_type(form, ty, registers) {
        form.cells[ty].attribute = Some(form.cells[ty].attribute?).filter(|&it| it != evident);
    }
    Some(())
}

fn evident_type(form: &Form, ty: FieldId, registers: FieldId) -> Option<AttributeId> {
    let (context, kind) = (form.context, &form.definition.fields[ty].kind);
    let register = context.ty(form.only_type(registers)?);
    let element = register.element().map_or(register, |element| context.ty(element));
    let TypeData::Float(float) = element else { return None };
    let case = match (float.name(), register.shape()) {
        (name @ "f16", None | Some([2])) | (name @ "f64", None) => name,
        _ => return None,
    };
    form.literals.case(kind, context.dialects.enumeration(kind, &Style::Keyword)?.case(case)?)
}
