//! The `pdl` dialect.

mod verifiers;

use crate::dialect::{Sort, Term, TermFunction};
use crate::ir::RawTypeId;
use crate::ir::constant::TypeData;
use crate::ir::form::Form;
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    type_functions: &[(TermFunction::PdlRange, range_of)],
    verifiers: verifiers::ALL,
    ..DialectHooks::new("pdl")
};

/// The range of a type. A range of ranges is flat.
fn range_of(form: &Form, element: RawTypeId, _: &[Term]) -> Result<Option<RawTypeId>, String> {
    let context = form.context;
    if context.as_defined(element, "pdl.range").is_some() {
        return Ok(Some(element));
    }
    let parameters = [("elementType", Some(context.type_attribute(element)))];
    let range = context.define(Sort::Type, "pdl.range", &parameters);
    Ok(range.map(|range| context.intern_type(TypeData::Defined(range))))
}
