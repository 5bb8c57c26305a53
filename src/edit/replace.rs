//! Gives an attribute another value, in a dictionary or in the operation's own syntax.

use std::ops::Range;

use super::attributes::{self, Changes};
use super::original::SourceOperation;
use super::splice::Splices;
use super::{grammar, refusal};
use crate::asm::{read_text, spell_item};
use crate::diagnostic::{Diagnostic, quoted};
use crate::dialect::{Binding, Definition, Field, FieldId, Registry, Slot, Style};
use crate::ir::form::{Literals, is_of_kind, items_of};
use crate::ir::{Module, RawAttributeId};
use crate::lexer::{TokenKind, string};
use crate::syntax::{Node, NodeKind, Tree};

pub struct Replacement<'a> {
    pub operation: SourceOperation<'a>,
    pub key: &'a str,
    pub value: &'a str,
    /// Only a context in which to parse the value.
    pub constants: &'a Module,
}

impl Replacement<'_> {
    /// Adds a splice, or queues a change of a dictionary in `entries`.
    pub fn make(&self, entries: &mut Changes, splices: &mut Splices) -> Result<(), Diagnostic> {
        let Replacement { operation, key, .. } = *self;
        let definition = operation.definition.or(operation.node.definition(operation.dialects));
        let field = definition.and_then(|it| Some((it, it.attribute_named(key)?)));
        let holder = operation.dictionaries().into_iter().find(|it| it.has(key));
        if let Some((definition, field)) = field.filter(|_| holder.is_none())
            && let Some(written) = Written::of(operation, field)
        {
            return self.in_syntax(definition, field, &written, splices);
        }
        if holder.is_none() && field.is_none() {
            let problem = match operation.node.is_custom_without_grammar() {
                true => format!("has no grammar that tells where {} is written", quoted(key)),
                false => format!("has no attribute {}", quoted(key)),
            };
            return Err(refusal(operation.node, &problem));
        }

        let literals = Literals::new(&self.constants.context);
        let case = field.and_then(|(definition, id)| self.case(&definition.fields[id], &literals));
        let old = holder.and_then(|it| it.attributes().find(|it| string::spelled(it.0) == key)?.1);
        let value = match case {
            Some(case) => self.constants.attribute_at(case).to_string(),
            None => with_type_of(old, self.value, operation.dialects),
        };
        attributes::check_entry(key, Some(&value), self.constants)
            .map_err(|problem| refusal(operation.node, &problem))?;
        entries.set(key, Some(value));
        Ok(())
    }

    /// Writes the first spelling of the value that the grammar reads back as the whole field.
    fn in_syntax(
        &self,
        definition: &Definition,
        id: FieldId,
        written: &Written,
        splices: &mut Splices,
    ) -> Result<(), Diagnostic> {
        let (operation, field) = (self.operation, &definition.fields[id]);
        let given = with_type_of(Some(written.first), self.value, operation.dialects);
        let items = self.value.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let items = items.filter(|_| field.is_itemised).map(|it| it.trim().to_owned());
        let printed = self.printed(definition, field, written.style);
        let replace = |splices: &mut Splices, text: &str| {
            splices.replace_tokens(operation.node.tokens(), written.tokens.clone(), text)
        };
        let reads_back = |text: &String| {
            let mut trial = Splices::default();
            replace(&mut trial, text);
            grammar::still_parses(operation, trial, |changed| {
                Written::of(changed, id)
                    .is_some_and(|it| changed.node.tokens().text_of(it.tokens) == text)
            })
        };
        let text = [items, Some(given), printed].into_iter().flatten().find(reads_back);
        let text = text.ok_or_else(|| {
            let (value, key, kind) = (quoted(self.value), quoted(self.key), &field.kind);
            refusal(operation.node, &format!("cannot have {value} as its {key}: expected {kind}"))
        })?;
        replace(splices, &text);
        Ok(())
    }

    /// The value as the printer spells it in this place, if it is a case or a whole attribute.
    fn printed(&self, definition: &Definition, field: &Field, style: &Style) -> Option<String> {
        let literals = Literals::new(&self.constants.context);
        let value =
            self.case(field, &literals).or_else(|| read_text(self.value, &literals).ok())?;
        is_of_kind(&literals, &field.kind, value).then_some(())?;
        let items = if field.is_itemised { items_of(literals.context, value) } else { vec![value] };
        let spell = |item| spell_item(&literals, item, definition, field.written_kind(), style);
        Some(items.into_iter().map(spell).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn case(&self, field: &Field, literals: &Literals) -> Option<RawAttributeId> {
        let cases = self.operation.dialects.cases_of(&field.kind)?;
        literals.case(&field.kind, cases.value_of(self.value)?)
    }
}

/// The place where an operation's own syntax spells an attribute.
struct Written<'a> {
    first: Node<'a>,
    tokens: Range<usize>,
    style: &'a Style,
}

impl<'a> Written<'a> {
    /// `None` unless the text is one value or one list, with nothing of another field in it.
    fn of(operation: SourceOperation<'a>, field: FieldId) -> Option<Self> {
        let definition = operation.grammar()?;
        let style_of = move |node: Node| match definition.binding(node.tag())? {
            Binding::Item { slot, style } if *slot == Slot::value(field) => Some(style),
            _ => None,
        };
        let nodes = Vec::from_iter(operation.node.children().filter(|&it| style_of(it).is_some()));
        let (&first, last) = (nodes.first()?, nodes.last()?);
        let is_list = nodes.windows(2).all(|pair| {
            let comma = pair[0].range().end;
            first.tokens().kind(comma) == TokenKind::Comma && pair[1].first_token() == comma + 1
        });
        let tokens = first.first_token()..last.range().end;
        (is_list && !tokens.is_empty()).then_some(Written {
            first,
            tokens,
            style: style_of(first)?,
        })
    }
}

/// `value`, with the `: type` of the `old` value if both are numbers or elements and it has none.
fn with_type_of(old: Option<Node>, value: &str, dialects: &Registry) -> String {
    let takes_type = |node: Node| match node.kind() {
        NodeKind::Literal => node.first_kind() != TokenKind::String,
        kind => kind == NodeKind::Elements,
    };
    let typed = old.filter(|&old| takes_type(old)).and_then(|old| {
        let (tokens, ty) = (old.tokens(), old.children().last()?);
        (tokens.kind_before(ty.first_token()) == TokenKind::Colon).then_some(())?;
        let typed = format!("{value} : {}", ty.text());
        let tree = Tree::parse_attribute(&typed, dialects).ok()?;
        takes_type(tree.root(&typed)).then_some(typed)
    });
    typed.unwrap_or_else(|| value.into())
}
