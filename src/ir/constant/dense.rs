//! The storage of dense elements: each number is little-endian and padded to whole bytes.

use num_bigint::{BigInt, Sign};

use super::{AttributeData, Context, FloatType, RawAttributeId, RawTypeId, Signedness, TypeData};

/// An integer, index or float type.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    Integer(u32, Signedness),
    Index,
    Float(FloatType),
}

impl Scalar {
    pub fn of(ty: &TypeData) -> Option<Scalar> {
        match *ty {
            TypeData::Integer(width, signedness) => Some(Scalar::Integer(width, signedness)),
            TypeData::Index => Some(Scalar::Index),
            TypeData::Float(float) => Some(Scalar::Float(float)),
            _ => None,
        }
    }

    pub fn width(self) -> u32 {
        match self {
            Scalar::Integer(width, _) => width,
            Scalar::Index => 64,
            Scalar::Float(float) => float.width(),
        }
    }

    pub fn size(self) -> usize {
        self.width().div_ceil(8).max(1) as usize
    }

    pub fn is_boolean(self) -> bool {
        self == Scalar::Integer(1, Signedness::Signless)
    }

    fn is_signed(self) -> bool {
        !matches!(
            self,
            Scalar::Float(_) | Scalar::Integer(0, _) | Scalar::Integer(_, Signedness::Unsigned)
        ) && !self.is_boolean()
    }

    /// Whether this is an integer or index type whose every value fits in an `i128`.
    pub fn fits_i128(self) -> bool {
        !matches!(self, Scalar::Float(_)) && self.width() < 128 + u32::from(self.is_signed())
    }

    /// Appends `value` to `bytes`, truncated to the type's width.
    #[inline]
    pub fn push(self, value: i128, bytes: &mut Vec<u8>) {
        self.push_extended(&value.to_le_bytes(), value < 0, bytes);
    }

    pub fn push_big(self, value: &BigInt, bytes: &mut Vec<u8>) {
        self.push_extended(&value.to_signed_bytes_le(), value.sign() == Sign::Minus, bytes);
    }

    #[inline]
    fn push_extended(self, value: &[u8], is_negative: bool, bytes: &mut Vec<u8>) {
        let (size, end) = (self.size(), bytes.len() + self.size());
        bytes.extend(&value[..size.min(value.len())]);
        bytes.resize(end, if is_negative { 0xFF } else { 0 });
        self.clear_spare_bits(&mut bytes[end - size..]);
    }

    /// Clears the padding bits above the type's width, which a hex literal may have set.
    #[inline]
    pub fn clear_spare_bits(self, element: &mut [u8]) {
        let size = self.size();
        element[size - 1] &= (0xFFu16 >> (8 * size as u32 - self.width())) as u8;
    }

    /// The value of one element, or the bits of a float. `None` if that needs more than 128 bits.
    #[inline]
    pub fn read(self, element: &[u8]) -> Option<i128> {
        let width = self.width();
        if width >= 128 && !matches!(self, Scalar::Float(_)) {
            return self.read_big(element).try_into().ok();
        }
        let mut bytes = [0; 16];
        bytes[..element.len()].copy_from_slice(element);
        let (bits, unused) = (u128::from_le_bytes(bytes), 128 - width.max(1));
        Some(if self.is_signed() {
            (bits << unused) as i128 >> unused
        } else {
            (bits << unused >> unused) as i128
        })
    }

    pub fn read_big(self, element: &[u8]) -> BigInt {
        let mut bytes = element.to_vec();
        self.clear_spare_bits(&mut bytes);
        let (value, width) = (BigInt::from_bytes_le(Sign::Plus, &bytes), u64::from(self.width()));
        if self.is_signed() && value.bit(width - 1) {
            value - (BigInt::from(1) << width)
        } else {
            value
        }
    }
}

impl Context {
    /// The integer or float attribute stored in `element`, which must be `scalar.size()` bytes
    /// long.
    pub fn number(&self, ty: RawTypeId, scalar: Scalar, element: &[u8]) -> RawAttributeId {
        self.intern(match (scalar, scalar.read(element)) {
            (Scalar::Float(_), bits) => AttributeData::Float(ty, bits.unwrap_or_default() as u128),
            (_, Some(value)) => AttributeData::Integer(ty, value),
            (_, None) => AttributeData::BigInteger(ty, scalar.read_big(element)),
        })
    }

    /// The value of an integer of any width.
    pub fn as_big_integer(&self, attribute: RawAttributeId) -> Option<BigInt> {
        match self.attribute(attribute) {
            AttributeData::Integer(_, value) => Some((*value).into()),
            AttributeData::BigInteger(_, value) => Some(value.clone()),
            _ => None,
        }
    }

    /// Like [`integer`](Self::integer), for a value of any width.
    pub fn big_integer(&self, ty: RawTypeId, value: &BigInt) -> RawAttributeId {
        let (scalar, mut bytes) = (Scalar::of(self.ty(ty)).unwrap_or(Scalar::Index), Vec::new());
        scalar.push_big(value, &mut bytes);
        self.number(ty, scalar, &bytes)
    }

