//! Affine maps and integer sets. Expressions stay flat: precedence is no matter of layout.

use super::prelude::*;
use crate::lexer::Tokens;

/// The operators that are words. They are names too, where an operand is expected.
pub const WORD_OPERATORS: [&str; 3] = ["floordiv", "ceildiv", "mod"];

/// `affine_map<(i)[n] -> (i + n, 0)>`
pub fn affine_map<'t>() -> impl Rule<'t> {
    let contents =
        affine_variables().then(just(Arrow)).then(affine_expression().list().in_parens());
    seen().then(contents.in_angles()).node(NodeKind::AffineMap)
}

/// `affine_set<(i)[n] : (i >= 0, n - i == 0)>`
pub fn affine_set<'t>() -> impl Rule<'t> {
    let contents =
        affine_variables().then(just(Colon)).then(affine_constraint().list().in_parens());
    seen().then(contents.in_angles()).node(NodeKind::AffineSet)
}

/// `(i, j)[n]`
fn affine_variables<'t>() -> impl Rule<'t> {
    let dimensions = word("a dimension name").list().in_parens();
    let symbols = word("a symbol name").list().in_squares();
    dimensions.then(symbols.if_next(LeftSquare)).node(NodeKind::AffineVariables)
}

/// `i - n >= 0`
fn affine_constraint<'t>() -> impl Rule<'t> {
    let comparison = token_if("`>=`, `<=` or `==`", |tokens, at| {
        matches!(tokens.kind(at), Greater | Less | Equal) && tokens.kind(at + 1) == Equal
    });
    affine_expression().then(comparison).then(seen()).then(affine_expression()).ignored()
}

/// `i * 4 + n floordiv 2`
fn affine_expression<'t>() -> impl Rule<'t> {
    let is_operator = |tokens: &Tokens, at| match tokens.kind(at) {
        Word => WORD_OPERATORS.contains(&tokens.text(at)),
        kind => matches!(kind, Plus | Minus | Star),
    };
    custom(affine_operand).separated_by(token_if("", is_operator)).at_least(1)
}

/// `i`, `4`, `-n`, `(i + 1)`
fn affine_operand(input: &mut Input) -> Parsed {
    match input.next_kind() {
        Minus => {
            input.check(seen().then(custom(affine_operand)).nested().node(NodeKind::AffineNegation))
        }
        LeftParen => input.check(affine_expression().in_parens().nested()),
        kind if kind.is_word() || kind == Integer => input.check(seen()),
        _ => input.fail("an affine expression"),
    }
}
