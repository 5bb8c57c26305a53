//! Proposes affine maps.

use super::Wish;
use crate::dialect::FormulaFunction::{Dimensions, Length, Symbols};
use crate::ir::constant::{AffineMap, Expression, ExpressionId, Operator};
use crate::synthesis::build::Builder;

/// The most dimensions, symbols or results that a wish is granted.
const LARGEST: i128 = 16;

impl Builder<'_> {
    pub fn affine_map(&mut self, wish: &Wish) -> Option<AffineMap> {
        let [dimensions, symbols, results] =
            [(Dimensions, 1..=2), (Symbols, 0..=1), (Length, 1..=2)].map(|(part, usual)| {
                self.number(&wish.get(part).cloned().unwrap_or_default(), usual)
            });
        [dimensions, symbols, results].iter().all(|it| (0..=LARGEST).contains(it)).then_some(())?;
        let (dimensions, symbols) = (dimensions as u32, symbols as u32);
        let results = (0..results).map(|_| self.expression(dimensions, symbols, 2)).collect();
        Some(AffineMap { dimensions, symbols, results })
    }

    fn expression(&mut self, dimensions: u32, symbols: u32, depth: usize) -> ExpressionId {
        use Operator::*;
        let context = self.context;
        if depth == 0 || self.random.one_in(2) {
            let variable = self.random.below((2 * (dimensions + symbols) + 1) as usize) as u32 / 2;
            return context.intern_expression(match variable.checked_sub(dimensions) {
                None => Expression::Dimension(variable),
                Some(symbol) if symbol < symbols => Expression::Symbol(symbol),
                Some(_) => Expression::Constant(self.random.within(0..=3)),
            });
        }
        let left = self.expression(dimensions, symbols, depth - 1);
        match [Add, Add, Multiply, Modulo, FloorDivide, CeilDivide][self.random.below(6)] {
            Add => context.combine(Add, left, self.expression(dimensions, symbols, depth - 1)),
            operator => context.by_constant(operator, left, self.random.within(2..=4)),
        }
    }
}
