//! The names that `name` statements suggest for values.

use std::borrow::Cow;

use crate::dialect::{Term, TermFunction};
use crate::ir::constant::{AttributeData, Context, TypeData};
use crate::ir::{Operation, RawAttributeId};

/// The name without its `%`. `None` leaves the value to be numbered.
pub fn hint<'m>(operation: Operation<'m>, term: &'m Term) -> Option<Cow<'m, str>> {
    let context = operation.context();
    let attribute = |term: &Term| operation.field(term.field()?);
    let name: Cow<str> = match term {
        Term::Name(word) => word.into(),
        Term::Call(TermFunction::Numbered, arguments) => {
            let value = attribute(&arguments[1])?;
            match (&arguments[0], truth(context, value)) {
                (_, Some(truth)) => truth.into(),
                (Term::Name(prefix), _) if is_value_name(prefix) => {
                    format!("{prefix}{}", context.as_integer(value)?).into()
                }
                _ => return None,
            }
        }
        Term::Call(TermFunction::Every, arguments) => return hint(operation, &arguments[0]),
        Term::Call(TermFunction::Joined, parts) => {
            let part = |part: &'m Term| match part {
                Term::Name(word) => Some(word.into()),
                _ => spelling(context, attribute(part)?),
            };
            sanitized(&parts.iter().map(part).collect::<Option<String>>()?).into()
        }
        Term::Call(function, arguments) => {
            let namer = context.hooks.find(|it| it.value_namers, *function)?;
            return namer(operation, arguments).map(Cow::Owned);
        }
        _ => return None,
    };
    is_value_name(&name).then_some(name)
}

fn truth(context: &Context, value: RawAttributeId) -> Option<&'static str> {
    let AttributeData::Integer(ty, value) = *context.attribute(value) else { return None };
    let is_boolean = matches!(context.ty(ty), TypeData::Integer(1, _)) && ty == context.signless(1);
    is_boolean.then_some(if value == 0 { "false" } else { "true" })
}

/// The part of a name that stands for a number, a string, a symbol or a case of an enum.
fn spelling(context: &Context, value: RawAttributeId) -> Option<Cow<'_, str>> {
    match context.attribute(value) {
        AttributeData::String(..) => Some(context.text(value)),
        AttributeData::SymbolReference(path) => Some(context.text(*path.last()?)),
        AttributeData::Defined(defined, _) => {
            let cases = context.dialects.definition(defined.definition).wrapped_enum()?;
            cases.spelling(context.enum_value(value)?).map(Cow::Owned)
        }
        _ if let Some(truth) = truth(context, value) => Some(truth.into()),
        _ => Some(context.as_big_integer(value)?.to_string().into()),
    }
}

fn may_be_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"$._-".contains(&byte)
}

/// As in mlir-opt, a space becomes `_`, any other foreign byte its hex code, and no digit is first.
fn sanitized(text: &str) -> String {
    let mut name =
        String::from(if text.starts_with(|it: char| it.is_ascii_digit()) { "_" } else { "" });
    for byte in text.bytes() {
        match byte {
            b' ' => name.push('_'),
            _ if may_be_in_name(byte) => name.push(byte.into()),
            _ => name += &format!("{byte:X}"),
        }
    }
    name
}

/// Whether `%word` is a valid value name that cannot clash with `%0` or `%arg0` and the like.
fn is_value_name(word: &str) -> bool {
    let is_argument = word
        .strip_prefix("arg")
        .is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
    word.starts_with(|first: char| !first.is_ascii_digit())
        && word.bytes().all(may_be_in_name)
        && !is_argument
}
