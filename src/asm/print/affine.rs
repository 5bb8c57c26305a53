use super::Printer;
use crate::ir::RawValueId;
use crate::ir::constant::{AffineMap, Expression, ExpressionId, Operator};

/// The indices of the values to print for a map's dimensions and symbols, in place of `d0` and
/// `s0`.
pub type Operands<'a> = Option<(&'a [u32], &'a [u32])>;

impl Printer<'_> {
    fn variables(&mut self, map: &AffineMap) {
        self.enclosed(["(", ")"], 0..map.dimensions, |printer, index| {
            printer.enclosed(["d", ""], [index], Self::number)
        });
        if map.symbols > 0 {
            self.enclosed(["[", "]"], 0..map.symbols, |printer, index| {
                printer.enclosed(["s", ""], [index], Self::number)
            });
        }
    }

    pub(super) fn affine_map(&mut self, map: &AffineMap) {
        self.enclosed(["affine_map<", ">"], [map], Self::bare_map);
    }

    pub(super) fn bare_map(&mut self, map: &AffineMap) {
        self.variables(map);
        self.enclosed([" -> (", ")"], &map.results, |printer, &result| {
            printer.expression(result, None, false)
        });
    }

    pub(super) fn integer_set(&mut self, map: &AffineMap, equalities: &[bool]) {
        self.text("affine_set<");
        self.variables(map);
        self.enclosed(
            [" : (", ")>"],
            map.results.iter().zip(equalities),
            |printer, (&result, &is_equality)| {
                printer.expression(result, None, false);
                printer.text(if is_equality { " == 0" } else { " >= 0" });
            },
        );
    }

    /// Prints an expression. If `is_operand`, a binary expression is parenthesized.
    pub(super) fn expression(&mut self, id: ExpressionId, operands: Operands, is_operand: bool) {
        let value = |values: &[u32], index: u32| {
            values.get(index as usize).map(|&value| RawValueId::new(value as usize))
        };
        match (self.context.expression(id), operands) {
            _ if self.is_stopped() => {}
            (Expression::Constant(constant), _) => self.number(constant),
            (Expression::Dimension(index), None) => self.enclosed(["d", ""], [index], Self::number),
            (Expression::Symbol(index), None) => self.enclosed(["s", ""], [index], Self::number),
            (Expression::Dimension(index), Some((dimensions, _))) => {
                self.list(value(dimensions, index), Self::value)
            }
            (Expression::Symbol(index), Some((_, symbols))) => {
                self.enclosed(["symbol(", ")"], value(symbols, index), Self::value)
            }
            (Expression::Binary(operator, left, right), _) => {
                self.text(if is_operand { "(" } else { "" });
                crate::stack::with_room(|| self.binary(operator, [left, right], operands));
                self.text(if is_operand { ")" } else { "" });
            }
        }
    }

    fn binary(&mut self, operator: Operator, [left, right]: [ExpressionId; 2], operands: Operands) {
        let context = self.context;
        let sign = match operator {
            Operator::Add => return self.sum(left, right, operands),
            Operator::Multiply if context.constant(right) == Some(-1) => {
                self.text("-");
                return self.expression(left, operands, true);
            }
            Operator::Multiply => " * ",
            Operator::Modulo => " mod ",
            Operator::FloorDivide => " floordiv ",
            Operator::CeilDivide => " ceildiv ",
        };
        self.expression(left, operands, true);
        self.text(sign);
        self.expression(right, operands, true);
    }

    fn sum(&mut self, left: ExpressionId, right: ExpressionId, operands: Operands) {
        let context = self.context;
        self.expression(left, operands, false);
        match (context.with_constant(right, Operator::Multiply), context.constant(right)) {
            (Some((term, factor @ ..0)), _) => {
                self.text(" - ");
                self.expression(
                    term,
                    operands,
                    factor < -1
                        || matches!(
                            context.expression(term),
                            Expression::Binary(Operator::Add, ..)
                        ),
                );
                if factor < -1 {
                    self.enclosed([" * ", ""], [factor.unsigned_abs()], Self::number);
                }
            }
            (_, Some(constant @ ..0)) => {
                self.enclosed([" - ", ""], [constant.unsigned_abs()], Self::number)
            }
            _ => {
                self.text(" + ");
                self.expression(right, operands, false);
            }
        }
    }
}
