//! Holds the types, attributes and operation names of a module.

use std::borrow::Cow;
use std::sync::Arc;

use super::affine::{Expression, ExpressionFacts};
use super::data::Child;
use super::interner::Interner;
use super::{
    AffineMap, AttributeData, Defined, FloatType, RawAttributeId, RawTypeId, Signedness, TypeData,
};
use crate::dialect::{Definition, Origin, Registry, Role, Sort};
use crate::ir::hooks::{Hooks, OperationHooks, OperationVerifier};
use crate::ir::identity::Identity;

crate::ir::id! {
    /// The name of an operation.
    NameId
}

pub struct Context {
    pub dialects: Arc<Registry>,
    pub hooks: &'static Hooks,
    pub identity: Identity,
    types: Interner<TypeData, Facts>,
    attributes: Interner<AttributeData, Facts>,
    pub(super) expressions: Interner<Expression, ExpressionFacts>,
    names: Interner<String, NameFacts>,
}

/// Properties of a type or an attribute, including its nested parts, computed when it is interned.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub depth: u32,
    /// Whether printing may define an alias or mention a resource.
    pub needs_definitions: bool,
    /// Whether any part is opaque and of an unknown dialect; `has_known_dialect_text` is the same for a
    /// known dialect. Opaque parts that differ in spelling may still be equal.
    pub has_unknown_dialect_text: bool,
    pub has_known_dialect_text: bool,
}

impl Facts {
    /// Whether any part is opaque.
    pub fn has_text(self) -> bool {
        self.has_known_dialect_text || self.has_unknown_dialect_text
    }
}

pub struct NameFacts {
    pub definition: Option<Arc<Definition>>,
    /// For each field of the definition, the interned name if the field is a stored attribute.
    pub keys: Vec<Option<RawAttributeId>>,
    /// Whether the definition suggests names for arguments, and whether it does for results.
    pub names_values: [bool; 2],
    pub hooks: OperationHooks,
    pub verifier: Option<OperationVerifier>,
}

impl Context {
    pub fn new(dialects: Arc<Registry>, hooks: &'static Hooks) -> Self {
        let (types, attributes, expressions, names) = Default::default();
        Context {
            dialects,
            hooks,
            identity: Identity::default(),
            types,
            attributes,
            expressions,
            names,
        }
    }

    /// The number of interned types, and the number of interned attributes.
    pub fn counts(&self) -> [usize; 2] {
        [self.types.count(), self.attributes.count()]
    }

    pub fn intern_type(&self, data: TypeData) -> RawTypeId {
        RawTypeId::new(self.types.intern(data, |data| {
            let mut facts = self.own_facts(if let TypeData::Opaque(opaque) = data {
                Some(&opaque.dialect)
            } else {
                None
            });
            facts.needs_definitions |= data.is_long_tuple();
            data.clone().visit(&mut |child| self.add_facts(&mut facts, child));
            facts
        }))
    }

    pub fn intern(&self, data: AttributeData) -> RawAttributeId {
        use AttributeData::*;
        RawAttributeId::new(self.attributes.intern(data, |data| {
            let mut facts = self.own_facts(if let Opaque(opaque, _) = data {
                Some(&opaque.dialect)
            } else {
                None
            });
            facts.needs_definitions |= matches!(data, Location(_) | Distinct(..) | Resource(..));
            data.clone().visit(&mut |child| self.add_facts(&mut facts, child));
            // Merging will flatten the nested fused locations, which removes a level.
            facts.depth -= u32::from(matches!(data, Location(super::LocationData::Unmerged(..))));
            facts
        }))
    }

    fn own_facts(&self, opaque_dialect: Option<&String>) -> Facts {
        let is_known = opaque_dialect.map(|dialect| self.dialects.knows(dialect));
        Facts {
            depth: 1,
            needs_definitions: is_known.is_some(),
            has_unknown_dialect_text: is_known == Some(false),
            has_known_dialect_text: is_known == Some(true),
        }
    }

