//! The `wasmssa` dialect.

use crate::dialect::{Codec, FieldId};
use crate::ir::RawTypeId;
use crate::ir::form::{Converted, Form, Refusal, contents, field_codec};
use crate::ir::hooks::DialectHooks;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::WasmFunctionType, field_codec!(read_function_type, write_function_type))],
    ..DialectHooks::new("wasmssa")
};

/// The type that each argument refers to. `None` unless all are references to locals.
fn referenced_types(form: &Form, arguments: FieldId) -> Option<Vec<Option<RawTypeId>>> {
    let referenced = |ty: &Option<RawTypeId>| {
        form.context.as_defined((*ty)?, "wasmssa.local")?;
        Some(contents(form.context, form.context.ty((*ty)?)))
    };
    form.cells[arguments].types.iter().map(referenced).collect()
}

/// `wasm_function_type($type, $arguments, $results)`: a function that takes an `i32` has a
/// reference to an `i32` as its argument.
fn read_function_type(form: &mut Form, [ty, arguments, results]: [FieldId; 3]) -> Converted {
    let inputs =
        referenced_types(form, arguments).ok_or("needs references to locals as its arguments")?;
    let function = form.literals.signature(&inputs, &form.cells[results].types);
    form.cells[ty].attribute = Some(function.ok_or(Refusal::Unknown)?);
    Ok(())
}

fn write_function_type(form: &mut Form, [ty, arguments, results]: [FieldId; 3]) -> Option<()> {
    let context = form.context;
    let signature = context.signature(context.as_type(form.cells[ty].attribute.take()?)?)?;
    form.set_types(results, signature.results.iter().copied());
    referenced_types(form, arguments)?
        .into_iter()
        .eq(signature.inputs.iter().copied().map(Some))
        .then_some(())
}
