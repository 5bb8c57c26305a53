//! `arith` on integers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};

use super::{Compiled, Translator};
use crate::exec::layout::ValueLayout;

/// In the order of the predicates of `arith.cmpi` and `llvm.icmp`.
const COMPARISONS: [IntCC; 10] = [
    IntCC::Equal,
    IntCC::NotEqual,
    IntCC::SignedLessThan,
    IntCC::SignedLessThanOrEqual,
    IntCC::SignedGreaterThan,
    IntCC::SignedGreaterThanOrEqual,
    IntCC::UnsignedLessThan,
    IntCC::UnsignedLessThanOrEqual,
    IntCC::UnsignedGreaterThan,
    IntCC::UnsignedGreaterThanOrEqual,
];

impl Translator<'_, '_, '_, '_> {
    /// Translates the integer op `arith.<name>`. `None` if there is no such op.
    pub fn integer(&mut self, name: &str) -> Option<Compiled<Vec<Value>>> {
        let name = name.strip_prefix("arith.")?;
        Some(match name {
            "extsi" | "extui" => self.resize(name == "extsi", u32::lt),
            "trunci" => self.resize(false, u32::gt),
            "index_cast" | "index_castui" => self.resize(name == "index_cast", |_, _| true),
            "addi" | "subi" | "muli" | "andi" | "ori" | "xori" | "shli" | "shrui" | "minui"
            | "maxui" | "divui" | "remui" | "ceildivui" | "addui_extended" | "mului_extended" => {
                self.binary(name, false)
            }
            "shrsi" | "minsi" | "maxsi" | "divsi" | "remsi" | "ceildivsi" | "floordivsi"
            | "mulsi_extended" => self.binary(name, true),
            _ => return None,
        })
    }

    pub fn compare_integers(&mut self) -> Compiled<Vec<Value>> {
        let ((left, right, kind), predicate) = (self.pair()?, self.predicate()?);
        self.require(!kind.is_float() && self.result_kind()?.width() == Some(1))?;
        let comparison = *self.found(COMPARISONS.get(predicate))?;
        let holds = self.compare(comparison, [left, right], kind.width().unwrap_or(64));
        Ok(vec![self.emit.widened(holds)])
    }

    /// Sign-extends both operands for any predicate, since that preserves unsigned order too.
    pub fn compare(&mut self, comparison: IntCC, values: [Value; 2], width: u32) -> Value {
        let [left, right] = values.map(|value| self.emit.sign_extended(value, width));
        self.emit.ins().icmp(comparison, left, right)
    }

    fn resize(&mut self, is_signed: bool, fits: fn(&u32, &u32) -> bool) -> Compiled<Vec<Value>> {
        let (value, kind) = self.operand(0)?;
        let (from, to) = self.found(kind.width().zip(self.result_kind()?.width()))?;
        self.require(fits(&from, &to))?;
        let value = if is_signed { self.emit.sign_extended(value, from) } else { value };
        Ok(vec![self.emit.truncated(value, to)])
    }

    fn binary(&mut self, name: &str, is_signed: bool) -> Compiled<Vec<Value>> {
        let (mut left, mut right, kind) = self.pair()?;
        let width = self.found(kind.width())?;
        let second = if name == "addui_extended" { 1 } else { width };
        let results = self.layouts(self.operation.results())?;
        self.require(
            results
                .iter()
                .flat_map(ValueLayout::kinds)
                .zip([width, second])
                .all(|(kind, width)| kind.width() == Some(width)),
        )?;
        if is_signed {
            [left, right] = [left, right].map(|value| self.emit.sign_extended(value, width));
        }
        let ins = self.emit.ins();
        let result = match name {
            "addi" | "addui_extended" => ins.iadd(left, right),
            "subi" => ins.isub(left, right),
            "muli" | "mului_extended" | "mulsi_extended" => ins.imul(left, right),
            "andi" => ins.band(left, right),
            "ori" => ins.bor(left, right),
            "xori" => ins.bxor(left, right),
            "shli" => ins.ishl(left, right),
            "shrui" => ins.ushr(left, right),
            "shrsi" => ins.sshr(left, right),
            "minui" => ins.umin(left, right),
            "maxui" => ins.umax(left, right),
            "minsi" => ins.smin(left, right),
            "maxsi" => ins.smax(left, right),
            _ => self.divide(name, [left, right], width, is_signed),
        };
        let low = self.emit.truncated(result, width);
        Ok(match name {
            "addui_extended" => {
                let has_carried = self.emit.ins().icmp(IntCC::UnsignedLessThan, low, left);
                vec![low, self.emit.widened(has_carried)]
            }
            "mului_extended" | "mulsi_extended" => {
                // Shifting one factor to the top of its register puts the high `width` bits of the
                // product in the upper half of the 128-bit result.
                let spare = self.emit.number((64 - width).into());
                let raised = self.emit.ins().ishl(left, spare);
                let ins = self.emit.ins();
                let high =
                    if is_signed { ins.smulhi(raised, right) } else { ins.umulhi(raised, right) };
                vec![low, self.emit.truncated(high, width)]
            }
            _ => vec![low],
        })
    }

    fn divide(
        &mut self,
        name: &str,
        [left, right]: [Value; 2],
        width: u32,
        is_signed: bool,
    ) -> Value {
        self.trap_unless(right, "divides by zero");
        let ins = self.emit.ins();
        let remainder = if is_signed { ins.srem(left, right) } else { ins.urem(left, right) };
        if name.starts_with("rem") {
            return remainder;
        }
        if is_signed {
            let [least, minus_one] = [-1 << (width - 1), -1].map(|number| self.emit.number(number));
            let (is_least, negates) = (
                self.emit.ins().icmp(IntCC::Equal, left, least),
                self.emit.ins().icmp(IntCC::Equal, right, minus_one),
            );
            let overflows = self.emit.ins().band(is_least, negates);
            self.trap_if(overflows, "overflows");
        }
        let ins = self.emit.ins();
        let quotient = if is_signed { ins.sdiv(left, right) } else { ins.udiv(left, right) };
        // The machine rounds towards zero. An inexact quotient needs a step of one for `ceildiv` if
        // it is positive, and for `floordiv` if it is negative.
        let [if_positive, if_negative] = match name {
            "ceildivui" => [1, 1],
            "ceildivsi" => [1, 0],
            "floordivsi" => [0, -1],
            _ => return quotient,
        }
        .map(|step| self.emit.number(step));
        let (zero, signs) = (self.emit.number(0), self.emit.ins().bxor(left, right));
        let is_negative = self.emit.ins().icmp(IntCC::SignedLessThan, signs, zero);
        let step = self.emit.ins().select(is_negative, if_negative, if_positive);
        let step = self.emit.ins().select(remainder, step, zero);
        self.emit.ins().iadd(quotient, step)
    }
}
