//! How the generator makes loops.

use crate::ir::constant::DYNAMIC;
use crate::synthesis::{Contents, Draft, Recipes, RegionPlan};

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            // The other loops take any values of any integer type.
            "for" => |op| if op.random().one_in(4) { Some(()) } else { bounds(op, 1) },
            "parallel" => parallel,
            "reduce" => |op| {
                let combine = |ty| RegionPlan {
                    contents: Contents::Any,
                    ..RegionPlan::scalar(vec![ty; 2], vec![ty])
                };
                let types = op.choose("operands")?;
                op.set_regions("reductions", types.into_iter().map(combine))
            },
            "forall" => forall,
            "forall.in_parallel" => |op| {
                let first = Some("tensor.parallel_insert_slice");
                op.set_regions(
                    "region",
                    [RegionPlan { contents: Contents::Nothing, first, ..RegionPlan::default() }],
                )
            },
            _ => return None,
        })
    },
    ..Recipes::new("scf")
};

/// Mostly constant bounds, so that passes know the trip count.
fn bounds(op: &mut Draft, count: usize) -> Option<()> {
    for (field, usual) in [("lowerBound", 0..=1), ("upperBound", 0..=8), ("step", 1..=2)] {
        let bound = |_| {
            let number = Some(op.random().within(usual.clone())).filter(|_| !op.random().one_in(5));
            op.new_index(number)
        };
        let values = (0..count).map(bound).collect::<Option<Vec<_>>>()?;
        op.set_values(field, &values)?;
    }
    Some(())
}

fn parallel(op: &mut Draft) -> Option<()> {
    let count = 1 + op.random().below(2);
    bounds(op, count)?;
    let (arguments, yields) = (vec![op.scalar("index")?; count], Some(op.choose("results")?));
    op.set_regions("region", [RegionPlan { arguments, yields, ..RegionPlan::default() }])
}

fn forall(op: &mut Draft) -> Option<()> {
    let sizes = [op.any_size(), op.random().pick(&[1, 2, DYNAMIC])?];
    let sizes = &sizes[..1 + op.random().below(2)];
    op.set_mixed("staticLowerBound", "dynamicLowerBound", &vec![0; sizes.len()])?;
    op.set_mixed("staticUpperBound", "dynamicUpperBound", sizes)?;
    op.set_mixed("staticStep", "dynamicStep", &vec![1; sizes.len()])?;
    let shared =
        op.may_draw("tensor.parallel_insert_slice").then(|| op.choose_shaped("results", 1));
    op.set_types("results", shared.flatten().map(|it| it.ty))
}
