//! How the generator makes loops, and finds values that may be dimensions and symbols.

use crate::dialect::Trait;
use crate::ir::constant::DYNAMIC;
use crate::ir::{Definer, RawValueId, Value};
use crate::synthesis::{Draft, Recipes};

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "apply" | "min" | "max" => |op| applied(op, "map"),
            "if" => |op| applied(op, "condition"),
            "load" | "store" | "vector_load" | "vector_store" | "prefetch" => {
                |op| access(op, "memref", "map", "indices")
            }
            "dma_start" => |op| {
                access(op, "source", "src_map", "source_indices")?;
                access(op, "target", "dst_map", "target_indices")?;
                access(op, "tag", "tag_map", "tag_indices")
            },
            "dma_wait" => |op| access(op, "tag", "tag_map", "indices"),
            "for" => for_loop,
            "parallel" => parallel,
            "delinearize_index" | "linearize_index" => basis,
            _ => return None,
        })
    },
    ..Recipes::new("affine")
};

/// Whether a value is defined at the top level of its function. One of several results is passed
/// over, since mlir-opt cannot read `%0#1` twice in one list of indices.
fn is_symbol(value: Value) -> bool {
    let holder = match value.definer() {
        Definer::Block { owner, .. } => owner.region().map(|it| it.operation()),
        _ => value
            .defining_operation()
            .filter(|it| it.results().len() == 1)
            .and_then(|it| it.parent()),
    };
    holder.is_some_and(|it| it.has(Trait::Function))
}

fn is_loop_variable(value: Value) -> bool {
    let Definer::Block { owner, number } = value.definer() else { return false };
    let name = owner.region().map(|it| it.operation().name());
    name == Some("affine.parallel") || (name == Some("affine.for") && number == 0)
}

fn symbol(op: &mut Draft) -> Option<RawValueId> {
    let found = op.find_value(|it| is_symbol(it) && it.ty().is_some_and(|ty| ty.is_index()));
    let number = Some(op.random().within(0..=4)).filter(|_| op.random().one_in(2));
    found.or_else(|| op.new_index(number))
}

fn dimension(op: &mut Draft) -> Option<RawValueId> {
    op.find_value(is_loop_variable).filter(|_| !op.random().one_in(6)).or_else(|| symbol(op))
}

/// Values for the dimensions of a map, and for its symbols.
fn variables(op: &mut Draft, map: &str) -> Option<[Vec<RawValueId>; 2]> {
    let map = op.context().as_map(op.choose_attribute(map)?)?;
    let dimensions = (0..map.dimensions).map(|_| dimension(op)).collect::<Option<_>>()?;
    Some([dimensions, (0..map.symbols).map(|_| symbol(op)).collect::<Option<_>>()?])
}

fn applied(op: &mut Draft, map: &str) -> Option<()> {
    let [dimensions, symbols] = variables(op, map)?;
    op.set_values("dimensions", &dimensions)?;
    op.set_values("symbols", &symbols)
}

/// Each index is a dimension, which may be shifted or scaled.
fn access(op: &mut Draft, memref: &str, map: &str, indices: &str) -> Option<()> {
    let rank = op.choose_shaped(memref, 0)?.rank();
    let names = Vec::from_iter((0..rank).map(|it| format!("d{it}")));
    let changes = ["", "", "", " + 1", " * 2", " floordiv 2", " mod 2"];
    let results = names.iter().map(|name| Some(format!("{name}{}", op.random().pick(&changes)?)));
    let results = results.collect::<Option<Vec<_>>>()?;
    op.set_text(map, &format!("affine_map<({}) -> ({})>", names.join(", "), results.join(", ")))?;
    let values = variables(op, map)?.concat();
    op.set_values(indices, &values)
}

fn for_loop(op: &mut Draft) -> Option<()> {
    let bounds = [
        ("lowerBoundMap", "lowerBoundOperands", 0..=1),
        ("upperBoundMap", "upperBoundOperands", 1..=8),
    ];
    for (map, operands, usual) in bounds {
        let constant = format!("() -> ({})", op.random().within(usual));
        let others = ["()[s0] -> (s0)", "(d0)[s0] -> (d0 + 2, s0)"];
        let text = op.random().pick(&others).filter(|_| op.random().one_in(4)).unwrap_or(&constant);
        op.set_text(map, &format!("affine_map<{text}>"))?;
        let values = variables(op, map)?.concat();
        op.set_values(operands, &values)?;
    }
    let step = op.random().pick(&[1, 1, 2, 3])?;
    op.set_integer("step", step)
}

fn parallel(op: &mut Draft) -> Option<()> {
    let count = 1 + op.random().below(2);
    for (side, is_upper) in [("lower", false), ("upper", true)] {
        let bounds = (0..count).map(|_| if is_upper { op.any_size() } else { 0 }.to_string());
        let map = format!("affine_map<() -> ({})>", Vec::from_iter(bounds).join(", "));
        op.set_text(&format!("{side}BoundsMap"), &map)?;
        op.set_text(&format!("{side}BoundsGroups"), &format!("dense<1> : tensor<{count}xi32>"))?;
    }
    op.set_integers("steps", &vec![1; count])?;
    op.set_types("variables", vec![op.scalar("index")?; count])?;
    let reduction = op.random().pick(&[None, Some(("addf", "f32")), Some(("muli", "i32"))])?;
    op.set_cases("reductions", reduction.map(|it| it.0).as_slice())?;
    op.set_types("results", reduction.and_then(|it| op.scalar(it.1)))
}

fn basis(op: &mut Draft) -> Option<()> {
    let sizes = [op.any_size(), op.random().pick(&[1, 2, 4, DYNAMIC])?];
    let count = sizes.len() + op.random().below(2);
    op.set_mixed("static_basis", "dynamic_basis", &sizes)?;
    op.set_types("multi_index", vec![op.scalar("index")?; count])
}
