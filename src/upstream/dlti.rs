//! The `dlti` dialect: reads the width of `index` from `dlti.dl_spec`, which is an opaque
//! attribute.

use crate::asm::read_text;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::constant::{AttributeData, Context, OpaqueText, TypeData};
use crate::ir::form::Literals;
use crate::ir::{AttributeId, Module};
use crate::lexer::{NO_GRAMMARS, TokenKind, TokenList};
use crate::limits::MAX_INTEGER_WIDTH;

impl Module {
    /// The width of `index`, 64 by default. As in mlir-opt, only the outermost module's layout
    /// counts.
    pub(crate) fn index_width(&self) -> Result<u32, Diagnostic> {
        let layout = self.root().attribute("dlti.dl_spec");
        let Some(width) = layout.and_then(|layout| value_for_index(&self.context, layout.id()))
        else {
            return Ok(64);
        };
        let width = self
            .context
            .as_integer(width)
            .filter(|it| (1..=MAX_INTEGER_WIDTH as i128).contains(it));
        width.map(|width| width as u32).ok_or_else(|| {
            let message = "this module's data layout gives `index` a width that no integer has";
            Diagnostic::new(Code::InvalidAttribute, self.root().span(), message)
        })
    }
}

/// The value for the key `index`. An entry is `key = value` or `#dlti.dl_entry<key, value>`.
fn value_for_index(context: &Context, layout: AttributeId) -> Option<AttributeId> {
    let (opaque, entries) = arguments(context, layout, "dlti.dl_spec")?;
    entries.into_iter().find_map(|entry| {
        let (opaque, pair) = match split(entry, TokenKind::Equal) {
            pair if pair.len() == 2 => (opaque, pair),
            _ => match alias(opaque, entry) {
                Some(entry) => arguments(context, entry, "dlti.dl_entry")?,
                None => (opaque, inside(entry.strip_prefix("#dlti.dl_entry")?)?),
            },
        };
        let read = |text: &str| {
            alias(opaque, text).or_else(|| read_text(text, &Literals::new(context)).ok())
        };
        let is_index = *context.ty(context.as_type(read(pair.first()?)?)?) == TypeData::Index;
        read(pair.get(1).filter(|_| is_index)?)
    })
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
