//! The `arith` dialect.

use crate::dialect::{Codec, FieldId, Term, TermFunction};
use crate::ir::Operation;
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::form::{Converted, Form, field_codec};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::SelectTypes, field_codec!(read_select, write_select))],
    value_namers: &[(TermFunction::ArithConstant, constant_name)],
    ..DialectHooks::new("arith")
};

/// `select_types($condition, $result, $first, $second)`: the text omits an `i1` condition type.
fn read_select(form: &mut Form, [condition, result, first, second]: [FieldId; 4]) -> Converted {
    let (first, second) = (form.only_type(first), form.only_type(second));
    form.set_types(condition, second.and(first).or(form.literals.scalar_type("i1")));
    form.set_types(result, second.or(first));
    Ok(())
}

fn write_select(form: &mut Form, [condition, result, first, second]: [FieldId; 4]) -> Option<()> {
    let condition =
        form.only_type(condition).filter(|&ty| Some(ty) != form.literals.scalar_type("i1"));
    let result = form.only_type(result)?;
    form.set_types(first, condition.or(Some(result)));
    form.set_types(second, condition.and(Some(result)));
    Some(())
}

/// `%true`, `%c4_i32`, `%c4` for an index, and `%cst` for anything else.
fn constant_name(constant: Operation, arguments: &[Term]) -> Option<String> {
    let context = constant.context();
    Some(match context.attribute(constant.field(arguments[0].field()?)?) {
        AttributeData::Integer(ty, value) => match context.ty(*ty) {
            TypeData::Integer(1, _) => (*value != 0).to_string(),
            TypeData::Integer(width, _) => format!("c{value}_i{width}"),
            _ => format!("c{value}"),
        },
        AttributeData::BigInteger(ty, value) => {
            format!("c{value}_{}", constant.module().type_at(*ty))
        }
        _ => "cst".into(),
    })
}
