//! The float types, as bits and as text.

use rustc_apfloat::ieee::{
    BFloat, Double, Half, IeeeFloat, Quad, Semantics, Single, X87DoubleExtended,
};
use rustc_apfloat::{Float, FloatConvert};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatType(u8);

struct TensorFloat;

impl Semantics for TensorFloat {
    const BITS: usize = 19;
    const EXP_BITS: usize = 8;
}

const WIDE: [(&str, u32); 7] =
    [("f32", 32), ("f64", 64), ("f16", 16), ("bf16", 16), ("f80", 80), ("f128", 128), ("tf32", 19)];

/// Runs `$body` with `$F` as the rustc_apfloat type of an entry of [`WIDE`].
macro_rules! with_wide {
    ($index:expr, $F:ident => $body:expr) => {
        match $index {
            0 => {
                type $F = Single;
                $body
            }
            1 => {
                type $F = Double;
                $body
            }
            2 => {
                type $F = Half;
                $body
            }
            3 => {
                type $F = BFloat;
                $body
            }
            4 => {
                type $F = X87DoubleExtended;
                $body
            }
            5 => {
                type $F = Quad;
                $body
            }
            _ => {
                type $F = IeeeFloat<TensorFloat>;
                $body
            }
        }
    };
}

/// How a format encodes NaN and infinity. rustc_apfloat supports only the first two schemes, so a
/// narrow float is handled as the `f64` of equal value.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    Ieee,
    AllOnes,
    NegativeZero,
    None,
}

