//! Hashes types and attributes by their structure, each of them once.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::mix;
use super::tokens::TokenHasher;
use crate::ir::constant::{
    AttributeData, Child, Context, Expression, ExpressionId, LocationData, Opaque, TypeData,
};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::stack;
use crate::syntax::Node;

pub struct ConstantHasher<'a> {
    context: &'a Context,
    pub text: TokenHasher<'a>,
    /// By id. Zero until it is computed.
    types: Vec<u64>,
    attributes: Vec<u64>,
    expressions: FxHashMap<ExpressionId, u64>,
}

impl<'a> ConstantHasher<'a> {
    pub fn new(context: &'a Context, root: Node<'a>, with_locations: bool) -> Self {
        let [types, attributes] = context.counts().map(|count| vec![0; count]);
        let text = TokenHasher::new(root, with_locations);
        ConstantHasher { context, text, types, attributes, expressions: FxHashMap::default() }
    }

    #[inline]
    pub fn ty(&mut self, id: Option<RawTypeId>) -> u64 {
        let Some(id) = id else { return 0 };
        if self.types[id.index()] == 0 {
            self.types[id.index()] = stack::with_room(|| self.new_type(id));
        }
        self.types[id.index()]
    }

    #[inline]
    pub fn attribute(&mut self, id: RawAttributeId) -> u64 {
        if self.attributes[id.index()] == 0 {
            self.attributes[id.index()] = stack::with_room(|| self.new_attribute(id));
        }
        self.attributes[id.index()]
    }

    /// Zero unless locations count, and for `loc(unknown)`, which says no more than none.
    #[inline]
    pub fn location(&mut self, id: Option<RawAttributeId>) -> u64 {
        let unknown = AttributeData::Location(LocationData::Unknown);
        let counts = |&id: &_| self.text.with_locations && *self.context.attribute(id) != unknown;
        id.filter(counts).map_or(0, |id| self.attribute(id))
    }

    fn new_type(&mut self, id: RawTypeId) -> u64 {
        let (mut data, mut hash) = (self.context.ty(id).clone(), 0);
        if let TypeData::Opaque(opaque) = &mut data {
            hash = self.take_body(opaque);
        }
        data.visit(&mut |child| hash = mix(hash, self.take_child(child)));
        mix(hash, of_data(&data))
    }

    fn new_attribute(&mut self, id: RawAttributeId) -> u64 {
        let (mut data, mut hash) = (self.context.attribute(id).clone(), 1);
        match &mut data {
            AttributeData::Opaque(opaque, _) => hash = self.take_body(opaque),
            AttributeData::Distinct(number, _) => *number = self.text.identity(*number),
            AttributeData::Location(location) if !self.text.with_locations => {
                *location = LocationData::Unknown
            }
            _ => {}
        }
        data.visit(&mut |child| hash = mix(hash, self.take_child(child)));
        mix(hash, of_data(&data))
    }

    fn take_body(&mut self, opaque: &mut Opaque) -> u64 {
        self.text.body(&std::mem::take(&mut opaque.body).text).value
    }

    /// Hashes a part and blanks its id, which is another in each module.
    fn take_child(&mut self, child: Child) -> u64 {
        match child {
            Child::Type(id) => self.ty(Some(std::mem::replace(id, RawTypeId::new(0)))),
            Child::Attribute(id) => self.attribute(std::mem::replace(id, RawAttributeId::new(0))),
            Child::Map(map) => {
                map.results.drain(..).fold(0, |all, it| mix(all, self.expression(it)))
            }
            Child::Definition(_) => 0,
        }
    }

    fn expression(&mut self, id: ExpressionId) -> u64 {
        self.expressions.get(&id).copied().unwrap_or_else(|| {
            let hash = stack::with_room(|| match self.context.expression(id) {
                Expression::Binary(operator, left, right) => {
                    of_data(&(operator, self.expression(left), self.expression(right)))
                }
                leaf => of_data(&leaf),
            });
            *self.expressions.entry(id).or_insert(hash)
        })
    }
}

fn of_data(data: &impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    data.hash(&mut hasher);
    hasher.finish()
}
