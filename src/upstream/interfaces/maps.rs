//! Affine maps that say how an operation's loops index its operands.

use smallvec::SmallVec;

use crate::diagnostic::quoted;
use crate::ir::Attribute;
use crate::ir::constant::{AffineMap, AttributeData, Context, Expression, ExpressionId};

/// For each result of a map, the dimension that it is, if it is just a dimension.
pub fn dimensions<'a>(
    context: &'a Context,
    map: &'a AffineMap,
) -> impl ExactSizeIterator<Item = Option<usize>> + Clone + 'a {
    map.results.iter().map(|&result| dimension(context, result))
}

pub fn dimension(context: &Context, expression: ExpressionId) -> Option<usize> {
    match context.expression(expression) {
        Expression::Dimension(index) => Some(index as usize),
        _ => None,
    }
}

/// The dimension of each result, if the map has no symbols and its results are distinct dimensions.
pub fn projected_permutation(context: &Context, map: &AffineMap) -> Option<SmallVec<[usize; 8]>> {
    let results: SmallVec<[usize; 8]> = dimensions(context, map).collect::<Option<_>>()?;
    let mut sorted = results.clone();
    sorted.sort_unstable();
    (map.symbols == 0 && sorted.is_sorted_by(|a, b| a < b)).then_some(results)
}

/// A map in backticks, for a message.
pub fn shown(context: &Context, map: &AffineMap) -> String {
    let id = context.intern(AttributeData::AffineMap(map.clone()));
    let text = Attribute { context, id }.to_string();
    quoted(text.strip_prefix("affine_map<").and_then(|it| it.strip_suffix('>')).unwrap_or(&text))
}
