//! The `ptr` dialect.

use crate::dialect::{Term, TermFunction};
use crate::ir::RawTypeId;
use crate::ir::form::{Form, with_element};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks =
    DialectHooks { type_functions: &[(TermFunction::PointerSum, sum)], ..DialectHooks::new("ptr") };

/// The type of a pointer plus an offset. If only the offset has a shape, the pointer takes it on.
fn sum(form: &Form, base: RawTypeId, arguments: &[Term]) -> Result<Option<RawTypeId>, String> {
    let context = form.context;
    if context.ty(base).element().is_some() {
        return Ok(Some(base));
    }
    Ok(form
        .single_type(&arguments[1])
        .map(|offset| with_element(context, context.ty(offset), base)))
}
