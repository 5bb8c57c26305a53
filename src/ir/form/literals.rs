//! Parses and caches the types and attributes that grammars quote, such as default values.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::dialect::{Arity, Definition, DefinitionId, Kind};
use crate::ir::constant::{AttributeData, Context, Defined, NameId, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};

type Sizes = SmallVec<[u32; 8]>;
/// The inputs and the results, with `None` between them.
type SignatureKey = SmallVec<[Option<RawTypeId>; 12]>;

pub struct Literals<'a> {
    pub context: &'a Context,
    none: Rc<[Option<RawAttributeId>]>,
    by_definition: RefCell<FxHashMap<DefinitionId, Rc<[Option<RawAttributeId>]>>>,
    scalar_types: RefCell<Vec<(String, Option<RawTypeId>)>>,
    /// Most operations need segment sizes or a signature, and caching both avoids the context's
    /// lock.
    sizes: RefCell<FxHashMap<Sizes, RawAttributeId>>,
    signatures: RefCell<FxHashMap<SignatureKey, Option<RawAttributeId>>>,
}

impl<'a> Literals<'a> {
    pub fn new(context: &'a Context) -> Self {
        let (none, by_definition, scalar_types, sizes, signatures) = Default::default();
        Literals { context, none, by_definition, scalar_types, sizes, signatures }
    }

    pub fn of(&self, definition: &Definition) -> Rc<[Option<RawAttributeId>]> {
        if definition.literals.is_empty() {
            return self.none.clone();
        }
        if let Some(known) = self.by_definition.borrow().get(&definition.id) {
            return known.clone();
        }
        // A default may be an instance of this same definition. The empty entry ends that
        // recursion.
        self.by_definition.borrow_mut().insert(definition.id, self.none.clone());
        let values: Rc<[_]> = definition
            .literals
            .iter()
            .map(|literal| (self.context.hooks.read_literal)(&literal.text, self).ok())
            .collect();
        self.by_definition.borrow_mut().insert(definition.id, values.clone());
        values
    }

    /// [`Context::scalar_type`], with a cache.
    pub fn scalar_type(&self, name: &str) -> Option<RawTypeId> {
        let mut known = self.scalar_types.borrow_mut();
        known.iter().find(|known| known.0 == name).map(|known| known.1).unwrap_or_else(|| {
            known.push((name.into(), self.context.scalar_type(name)));
            known[known.len() - 1].1
        })
    }

    /// `value` as an attribute of a kind such as `i32`, truncated to its width.
    pub fn number(&self, kind: &Kind, value: i128) -> Option<RawAttributeId> {
        let Kind::Number(ty) = kind else { return None };
        Some(self.context.integer(self.scalar_type(ty)?, value))
    }

    /// `array<i32: …>`
    pub fn sizes(&self, sizes: impl Iterator<Item = usize>) -> RawAttributeId {
        *self.sizes.borrow_mut().entry(sizes.map(|size| size as u32).collect()).or_insert_with_key(
            |sizes| {
                self.context
                    .dense_array(self.context.signless(32), sizes.iter().map(|&size| size.into()))
            },
        )
    }

    /// A function type as an attribute, if all its types are known.
    pub fn signature(
        &self,
        inputs: &[Option<RawTypeId>],
        results: &[Option<RawTypeId>],
    ) -> Option<RawAttributeId> {
        let mut key = SignatureKey::from_slice(inputs);
        key.push(None);
        key.extend_from_slice(results);
        let known = |types: &[Option<RawTypeId>]| types.iter().copied().collect::<Option<_>>();
        *self.signatures.borrow_mut().entry(key).or_insert_with(|| {
            let ty = TypeData::Function { inputs: known(inputs)?, results: known(results)? };
            Some(self.context.intern(AttributeData::Type(self.context.intern_type(ty))))
        })
    }

    /// Adds the default of each missing required attribute, then sorts `attributes`.
    pub fn complete(&self, name: NameId, attributes: &mut Vec<(RawAttributeId, RawAttributeId)>) {
        if let Some(definition) = self.context.definition(name) {
            for (field, key) in definition.fields.iter().zip(&self.context.name(name).1.keys) {
                if let (Arity::One, Some(default), &Some(key)) = (field.arity, field.default, key)
                    && attributes.iter().all(|entry| entry.0 != key)
                {
                    attributes.extend(
                        self.of(definition).get(default).and_then(|&value| Some((key, value?))),
                    );
                }
            }
        }
        self.context.sort_entries(attributes);
    }

    /// The attribute for an enum `value`. `kind` must be an enum, or an attribute that wraps an
    /// enum.
    pub fn case(&self, kind: &Kind, value: u64) -> Option<RawAttributeId> {
        match kind {
            Kind::Enum(enumeration) => {
                Some(self.context.integer(self.scalar_type(&enumeration.storage)?, value.into()))
            }
            Kind::Defined(id, _) => self.wrap(self.context.dialects.definition(*id), value),
            _ => None,
        }
    }

    pub fn wrap_case(&self, definition: &Definition, case: &str) -> Option<RawAttributeId> {
        self.wrap(definition, definition.wrapped_enum()?.value_of(case)?)
    }

    fn wrap(&self, definition: &Definition, value: u64) -> Option<RawAttributeId> {
        definition.wrapped_enum()?;
        let parameters = vec![self.case(&definition.fields[0].kind, value)];
        Some(self.context.intern(AttributeData::Defined(
            Defined { definition: definition.id, parameters },
            None,
        )))
    }

    /// Packs `items` into an array, which is dense if `kind` says so. `None` if an item does not
    /// have the dense array's element type.
    pub fn pack(&self, kind: &Kind, items: &[RawAttributeId]) -> Option<RawAttributeId> {
        let Kind::Dense(element) = kind else {
            return Some(self.context.array(items.iter().copied()));
        };
        let element =
            self.scalar_type(if let Kind::Number(name) = &**element { name } else { "i1" })?;
        let bits = |&item: &RawAttributeId| match *self.context.attribute(item) {
            AttributeData::Integer(ty, value) if ty == element => Some(value),
            AttributeData::Float(ty, bits) if ty == element => Some(bits as i128),
            _ => None,
        };
        items
            .iter()
            .all(|item| bits(item).is_some())
            .then(|| self.context.dense_array(element, items.iter().filter_map(bits)))
    }
}
