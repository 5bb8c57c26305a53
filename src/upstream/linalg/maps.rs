//! Codecs for the indexing maps that linalg's custom forms omit.

use crate::dialect::{Codec, Conversion, Definition, FieldId, Term};
use crate::ir::RawAttributeId;
use crate::ir::constant::{AffineMap, AttributeData, Context, Expression, ExpressionId};
use crate::ir::form::items_of;
use crate::ir::form::{Converted, Form, Refusal};

fn identities(form: &Form, inputs: FieldId, outputs: FieldId) -> Option<RawAttributeId> {
    let rank = form.context.ty(form.only_type(outputs)?).shape()?.len() as u32;
    let map =
        form.context.intern(AttributeData::AffineMap(form.context.minor_identity(rank, rank)));
    Some(form.context.array(vec![map; form.cells[inputs].types.len() + 1]))
}

/// `identity_maps($maps, $inputs, $outputs)`: the text omits the maps if all are identities.
pub fn read_identities(form: &mut Form, [maps, inputs, outputs]: [FieldId; 3]) -> Converted {
    let written =
        form.cells[maps].attribute.filter(|&maps| !items_of(form.context, maps).is_empty());
    form.cells[maps].attribute =
        Some(written.or_else(|| identities(form, inputs, outputs)).ok_or("needs a ranked output")?);
    Ok(())
}

pub fn write_identities(form: &mut Form, [maps, inputs, outputs]: [FieldId; 3]) -> Option<()> {
    form.cells[maps].attribute = Some(form.cells[maps].attribute?)
        .filter(|&maps| Some(maps) != identities(form, inputs, outputs));
    Some(())
}

fn substitute(context: &Context, id: ExpressionId, symbols: &[i64]) -> Option<ExpressionId> {
    match context.expression(id) {
        Expression::Symbol(index) => {
            Some(context.intern_expression(Expression::Constant(*symbols.get(index as usize)?)))
        }
        Expression::Binary(operator, left, right) => crate::stack::with_room(|| {
            Some(context.combine(
                operator,
                substitute(context, left, symbols)?,
                substitute(context, right, symbols)?,
            ))
        }),
        _ => Some(id),
    }
}

/// Substitutes the lists into the maps. `None` if a list has the wrong length or element type.
pub fn memoized(form: &Form, arguments: &[Term]) -> Option<RawAttributeId> {
    let (context, lists) = (form.context, arguments.iter().filter_map(Term::field));
    let literal = |term: &Term| {
        if let Term::Literal(literal) = term {
            context.as_map(form.literal(*literal)?)
        } else {
            None
        }
    };
    let maps = arguments.iter().filter_map(literal);
    let length = maps.clone().map(|map| map.symbols as usize).max()? / lists.clone().count().max(1);
    let mut symbols = Vec::new();
    for list in lists {
        match form.cells[list].attribute {
            Some(given) => {
                let is_i64 = context.elements(given)?.0 == form.literals.scalar_type("i64")?;
                symbols.extend(
                    context.integers(given).filter(|numbers| is_i64 && numbers.len() == length)?,
                );
            }
            None => symbols.resize(symbols.len() + length, 1),
        }
    }
    let bind = |map: &AffineMap| {
        let results = map
            .results
            .iter()
            .map(|&result| substitute(context, result, &symbols))
            .collect::<Option<_>>()?;
        Some(context.intern(AttributeData::AffineMap(AffineMap {
            dimensions: map.dimensions,
            symbols: 0,
            results,
        })))
    };
    Some(context.array(maps.map(bind).collect::<Option<Vec<_>>>()?))
}

/// The arguments of an operation's `memoized_maps` conversion that give its maps.
pub fn memoized_terms(definition: &Definition) -> Option<&[Term]> {
    definition.conversions.iter().find_map(|conversion| match conversion {
        Conversion::Codec(Codec::MemoizedMaps, terms) => terms.get(1..),
        _ => None,
    })
}

/// `memoized_maps($maps, $symbols, …, "map", …)`: `$maps` is each `"map"` with its symbols replaced
/// by the numbers in the `$symbols` lists, such as strides and dilations. A missing list is all
/// ones.
pub fn read_memoized(form: &mut Form, [maps]: [FieldId; 1], arguments: &[Term]) -> Converted {
    let problem = || {
        Refusal::from(
            "needs one `i64` for each spatial dimension in its strides and in its dilations",
        )
    };
    form.cells[maps].attribute =
        Some(form.cells[maps].attribute.or_else(|| memoized(form, arguments)).ok_or_else(problem)?);
    Ok(())
}

pub fn write_memoized(form: &mut Form, [maps]: [FieldId; 1], arguments: &[Term]) -> Option<()> {
    let implied = memoized(form, arguments)?;
    form.cells[maps].attribute.take_if(|&mut maps| maps == implied);
    Some(())
}