/// A float format of at most 8 bits: name, exponent bits, fraction bits, bias and special values.
struct Narrow(&'static str, u32, u32, i32, Specials);

const NARROW: [Narrow; 11] = [
    Narrow("f8E5M2", 5, 2, 15, Specials::Ieee),
    Narrow("f8E4M3", 4, 3, 7, Specials::Ieee),
    Narrow("f8E3M4", 3, 4, 3, Specials::Ieee),
    Narrow("f8E4M3FN", 4, 3, 7, Specials::AllOnes),
    Narrow("f8E8M0FNU", 8, 0, 127, Specials::AllOnes),
    Narrow("f8E5M2FNUZ", 5, 2, 16, Specials::NegativeZero),
    Narrow("f8E4M3FNUZ", 4, 3, 8, Specials::NegativeZero),
    Narrow("f8E4M3B11FNUZ", 4, 3, 11, Specials::NegativeZero),
    Narrow("f6E2M3FN", 2, 3, 1, Specials::None),
    Narrow("f6E3M2FN", 3, 2, 3, Specials::None),
    Narrow("f4E2M1FN", 2, 1, 1, Specials::None),
];

impl Narrow {
    /// The mask of the sign bit. A format without a fraction is unsigned, and the mask then lies
    /// beyond its width.
    fn sign(&self) -> u32 {
        1 << (self.1 + self.2)
    }

    /// The value of `bits`, given without the sign, as if no pattern were NaN or infinity.
    fn magnitude(&self, bits: u32) -> f64 {
        let Narrow(_, _, fraction_bits, bias, _) = *self;
        let (exponent, fraction) = (bits >> fraction_bits, bits & ((1 << fraction_bits) - 1));
        let is_normal = exponent > 0 || fraction_bits == 0;
        let significand = fraction + (u32::from(is_normal) << fraction_bits);
        f64::from(significand)
            * 2f64.powi((exponent + u32::from(!is_normal)) as i32 - bias - fraction_bits as i32)
    }

    fn largest(&self) -> u32 {
        self.sign()
            - 1
            - match self.4 {
                Specials::Ieee => 1 << self.2,
                Specials::AllOnes => 1,
                Specials::NegativeZero | Specials::None => 0,
            }
    }

    fn decode(&self, bits: u32) -> f64 {
        let (magnitude, sign) =
            (bits & (self.sign() - 1), if bits & self.sign() == 0 { 1.0 } else { -1.0 });
        match self.4 {
            Specials::Ieee if magnitude == self.largest() + 1 => sign * f64::INFINITY,
            Specials::NegativeZero if bits == self.sign() => f64::NAN,
            _ if magnitude > self.largest() => f64::NAN,
            _ => sign * self.magnitude(magnitude),
        }
    }

    fn encode(&self, value: f64) -> u32 {
        let rounds_down_to = |bits: &u32| {
            let middle = (self.magnitude(*bits) + self.magnitude(bits + 1)) / 2.0;
            // Without a fraction, every significand is 1.
            let is_even = self.2 > 0 && bits.is_multiple_of(2);
            value.abs() < middle || (value.abs() == middle && is_even)
        };
        let sign = if value.is_sign_negative() && self.2 > 0 { self.sign() } else { 0 };
        match ((0..=self.largest()).find(rounds_down_to), self.4) {
            (Some(0), Specials::NegativeZero) => 0,
            (Some(bits), _) => sign | bits,
            (None, Specials::NegativeZero) => self.sign(),
            (None, Specials::None) => sign | self.largest(),
            (None, _) => sign | (self.largest() + 1),
        }
    }
}

impl FloatType {
    pub fn named(name: &str) -> Option<FloatType> {
        let mut names = WIDE.iter().map(|wide| wide.0).chain(NARROW.iter().map(|narrow| narrow.0));
        names.position(|known| known == name).map(|index| FloatType(index as u8))
    }

    fn narrow(self) -> Option<&'static Narrow> {
        NARROW.get(usize::from(self.0).checked_sub(WIDE.len())?)
    }

    pub fn name(self) -> &'static str {
        self.narrow().map_or_else(|| WIDE[usize::from(self.0)].0, |narrow| narrow.0)
    }

    pub fn width(self) -> u32 {
        self.narrow()
            .map_or_else(|| WIDE[usize::from(self.0)].1, |it| it.1 + it.2 + u32::from(it.2 > 0))
    }

    /// The bits of the value nearest to `value`. MLIR also reads a decimal literal as a double
    /// first.
    pub fn encode(self, value: f64) -> u128 {
        match self.narrow() {
            Some(narrow) => narrow.encode(value).into(),
            None if self.0 == 0 => (value as f32).to_bits().into(),
            None => with_wide!(self.0, F => {
                FloatConvert::<F>::convert(Double::from_bits(value.to_bits().into()), &mut false).value.to_bits()
            }),
        }
    }

    pub fn decode(self, bits: u128) -> f64 {
        match self.narrow() {
            Some(narrow) => narrow.decode(bits as u32),
            None => with_wide!(self.0, F => {
                f64::from_bits(FloatConvert::<Double>::convert(F::from_bits(bits), &mut false).value.to_bits() as u64)
            }),
        }
    }

    /// The decimal text that mlir-opt prints, or `None` if mlir-opt prints the bits in hex.
    pub fn decimal(self, bits: u128) -> Option<String> {
        match self.narrow() {
            Some(narrow) => {
                decimal(Double::from_bits(narrow.decode(bits as u32).to_bits().into()), true)
            }
            None => with_wide!(self.0, F => decimal(F::from_bits(bits), false)),
        }
    }

    pub fn hex(bits: u128) -> String {
        format!("0x{bits:X}")
    }
}

fn decimal<F: Float + std::fmt::Display>(value: F, is_short_enough: bool) -> Option<String> {
    if !value.is_finite() {
        return None;
    }
    let short = format!("{value:#padding$.6}", padding = 0);
    if is_short_enough || short.parse::<F>().is_ok_and(|read| read.bitwise_eq(value)) {
        return Some(short);
    }
    Some(value.to_string()).filter(|exact| exact.contains('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_narrow_number_encodes_to_its_own_bits() {
        for narrow in &NARROW {
            let ty = FloatType::named(narrow.0).unwrap();
            for bits in (0..1 << ty.width()).filter(|&bits| !ty.decode(bits).is_nan()) {
                assert_eq!(ty.encode(ty.decode(bits)), bits, "{}", narrow.0);
            }
        }
    }

    #[test]
    fn the_largest_values_are_those_of_the_standards() {
        let largest = NARROW.each_ref().map(|narrow| narrow.decode(narrow.largest()));
        assert_eq!(
            largest,
            [57344., 240., 15.5, 448., 2f64.powi(127), 57344., 240., 30., 7.5, 28., 6.]
        );
    }
}
