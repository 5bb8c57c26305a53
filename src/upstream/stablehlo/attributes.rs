//! Codecs for attributes that are written in another shape than they are stored in.

use crate::dialect::{FieldId, Kind, Term};
use crate::ir::RawAttributeId;
use crate::ir::constant::{Context, TypeData};
use crate::ir::form::{Converted, Form};

/// `float_format($written, $exponent, $mantissa)`: `e5m10` stands for two numbers of bits.
pub fn read_format(form: &mut Form, [written, exponent, mantissa]: [FieldId; 3]) -> Converted {
    let context = form.context;
    let word = form.cells[written].attribute.map(|it| context.text(it)).unwrap_or_default();
    let (first, second) =
        word.strip_prefix('e').and_then(|it| it.split_once('m')).unwrap_or_default();
    for (field, digits) in [(exponent, first), (mantissa, second)] {
        let bits: i32 = digits.parse().map_err(|_| "needs a format such as `e5m10`")?;
        form.cells[field].attribute = Some(context.integer(context.signless(32), bits.into()));
    }
    Ok(())
}

pub fn write_format(form: &mut Form, [written, exponent, mantissa]: [FieldId; 3]) -> Option<()> {
    let context = form.context;
    let mut bits = |field: FieldId| {
        context.as_integer(form.cells[field].attribute.take()?).filter(|&bits| bits >= 0)
    };
    let word = format!("e{}m{}", bits(exponent)?, bits(mantissa)?);
    form.cells[written].attribute = Some(context.string(word));
    Some(())
}

fn pairs(terms: &[Term]) -> impl Iterator<Item = (FieldId, FieldId)> {
    terms.chunks(2).filter_map(|pair| pair[0].field().zip(pair.get(1)?.field()))
}

/// `window($stored, $written, …)`: each attribute is written under another name. One of the kind
/// `elements` is a padding, and is written as a list of pairs.
pub fn read_window(form: &mut Form, terms: &[Term]) -> Converted {
    for (stored, written) in pairs(terms) {
        let Some(value) = form.cells[written].attribute else { continue };
        form.cells[stored].attribute = Some(match form.definition.fields[stored].kind {
            Kind::Elements => {
                packed(form.context, value).ok_or("needs pairs of integers as padding")?
            }
            _ => value,
        });
    }
    Ok(())
}

pub fn write_window(form: &mut Form, terms: &[Term]) -> Option<()> {
    for (stored, written) in pairs(terms) {
        let Some(value) = form.cells[stored].attribute.take() else { continue };
        form.cells[written].attribute = Some(match form.definition.fields[stored].kind {
            Kind::Elements => unpacked(form.context, value)?,
            _ => value,
        });
    }
    Some(())
}

/// `[[0, 1], [2, 3]]` as a `tensor<2x2xi64>`.
fn packed(context: &Context, pairs: RawAttributeId) -> Option<RawAttributeId> {
    let pair = |&pair: &RawAttributeId| match *context.as_array(pair)? {
        [low, high] => Some([context.as_integer(low)?, context.as_integer(high)?]),
        _ => None,
    };
    let pairs: Vec<_> = context.as_array(pairs)?.iter().map(pair).collect::<Option<_>>()?;
    let (element, shape) = (context.signless(64), Some(vec![pairs.len() as i64, 2]));
    let ty = context.intern_type(TypeData::Tensor { shape, element, encoding: None });
    Some(context.dense(ty, 8, context.pack(element, pairs.into_iter().flatten())))
}

fn unpacked(context: &Context, padding: RawAttributeId) -> Option<RawAttributeId> {
    /// A splat of a few bytes may have any size, but a window has few dimensions.
    const MOST_NUMBERS: usize = 128;
    let numbers = context.integers(padding)?.take(MOST_NUMBERS);
    let numbers =
        Vec::from_iter(numbers.map(|it| context.integer(context.signless(64), it.into())));
    let pairs = context.array(numbers.chunks(2).map(|pair| context.array(pair.iter().copied())));
    (packed(context, pairs) == Some(padding)).then_some(pairs)
}
