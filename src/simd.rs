//! Tests 32 bytes at once with vector instructions. Names, lines and indentation are so short that
//! a call of `memchr` costs more than the search, and a loop more still.

use wide::u8x32;

/// Bytes side by side. Each test gives one bit for each byte, the first byte in the lowest bit.
#[derive(Clone, Copy)]
pub struct Lanes(u8x32);

impl Lanes {
    pub const SIZE: usize = 32;

    /// The first bytes, padded with zeros.
    #[inline(always)]
    pub fn of(bytes: &[u8]) -> Lanes {
        Lanes::mapped(bytes, |byte| byte)
    }

    /// A byte for each of the first items, padded with zeros.
    #[inline(always)]
    pub fn mapped<Item: Copy>(items: &[Item], byte_of: impl Fn(Item) -> u8) -> Lanes {
        match items.first_chunk::<{ Lanes::SIZE }>() {
            Some(items) => Lanes(u8x32::from_array(std::array::from_fn(|at| byte_of(items[at])))),
            None => Lanes::padded(items, byte_of),
        }
    }

    #[cold]
    fn padded<Item: Copy>(items: &[Item], byte_of: impl Fn(Item) -> u8) -> Lanes {
        let mut bytes = [0; Lanes::SIZE];
        bytes.iter_mut().zip(items).for_each(|(byte, &item)| *byte = byte_of(item));
        Lanes(u8x32::from_array(bytes))
    }

    #[inline(always)]
    pub fn any_of<const COUNT: usize>(self, bytes: [u8; COUNT]) -> u32 {
        let matches = bytes.iter().map(|&byte| self.0.simd_eq(u8x32::splat(byte)));
        matches.fold(u8x32::ZERO, |any, it| any | it).to_bitmask()
    }

    #[inline(always)]
    pub fn at_least(self, byte: u8) -> u32 {
        self.0.max(u8x32::splat(byte)).simd_eq(self.0).to_bitmask()
    }
}

/// The index of the first byte that `test` marks, or else the length.
#[inline(always)]
pub fn position(bytes: &[u8], test: impl Fn(Lanes) -> u32) -> usize {
    let mut start = 0;
    while start < bytes.len() {
        match test(Lanes::of(&bytes[start..])) {
            0 => start += Lanes::SIZE,
            found => return bytes.len().min(start + found.trailing_zeros() as usize),
        }
    }
    bytes.len()
}

#[inline(always)]
pub fn leading_spaces(bytes: &[u8]) -> usize {
    position(bytes, |lanes| !lanes.any_of([b' ']))
}

/// How many bytes are the same at the start of both.
#[inline]
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    let length = left.len().min(right.len());
    let differences =
        |at| !Lanes::of(&left[at..]).0.simd_eq(Lanes::of(&right[at..]).0).to_bitmask();
    indices(0..length, differences).next().unwrap_or(length)
}

/// The indices in `range` that a test marks. `mask_at` gives its bits for the lanes from an index on.
#[inline(always)]
pub fn indices(
    range: std::ops::Range<usize>,
    mask_at: impl Fn(usize) -> u32,
) -> impl Iterator<Item = usize> {
    let (mut next, mut first, mut mask) = (range.start, 0, 0u32);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while mask == 0 {
                (next < range.end).then_some(())?;
                (first, next, mask) = (next, next + Lanes::SIZE, mask_at(next));
            }
            let index = first + mask.trailing_zeros() as usize;
            mask &= mask - 1;
            (index < range.end).then_some(index)
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_agree_with_loops_at_every_length_and_place() {
        for (length, place) in (0..100).flat_map(|length| (0..=length).map(move |it| (length, it)))
        {
            let is_marked = |at: &usize| *at == place || *at == place + 33;
            let bytes =
                Vec::from_iter((0..length).map(|at| if is_marked(&at) { 0xE9 } else { b' ' }));
            assert_eq!(leading_spaces(&bytes), place);
            assert_eq!(position(&bytes, |it| it.at_least(b'!')), place);
            assert_eq!(common_prefix(&bytes, &[b' '; 70]), place.min(70));
            let inner = 1..length.saturating_sub(1);
            let found = indices(inner.clone(), |at| Lanes::of(&bytes[at..]).any_of([0xE9]));
            assert!(found.eq(inner.filter(is_marked)), "{place} of {length}");
        }
    }
}
