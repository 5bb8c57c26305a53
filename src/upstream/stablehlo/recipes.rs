//! The operations that the generator can make. The grammar has their syntax, but hardly any rules.

use crate::synthesis::{Draft, Recipes, Rules};
use crate::upstream::interfaces::elementwise::{
    BOOLEANS, FLOATS, INTEGERS, NUMBERS, alike, concatenate, constant, converting, reshaping,
    select, set_all, tensor_of, transpose,
};
use crate::upstream::interfaces::sizes::product;

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "atan2"
            | "cbrt"
            | "ceil"
            | "cosine"
            | "exponential"
            | "exponential_minus_one"
            | "floor"
            | "log"
            | "log_plus_one"
            | "logistic"
            | "round_nearest_afz"
            | "round_nearest_even"
            | "rsqrt"
            | "sine"
            | "sqrt"
            | "tan"
            | "tanh" => |op| alike(op, FLOATS),
            "and"
            | "count_leading_zeros"
            | "not"
            | "or"
            | "popcnt"
            | "shift_left"
            | "shift_right_arithmetic"
            | "shift_right_logical"
            | "xor" => |op| alike(op, INTEGERS),
            "abs"
            | "add"
            | "clamp"
            | "divide"
            | "maximum"
            | "minimum"
            | "multiply"
            | "negate"
            | "power"
            | "remainder"
            | "sign"
            | "subtract"
            | "optimization_barrier" => |op| alike(op, NUMBERS),
            "convert" => |op| converting(op, NUMBERS, &["f32", "i32", "bf16", "i8", "i1"]),
            "is_finite" => |op| converting(op, FLOATS, BOOLEANS),
            "compare" => {
                |op| op.set("compare_type", None).and_then(|()| converting(op, NUMBERS, BOOLEANS))
            }
            "select" => |op| select(op, "pred"),
            "constant" => |op| constant(op, "output", "value"),
            "iota" => |op| op.set_integer("iota_dimension", 0).and_then(|()| alike(op, NUMBERS)),
            "reverse" => |op| op.set_integers("dimensions", &[0]).and_then(|()| alike(op, NUMBERS)),
            "transpose" => |op| transpose(op, "permutation"),
            "concatenate" => |op| concatenate(op, "inputs", "dimension"),
            "reshape" => |op| {
                reshaping(op, |op, sizes| Some([product(sizes), 1][..=op.random().below(2)].into()))
            },
            "broadcast_in_dim" => |op| reshaping(op, broadcast),
            "slice" => |op| reshaping(op, slice),
            "dot_general" => dot_general,
            _ => return None,
        })
    },
    rules: Rules::InRecipes,
    takes: |context, ty| {
        context.ty(ty).element().is_some_and(|it| Some(it) != context.scalar_type("index"))
    },
    ..Recipes::new("stablehlo")
};

fn broadcast(op: &mut Draft, sizes: &[i64]) -> Option<Vec<i64>> {
    op.set_integers("broadcast_dimensions", &Vec::from_iter(1..=sizes.len() as i64))?;
    Some([&[op.any_size()], sizes].concat()).filter(|it| it.len() <= 4)
}

fn slice(op: &mut Draft, sizes: &[i64]) -> Option<Vec<i64>> {
    let starts = Vec::from_iter(sizes.iter().map(|&size| op.random().within(0..=size - 1)));
    op.set_integers("start_indices", &starts)?;
    op.set_integers("limit_indices", sizes)?;
    op.set_integers("strides", &vec![1; sizes.len()])?;
    Some(sizes.iter().zip(starts).map(|(size, start)| size - start).collect())
}

fn dot_general(op: &mut Draft) -> Option<()> {
    let (left, columns) = (tensor_of(op, NUMBERS)?, op.any_size());
    let (&inner, outer) = left.sizes.split_last()?;
    set_all(op, left.ty, op.resized(&left, &[outer, &[columns]].concat()))?;
    op.set_type("rhs", op.resized(&left, &[inner, columns]))?;
    let numbers =
        format!("lhs_contracting_dimensions = [{}], rhs_contracting_dimensions = [0]", outer.len());
    op.set_text("dot_dimension_numbers", &format!("#stablehlo.dot<{numbers}>"))
}
