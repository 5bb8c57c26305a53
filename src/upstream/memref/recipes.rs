//! How the generator makes views, whose layouts follow from their sources, and globals.

use crate::ir::RawTypeId;
use crate::ir::constant::{AttributeData, DYNAMIC, TypeData};
use crate::synthesis::{Draft, Recipes, RegionPlan, Shape};
use crate::upstream::interfaces::recipes::{
    at, collapse_shape, dim, expand_shape, projection, reshape, set_slice, slice,
};
use crate::upstream::interfaces::slice::Slice;
use crate::upstream::interfaces::strides::{Strided, row_major};

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "subview" => subview,
            "reinterpret_cast" => reinterpret_cast,
            "transpose" => transpose,
            "collapse_shape" => collapse_shape,
            "expand_shape" => expand_shape,
            "reshape" => reshape,
            "dim" => dim,
            "memory_space_cast" => memory_space_cast,
            "extract_strided_metadata" => |op| {
                let indices = vec![op.scalar("index")?; op.choose_shaped("source", 0)?.rank()];
                op.set_types("sizes", indices.clone())?;
                op.set_types("strides", indices)
            },
            "generic_atomic_rmw" => |op| {
                let memref = op.choose_shaped("memref", 0)?;
                op.set_types("indices", vec![op.scalar("index")?; memref.rank()])?;
                let element = vec![memref.element];
                op.set_regions("atomic_body", [RegionPlan::scalar(element.clone(), element)])
            },
            "global" => global,
            "get_global" => |op| {
                let ty = op.choose_symbol("name")?.attribute("type")?.as_type()?.raw_id();
                op.set_type("result", ty)
            },
            _ => return None,
        })
    },
    ..Recipes::new("memref")
};

fn layout_of(op: &Draft, memref: &Shape) -> Option<Strided> {
    let TypeData::MemRef { layout, .. } = op.context().ty(memref.ty) else { return None };
    match layout.map(|layout| op.context().attribute(layout)) {
        None => Some(row_major(&memref.sizes)),
        Some(AttributeData::Strided { strides, offset }) => {
            Some(Strided { strides: strides[..].into(), offset: *offset })
        }
        Some(_) => None,
    }
}

fn view(op: &Draft, source: &Shape, sizes: &[i64], layout: Strided) -> Option<RawTypeId> {
    let (context, element) = (op.context(), source.element);
    let &TypeData::MemRef { space, .. } = context.ty(source.ty) else { return None };
    let layout =
        AttributeData::Strided { strides: layout.strides.into_vec(), offset: layout.offset };
    let (shape, layout) = (Some(sizes.into()), Some(context.intern(layout)));
    Some(context.intern_type(TypeData::MemRef { shape, element, layout, space }))
}

fn subview(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("source", 1)?;
    let slice = slice(op, &source)?;
    op.set_type(
        "result",
        view(op, &source, &slice.sizes, slice.layout_in(&layout_of(op, &source)?))?,
    )
}

fn reinterpret_cast(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("source", 0)?;
    let sizes = [op.any_size(), op.random().pick(&[1, 2, DYNAMIC])?];
    let sizes = &sizes[..1 + op.random().below(2)];
    let layout = Strided { offset: op.random().pick(&[0, 0, 1, DYNAMIC])?, ..row_major(sizes) };
    let offsets = [layout.offset][..].into();
    set_slice(op, &Slice { offsets, sizes: sizes.into(), strides: layout.strides.clone() })?;
    op.set_type("result", view(op, &source, sizes, layout)?)
}

fn transpose(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("in", 1)?;
    let (order, outer) = (op.random().permutation(source.rank()), layout_of(op, &source)?);
    let layout = Strided { strides: at(&outer.strides, &order).into(), ..outer };
    op.set_map("permutation", projection(op.context(), source.rank(), &order))?;
    op.set_type("result0", view(op, &source, &at(&source.sizes, &order), layout)?)
}

fn memory_space_cast(op: &mut Draft) -> Option<()> {
    let source = op.choose_shaped("source", 0)?;
    let number = op.random().below(3) as i128;
    let space = Some(op.context().integer(op.scalar("i64")?, number)).filter(|_| number > 0);
    op.set_type("dest", op.memref(&source.sizes, source.element, space))
}

fn global(op: &mut Draft) -> Option<()> {
    let (sizes, element) = ([op.any_size()], op.any_scalar()?);
    op.set("type", op.context().type_attribute(op.memref(&sizes, element, None)))?;
    let value = op.any_literal(op.tensor(&sizes, element));
    op.set("initial_value", value)
}
