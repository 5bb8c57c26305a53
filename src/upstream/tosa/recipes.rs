//! The operations that the generator can make. Most rules of the others are in C++ traits.

use crate::synthesis::{Draft, Recipes, Rules};
use crate::upstream::interfaces::elementwise::{
    BOOLEANS, FLOATS, INTEGERS, NUMBERS, alike, concatenate, constant, converting, reshaping,
    select, transpose,
};

pub const RECIPES: Recipes = Recipes {
    operations: |name| {
        Some(match name {
            "ceil" | "cos" | "erf" | "exp" | "floor" | "log" | "pow" | "reciprocal" | "rsqrt"
            | "sigmoid" | "sin" | "tanh" => |op| alike(op, FLOATS),
            "arithmetic_right_shift"
            | "bitwise_and"
            | "bitwise_not"
            | "bitwise_or"
            | "bitwise_xor"
            | "clz"
            | "intdiv"
            | "logical_left_shift"
            | "logical_right_shift" => |op| alike(op, INTEGERS),
            "logical_and" | "logical_not" | "logical_or" | "logical_xor" => {
                |op| alike(op, BOOLEANS)
            }
            "abs" | "add" | "identity" | "maximum" | "minimum" | "sub" => |op| alike(op, NUMBERS),
            "equal" | "greater" | "greater_equal" => |op| converting(op, NUMBERS, BOOLEANS),
            "cast" => |op| converting(op, NUMBERS, &["f32", "i32", "f16", "i8", "i1"]),
            "select" => |op| select(op, "input1"),
            "const" => |op| constant(op, "output", "values"),
            "reverse" => |op| op.set_integer("axis", 0).and_then(|()| alike(op, NUMBERS)),
            "transpose" => |op| transpose(op, "perms"),
            "concat" => |op| concatenate(op, "input1", "axis"),
            "reduce_max" | "reduce_min" | "reduce_product" | "reduce_sum" => {
                |op| reshaping(op, reduce)
            }
            _ => return None,
        })
    },
    rules: Rules::InRecipes,
    ..Recipes::new("tosa")
};

fn reduce(op: &mut Draft, sizes: &[i64]) -> Option<Vec<i64>> {
    let (mut sizes, axis) = (sizes.to_vec(), op.random().below(sizes.len()));
    sizes[axis] = 1;
    op.set_integer("axis", axis as i64).map(|()| sizes)
}
