//! The values of constants. They lean to those at which folders have special cases or overflow.

use crate::ir::constant::{AttributeData, FloatType, Scalar, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::synthesis::build::Builder;

const FLOATS: [f64; 12] = [
    0.0,
    1.0,
    -0.0,
    -1.0,
    2.0,
    0.5,
    3.25,
    1e-7,
    65504.0,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];
/// A dense literal with more elements is a splat.
const MOST_ELEMENTS: u64 = 16;

impl Builder<'_> {
    /// A number of this type, or dense elements of this shape.
    pub fn literal(&mut self, ty: RawTypeId) -> Option<RawAttributeId> {
        let (context, data) = (self.context, self.context.ty(ty));
        let element = data.element().unwrap_or(ty);
        let scalar = Scalar::of(context.ty(element))?;
        let count = match data {
            TypeData::MemRef { .. } => return None,
            TypeData::Vector { scalable, .. } if scalable.contains(&true) => 1,
            _ if element == ty => 1,
            _ => match data.element_count()? {
                count @ ..=MOST_ELEMENTS if count == 0 || self.random.one_in(2) => count,
                _ => 1,
            },
        };
        let bits = Vec::from_iter((0..count).map(|_| self.bits(context.ty(element), scalar)));
        let bytes = context.pack(element, bits.iter().copied());
        Some(match (data, &bits[..]) {
            (TypeData::Float(_), &[bits]) => context.intern(AttributeData::Float(ty, bits as u128)),
            _ if element == ty => context.number(ty, scalar, &bytes),
            _ => context.dense(ty, scalar.size(), bytes),
        })
    }

    fn bits(&mut self, ty: &TypeData, scalar: Scalar) -> i128 {
        let width = scalar.width().clamp(1, 127);
        match ty {
            TypeData::Float(float) => self.float(*float) as i128,
            // Most indices are sizes and positions, and a huge one ends a pass early with an error.
            TypeData::Index if !self.random.one_in(12) => self.random.within(0..=4).into(),
            _ => match self.random.below(10) {
                0 | 1 => 0,
                2 | 3 => 1,
                4 => -1,
                5 => -1 << (width - 1),
                6 => (1 << (width - 1)) - 1,
                7 => i128::from(width) - self.random.below(2) as i128,
                _ => self.random.within(2..=9).into(),
            },
        }
    }

    fn float(&mut self, float: FloatType) -> u128 {
        // Some of the small formats have no zero, no sign, no infinity or no NaN.
        let choices = if float.width() < 16 { &[1.0, 2.0][..] } else { &FLOATS };
        float.encode(choices[self.random.below(choices.len())])
    }
}
