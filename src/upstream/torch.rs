//! The `torch` dialect of Torch-MLIR.

use crate::dialect::{Term, TermFunction};
use crate::ir::Operation;
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    value_namers: &[(TermFunction::TorchConstant, constant_name)],
    ..DialectHooks::new("torch")
};

/// `%float1.500000e-01` for a number, and `%cpu` for a device.
fn constant_name(constant: Operation, arguments: &[Term]) -> Option<String> {
    let (context, value) = (constant.context(), constant.field(arguments[0].field()?)?);
    let AttributeData::Float(ty, bits) = *context.attribute(value) else {
        let is_word =
            |text: &String| !text.is_empty() && text.bytes().all(|it| it.is_ascii_alphabetic());
        return Some(context.text(value).into_owned()).filter(is_word);
    };
    let TypeData::Float(ty) = context.ty(ty) else { return None };
    let text = format!("{:.5e}", ty.decode(bits));
    Some(match text.split_once('e') {
        Some((digits, exponent)) => match exponent.strip_prefix('-') {
            Some(negative) => format!("float{digits}0e-{negative:0>2}"),
            None => format!("float{digits}0e{exponent:0>2}"),
        },
        None => format!("float{}", text.replace("inf", "Inf")),
    })
}
