//! Reads the entries of `#dlti.dl_spec` and its like, which are opaque attributes.

use crate::asm::read_text;
use crate::ir::constant::{AttributeData, Context, OpaqueText};
use crate::ir::form::Literals;
use crate::ir::{Attribute, AttributeId};
use crate::lexer::{NO_GRAMMARS, TokenKind, TokenList};

/// The keys and values of an attribute called `name`. An entry is `key = value` or
/// `#dlti.dl_entry<key, value>`, and one that cannot be read is left out.
pub fn entries<'c>(list: Attribute<'c>, name: &str) -> Option<Vec<[Attribute<'c>; 2]>> {
    let (context, literals) = (list.context, Literals::new(list.context));
    let (opaque, entries) = arguments(context, list.id, name)?;
    let entry = |entry| {
        let (opaque, pair) = match split(entry, TokenKind::Equal) {
            pair if pair.len() == 2 => (opaque, pair),
            _ => match alias(opaque, entry) {
                Some(entry) => arguments(context, entry, "dlti.dl_entry")?,
                None => (opaque, inside(entry.strip_prefix("#dlti.dl_entry")?)?),
            },
        };
        let read = |text: &str| {
            let id = alias(opaque, text).or_else(|| read_text(text, &literals).ok())?;
            Some(Attribute { context, id })
        };
        Some([read(pair.first()?)?, read(pair.get(1)?)?])
    };
    Some(entries.into_iter().filter_map(entry).collect())
}

fn arguments<'c>(
    context: &'c Context,
    attribute: AttributeId,
    name: &str,
) -> Option<(&'c OpaqueText, Vec<&'c str>)> {
    let AttributeData::Opaque(opaque, _) = context.attribute(attribute) else { return None };
    let text = Some(&opaque.body.text).filter(|_| opaque.has_name(name))?;
    Some((&opaque.body, inside(&text[text.find('<')?..])?))
}

fn inside(angles: &str) -> Option<Vec<&str>> {
    Some(split(angles.trim().strip_prefix('<')?.strip_suffix('>')?, TokenKind::Comma))
}

fn alias(opaque: &OpaqueText, name: &str) -> Option<AttributeId> {
    opaque.aliases.iter().find(|alias| alias.0 == name).map(|alias| alias.1)
}

/// Splits `text` at each `separator` that is outside all brackets.
fn split(text: &str, separator: TokenKind) -> Vec<&str> {
    let list = TokenList::new(text, 0..text.len(), NO_GRAMMARS);
    let (tokens, mut depth, mut start, mut parts) = (list.view(text), 0, 0, Vec::new());
    for (at, &kind) in tokens.kinds().iter().enumerate() {
        depth += i64::from(kind.is_opener() || kind == TokenKind::Less);
        depth -= i64::from(kind.is_closer() || kind == TokenKind::Greater);
        if (kind, depth) == (separator, 0) || kind == TokenKind::End {
            parts.push(&text[tokens.span_of(std::mem::replace(&mut start, at + 1)..at).range()]);
        }
    }
    parts
}
