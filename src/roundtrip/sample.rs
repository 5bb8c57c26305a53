//! Compares affine expressions by their values, since parsing simplifies their structure.

use rustc_hash::FxHashMap;

use crate::ir::constant::{Context, Expression, ExpressionId, Operator};

/// The number of points at which expressions are evaluated.
const POINTS: usize = 8;

pub type SampleCache = FxHashMap<ExpressionId, [i64; POINTS]>;

/// Evaluates an expression at a few fixed points. Variables get the same values if `number` maps
/// them to the same number. The values are positive, since MLIR simplifies as if no divisor were
/// negative.
pub fn sample(
    context: &Context,
    id: ExpressionId,
    number: &impl Fn(Variable) -> i64,
    cache: &mut SampleCache,
) -> [i64; POINTS] {
    if let Some(&values) = cache.get(&id) {
        return values;
    }
    let variable = |variable| {
        std::array::from_fn(|point| (number(variable) + 3) * (7919 * point as i64 + 13) % 1009 + 1)
    };
    let values = match context.expression(id) {
        Expression::Constant(value) => [value; POINTS],
        Expression::Dimension(index) => variable(Variable { index, is_symbol: false }),
        Expression::Symbol(index) => variable(Variable { index, is_symbol: true }),
        Expression::Binary(operator, left, right) => {
            let [left, right] = crate::stack::with_room(|| {
                [left, right].map(|side| sample(context, side, number, cache))
            });
            std::array::from_fn(|point| apply(operator, left[point], right[point]).unwrap_or(0))
        }
    };
    cache.insert(id, values);
    values
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub index: u32,
    pub is_symbol: bool,
}

/// Shares no code with the simplifier, whose results it checks.
fn apply(operator: Operator, left: i64, right: i64) -> Option<i64> {
    let floor = |left: i64| {
        let is_rounded_up = right < 0 && left.checked_rem_euclid(right)? != 0;
        Some(left.checked_div_euclid(right)? - i64::from(is_rounded_up))
    };
    match operator {
        Operator::Add => Some(left.wrapping_add(right)),
        Operator::Multiply => Some(left.wrapping_mul(right)),
        Operator::Modulo => left.checked_rem_euclid(right),
        Operator::FloorDivide => floor(left),
        Operator::CeilDivide => floor(left.checked_neg()?)?.checked_neg(),
    }
}
