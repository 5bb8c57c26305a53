//! Names for the parts of a node that the formatter spaces by position.

use std::ops::Range;

use crate::lexer::TokenKind;
use crate::syntax::Node;

/// The closing bracket of a bracketed node, or the `:` of a block label.
pub fn final_token(node: Node) -> usize {
    node.range().end - 1
}

/// The tokens of a node without the first. The gaps before them are the gaps inside the node.
pub fn after_first(node: Node) -> Range<usize> {
    let Range { start, end } = node.range();
    start + 1..end.max(start + 1)
}

/// The tokens between the brackets of `(…)`, `[…]` or `{…}`.
pub fn bracket_contents(node: Node) -> Range<usize> {
    after_first(node).start..final_token(node)
}

/// The tokens between the angle brackets of `keyword<…>`.
pub fn angle_contents(node: Node) -> Range<usize> {
    let angle = after_first(node).start;
    angle + 1..final_token(node)
}

/// The `:` of a parameter such as `%a: i8`, if the parameter has a name.
pub fn parameter_colon(parameter: Node) -> Option<usize> {
    (parameter.first_kind() == TokenKind::ValueName).then(|| after_first(parameter).start)
}

/// Whether an array attribute is MLIR 15's `[:i32 1, 2]`.
pub fn has_element_type(array: Node) -> bool {
    array.tokens().kind(bracket_contents(array).start) == TokenKind::Colon
}
