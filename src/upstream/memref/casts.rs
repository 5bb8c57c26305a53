//! Operations that give a buffer another type.

use crate::upstream::interfaces::sizes::{are_compatible, may_be_equal, require_static_entries};
use crate::upstream::interfaces::slice::Slice;
use crate::upstream::interfaces::strides::{
    layout_and_space, require_identity_layout, require_same_space, require_strides,
};
use crate::verify::{Subject, Verdict, if_known, require};

pub fn cast(op: &Subject) -> Verdict {
    let (source, result) = (op.typed("source")?, op.typed("dest")?);
    if_known(require_same_space(source, result))?;
    let (source, result) = (source.ranked()?, result.ranked()?);
    if layout_and_space(source.ty)?.0 == layout_and_space(result.ty)?.0 {
        return Ok(());
    }
    let (from, to) = (require_strides(source, "source")?, require_strides(result, "result")?);

    require!(
        may_be_equal(from.offset, to.offset) && are_compatible(&from.strides, &to.strides),
        at = source,
        "cannot cast the layout {from} to {to}"
    );
    Ok(())
}

pub fn memory_space_cast(op: &Subject) -> Verdict {
    let (source, result) = (op.typed("source")?, op.typed("dest")?);

    require!(
        layout_and_space(source.ty)?.0 == layout_and_space(result.ty)?.0,
        at = source,
        "can change only the memory space, so it cannot cast {source} to {result}"
    );
    Ok(())
}

pub fn reinterpret_cast(op: &Subject) -> Verdict {
    let result = op.ranked("result")?;
    let slice = Slice::read(op, result, 1)?;

    // Earlier releases let a value stand for a static entry.
    let require_entries =
        |noun, declared: &[i64], given: &[i64]| match are_compatible(declared, given) {
            true if !op.is_current() => Ok(()),
            _ => require_static_entries(result, noun, declared, given),
        };
    require_entries("size", result.shape, &slice.sizes)?;
    let declared = require_strides(result, "result")?;
    require_entries("offset", &[declared.offset], &slice.offsets)?;
    require_entries("stride", &declared.strides, &slice.strides)?;
    require_same_space(op.typed("source")?, *result)
}

pub fn reshape(op: &Subject) -> Verdict {
    require_identity_layout(op.typed("source")?, "source")?;
    require_identity_layout(op.typed("result")?, "result")
}

pub fn view(op: &Subject) -> Verdict {
    let (source, result) = (op.typed("source")?, op.typed("result0")?);
    require_identity_layout(source, "source")?;
    require_identity_layout(result, "result")?;
    require_same_space(source, result)
}
