//! Affine expressions, simplified as they are built, to the same forms as in mlir-opt.

use super::Context;
use crate::stack;

crate::ir::id! { ExpressionId }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Multiply,
    Modulo,
    FloorDivide,
    CeilDivide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expression {
    Constant(i64),
    Dimension(u32),
    Symbol(u32),
    Binary(Operator, ExpressionId, ExpressionId),
}

pub struct ExpressionFacts {
    has_dimensions: bool,
    /// The largest number known to divide the expression.
    divisor: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dimensions: u32,
    pub symbols: u32,
    pub results: Vec<ExpressionId>,
}

use Expression::*;
use Operator::*;

fn greatest_common_divisor(left: u64, right: u64) -> u64 {
    if right == 0 { left } else { greatest_common_divisor(right, left % right) }
}

fn floor_divide(left: i64, right: i64) -> Option<i64> {
    Some(left.checked_div(right)? - i64::from(left % right != 0 && (left < 0) != (right < 0)))
}

impl Context {
    pub fn expression(&self, id: ExpressionId) -> Expression {
        self.expressions.get(id.index()).0
    }

    pub fn has_dimensions(&self, id: ExpressionId) -> bool {
        self.expressions.get(id.index()).1.has_dimensions
    }

    fn divisor(&self, id: ExpressionId) -> u64 {
        self.expressions.get(id.index()).1.divisor
    }

    fn is_multiple(&self, id: ExpressionId, factor: i64) -> bool {
        self.divisor(id).is_multiple_of(factor.unsigned_abs())
    }

    /// Interns an expression without simplifying it.
    pub fn intern_expression(&self, expression: Expression) -> ExpressionId {
        ExpressionId::new(self.expressions.intern(expression, |&expression| match expression {
            Constant(value) => {
                ExpressionFacts { has_dimensions: false, divisor: value.unsigned_abs() }
            }
            Dimension(_) | Symbol(_) => {
                ExpressionFacts { has_dimensions: matches!(expression, Dimension(_)), divisor: 1 }
            }
            Binary(operator, left, right) => ExpressionFacts {
                has_dimensions: self.has_dimensions(left) || self.has_dimensions(right),
                divisor: match (operator, self.constant(right)) {
                    (Multiply, _) => {
                        self.divisor(left).checked_mul(self.divisor(right)).unwrap_or(1)
                    }
                    (Add | Modulo, _) => {
                        greatest_common_divisor(self.divisor(left), self.divisor(right))
                    }
                    (_, Some(by)) if by != 0 && self.is_multiple(left, by) => {
                        self.divisor(left) / by.unsigned_abs()
                    }
                    _ => 1,
                },
            },
        }))
    }

    pub fn constant(&self, id: ExpressionId) -> Option<i64> {
        if let Constant(value) = self.expression(id) { Some(value) } else { None }
    }

    /// Matches `x operator c` for a constant `c`, and returns `x` and `c`.
    pub fn with_constant(
        &self,
        id: ExpressionId,
        operator: Operator,
    ) -> Option<(ExpressionId, i64)> {
        let (left, right) = self.operands(id, operator)?;
        Some((left, self.constant(right)?))
    }

    fn operands(
        &self,
        id: ExpressionId,
        operator: Operator,
    ) -> Option<(ExpressionId, ExpressionId)> {
        match self.expression(id) {
            Binary(actual, left, right) if actual == operator => Some((left, right)),
            _ => None,
        }
    }

    pub fn by_constant(&self, operator: Operator, left: ExpressionId, right: i64) -> ExpressionId {
        self.combine(operator, left, self.intern_expression(Constant(right)))
    }

    pub fn combine(
        &self,
        operator: Operator,
        left: ExpressionId,
        right: ExpressionId,
    ) -> ExpressionId {
        let simpler =
            stack::with_room(|| match (operator, self.constant(left), self.constant(right)) {
                (_, Some(left), Some(right)) => {
                    fold(operator, left, right).map(|value| self.intern_expression(Constant(value)))
                }
                (Add | Multiply, ..) if self.belongs_right(left, right) => {
                    Some(self.combine(operator, right, left))
                }
                (Add, ..) => self.simpler_sum(left, right),
                (Multiply, ..) => self.simpler_product(left, right),
                (Modulo, _, Some(modulus @ 1..)) => self.simpler_remainder(left, modulus),
                (FloorDivide | CeilDivide, _, Some(divisor)) if divisor != 0 => {
                    self.simpler_quotient(operator, left, divisor)
                }
                _ => None,
            });
        simpler.unwrap_or_else(|| {
            let is_commutative = matches!(operator, Add | Multiply);
            let (left, right) = if is_commutative && self.is_out_of_order(left, right) {
                (right, left)
            } else {
                (left, right)
            };
            self.intern_expression(Binary(operator, left, right))
        })
    }

    /// Constants go last, and symbols after dimensions.
    fn belongs_right(&self, left: ExpressionId, right: ExpressionId) -> bool {
        self.constant(left).is_some() || (!self.has_dimensions(left) && self.has_dimensions(right))
    }

