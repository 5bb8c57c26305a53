//! Reads number literals, and checks them against the range of their types.

use num_bigint::BigInt;

use crate::ir::constant::{Scalar, Signedness};
use crate::limits::MAX_INTEGER_DIGITS;

/// Appends a literal, given as a sign and digits, to dense storage, or says why it is invalid.
#[inline]
pub fn push(
    scalar: Scalar,
    is_negative: bool,
    digits: &str,
    bytes: &mut Vec<u8>,
) -> Result<(), &'static str> {
    let hex = digits.strip_prefix("0x");
    let is_float = hex.is_none() && digits.bytes().any(|byte| byte == b'.');
    match (scalar, digits) {
        (Scalar::Integer(1, _), "true" | "false") => bytes.push(u8::from(digits == "true")),
        (_, "true" | "false") => return Err("only an `i1` can be `true` or `false`"),
        (Scalar::Float(float), _) if is_float => {
            let value: f64 = digits.parse().map_err(|_| "this is no float")?;
            scalar.push(float.encode(if is_negative { -value } else { value }) as i128, bytes);
        }
        (Scalar::Float(float), _) => {
            let hex = hex.ok_or("a float needs a decimal point, as in `1.0`")?;
            let bits = u128::from_str_radix(hex, 16)
                .ok()
                .filter(|bits| 128 - bits.leading_zeros() <= float.width());
            if is_negative {
                return Err("the bits of a float cannot have a minus sign");
            }
            scalar.push(bits.ok_or("this has more bits than its float type")? as i128, bytes);
        }
        _ if is_float => return Err("expected an integer, found a float"),
        (Scalar::Integer(_, Signedness::Unsigned), _) if is_negative => {
            return Err("an unsigned integer cannot be negative");
        }
        _ => {
            return push_integer(
                scalar,
                is_negative,
                hex.map_or((digits, 10), |hex| (hex, 16)),
                bytes,
            );
        }
    }
    Ok(())
}

#[inline]
fn push_integer(
    scalar: Scalar,
    is_negative: bool,
    (digits, radix): (&str, u32),
    bytes: &mut Vec<u8>,
) -> Result<(), &'static str> {
    const OUT_OF_RANGE: &str = "this integer is out of range for its type";
    // `bits` is the bit length of the magnitude, or of the magnitude minus one if it is negative.
    let fits = |bits: u64| {
        let needs_sign = is_negative
            || matches!(scalar, Scalar::Index | Scalar::Integer(1.., Signedness::Signed));
        if bits + u64::from(needs_sign) <= scalar.width().into() {
            Ok(())
        } else {
            Err(OUT_OF_RANGE)
        }
    };
    if let Ok(magnitude) = u64::from_str_radix(digits, radix) {
        fits(
            (64 - magnitude.checked_sub(is_negative.into()).ok_or(OUT_OF_RANGE)?.leading_zeros())
                .into(),
        )?;
        scalar.push(if is_negative { -i128::from(magnitude) } else { magnitude.into() }, bytes);
        return Ok(());
    }
    let digits = digits.trim_start_matches('0');
    fits(3 * (digits.len() as u64 - 1))?;
    if digits.len() > MAX_INTEGER_DIGITS {
        return Err("this integer has more digits than mlirkit reads");
    }
    let magnitude = BigInt::parse_bytes(digits.as_bytes(), radix).ok_or(OUT_OF_RANGE)?;
    fits((&magnitude - u8::from(is_negative)).bits())?;
    scalar.push_big(&if is_negative { -magnitude } else { magnitude }, bytes);
    Ok(())
}
