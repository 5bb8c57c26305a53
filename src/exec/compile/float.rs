//! `arith` on floats.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value, types};

use super::{Compiled, Translator};
use crate::exec::layout::RegisterKind;
use crate::exec::runtime;
use crate::exec::symbol::unsupported;

/// For each predicate of `arith.cmpf`, the comparisons whose disjunction gives it, and whether to
/// negate that. Only comparisons that every Cranelift backend has are used.
const COMPARISONS: [(&[FloatCC], bool); 16] = {
    use FloatCC::*;
    [
        (&[], false),
        (&[Equal], false),
        (&[GreaterThan], false),
        (&[GreaterThanOrEqual], false),
        (&[LessThan], false),
        (&[LessThanOrEqual], false),
        (&[LessThan, GreaterThan], false),
        (&[Ordered], false),
        (&[LessThan, GreaterThan], true),
        (&[LessThanOrEqual], true),
        (&[LessThan], true),
        (&[GreaterThanOrEqual], true),
        (&[GreaterThan], true),
        (&[Equal], true),
        (&[Ordered], true),
        (&[], true),
    ]
};

impl Translator<'_, '_, '_, '_> {
    /// Translates the float op `arith.<name>`. `None` if there is no such op.
    pub fn float(&mut self, name: &str) -> Option<Compiled<Vec<Value>>> {
        let name = name.strip_prefix("arith.")?;
        let result = match name {
            "addf" | "subf" | "mulf" | "divf" | "remf" | "maximumf" | "minimumf" | "maxnumf"
            | "minnumf" => self.float_binary(name),
            "negf" | "extf" | "truncf" | "sitofp" | "uitofp" | "fptosi" | "fptoui" | "bitcast" => {
                self.unary(name)
            }
            "cmpf" => self.compare_floats(),
            _ => return None,
        };
        Some(result.map(|result| vec![result]))
    }

    fn float_binary(&mut self, name: &str) -> Compiled<Value> {
        let (mut left, mut right, kind) = self.pair()?;
        self.require(kind.is_float())?;
        if name.ends_with("numf") {
            [left, right] = [[left, right], [right, left]].map(|[own, other]| {
                let is_nan = self.emit.ins().fcmp(FloatCC::Unordered, own, own);
                self.emit.ins().select(is_nan, other, own)
            });
        }
        let ins = self.emit.ins();
        Ok(match name {
            "addf" => ins.fadd(left, right),
            "subf" => ins.fsub(left, right),
            "mulf" => ins.fmul(left, right),
            "divf" => ins.fdiv(left, right),
            "maximumf" | "maxnumf" => ins.fmax(left, right),
            "minimumf" | "minnumf" => ins.fmin(left, right),
            _ => self.remainder([left, right], kind),
        })
    }

    /// A remainder is never rounded, so the `f64` helper gives the right result for `f32` too.
    fn remainder(&mut self, values: [Value; 2], kind: RegisterKind) -> Value {
        let is_narrow = kind == RegisterKind::F32;
        let values =
            values.map(|it| if is_narrow { self.emit.ins().fpromote(types::F64, it) } else { it });
        let wide =
            self.emit.call_helper(runtime::remainder as *const (), &values, &[types::F64])[0];
        if is_narrow { self.emit.ins().fdemote(types::F32, wide) } else { wide }
    }

    fn unary(&mut self, name: &str) -> Compiled<Value> {
        let ((value, from), to) = (self.operand(0)?, self.result_kind()?);
        if self.operation.attribute("roundingmode").is_some() {
            return Err(unsupported(self.operation, "has a rounding mode"));
        }
        let bits = |kind: RegisterKind| kind.width().unwrap_or(kind.stored().bits());
        Ok(match (name, from, to) {
            ("negf", ..) if from.is_float() => self.emit.ins().fneg(value),
            ("extf", RegisterKind::F32, RegisterKind::F64) => {
                self.emit.ins().fpromote(types::F64, value)
            }
            ("truncf", RegisterKind::F64, RegisterKind::F32) => {
                self.emit.ins().fdemote(types::F32, value)
            }
            ("sitofp", RegisterKind::Integer { width, .. }, _) if to.is_float() => {
                let signed = self.emit.sign_extended(value, width);
                self.emit.ins().fcvt_from_sint(to.held(), signed)
            }
            ("uitofp", RegisterKind::Integer { .. }, _) if to.is_float() => {
                self.emit.ins().fcvt_from_uint(to.held(), value)
            }
            ("fptosi", _, RegisterKind::Integer { width, .. }) if from.is_float() => {
                let wide = self.emit.ins().fcvt_to_sint_sat(types::I64, value);
                self.emit.truncated(wide, width)
            }
            ("fptoui", _, RegisterKind::Integer { width, .. }) if from.is_float() => {
                let wide = self.emit.ins().fcvt_to_uint_sat(types::I64, value);
                self.emit.truncated(wide, width)
            }
            ("bitcast", ..)
                if bits(from) == bits(to) && ![from, to].contains(&RegisterKind::Pointer) =>
            {
                let stored = self.emit.stored(value, from);
                let cast = self.emit.ins().bitcast(to.stored(), MemFlagsData::new(), stored);
                self.emit.held(cast, to)
            }
            _ => self.found(None)?,
        })
    }

    fn compare_floats(&mut self) -> Compiled<Value> {
        let ((left, right, kind), predicate) = (self.pair()?, self.predicate()?);
        self.require(kind.is_float() && self.result_kind()?.width() == Some(1))?;
        let &(comparisons, is_negated) = self.found(COMPARISONS.get(predicate))?;
        let mut holds = self.emit.number(is_negated.into());
        // At most one of the comparisons is true.
        for &comparison in comparisons {
            let one = self.emit.ins().fcmp(comparison, left, right);
            let one = self.emit.widened(one);
            holds = self.emit.ins().bxor(holds, one);
        }
        Ok(holds)
    }
}
