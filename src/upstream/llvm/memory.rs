//! Operations that allocate, address and access memory.

use super::types::{array_of, body_of, is_foreign_itself, may_be, target_name};
use crate::asm::brief;
use crate::ir::Type;
use crate::ir::constant::TypeData;
use crate::verify::{Known, Subject, Typed, Verdict, counted, fail, if_known, require};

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

fn require_atomic_type(value: Typed) -> Verdict {
    let fits = match value.ty.integer_width().or(value.ty.float_width()) {
        Some(width) => width >= 8 && width.is_power_of_two(),
        None => may_be(value.ty, "llvm.ptr") || may_be(value.ty, "llvm.ppc_fp128"),
    };
    require!(
        fits,
        at = value,
        "is atomic, so it needs a pointer or a number of 8, 16, 32, 64… bits, but has {value}"
    );
    Ok(())
}

/// `load` and `store`. `refused` is the ordering that only the other one can have.
pub fn access(op: &Subject, value: &str, refused: &str) -> Verdict {
    if_known(dereferenceable(op))?;
    let ordering = if op.has("ordering") { op.case("ordering")? } else { "not_atomic" };
    if ordering == "not_atomic" {
        require!(!op.has("syncscope"), "is not atomic, so it cannot have a `syncscope`");
        return Ok(());
    }
    require!(ordering != refused && ordering != "acq_rel", "cannot have the ordering `{ordering}`");
    require!(op.has("alignment"), "is atomic, so it needs an `alignment`");
    require_atomic_type(op.typed(value)?)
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

fn require_monotonic<'a>(op: &Subject<'a>, name: &str) -> Verdict<&'a str> {
    let ordering = op.case(name)?;
    require!(
        !matches!(ordering, "not_atomic" | "unordered"),
        "needs at least `monotonic` as its ordering, but has `{ordering}`"
    );
    Ok(ordering)
}

pub fn read_modify_write(op: &Subject) -> Verdict {
    require_monotonic(op, "ordering")?;
    let (value, kind) = (op.typed("val")?, op.case("bin_op")?);
    let scalar = value.ty.element_or_self();
    let (fits, wanted) = match kind {
        "xchg" => return require_atomic_type(value),
        _ if kind.starts_with('f') => {
            let is_float = scalar.float_width().is_some() && !is_foreign_itself(scalar.data());
            (is_float || may_be(scalar, "llvm.ppc_fp128"), "floats")
        }
        _ => (
            matches!(value.ty.integer_width(), Some(8 | 16 | 32 | 64)),
            "an integer of 8, 16, 32 or 64 bits",
        ),
    };
    require!(fits, at = value, "needs {wanted} for `{kind}`, but has {value}");
    Ok(())
}

pub fn compare_exchange(op: &Subject) -> Verdict {
    require_monotonic(op, "success_ordering")?;
    let failure = require_monotonic(op, "failure_ordering")?;
    require!(
        !matches!(failure, "release" | "acq_rel"),
        "writes nothing when it fails, so it cannot then have the ordering `{failure}`"
    );
    require_atomic_type(op.typed("val")?)
}

pub fn fence(op: &Subject) -> Verdict {
    let ordering = op.case("ordering")?;
    require!(
        !matches!(ordering, "not_atomic" | "unordered" | "monotonic"),
        "needs `acquire`, `release`, `acq_rel` or `seq_cst` as its ordering, but has `{ordering}`"
    );
    Ok(())
}

/// A gather or a scatter has a pointer for each element of the vector `name`.
pub fn masked(op: &Subject, name: &str) -> Verdict {
    let (pointers, values) = (op.ranked("ptrs")?, op.ranked(name)?);
    require!(
        pointers.shape == values.shape && pointers.scalable() == values.scalable(),
        at = pointers,
        "needs a pointer for each element of {values}, but has {pointers}"
    );
    Ok(())
}
