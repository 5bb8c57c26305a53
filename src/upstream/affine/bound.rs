//! The codec for the bounds of `affine.for`.

use crate::dialect::FieldId;
use crate::ir::constant::{AffineMap, AttributeData, Expression};
use crate::ir::form::{Converted, Form, Refusal};

/// `loop_bound($map, $operands, $constant, $symbol, $written, $dimensions, $symbols,
/// $has_keyword)`: a bound of `affine.for` is a number, a value, or a map with its operands.
pub fn read(
    form: &mut Form,
    [map, operands, constant, symbol, written, dimensions, symbols, has_keyword]: [FieldId; 8],
) -> Converted {
    let context = form.context;
    let only = |symbols, result| {
        context.intern(AttributeData::AffineMap(AffineMap {
            dimensions: 0,
            symbols,
            results: vec![context.intern_expression(result)],
        }))
    };
    let bound = match (form.cells[constant].attribute, form.cells[written].attribute) {
        (Some(constant), _) => only(
            0,
            Expression::Constant(context.as_integer(constant).ok_or(Refusal::Unknown)? as i64),
        ),
        (None, None) => only(1, Expression::Symbol(0)),
        (None, Some(written)) if let Some(constant) = context.as_integer(written) => {
            only(0, Expression::Constant(constant as i64))
        }
        (None, Some(written)) => {
            let map = context
                .as_map(written)
                .ok_or("needs a number, a value or an affine map as a bound")?;
            if [map.dimensions, map.symbols]
                != [dimensions, symbols].map(|field| form.cells[field].values.len() as u32)
            {
                return Err(format!(
                    "has a bound that takes {} dimensions and {} symbols",
                    map.dimensions, map.symbols
                )
                .into());
            }
            if map.results.len() > 1 && form.cells[has_keyword].attribute.is_none() {
                return Err("needs `max` before a lower bound with several results, and `min` before an upper one".into());
            }
            written
        }
    };
    form.cells[map].attribute = Some(bound);
    form.cells[operands].values =
        [symbol, dimensions, symbols].map(|field| &form.cells[field].values[..]).concat();
    Ok(())
}

pub fn write(
    form: &mut Form,
    [map, operands, constant, symbol, written, dimensions, symbols, has_keyword]: [FieldId; 8],
) -> Option<()> {
    let (context, attribute) = (form.context, form.cells[map].attribute.take()?);
    let (map, mut values) =
        (context.as_map(attribute)?, std::mem::take(&mut form.cells[operands].values));
    (values.len() == (map.dimensions + map.symbols) as usize).then_some(())?;
    let only = map
        .results
        .first()
        .filter(|_| map.results.len() == 1)
        .map(|&result| context.expression(result));
    match (only, map.dimensions, map.symbols) {
        (Some(Expression::Constant(value)), 0, 0) => {
            form.cells[constant].attribute =
                Some(context.integer(form.literals.scalar_type("index")?, value.into()))
        }
        (Some(Expression::Symbol(_)), 0, 1) => form.cells[symbol].values = values,
        _ => {
            form.cells[has_keyword].attribute =
                only.is_none().then(|| context.intern(AttributeData::Unit));
            form.cells[written].attribute = Some(attribute);
            form.cells[symbols].values = values.split_off(map.dimensions as usize);
            form.cells[dimensions].values = values;
        }
    }
    Some(())
}
