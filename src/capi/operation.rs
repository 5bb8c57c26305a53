//! Operations, regions and blocks.

use std::ffi::c_void;
use std::sync::Arc;

use super::handle::{MlirBlock, MlirIdentifier, MlirOperation, MlirRegion, MlirValue};
use super::support::{MlirStringCallback, print, report};
use crate::asm::PrintOptions;
use crate::ir::Operation;

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationIsNull(operation: MlirOperation) -> bool {
    operation.ptr.is_null()
}

/// Whether both are the same operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationEqual(operation: MlirOperation, other: MlirOperation) -> bool {
    operation == other
}

/// The operation's full name, such as `func.func`.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetName(operation: MlirOperation) -> MlirIdentifier {
    operation.with(|operation, owner| {
        let (mut known, name) =
            (owner.context.get()?.identifiers.lock().ok()?, operation.name().to_owned());
        if !known.contains(&name) {
            known.insert(Arc::new(name.clone()));
        }
        Some(MlirIdentifier { ptr: Arc::as_ptr(known.get(&name)?).cast() })
    })
}

/// How many regions the operation has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumRegions(operation: MlirOperation) -> isize {
    operation.with(|operation, _| Some(operation.regions().len() as isize))
}

/// The operation's region at an index, or null if that is out of range.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetRegion(operation: MlirOperation, position: isize) -> MlirRegion {
    operation
        .with(|operation, owner| owner.handle(operation.regions().nth(position.try_into().ok()?)?))
}

/// How many operands the operation has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumOperands(operation: MlirOperation) -> isize {
    operation.with(|operation, _| Some(operation.operands().len() as isize))
}

/// The operation's operand at an index, or null if that is out of range.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetOperand(operation: MlirOperation, position: isize) -> MlirValue {
    operation
        .with(|operation, owner| owner.handle(operation.operands().nth(position.try_into().ok()?)?))
}

/// How many results the operation has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumResults(operation: MlirOperation) -> isize {
    operation.with(|operation, _| Some(operation.results().len() as isize))
}

/// The operation's result at an index, or null if that is out of range.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetResult(operation: MlirOperation, position: isize) -> MlirValue {
    operation
        .with(|operation, owner| owner.handle(operation.results().nth(position.try_into().ok()?)?))
}

/// How many attributes the operation has, properties included.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNumAttributes(operation: MlirOperation) -> isize {
    operation.with(|operation, _| Some(operation.attributes().len() as isize))
}

/// The next operation in the block, or null after the last.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetNextInBlock(operation: MlirOperation) -> MlirOperation {
    operation.with(|operation, owner| owner.handle(operation.next()?))
}

/// The operation's parent block, or null for the root.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetBlock(operation: MlirOperation) -> MlirBlock {
    operation.with(|operation, owner| owner.handle(operation.block()?))
}

/// The operation's parent operation, or null for the root.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetParentOperation(operation: MlirOperation) -> MlirOperation {
    operation.with(|operation, owner| owner.handle(operation.parent()?))
}

/// The operation's first region, or null if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationGetFirstRegion(operation: MlirOperation) -> MlirRegion {
    operation.with(|operation, owner| owner.handle(operation.regions().next()?))
}

/// Prints an operation in custom form through the callback. A null one prints nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mlirOperationPrint(
    operation: MlirOperation,
    callback: MlirStringCallback,
    user_data: *mut c_void,
) {
    print(|| operation.with(|operation, _| Some(text_of(operation))), callback, user_data);
}

/// As in MLIR, only the root op is printed with alias definitions and a final line break.
fn text_of(operation: Operation) -> Option<String> {
    let module = operation.module();
    if operation != module.root() {
        return Some(operation.to_string());
    }
    let printed = module.print(&PrintOptions::new());
    printed.map_err(|error| report(module.source(), std::slice::from_ref(error.diagnostic()))).ok()
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionIsNull(region: MlirRegion) -> bool {
    region.ptr.is_null()
}

/// Whether both are the same region.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionEqual(region: MlirRegion, other: MlirRegion) -> bool {
    region == other
}

/// The region's entry block, or null if the region is empty.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionGetFirstBlock(region: MlirRegion) -> MlirBlock {
    region.with(|region, owner| owner.handle(region.entry_block()?))
}

/// The next region of the operation, or null after the last.
#[unsafe(no_mangle)]
pub extern "C" fn mlirRegionGetNextInOperation(region: MlirRegion) -> MlirRegion {
    region.with(|region, owner| {
        owner.handle(region.operation().regions().skip_while(|&it| it != region).nth(1)?)
    })
}

/// Whether the handle is null.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockIsNull(block: MlirBlock) -> bool {
    block.ptr.is_null()
}

/// Whether both are the same block.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockEqual(block: MlirBlock, other: MlirBlock) -> bool {
    block == other
}

/// How many arguments the block has.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetNumArguments(block: MlirBlock) -> isize {
    block.with(|block, _| Some(block.arguments().len() as isize))
}

/// The block's argument at an index, or null if that is out of range.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetArgument(block: MlirBlock, position: isize) -> MlirValue {
    block.with(|block, owner| owner.handle(block.arguments().nth(position.try_into().ok()?)?))
}

/// The block's first operation, or null if the block is empty.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetFirstOperation(block: MlirBlock) -> MlirOperation {
    block.with(|block, owner| owner.handle(block.operations().next()?))
}

/// The next block in the region, or null after the last.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetNextInRegion(block: MlirBlock) -> MlirBlock {
    block.with(|block, owner| {
        owner.handle(block.region()?.blocks().skip_while(|&it| it != block).nth(1)?)
    })
}

/// The block's parent operation.
#[unsafe(no_mangle)]
pub extern "C" fn mlirBlockGetParentOperation(block: MlirBlock) -> MlirOperation {
    block.with(|block, owner| owner.handle(block.region()?.operation()))
}
