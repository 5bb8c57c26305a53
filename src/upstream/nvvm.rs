//! The `nvvm` dialect.

use super::interfaces::attributes::invalid_attribute;
use crate::diagnostic::Diagnostic;
use crate::dialect::{Codec, FieldId, Style};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::form::{Converted, Form, field_codec};
use crate::ir::hooks::{DialectAttribute, DialectHooks, Holder};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::PtxType, field_codec!(read_ptx_type, write_ptx_type))],
    verify_attribute: Some(attribute),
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

fn evident_type(form: &Form, ty: FieldId, registers: FieldId) -> Option<RawAttributeId> {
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

/// The attributes of kernels, such as `nvvm.maxntid`.
fn attribute(attribute: &DialectAttribute) -> Option<Diagnostic> {
    let (operation, value) = (attribute.operation, attribute.value);
    let is_sizes = matches!(value.data(), AttributeData::DenseArray(..))
        && value.as_integers().is_some_and(|sizes| (1..=3).contains(&sizes.len()));
    let problem = match (attribute.holder, attribute.name) {
        _ if value.context.dialects.has_replacement() || operation.is_opaque() => None,
        (Holder::Operation, "kernel") => {
            (operation.name() != "llvm.func").then_some("is only for an `llvm.func`")
        }
        (Holder::Operation, "maxntid" | "reqntid" | "cluster_dim") => {
            (!is_sizes).then_some("must be an `array<i32: …>` of one to three sizes")
        }
        (Holder::Operation, "minctasm" | "maxnreg" | "cluster_max_blocks") => {
            value.as_integer().is_none().then_some("must be an integer")
        }
        (Holder::Argument(_), "grid_constant") if *value.data() != AttributeData::Unit => {
            Some("takes no value")
        }
        (Holder::Argument(_), "grid_constant") => operation
            .attribute("nvvm.kernel")
            .is_none()
            .then_some("is only for the arguments of an `nvvm.kernel`"),
        _ => None,
    };
    invalid_attribute("nvvm", attribute, problem?)
}
