//! Operations that allocate and address memory.

use super::types::{array_of, body_of, may_be, target_name};
use crate::asm::brief;
use crate::ir::Type;
use crate::ir::constant::TypeData;
use crate::verify::{Known, Subject, Verdict, counted, fail, require};

/// The entry of `rawConstantIndices` that stands for an operand.
const DYNAMIC_INDEX: i64 = i32::MIN as i64;

pub fn alloca(op: &Subject) -> Verdict {
    let ty = op.attribute("elem_type")?.as_type().known()?;
    let name = target_name(ty).known()?;
    require!(
        name.starts_with("spirv.") || name == "aarch64.svcount",
        code = InvalidType,
        "cannot allocate {}",
        brief(ty)
    );
    Ok(())
}

pub fn element_pointer(op: &Subject) -> Verdict {
    let (indices, count) = (op.integers("rawConstantIndices")?, op.count("dynamicIndices")?);
    let wanted = indices.iter().filter(|&&it| it == DYNAMIC_INDEX).count();
    require!(
        count == wanted,
        "needs {} for its `rawConstantIndices`, but has {count}",
        counted(wanted, "dynamic index")
    );
    let (mut ty, context) = (op.attribute("elem_type")?.as_type().known()?, op.context());
    // The first index steps over whole values of the type.
    for (number, &index) in indices.iter().enumerate().skip(1) {
        let id = if let Some(body) = body_of(context, ty.id) {
            require!(
                index != DYNAMIC_INDEX,
                "needs a constant as its index {number}, which selects a member of {}",
                brief(ty)
            );
            match usize::try_from(index).ok().and_then(|it| body.get(it)) {
                Some(&member) => context.as_type(member).known()?,
                None => fail!(
                    "selects the member {index} of {}, which has {}",
                    brief(ty),
                    counted(body.len(), "member")
                ),
            }
        } else if let Some((element, _)) = array_of(context, ty.id) {
            element
        } else if let TypeData::Vector { element, .. } = ty.data() {
            *element
        } else if may_be(ty, "llvm.struct") {
            return Ok(());
        } else {
            fail!("has too many indices, since {} has no parts for its index {number}", brief(ty));
        };
        ty = Type { id, ..ty };
    }
    Ok(())
}

pub fn dereferenceable(op: &Subject) -> Verdict {
    if op.has("dereferenceable") {
        let result = op.typed("res")?;
        require!(
            may_be(result.ty, "llvm.ptr"),
            at = result,
            "is `dereferenceable`, so it must give a pointer, but gives {result}"
        );
    }
    Ok(())
}
