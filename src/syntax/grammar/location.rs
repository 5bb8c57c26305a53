//! Source locations.

use super::attribute::attribute;
use super::known::name_and_body;
use super::prelude::*;

/// A location, if one follows.
pub fn trailing_location<'t>() -> impl Rule<'t> {
    location().if_next(Loc)
}

/// `loc("mix.src":3:1)`
pub fn location<'t>() -> impl Rule<'t> {
    seen().then(location_instance().in_parens()).node(NodeKind::Location)
}

fn location_instance<'t>() -> impl Rule<'t> {
    custom(choose_location)
}

fn choose_location(input: &mut ParserInput) -> Parsed {
    let (tokens, at) = (input.tokens(), input.position());
    match tokens.kind(at) {
        AttributeName | HashNumber => name_and_body(input),
        String if tokens.kind(at + 1) == Colon => input.check(file_location()),
        String => input.check(name_location()),
        _ if tokens.is_keyword(at, "unknown") => input.check(seen()),
        _ if tokens.is_keyword(at, "callsite") => input.check(callsite_location()),
        _ if tokens.is_keyword(at, "fused") => input.check(fused_location()),
        _ => input.fail("a location"),
    }
}

/// `"mix.src":3`, `"mix.src":3:1 to 4:8`, `"mix.src":3:1 to :8`
fn file_location<'t>() -> impl Rule<'t> {
    let number = || just(Colon).then(just(Integer));
    let end = seen().then(seen().if_next(Integer)).then(number());
    just(String).then(number()).then(number().then(end.if_keyword("to")).if_next(Colon)).ignored()
}

/// `"blend"`, `"blend"("mix.src":3:1)`
fn name_location<'t>() -> impl Rule<'t> {
    just(String).ignore_then(location_instance().in_parens().nested().if_next(LeftParen))
}

/// `callsite("callee" at "caller")`
fn callsite_location<'t>() -> impl Rule<'t> {
    seen()
        .then(location_instance().then(keyword("`at`")).then(location_instance()).in_parens())
        .nested()
}

/// `fused<"why">["a", "b"]`
fn fused_location<'t>() -> impl Rule<'t> {
    seen()
        .then(attribute().in_angles().if_next(Less))
        .then(location_instance().list().in_squares())
        .nested()
}
