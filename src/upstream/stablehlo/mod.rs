//! The `stablehlo` and `chlo` dialects.

mod attributes;
pub mod recipes;
mod reducer;
mod types;

use crate::dialect::{Codec, Term, TermFunction};
use crate::ir::Operation;
use crate::ir::constant::TypeData;
use crate::ir::form::{CodecHooks, field_codec, fields};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[
        (
            Codec::CompactTypes,
            CodecHooks {
                read: types::read_compact,
                write: |form, terms, _| types::write_compact(form, terms),
            },
        ),
        (Codec::ConstantType, field_codec!(types::read_constant, types::write_constant)),
        (Codec::ScanResults, field_codec!(types::read_scan, types::write_scan)),
        (Codec::FloatFormat, field_codec!(attributes::read_format, attributes::write_format)),
        (
            Codec::Window,
            CodecHooks {
                read: attributes::read_window,
                write: |form, terms, _| attributes::write_window(form, terms),
            },
        ),
        (
            Codec::Reducer,
            CodecHooks {
                read: |form, terms| reducer::read(form, fields(terms)?),
                write: |form, terms, owner| reducer::write(form, fields(terms).ok()?, owner),
            },
        ),
    ],
    value_namers: &[(TermFunction::StablehloConstant, constant_name)],
    ..DialectHooks::new("stablehlo")
};

/// `%c` for integers, and `%cst` for anything else.
fn constant_name(constant: Operation, arguments: &[Term]) -> Option<String> {
    let context = constant.context();
    let ty = context.attribute(constant.field(arguments[0].field()?)?).ty()?;
    let is_integer = matches!(context.ty(context.ty(ty).element()?), TypeData::Integer(..));
    Some(if is_integer { "c" } else { "cst" }.into())
}