    fn add_facts(&self, facts: &mut Facts, child: Child) {
        let inner = match child {
            Child::Type(ty) => self.type_facts(*ty),
            Child::Attribute(attribute) => self.facts(*attribute),
            Child::Map(_) => Facts { needs_definitions: true, ..Facts::default() },
            Child::Definition(id) => Facts {
                needs_definitions: self.dialects.definition(*id).alias.is_some(),
                ..Facts::default()
            },
        };
        facts.depth = facts.depth.max(inner.depth + 1);
        facts.needs_definitions |= inner.needs_definitions;
        facts.has_unknown_dialect_text |= inner.has_unknown_dialect_text;
        facts.has_known_dialect_text |= inner.has_known_dialect_text;
    }

    #[inline]
    pub fn ty(&self, id: RawTypeId) -> &TypeData {
        &self.types.get(id.index()).0
    }

    #[inline]
    pub fn type_facts(&self, id: RawTypeId) -> Facts {
        self.types.get(id.index()).1
    }

    #[inline]
    pub fn attribute(&self, id: RawAttributeId) -> &AttributeData {
        &self.attributes.get(id.index()).0
    }

    #[inline]
    pub fn facts(&self, id: RawAttributeId) -> Facts {
        self.attributes.get(id.index()).1
    }

    pub fn intern_name(&self, name: &str) -> NameId {
        NameId::new(self.names.intern(name.into(), |name| {
            let definition = self.dialects.find(Sort::Operation, name);
            let fields = definition.iter().flat_map(|definition| &definition.fields);
            let named = fields.clone().filter(|field| field.value_name.is_some());
            let names_values = [false, true]
                .map(|of_results| named.clone().any(|it| (it.role == Role::Result) == of_results));
            let keys = fields.map(|field| {
                (field.role == Role::Attribute && !field.is_local).then(|| self.string(&field.name))
            });
            NameFacts {
                definition: definition
                    .map(|definition| self.dialects.shared_definition(definition.id).clone()),
                keys: keys.collect(),
                names_values,
                hooks: self
                    .hooks
                    .find(|it| it.operations, name.as_str())
                    .filter(|_| definition.is_none_or(|it| it.origin != Origin::User))
                    .unwrap_or(OperationHooks::NONE),
                verifier: definition.and_then(|it| self.hooks.verifier(it)),
            }
        }))
    }

    #[inline]
    pub fn name(&self, id: NameId) -> &(String, NameFacts) {
        self.names.get(id.index())
    }

    #[inline]
    pub fn definition(&self, id: NameId) -> Option<&Definition> {
        self.name(id).1.definition.as_deref()
    }

    pub fn signless(&self, width: u32) -> RawTypeId {
        self.intern_type(TypeData::Integer(width, Signedness::Signless))
    }

    /// `i32`, `bf16`, `index`, `none`
    pub fn scalar_type(&self, name: &str) -> Option<RawTypeId> {
        let integer = |prefix, signedness| {
            Some(TypeData::Integer(name.strip_prefix(prefix)?.parse().ok()?, signedness))
        };
        let data = match name {
            "index" => TypeData::Index,
            "none" => TypeData::None,
            _ => integer("i", Signedness::Signless)
                .or_else(|| integer("si", Signedness::Signed))
                .or_else(|| integer("ui", Signedness::Unsigned))
                .or_else(|| FloatType::named(name).map(TypeData::Float))?,
        };
        Some(self.intern_type(data))
    }

    pub fn string(&self, bytes: impl AsRef<[u8]>) -> RawAttributeId {
        self.intern(AttributeData::String(bytes.as_ref().into(), None))
    }

    /// The key for a discardable attribute that has the same name as a native property: that name
    /// as a string of type `none`. It prints like `key`, and no parsed string can equal it.
    pub fn discardable_key(&self, key: RawAttributeId) -> RawAttributeId {
        self.intern(AttributeData::String(self.bytes(key).into(), self.scalar_type("none")))
    }

    pub fn type_attribute(&self, ty: RawTypeId) -> RawAttributeId {
        self.intern(AttributeData::Type(ty))
    }

    pub fn boolean(&self, value: bool) -> RawAttributeId {
        self.intern(AttributeData::Integer(self.signless(1), value.into()))
    }

