//! The `memref` dialect. The operations that give another view of a buffer are in `casts` and
//! `views`.

mod casts;
pub mod recipes;
mod views;

use super::interfaces::effects::has_effects;
use super::interfaces::regions::{require_yielded, terminator};

use super::interfaces::strides::{layout_and_space, require_identity_layout, require_same_space};
use crate::asm::brief;
use crate::ir::constant::{AttributeData, DYNAMIC};
use crate::ir::hooks::DialectHooks;
use crate::verify::{Known, Subject, Verdict, counted, fail, require, verifiers};

pub const HOOKS: DialectHooks = DialectHooks {
    verifiers: verifiers! {
        "alloc" => layout_symbols,
        "alloca" => alloca,
        "realloc" => realloc,
        "get_global" => get_global,
        "generic_atomic_rmw" => generic_atomic_rmw,
        "cast" => casts::cast,
        "memory_space_cast" => casts::memory_space_cast,
        "reinterpret_cast" => casts::reinterpret_cast,
        "reshape" => casts::reshape,
        "view" => casts::view,
        "subview" => views::subview,
        "transpose" => views::transpose,
        "expand_shape" => views::expand_shape,
        "collapse_shape" => views::collapse_shape,
        "extract_strided_metadata" => views::extract_strided_metadata,
    },
    ..DialectHooks::new("memref")
};

/// An allocation binds each symbol of its layout.
fn layout_symbols(op: &Subject) -> Verdict {
    let (memref, count) = (op.typed("memref")?, op.count("symbolOperands")?);
    let wanted = match layout_and_space(memref.ty)?.0.map(|it| op.context().attribute(it)) {
        None => 0,
        Some(AttributeData::Strided { strides, offset }) => {
            strides.iter().chain([offset]).filter(|&&it| it == DYNAMIC).count()
        }
        Some(AttributeData::AffineMap(map)) => map.symbols as usize,
        _ => return Ok(()),
    };
    require!(
        count == wanted,
        "needs {} in `[…]` for the layout of {memref}, but has {count}",
        counted(wanted, "symbol")
    );
    Ok(())
}

fn alloca(op: &Subject) -> Verdict {
    let frees_nothing = |name| {
        matches!(
            name,
            "builtin.module" | "scf.if" | "scf.while" | "scf.execute_region" | "affine.if"
        )
    };
    require!(
        !op.operation.ancestors().skip(1).all(|it| frees_nothing(it.name())),
        code = InvalidStructure,
        "must stand in a function, a loop or a `memref.alloca_scope`, whose end frees the memory"
    );
    layout_symbols(op)
}

fn realloc(op: &Subject) -> Verdict {
    let (source, result) = (op.typed("source")?, op.typed("result0")?);

    require_identity_layout(source, "source")?;
    require_identity_layout(result, "result")?;
    require_same_space(source, result)
}

fn get_global(op: &Subject) -> Verdict {
    let global = Some(op.symbol(op.attribute("name")?)?).filter(|it| it.name() == "memref.global");
    let (ty, result) =
        (global.and_then(|it| it.attribute("type")?.as_type()).known()?, op.typed("result")?);
    require!(
        op.same(ty, result.ty),
        at = result,
        "has the type {result}, but its global is a {}",
        brief(ty)
    );
    Ok(())
}

fn generic_atomic_rmw(op: &Subject) -> Verdict {
    let (body, result) = (op.block("atomic_body")?, op.typed("result")?);
    // Nested regions are left out, so that nested bodies are not searched again and again.
    if let Some(inner) = body.operations().find(|&it| has_effects(it)) {
        fail!("may run its body several times, so `{}` cannot stand in it", inner.name());
    }
    require_yielded(
        op,
        terminator(body, "memref.atomic_yield")?,
        [Some(result.ty)].into_iter(),
        "result",
    )
}
