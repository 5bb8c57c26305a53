//! Spellings of MLIR 14 that later versions refuse. They are parsed only with that release's
//! grammars or with none. Otherwise the error tells how to write them today.

use super::attribute::stride;
use super::opaque::opaque_angles;
use super::prelude::*;
use crate::dialect::Registry;
use crate::lexer::Tokens;

/// `offset: ?, strides: [?, 1]`, as a parameter of a memref. `rule` parses any other parameter.
pub fn offset_and_strides<'t>(rule: impl Rule<'t>) -> impl Rule<'t> {
    let offset = seen().then(just(Colon)).then(stride());
    let strides = keyword("`strides`").then(just(Colon)).then(stride().list().in_squares());
    let layout = offset.then(just(Comma)).then(strides).node(NodeKind::StridedLayout);
    custom(
        move |input| {
            if is_next(input, starts_offset) { input.check(&layout) } else { input.check(&rule) }
        },
    )
}

/// The `<"text">` of `!dialect <"text">`, if one follows.
#[inline]
pub fn spaced_body(input: &mut ParserInput) -> Parsed {
    if input.next_kind() == Less && is_next(input, |tokens, at| tokens.is_spaced_body(at)) {
        return input.check(opaque_angles());
    }
    Ok(())
}

fn is_next(input: &mut ParserInput, starts: impl Fn(&Tokens, usize) -> bool) -> bool {
    starts(&input.tokens(), input.position())
        && input.state().dialects.is_none_or(Registry::is_mlir_14)
}

fn starts_offset(tokens: &Tokens, at: usize) -> bool {
    tokens.is_keyword(at, "offset") && tokens.kind(at + 1) == Colon
}

/// The advice for an error at the token `at`, if one of these spellings starts there.
pub fn advice(tokens: &Tokens, at: usize) -> Option<&'static str> {
    if starts_offset(tokens, at) && tokens.kind_before(at) == Comma {
        return Some("this layout is MLIR 14's; it is now written `strided<[…], offset: …>`");
    }
    tokens.is_spaced_body(at).then_some("a space before this `<` is MLIR 14's; remove it")
}
