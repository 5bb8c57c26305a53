//! Skips through a long list of decimal numbers, as a model's weights are. The digits of each number
//! would cost logos a mispredicted branch, and this has none.

/// A state is the shift that selects its successor in a row of [`TRANSITIONS`].
const BEFORE: u64 = 0;
const SIGN: u64 = 6;
const WHOLE: u64 = 12;
const FRACTION: u64 = 18;
const EXPONENT_MARK: u64 = 24;
const EXPONENT_SIGN: u64 = 30;
const EXPONENT: u64 = 36;
const DEAD: u64 = 42;

const fn successor(state: u64, byte: u8) -> u64 {
    match (state, byte) {
        (BEFORE, b' ') | (WHOLE | FRACTION | EXPONENT, b',') => BEFORE,
        (BEFORE, b'-') => SIGN,
        (BEFORE | SIGN | WHOLE, b'0'..=b'9') => WHOLE,
        (WHOLE, b'.') | (FRACTION, b'0'..=b'9') => FRACTION,
        (FRACTION, b'e' | b'E') => EXPONENT_MARK,
        (EXPONENT_MARK, b'-' | b'+') => EXPONENT_SIGN,
        (EXPONENT_MARK | EXPONENT_SIGN | EXPONENT, b'0'..=b'9') => EXPONENT,
        _ => DEAD,
    }
}

/// For each byte, the successor of every state in six bits each.
const TRANSITIONS: [u64; 256] = {
    let (mut rows, mut index) = ([0; 256], 0);
    while index < 256 * 8 {
        let (byte, state) = (index / 8, index as u64 % 8 * 6);
        rows[byte] |= successor(state, byte as u8) << state;
        index += 1;
    }
    rows
};

const BLOCK: usize = 16;

/// The offset of a comma up to which `text` is nothing but numbers, commas and spaces. It is one of
/// the last such commas.
pub fn plain_prefix(text: &[u8]) -> Option<usize> {
    let (mut state, mut length) = (BEFORE, 0);
    for block in text.as_chunks::<BLOCK>().0 {
        let step =
            |state: u64, &byte: &u8| TRANSITIONS[usize::from(byte)].wrapping_shr(state as u32);
        state = block.iter().fold(state, step) & 63;
        if state == DEAD {
            break;
        }
        length += BLOCK;
    }
    text[..length].iter().rposition(|&byte| byte == b',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prefix_stops_before_anything_but_decimal_numbers() {
        let plain = "1, -20,3., 4.5e-07, 6.0E8, ".repeat(4);
        assert!(plain_prefix(plain.as_bytes()).unwrap() > plain.len() - 2 * BLOCK);
        for odd in ["0x1F", "1.2.3", "1e5", "1.e", "- 1", "1 ,", ",", "--1", "\n1", "1]"] {
            let text = format!("{plain}{odd}, {plain}");
            assert!(plain_prefix(text.as_bytes()).unwrap() < plain.len(), "{odd}");
        }
    }
}