    /// The tensor that a dialect's type stands for, if that has the parameters `shape` and
    /// `elementType`, as ODS calls those of a shaped type. Any other type stands for itself.
    pub fn builtin_counterpart(&self, ty: RawTypeId) -> RawTypeId {
        let tensor = || {
            let TypeData::Defined(defined) = self.ty(ty) else { return None };
            let sizes = self.as_array(self.parameter(defined, "shape")?)?.iter();
            let sizes =
                sizes.map(|&size| self.as_integer(size)?.try_into().ok()).collect::<Option<_>>()?;
            let element = self.as_type(self.parameter(defined, "elementType")?)?;
            let shape = self.parameter(defined, "is_unranked").is_none().then_some(sizes);
            Some(self.intern_type(TypeData::Tensor { shape, element, encoding: None }))
        };
        tensor().unwrap_or(ty)
    }

    /// The shape and the element type of the type of an elements attribute.
    pub fn shaped(&self, ty: RawTypeId) -> &TypeData {
        self.ty(self.builtin_counterpart(ty))
    }

    /// An integer attribute, with `value` truncated to the width of `ty`.
    pub fn integer(&self, ty: RawTypeId, value: i128) -> RawAttributeId {
        let (scalar, mut bytes) = (Scalar::of(self.ty(ty)).unwrap_or(Scalar::Index), Vec::new());
        scalar.push(value, &mut bytes);
        self.number(ty, scalar, &bytes)
    }

    /// Encodes `values` as dense storage of type `element`. A float is given by its bits.
    pub fn pack(&self, element: RawTypeId, values: impl IntoIterator<Item = i128>) -> Vec<u8> {
        let (scalar, mut bytes) =
            (Scalar::of(self.ty(element)).unwrap_or(Scalar::Index), Vec::new());
        values.into_iter().for_each(|value| scalar.push(value, &mut bytes));
        bytes
    }

    pub fn dense_array(
        &self,
        element: RawTypeId,
        values: impl IntoIterator<Item = i128>,
    ) -> RawAttributeId {
        self.intern(AttributeData::DenseArray(element, self.pack(element, values).into()))
    }

    /// A dense attribute with elements of `size` bytes. Equal elements are stored once, as a splat.
    pub fn dense(&self, ty: RawTypeId, size: usize, mut bytes: Vec<u8>) -> RawAttributeId {
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        self.intern(AttributeData::Dense(ty, bytes.into()))
    }

    /// The scalar type of a shaped type, and the scalars per element: 2 for complex, otherwise 1.
    pub fn numbers_in(&self, shaped: RawTypeId) -> Option<(Scalar, usize)> {
        match self.ty(self.shaped(shaped).element()?) {
            TypeData::Complex(part) => Some((Scalar::of(self.ty(*part))?, 2)),
            element => Some((Scalar::of(element)?, 1)),
        }
    }

    /// The element type of a dense array or of dense elements, and each element's bytes. A splat
    /// is repeated as often as its shape says.
    pub fn elements(
        &self,
        attribute: RawAttributeId,
    ) -> Option<(RawTypeId, Scalar, impl ExactSizeIterator<Item = &[u8]>)> {
        let (element, count, bytes) = match self.attribute(attribute) {
            AttributeData::DenseArray(element, bytes) => (*element, None, bytes),
            AttributeData::Dense(ty, bytes) => {
                (self.shaped(*ty).element()?, self.shaped(*ty).element_count(), bytes)
            }
            _ => return None,
        };
        let scalar = Scalar::of(self.ty(element))?;
        let (size, stored) = (scalar.size(), bytes.len() / scalar.size());
        let count = count.map_or(stored, |count| count as usize);
        Some((
            element,
            scalar,
            (0..count)
                .map(move |index| &bytes[if stored == 1 { 0 } else { index * size }..][..size]),
        ))
    }

    /// Whether an attribute is dense elements that are all one value.
    pub fn is_splat(&self, attribute: RawAttributeId) -> bool {
        match self.attribute(attribute) {
            AttributeData::Dense(ty, bytes) => self
                .numbers_in(*ty)
                .is_some_and(|(scalar, parts)| bytes.len() == scalar.size() * parts),
            AttributeData::DenseStrings(_, strings) => strings.len() == 1,
            _ => false,
        }
    }

    /// The integers of a dense array or of dense elements.
    pub fn integers(
        &self,
        attribute: RawAttributeId,
    ) -> Option<impl ExactSizeIterator<Item = i64>> {
        let (_, scalar, elements) = self
            .elements(attribute)
            .filter(|it| !matches!(it.1, Scalar::Float(_)) && it.1.width() <= 64)?;
        Some(elements.map(move |element| scalar.read(element).unwrap_or_default() as i64))
    }
}
