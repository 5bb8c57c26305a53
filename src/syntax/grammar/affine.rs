//! Affine maps and integer sets. Expressions are flat lists of tokens, since the formatter does not
//! need their precedence.

use super::operation::value_use;
use super::prelude::*;
use crate::lexer::Tokens;

/// The operators that are words. Where an operand is expected, the same words are ordinary names.
pub const WORD_OPERATORS: [&str; 3] = ["floordiv", "ceildiv", "mod"];

/// `affine_map<(i)[n] -> (i + n, 0)>`
pub fn affine_map<'t>() -> impl Rule<'t> {
    seen().then(bare_affine_map().in_angles()).node(NodeKind::AffineMap)
}

/// `(i)[n] -> (i + n, 0)`
pub fn bare_affine_map<'t>() -> impl Rule<'t> {
    affine_variables()
        .then(just(Arrow))
        .then(affine_expression::<false>().list().in_parens())
        .ignored()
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
    affine_expression::<false>()
        .then(comparison)
        .then(seen())
        .then(affine_expression::<false>())
        .ignored()
}

/// `i * 4 + n floordiv 2`, or `%i * 4 + symbol(%n)` if it is over values
pub fn affine_expression<'t, const OVER_VALUES: bool>() -> impl Rule<'t> {
    let is_operator = |tokens: &Tokens, at| match tokens.kind(at) {
        Word => WORD_OPERATORS.contains(&tokens.text(at)),
        kind => matches!(kind, Plus | Minus | Star),
    };
    // `separated_by` would leave a failed try at the end, which hides a later error in the same type.
    custom(move |input| {
        loop {
            affine_operand::<OVER_VALUES>(input)?;
            let (tokens, at) = (input.tokens(), input.position());
            if !is_operator(&tokens, at) {
                return Ok(());
            }
            input.skip();
        }
    })
}

/// `i`, `4`, `-n`, `(i + 1)`
fn affine_operand<const OVER_VALUES: bool>(input: &mut ParserInput) -> Parsed {
    match input.next_kind() {
        Minus => input.check(
            seen()
                .then(custom(affine_operand::<OVER_VALUES>))
                .nested()
                .node(NodeKind::AffineNegation),
        ),
        LeftParen => input.check(affine_expression::<OVER_VALUES>().in_parens().nested()),
        Integer => input.check(seen()),
        ValueName if OVER_VALUES => input.check(value_use()),
        Word if OVER_VALUES => input.check(keyword("`symbol`").then(value_use().in_parens())),
        kind if kind.is_word() && !OVER_VALUES => input.check(seen()),
        _ => input.fail("an affine expression"),
    }
}
