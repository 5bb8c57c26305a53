//! The `acc` dialect.

use crate::dialect::{Codec, FieldId, Term, TermFunction};
use crate::ir::RawTypeId;
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::form::{CodecHooks, Form, fields};
use crate::ir::hooks::DialectHooks;
use crate::verify::{Subject, Verdict, require, verifiers};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(
        Codec::PointerLike,
        CodecHooks {
            read: |_, _| Ok(()),
            write: |form, terms, _| write_pointer_like(form, fields(terms).ok()?),
        },
    )],
    type_functions: &[(TermFunction::AccPointee, pointee)],
    verifiers: verifiers! { "init" | "shutdown" | "set" => outside_compute, "atomic.capture" => super::omp::capture },
    ..DialectHooks::new("acc")
};

/// `pointer_like($is_pointer, $variable)`: chooses between `varPtr` and `var`, which read alike. A
/// dialect's type counts as a pointer, as nearly all that these operations take are.
fn write_pointer_like(form: &mut Form, [flag, variable]: [FieldId; 2]) -> Option<()> {
    let ty = form.context.ty(form.only_type(variable)?);
    let is_pointer =
        matches!(ty, TypeData::MemRef { .. } | TypeData::Defined(_) | TypeData::Opaque(_));
    form.cells[flag].attribute = is_pointer.then(|| form.context.intern(AttributeData::Unit));
    Some(())
}

/// The type of a variable that states none. Only C++ knows it for a dialect's type.
fn pointee(form: &Form, variable: RawTypeId, _: &[Term]) -> Result<Option<RawTypeId>, String> {
    Ok(match form.context.ty(variable) {
        TypeData::MemRef { element, .. } => Some(*element),
        TypeData::Defined(_) | TypeData::Opaque(_) => None,
        _ => Some(variable),
    })
}

fn outside_compute(op: &Subject) -> Verdict {
    let is_compute =
        |name| matches!(name, "acc.parallel" | "acc.kernels" | "acc.serial" | "acc.loop");
    require!(
        !op.operation.ancestors().any(|it| is_compute(it.name())),
        code = InvalidStructure,
        "cannot stand in a compute construct"
    );
    Ok(())
}
