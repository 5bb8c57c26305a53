//! How the generator makes the operations whose attributes depend on types, and globals.

use super::types;
use crate::ir::RawTypeId;
use crate::synthesis::{Contents, Draft, Recipes, RegionPlan};

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "switch" => |op| crate::upstream::cf::recipes::switch(op, "value"),
            "getelementptr" => element_pointer,
            "extractvalue" | "insertvalue" => |op| {
                let position = op.random().within(0..=1);
                op.set_integers("position", &[position])
            },
            "shufflevector" => |op| {
                let lanes = *op.choose_shaped("v1", 1)?.sizes.first()?;
                let mask = Vec::from_iter(
                    (0..op.any_size()).map(|_| op.random().within(-1..=2 * lanes - 1)),
                );
                op.set_integers("mask", &mask)
            },
            "intr.sincos" => |op| {
                let ty = *op.choose("val")?.first()?;
                op.set_types("res", types::structure(op.context(), &[ty; 2]))
            },
            "mlir.global" => global,
            "comdat" => |op| {
                let first = Some("llvm.comdat_selector");
                op.set_regions("body", [RegionPlan { first, ..RegionPlan::default() }])
            },
            "call_intrinsic" => |op| {
                op.set_text("intrin", r#""llvm.round""#)?;
                op.set_types("args", op.scalar("f32"))?;
                op.set_types("results", op.scalar("f32"))
            },
            "inline_asm" => |op| {
                let operands = vec!["r"; op.choose("operands")?.len()];
                let constraints = [vec!["=r"; op.choose("res")?.len()], operands].concat();
                op.set_text("asm_string", r#""nop""#)?;
                op.set("constraints", op.context().string(constraints.join(",")))
            },
            _ => return None,
        })
    },
    types: &[
        "!llvm.ptr",
        "!llvm.ptr",
        "!llvm.ptr",
        "!llvm.ptr<1>",
        "!llvm.struct<(i32, f32)>",
        "!llvm.struct<(f32, f32)>",
        "!llvm.struct<(ptr, i64, array<2 x i64>)>",
        "!llvm.array<4 x i32>",
    ],
    takes: |context, ty| !types::is_foreign(context, ty) && types::may_be_argument(context, ty),
    signature: |context, inputs, results| {
        types::function(context, inputs, results.first().copied(), false)
    },
    ..Recipes::new("llvm")
};

fn llvm_scalar(op: &mut Draft) -> Option<RawTypeId> {
    op.any_scalar().filter(|&ty| !types::is_foreign(op.context(), ty))
}

fn element_pointer(op: &mut Draft) -> Option<()> {
    const DYNAMIC: i64 = i32::MIN as i64;
    let (context, scalar) = (op.context(), llvm_scalar(op)?);
    let pointee =
        [Some(scalar), types::array(context, scalar, 4), types::structure(context, &[scalar; 2])];
    let kind = op.random().below(pointee.len());
    let indices = [op.random().pick(&[0, 1, DYNAMIC])?, op.random().within(0..=1)];
    op.set("elem_type", context.type_attribute(pointee[kind]?))?;
    op.set_integers("rawConstantIndices", &indices[..1 + usize::from(kind > 0)])?;
    op.set_types("dynamicIndices", op.scalar("i64").filter(|_| indices[0] == DYNAMIC))?;
    op.set_types("base", types::pointer(context))?;
    op.set_types("res", types::pointer(context))
}

fn global(op: &mut Draft) -> Option<()> {
    let ty = llvm_scalar(op)?;
    let value = op.any_literal(ty);
    op.set("global_type", op.context().type_attribute(ty))?;
    op.set("value", value)?;
    op.set("addr_space", None)?;
    op.set_regions(
        "initializer",
        [RegionPlan { contents: Contents::NoBlock, ..RegionPlan::default() }],
    )
}