    pub fn array(&self, items: impl IntoIterator<Item = RawAttributeId>) -> RawAttributeId {
        self.intern(AttributeData::Array(items.into_iter().collect()))
    }

    pub fn dictionary(&self, mut entries: Vec<(RawAttributeId, RawAttributeId)>) -> RawAttributeId {
        self.sort_entries(&mut entries);
        self.intern(AttributeData::Dictionary(entries))
    }

    #[inline]
    pub fn sort_entries(&self, entries: &mut [(RawAttributeId, RawAttributeId)]) {
        // A `discardable_key` sorts after the property's key, so a search by name finds the property.
        entries.sort_by_key(|&(key, _)| match self.attribute(key) {
            AttributeData::String(bytes, ty) => Some((&**bytes, ty.is_some())),
            _ => None,
        });
    }

    /// The bytes of a string attribute. Empty for any other attribute.
    #[inline]
    pub fn bytes(&self, string: RawAttributeId) -> &[u8] {
        if let AttributeData::String(bytes, _) = self.attribute(string) { bytes } else { &[] }
    }

    pub fn text(&self, string: RawAttributeId) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(string))
    }

    pub fn as_integer(&self, attribute: RawAttributeId) -> Option<i128> {
        if let AttributeData::Integer(_, value) = self.attribute(attribute) {
            Some(*value)
        } else {
            None
        }
    }

    pub fn as_type(&self, attribute: RawAttributeId) -> Option<RawTypeId> {
        if let AttributeData::Type(ty) = self.attribute(attribute) { Some(*ty) } else { None }
    }

    pub fn as_array(&self, attribute: RawAttributeId) -> Option<&[RawAttributeId]> {
        if let AttributeData::Array(items) = self.attribute(attribute) { Some(items) } else { None }
    }

    pub fn as_dictionary(
        &self,
        attribute: RawAttributeId,
    ) -> Option<&[(RawAttributeId, RawAttributeId)]> {
        if let AttributeData::Dictionary(entries) = self.attribute(attribute) {
            Some(entries)
        } else {
            None
        }
    }

    pub fn as_map(&self, attribute: RawAttributeId) -> Option<&AffineMap> {
        match self.attribute(attribute) {
            AttributeData::AffineMap(map) | AttributeData::IntegerSet(map, _) => Some(map),
            _ => None,
        }
    }

    /// The definition and parameters of `ty`, if `ty` is the known type called `name`.
    pub fn as_defined(&self, ty: RawTypeId, name: &str) -> Option<&Defined> {
        match self.ty(ty) {
            TypeData::Defined(defined)
                if self.dialects.definition(defined.definition).name == name =>
            {
                Some(defined)
            }
            _ => None,
        }
    }

    pub fn parameter(&self, defined: &Defined, name: &str) -> Option<RawAttributeId> {
        *defined
            .parameters
            .get(self.dialects.definition(defined.definition).attribute_named(name)?)?
    }

    /// Builds a known type or attribute from its name and its named parameters.
    pub fn define(
        &self,
        sort: Sort,
        name: &str,
        given: &[(&str, Option<RawAttributeId>)],
    ) -> Option<Defined> {
        let definition = self.dialects.find(sort, name)?;
        let value = |name: &str| given.iter().find(|(given, _)| *given == name)?.1;
        Some(Defined {
            definition: definition.id,
            parameters: definition.fields.iter().map(|field| value(&field.name)).collect(),
        })
    }

    /// The value of an enum attribute: an integer, or a known attribute that wraps one.
    pub fn enum_value(&self, attribute: RawAttributeId) -> Option<u64> {
        match self.attribute(attribute) {
            AttributeData::Defined(defined, _) => self.enum_value((*defined.parameters.first()?)?),
            AttributeData::Integer(ty, value) => {
                let width = if let TypeData::Integer(width @ 1..64, _) = self.ty(*ty) {
                    *width
                } else {
                    64
                };
                Some(*value as u64 & u64::MAX >> (64 - width))
            }
            _ => None,
        }
    }
}
