//! Values: block arguments and op results.

use std::ffi::c_void;

use super::handle::{MlirBlock, MlirOperation, MlirType, MlirValue};
use super::support::{MlirStringCallback, guarded, print};
use crate::ir::transfer::Transfer;
use crate::ir::{Block, Definer, Operation, Value};

fn as_argument(value: Value<'_>) -> Option<(Block<'_>, usize)> {
    if let Definer::Block { owner, number } = value.definer() {
        Some((owner, number))
    } else {
        None
    }
}

fn as_result(value: Value<'_>) -> Option<(Operation<'_>, usize)> {
    if let Definer::Operation { owner, number } = value.definer() {
        Some((owner, number))
    } else {
        None
    }
}

fn number_or_minus_one(number: Option<usize>) -> isize {
    number.map_or(-1, |number| number as isize)
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueIsNull(value: MlirValue) -> bool {
    value.ptr.is_null()
}

/// Whether both are the same value.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueEqual(value: MlirValue, other: MlirValue) -> bool {
    value == other
}

/// Whether the value is a block argument. A null value is not.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueIsABlockArgument(value: MlirValue) -> bool {
    value.with(|value, _| Some(as_argument(value).is_some()))
}

/// Whether the value is an operation's result. A null value is not.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueIsAOpResult(value: MlirValue) -> bool {
    value.with(|value, _| Some(as_result(value).is_some()))
}

/// The block of an argument. Any other value gives null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockArgumentGetOwner(value: MlirValue) -> MlirBlock {
    value.with(|value, owner| owner.handle(as_argument(value)?.0))
}

/// The index of a block argument. Any other value gives -1.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockArgumentGetArgNumber(value: MlirValue) -> isize {
    number_or_minus_one(value.with(|value, _| Some(Some(as_argument(value)?.1))))
}

/// Sets the type of a block argument, and leaves its function's type as it is. It does nothing for
/// any other value, for a null type, or for an argument that an opaque operation defines or uses.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockArgumentSetType(value: MlirValue, ty: MlirType) {
    guarded(|| {
        let ((owner, id), ty) = (value.resolve()?, ty.get()?);
        let mut module = owner.module.write().ok()?;
        as_argument(module.value_at(id))?;
        let ty = Transfer::new(ty.context, &module.context)?.ty(ty.id);
        let (id, ty) = (module.value_at(id).id(), module.type_at(ty).id());
        module.set_type(id, ty).ok()
    });
}

/// The operation of a result. Any other value gives null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpResultGetOwner(value: MlirValue) -> MlirOperation {
    value.with(|value, owner| owner.handle(as_result(value)?.0))
}

/// The index of an operation's result. Any other value gives -1.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOpResultGetResultNumber(value: MlirValue) -> isize {
    number_or_minus_one(value.with(|value, _| Some(Some(as_result(value)?.1))))
}

/// The value's type, or null if that is unknown because only its dialect's C++ could infer it.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValueGetType(value: MlirValue) -> MlirType {
    value.with(|value, owner| owner.context.get()?.type_handle(value.ty()?))
}

/// Prints a result's operation, or an argument's type and index, through the callback. A null value
/// prints nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mlirValuePrint(
    value: MlirValue,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    print(|| value.with(|value, _| Some(Some(value.to_string()))), callback, user_data);
}
