//! Parses by the elements of a syntax. The next token chooses each alternative, with no
//! backtracking.

use super::super::attribute::{attribute, dictionary};
use super::super::function::function_attributes;
use super::super::opaque::opaque_tokens;
use super::super::prelude::*;
use super::{item, lookahead, tagging};
use crate::dialect::{
    Alternative, Arity, Blank, Definition, Element, ElementKind, FieldId, Kind, Origin,
    Punctuation, Trait,
};

pub fn sequence<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    elements: &'t [Element],
) -> Parsed {
    elements.iter().try_for_each(|it| element(input, definition, it))
}

/// Whether `element` comes next. If not, an error at this token will say that it could have.
#[inline]
fn is_next<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    element: &'t Element,
) -> bool {
    let at = input.position();
    let state = input.state();
    let is_next = lookahead::starts(state, definition, element, at);
    if !is_next {
        state.misses.add(at, definition, element);
    }
    is_next
}

fn is_sequence_next<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    elements: &'t [Element],
) -> bool {
    definition.deciding(elements).is_some_and(|element| is_next(input, definition, element))
}

fn element<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    element: &'t Element,
) -> Parsed {
    match &element.form {
        ElementKind::Blank(blank) => {
            match blank {
                Blank::Guess => input.state().has_guessed = true,
                Blank::EndOfGuess => input.state().has_guessed &= input.next_kind() != ValueName,
                _ => {}
            }
            Ok(())
        }
        ElementKind::Punctuation(punctuation) if input.next_kind() == punctuation.token => {
            input.check(seen())
        }
        ElementKind::Keyword(_) | ElementKind::Punctuation(_) => {
            if is_next(input, definition, element) { input.check(seen()) } else { input.fail("") }
        }
        ElementKind::One(tag) => item::one(input, definition, *tag).inspect_err(|fault| {
            if fault.is_silent() {
                input.state().misses.add(fault.at, definition, element);
            }
        }),
        ElementKind::Returns(tag) => item::returns(input, definition, *tag),
        ElementKind::All(tag) => {
            if !is_next(input, definition, element) {
                // As in ODS, a list of types that stands in no brackets cannot be empty.
                let is_missing =
                    item::is_of_types(definition, *tag) && !input.next_kind().is_closer();
                return if is_missing { input.fail("") } else { Ok(()) };
            }
            comma_separated(input, |input| item::one(input, definition, *tag))
        }
        ElementKind::Attributes { .. } | ElementKind::Properties(_)
            if !is_next(input, definition, element) =>
        {
            Ok(())
        }
        ElementKind::Attributes { tag, has_keyword: true, .. } => {
            tagging(input, *tag, function_attributes())
        }
        ElementKind::Attributes { tag, .. } if definition.has(Trait::BareCases) => {
            item::dictionary_with_cases(input, definition, *tag)
        }
        ElementKind::Attributes { tag, .. } => tagging(input, *tag, dictionary()),
        ElementKind::Properties(tag) => {
            // After MLIR 22, `<size = 4, fast>` spells each property as its C++ parser does.
            let after = input.position() + 1;
            input.state().has_guessed |= input.tokens().kind(after).is_word();
            input.check(custom(|input| tagging(input, *tag, attribute())).in_angles())
        }
        ElementKind::Dictionary(tag, _) if is_next(input, definition, element) => {
            tagging(input, *tag, attribute())
        }
        ElementKind::Dictionary(..) => input.fail(""),
        ElementKind::Tokens => input.check(opaque_tokens()),
        ElementKind::Struct(members) => structure(input, definition, members, element),
        ElementKind::Choice(alternatives) => {
            let next =
                alternatives.iter().find(|it| is_sequence_next(input, definition, &it.elements));
            let empty =
                || alternatives.iter().find(|it| definition.deciding(&it.elements).is_none());
            next.or_else(empty)
                .or(alternatives.last())
                .map_or(Ok(()), |it| sequence(input, definition, &it.elements))
        }
        ElementKind::Clauses(clauses, separator) => {
            each_at_most_once(input, definition, clauses, *separator)
        }
        ElementKind::Repeat { body, has_commas, may_be_empty, .. } => {
            if *may_be_empty && !is_sequence_next(input, definition, body) {
                return Ok(());
            }
            if *has_commas {
                return comma_separated(input, |input| sequence(input, definition, body));
            }
            loop {
                let start = input.position();
                sequence(input, definition, body)?;
                if input.position() == start || !is_sequence_next(input, definition, body) {
                    return Ok(());
                }
            }
        }
    }
}

#[inline]
fn comma_separated<'t>(
    input: &mut ParserInput<'t, '_>,
    mut rule: impl FnMut(&mut ParserInput<'t, '_>) -> Parsed,
) -> Parsed {
    rule(input)?;
    while input.next_kind() == Comma {
        input.skip();
        rule(input)?;
    }
    Ok(())
}

fn each_at_most_once<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    clauses: &'t [Alternative],
    separator: Option<Punctuation>,
) -> Parsed {
    let mut seen = Vec::new();
    while let Some(next) =
        clauses.iter().position(|clause| is_sequence_next(input, definition, &clause.elements))
    {
        if seen.contains(&next) {
            input.state().misses.clear();
            return input.fail("each clause at most once");
        }
        seen.push(next);
        sequence(input, definition, &clauses[next].elements)?;
        if let Some(separator) = separator {
            let after = input.position() + 1;
            let state = &*input.state();
            let is_next = |it: &Alternative| {
                lookahead::starts_sequence(state, definition, &it.elements, after)
            };
            if state.tokens.kind(after - 1) != separator.token || !clauses.iter().any(is_next) {
                break;
            }
            input.skip();
        }
    }
    Ok(())
}

/// `size = 4, mode = fast`
fn structure<'t>(
    input: &mut ParserInput<'t, '_>,
    definition: &'t Definition,
    members: &'t [(FieldId, Vec<Element>)],
    whole: &'t Element,
) -> Parsed {
    let mut left: Vec<_> = members.iter().collect();
    let is_required = |member: &&(FieldId, _)| definition.fields[member.0].arity == Arity::One;
    let mut is_owed = input.next_kind().is_word();
    while is_owed {
        let (tokens, at) = (input.tokens(), input.position());
        let Some(next) =
            left.iter().position(|member| tokens.is_keyword(at, &definition.fields[member.0].name))
        else {
            if is_next(input, definition, whole) {
                return input.fail("each parameter at most once");
            }
            return input.fail("");
        };
        input.check(seen().then(just(Equal)))?;
        // After MLIR 22, a list that is not the last parameter stands in brackets.
        input.state().has_guessed |= definition.origin != Origin::BuiltIn
            && input.next_kind() == LeftSquare
            && matches!(definition.fields[left[next].0].kind, Kind::List(_));
        sequence(input, definition, &left.swap_remove(next).1)?;
        let may_trail = definition.has(Trait::TrailingComma);
        is_owed = (may_trail || !left.is_empty()) && input.next_kind() == Comma;
        if is_owed {
            input.skip();
            is_owed = !may_trail || input.next_kind().is_word();
        }
    }
    match left.into_iter().filter(is_required).map(|member| member.0).min() {
        Some(missing) => {
            let at = input.position();
            input.state().misses.add_parameter(at, &definition.fields[missing].name);
            input.fail("")
        }
        None => Ok(()),
    }
}