    fn is_out_of_order(&self, left: ExpressionId, right: ExpressionId) -> bool {
        match (self.expression(left), self.expression(right)) {
            (Dimension(left), Dimension(right)) | (Symbol(left), Symbol(right)) => left > right,
            _ => false,
        }
    }

    fn simpler_sum(&self, left: ExpressionId, right: ExpressionId) -> Option<ExpressionId> {
        let offset = self.with_constant(left, Add);
        match (offset, self.constant(right)) {
            (_, Some(0)) => return Some(left),
            (Some((rest, first)), Some(second)) => {
                return Some(self.by_constant(Add, rest, first.checked_add(second)?));
            }
            _ => {}
        }
        let scaled = |term| self.with_constant(term, Multiply).unwrap_or((term, 1));
        let ((first, first_factor), (second, second_factor)) = (scaled(left), scaled(right));
        if first == second {
            return Some(self.by_constant(
                Multiply,
                first,
                first_factor.checked_add(second_factor)?,
            ));
        }
        if let Some((rest, offset)) = offset {
            return Some(self.by_constant(Add, self.combine(Add, rest, right), offset));
        }
        if let Some(modulus) = self.modulus_of_difference(left, right) {
            return Some(self.combine(Modulo, left, modulus));
        }
        let (rest, last) = self.operands(left, Add)?;
        let modulus = self
            .modulus_of_difference(last, right)
            .filter(|&modulus| self.constant(modulus).is_none())?;
        Some(self.combine(Add, rest, self.combine(Modulo, last, modulus)))
    }

    /// Returns `q` if `subtracted` is `-(x floordiv q) * q`, so that `x + subtracted` is `x mod q`.
    fn modulus_of_difference(
        &self,
        x: ExpressionId,
        subtracted: ExpressionId,
    ) -> Option<ExpressionId> {
        let (scaled, factor) = self.with_constant(subtracted, Multiply)?;
        let (quotient, modulus) = match self.operands(scaled, Multiply) {
            Some(product) if factor == -1 => product,
            _ => (
                scaled,
                self.intern_expression(Constant(factor.checked_neg().filter(|&it| it > 0)?)),
            ),
        };
        (self.operands(quotient, FloorDivide) == Some((x, modulus))).then_some(modulus)
    }

    fn simpler_product(&self, left: ExpressionId, right: ExpressionId) -> Option<ExpressionId> {
        match (self.with_constant(left, Multiply), self.constant(right)) {
            (_, Some(1)) => Some(left),
            (_, Some(0)) => Some(right),
            (Some((rest, first)), Some(second)) => {
                Some(self.by_constant(Multiply, rest, first.checked_mul(second)?))
            }
            (Some((rest, factor)), None) => {
                Some(self.by_constant(Multiply, self.combine(Multiply, rest, right), factor))
            }
            (None, _) => None,
        }
    }

    fn simpler_quotient(
        &self,
        operator: Operator,
        left: ExpressionId,
        divisor: i64,
    ) -> Option<ExpressionId> {
        if divisor == 1 {
            return Some(left);
        }
        if let Some((rest, factor)) = self.with_constant(left, Multiply) {
            return (factor.checked_rem(divisor)? == 0)
                .then(|| self.by_constant(Multiply, rest, factor / divisor));
        }
        let (first, second) = self.operands(left, Add).filter(|_| operator == FloorDivide)?;
        (self.is_multiple(first, divisor) || self.is_multiple(second, divisor)).then(|| {
            self.combine(
                Add,
                self.by_constant(operator, first, divisor),
                self.by_constant(operator, second, divisor),
            )
        })
    }

    fn simpler_remainder(&self, left: ExpressionId, modulus: i64) -> Option<ExpressionId> {
        if self.is_multiple(left, modulus) {
            return Some(self.intern_expression(Constant(0)));
        }
        let rest = match self.expression(left) {
            Binary(Add, multiple, rest) | Binary(Add, rest, multiple)
                if self.is_multiple(multiple, modulus) =>
            {
                rest
            }
            Binary(Modulo, rest, inner)
                if self.constant(inner).is_some_and(|inner| inner >= 1 && inner % modulus == 0) =>
            {
                rest
            }
            _ => return None,
        };
        Some(self.by_constant(Modulo, rest, modulus))
    }

    /// The map that selects the last `results` of its `dimensions`, as in `(d0, d1) -> (d1)`.
    pub fn minor_identity(&self, dimensions: u32, results: u32) -> AffineMap {
        let results = (dimensions.saturating_sub(results)..dimensions)
            .map(|index| self.intern_expression(Dimension(index)));
        AffineMap { dimensions, symbols: 0, results: results.collect() }
    }

    pub fn is_identity(&self, map: &AffineMap) -> bool {
        map.results.len() == map.dimensions as usize
            && (0..)
                .zip(&map.results)
                .all(|(index, &result)| self.expression(result) == Dimension(index))
    }
}

pub fn fold(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Add => left.checked_add(right),
        Multiply => left.checked_mul(right),
        Modulo => (right > 0).then(|| left.rem_euclid(right)),
        FloorDivide => floor_divide(left, right),
        CeilDivide => floor_divide(left, right).map(|floor| floor + i64::from(left % right != 0)),
    }
}
