//! Triton's `tt` dialect.

use crate::dialect::{Term, TermFunction};
use crate::ir::RawTypeId;
use crate::ir::form::{Form, with_element};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks =
    DialectHooks { type_functions: &[(TermFunction::Pointee, pointee)], ..DialectHooks::new("tt") };

/// What is loaded through a pointer, or through a tensor of pointers.
fn pointee(form: &Form, pointers: RawTypeId, _: &[Term]) -> Result<Option<RawTypeId>, String> {
    let (context, data) = (form.context, form.context.ty(pointers));
    let element = data.element().unwrap_or(pointers);
    let Some(pointer) = context.as_defined(element, "tt.ptr") else {
        let facts = context.type_facts(element);
        let is_opaque = facts.has_known_dialect_text || facts.has_unknown_dialect_text;
        return if is_opaque {
            Ok(None)
        } else {
            Err("needs a pointer, or a tensor of them".into())
        };
    };
    let pointee = context.parameter(pointer, "pointeeType").and_then(|it| context.as_type(it));
    Ok(pointee.map(|pointee| with_element(context, data, pointee)))
}
