//! Lists the module-wide names that types and attributes use: aliases, distinct ids, resource keys,
//! struct names and symbols. Copying, moving and printing check these names for clashes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::constant::opaque_text::ends_with;
use super::constant::{AttributeData, Child, Context, OpaqueText, TypeData};
use super::{Operation, RawAttributeId, RawTypeId};
use crate::diagnostic::quoted;
use crate::lexer::{TokenKind, string};
use crate::stack;

/// One definition of a named LLVM struct.
#[derive(Clone, PartialEq)]
pub enum StructBody {
    Type(RawTypeId),
    /// An entire opaque text that defines the struct somewhere within.
    Text(String),
}

#[derive(Clone, Default)]
pub struct Inventory {
    types: FxHashSet<RawTypeId>,
    attributes: FxHashSet<RawAttributeId>,
    pub distinct: FxHashSet<u64>,
    pub aliases: FxHashMap<String, RawAttributeId>,
    pub structs: FxHashMap<String, Vec<StructBody>>,
    /// A recursive struct unfolds to different types depending on the outermost struct, so two
    /// bodies for one name then prove no conflict.
    has_recursive_structs: bool,
    /// The keys of builtin resources.
    pub blobs: FxHashSet<String>,
    /// The root name of each symbol reference, with whether the name occurs in opaque text.
    pub symbols: FxHashMap<String, bool>,
    /// The words and strings of opaque text. Any of them may be the key of a dialect's resource.
    pub words: FxHashSet<String>,
}

impl Inventory {
    /// The inventory of exactly these operations. Their nested operations are not visited.
    pub fn of<'m>(operations: impl IntoIterator<Item = Operation<'m>>) -> Inventory {
        let mut inventory = Inventory::default();
        for operation in operations {
            let (context, data) = (operation.context(), operation.data());
            let values = operation.entries().iter().map(|entry| entry.1);
            for attribute in values.chain(data.properties).chain(data.location) {
                inventory.add_attribute(context, attribute);
            }
            for value in operation.defined_values() {
                value.type_id().into_iter().for_each(|ty| inventory.add_type(context, ty));
                if let Some(&location) = operation.module.argument_locations.get(&value.id) {
                    inventory.add_attribute(context, location);
                }
            }
            operation.opaque_text().iter().for_each(|piece| inventory.add_text(context, piece));
        }
        inventory
    }

    pub fn add_type(&mut self, context: &Context, id: RawTypeId) {
        if !self.types.insert(id) {
            return;
        }
        if let TypeData::Opaque(opaque) = context.ty(id) {
            self.add_text(context, &opaque.body);
        }
        match context.struct_name(id) {
            Some((name, true)) => self.add_struct(&context.text(name), StructBody::Type(id)),
            Some((_, false)) => self.has_recursive_structs = true,
            None => {}
        }
        context.ty(id).clone().visit(&mut |child| self.add_child(context, child));
    }

    pub fn add_attribute(&mut self, context: &Context, id: RawAttributeId) {
        if !self.attributes.insert(id) {
            return;
        }
        match context.attribute(id) {
            AttributeData::Distinct(number, _) => self.distinct.extend([number]),
            AttributeData::Resource(_, key) => self.blobs.extend([key.clone()]),
            AttributeData::Opaque(opaque, _) => self.add_text(context, &opaque.body),
            AttributeData::SymbolReference(path) if !path.is_empty() => {
                self.symbols.entry(context.text(path[0]).into()).or_default();
            }
            _ => {}
        }
        context.attribute(id).clone().visit(&mut |child| self.add_child(context, child));
    }

    pub fn add_text(&mut self, context: &Context, opaque: &OpaqueText) {
        for (name, value) in &opaque.aliases {
            self.aliases.insert(name.clone(), *value);
            stack::with_room(|| self.add_attribute(context, *value));
        }
        let tokens = opaque.tokens();
        for (index, token) in tokens.iter().enumerate() {
            let follows = |texts: &[&str]| ends_with(&tokens[..index], texts);
            let names_struct = || {
                let mut hooks = context.hooks.dialects.iter().filter_map(|it| it.types.as_ref());
                hooks.any(|it| (it.is_struct_name)(&tokens, index))
            };
            match token.kind {
                TokenKind::SymbolName if !follows(&[":", ":"]) => {
                    self.symbols.insert(token.spelled().into(), true);
                }
                _ if follows(&["distinct", "["]) => {
                    self.distinct.extend(string::unsigned(token.text))
                }
                _ if follows(&["dense_resource", "<"]) => {
                    self.blobs.extend([token.spelled().into()])
                }
                TokenKind::String if names_struct() => {
                    self.add_struct(&token.spelled(), StructBody::Text(opaque.text.clone()))
                }
                kind if kind.is_word() || kind == TokenKind::String => {
                    self.words.insert(token.spelled().into());
                }
                _ => {}
            }
        }
    }

    /// An error message if one distinct id or one struct name has two different definitions.
    pub fn ambiguity(&self, context: &Context) -> Option<String> {
        let mut numbers = FxHashSet::default();
        let repeated = self.attributes.iter().filter_map(|&id| match context.attribute(id) {
            AttributeData::Distinct(number, _) if !numbers.insert(number) => Some(number),
            _ => None,
        });
        if let Some(number) = repeated.min() {
            return Some(format!("`distinct[{number}]` holds two different attributes"));
        }
        let has_two = |bodies: &[StructBody]| {
            bodies.iter().filter(|it| matches!(it, StructBody::Type(_))).count() > 1
        };
        let structs = self.structs.iter().filter(|it| !self.has_recursive_structs && has_two(it.1));
        Some(format!(
            "the struct {} has two different bodies",
            quoted(structs.map(|it| it.0).min()?)
        ))
    }

    fn add_struct(&mut self, name: &str, body: StructBody) {
        let bodies = self.structs.entry(name.into()).or_default();
        if bodies.last() != Some(&body) {
            bodies.push(body);
        }
    }

    fn add_child(&mut self, context: &Context, child: Child) {
        stack::with_room(|| match child {
            Child::Type(ty) => self.add_type(context, *ty),
            Child::Attribute(attribute) => self.add_attribute(context, *attribute),
            Child::Map(_) | Child::Definition(_) => {}
        })
    }
}
