//! Gives an attribute another value, in a dictionary or in the operation's own syntax.

use std::ops::Range;

use super::attributes::{self, Changes};
use super::original::SourceOperation;
use super::shorthand::complete;
use super::splice::Splices;
use super::{grammar, refusal};
use crate::asm::{read_text, spell_item};
use crate::diagnostic::{Diagnostic, abridged, quoted};
use crate::dialect::{Binding, Definition, Field, FieldId, Role, Slot, Style};
use crate::ir::form::{Literals, is_of_kind, items_of};
use crate::ir::{Attribute, Module, RawAttributeId};
use crate::lexer::{TokenKind, string};
use crate::syntax::Node;
use crate::syntax::dictionary::DictionaryOwner;

const LONGEST_HELP: usize = 400;

pub struct Replacement<'a> {
    pub operation: SourceOperation<'a>,
    pub key: &'a str,
    pub value: &'a str,
    pub old: Option<Attribute<'a>>,
    /// Only a context in which to parse the value.
    pub constants: &'a Module,
}

impl Replacement<'_> {
    /// Adds a splice, or queues a change of a dictionary in `entries`.
    pub fn make(&self, entries: &mut Changes, splices: &mut Splices) -> Result<(), Diagnostic> {
        let Replacement { operation, key, .. } = *self;
        let (node, name) = (operation.node, quoted(key));
        let definition = operation.definition.or(node.definition(operation.dialects));
        let id = definition.and_then(|it| it.attribute_named(key));
        let field = definition.zip(id).map(|(definition, id)| &definition.fields[id]);
        // An entry that only has the name of a native property is another attribute.
        let is_native = field.is_some_and(|it| it.is_native);
        let mut dictionaries = operation.dictionaries().into_iter();
        let holder = dictionaries.find(|it| it.has(key) && (it.is_properties || !is_native));
        operation.check_extent()?;
        entries.forget(key);

        if let Some((definition, id)) = operation.definition.zip(id) {
            let mut candidates = [id].into_iter().chain(local_spelling(definition, id));
            let found = candidates.find_map(|it| Some((it, Place::of(operation, it)?)));
            let is_converted = definition.codecs_of(id).next().is_some();
            match (found, &holder) {
                (Some((id, place)), None) => {
                    return self.in_syntax(definition, id, &place, splices);
                }
                _ if grammar::is_derived(definition, id) || (is_converted && holder.is_none()) => {
                    return Err(refusal(
                        node,
                        &format!("takes {name} from other parts of its text"),
                    ));
                }
                (None, None) if grammar::can_spell(definition, key) => {
                    return Err(refusal(node, &format!("has no one place for {name} in its text"))
                        .with_help("an edit can replace what is written, but adds no clause"));
                }
                _ => {}
            }
        }
        if holder.is_none() && (field.is_none() || is_native) {
            let problem = match node.is_custom_without_grammar() {
                true => format!("has no grammar that tells where {name} is written"),
                false => format!("has no attribute {name}"),
            };
            return Err(refusal(node, &problem));
        }

        let own = holder.filter(|it| it.owner == DictionaryOwner::Operation);
        let written = own.and_then(|it| it.attributes().find(|it| string::spelled(it.0) == key)?.1);
        let value = self.as_entry(field, written)?;
        match written {
            Some(old) => splices.replace_tokens(node.tokens(), old.range(), &value),
            None => entries.set(key, Some(value)),
        }
        Ok(())
    }

    /// The value as a dictionary has it.
    fn as_entry(&self, field: Option<&Field>, written: Option<Node>) -> Result<String, Diagnostic> {
        let literals = Literals::new(&self.constants.context);
        let value = match field.and_then(|field| self.case(field, &literals)) {
            Some(case) => self.constants.attribute_at(case).to_string(),
            None if self.value.is_empty() => "unit".into(),
            None => complete(self.value, self.old, written).in_full(),
        };
        match attributes::check_entry(self.key, Some(&value), self.constants) {
            Ok(()) => Ok(value),
            Err(problem) => Err(self.with_cases(refusal(self.operation.node, &problem), field)),
        }
    }

    /// Writes the first spelling of the value that the grammar reads back as the whole field.
    fn in_syntax(
        &self,
        definition: &Definition,
        id: FieldId,
        place: &Place,
        splices: &mut Splices,
    ) -> Result<(), Diagnostic> {
        let (operation, field) = (self.operation, &definition.fields[id]);
        let given = complete(self.value, self.old, Some(place.first));
        let items = self.value.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let items = items.filter(|_| field.is_itemised).map(|it| it.trim().to_owned());
        let printed = self.printed(definition, field, place.style);
        let replace = |splices: &mut Splices, text: &str| {
            splices.replace_tokens(operation.node.tokens(), place.tokens.clone(), text)
        };
        let reads_back = |text: &String| {
            let mut trial = Splices::default();
            replace(&mut trial, text);
            grammar::still_parses(operation, trial, |changed| {
                let tokens = changed.node.tokens();
                Place::of(changed, id).is_some_and(|it| tokens.text_of(it.tokens) == text)
            })
        };
        let spellings = [items, Some(given.in_full()), Some(given.value), printed];
        let text = spellings.into_iter().flatten().find(reads_back).ok_or_else(|| {
            let (value, key, kind) = (quoted(self.value), quoted(self.key), &field.kind);
            let problem = format!("cannot have {value} as its {key}: expected {kind}");
            self.with_cases(refusal(operation.node, &problem), Some(field))
        })?;
        replace(splices, &text);
        Ok(())
    }

    /// The value as the printer spells it in this place, if it is a case or a whole attribute.
    fn printed(&self, definition: &Definition, field: &Field, style: &Style) -> Option<String> {
        let literals = Literals::new(&self.constants.context);
        let value = self.case(field, &literals).or_else(|| {
            attributes::check_entry(self.key, Some(self.value), self.constants).ok()?;
            read_text(self.value, &literals).ok()
        })?;
        is_of_kind(&literals, &field.kind, value).then_some(())?;
        // The syntax may leave the type out if it stays the same. The old value is of another
        // context, so the types are compared as text.
        let text_of = |attribute: Attribute| attribute.ty().map(|ty| ty.to_string());
        let new = self.constants.attribute_at(value);
        let implied =
            new.ty().filter(|_| self.old.and_then(text_of) == text_of(new)).map(|it| it.id);
        let items = if field.is_itemised { items_of(literals.context, value) } else { vec![value] };
        let kind = field.written_kind();
        let spell = |item| spell_item(&literals, item, definition, kind, style, implied);
        Some(items.into_iter().map(spell).collect::<Option<Vec<_>>>()?.join(", "))
    }

    fn case(&self, field: &Field, literals: &Literals) -> Option<RawAttributeId> {
        let cases = self.operation.dialects.cases_of(&field.kind)?;
        literals.case(&field.kind, cases.value_of(self.value)?)
    }

    fn with_cases(&self, refusal: Diagnostic, field: Option<&Field>) -> Diagnostic {
        let Some(enumeration) = field.and_then(|it| self.operation.dialects.cases_of(&it.kind))
        else {
            return refusal;
        };
        let names = Vec::from_iter(enumeration.cases.iter().map(|(name, _)| &**name));
        refusal.with_help(abridged(&format!("the cases are {}", names.join(", ")), LONGEST_HELP))
    }
}

/// The local that the syntax has in place of an attribute, if a codec converts between just those.
fn local_spelling(definition: &Definition, field: FieldId) -> Option<FieldId> {
    definition.codecs_of(field).find_map(|arguments| {
        let [first, second] = arguments else { return None };
        let other = [first.field()?, second.field()?].into_iter().find(|&it| it != field)?;
        let local = &definition.fields[other];
        (local.is_local && local.role == Role::Attribute).then_some(other)
    })
}

/// The place where an operation's own syntax spells an attribute.
struct Place<'a> {
    first: Node<'a>,
    tokens: Range<usize>,
    style: &'a Style,
}

impl<'a> Place<'a> {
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
        (is_list && !tokens.is_empty()).then_some(Place { first, tokens, style: style_of(first)? })
    }
}
