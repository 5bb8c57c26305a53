//! Copies types and attributes from one module into another.

use rustc_hash::FxHashMap;

use super::constant::{
    AttributeData, Child, Context, Expression, ExpressionId, OpaqueText, TypeData,
};
use super::{Operation, RawAttributeId, RawTypeId};
use crate::stack;

pub struct Transfer<'a> {
    from: &'a Context,
    to: &'a Context,
    types: FxHashMap<RawTypeId, RawTypeId>,
    attributes: FxHashMap<RawAttributeId, RawAttributeId>,
    expressions: FxHashMap<ExpressionId, ExpressionId>,
    /// Called on each copied attribute before it is interned, after its nested attributes.
    pub rewrite: Box<dyn FnMut(&mut AttributeData) + 'a>,
    /// Called likewise on the text of each opaque type and attribute.
    pub rewrite_text: Box<dyn FnMut(&mut OpaqueText) + 'a>,
}

impl<'a> Transfer<'a> {
    /// `None` unless both contexts share one registry of dialects.
    pub fn new(from: &'a Context, to: &'a Context) -> Option<Self> {
        let (types, attributes, expressions) = Default::default();
        from.dialects.shares_ids_with(&to.dialects).then_some(Transfer {
            from,
            to,
            types,
            attributes,
            expressions,
            rewrite: Box::new(|_| {}),
            rewrite_text: Box::new(|_| {}),
        })
    }

    pub fn ty(&mut self, id: RawTypeId) -> RawTypeId {
        self.types.get(&id).copied().unwrap_or_else(|| {
            let mut data = self.from.ty(id).clone();
            stack::with_room(|| data.visit(&mut |child| self.child(child)));
            if let TypeData::Opaque(opaque) = &mut data {
                (self.rewrite_text)(&mut opaque.body);
            }
            *self.types.entry(id).or_insert(self.to.intern_type(data))
        })
    }

    pub fn attribute(&mut self, id: RawAttributeId) -> RawAttributeId {
        self.attributes.get(&id).copied().unwrap_or_else(|| {
            let mut data = self.from.attribute(id).clone();
            stack::with_room(|| data.visit(&mut |child| self.child(child)));
            if let AttributeData::Opaque(opaque, _) = &mut data {
                (self.rewrite_text)(&mut opaque.body);
            }
            (self.rewrite)(&mut data);
            *self.attributes.entry(id).or_insert(self.to.intern(data))
        })
    }

    pub fn entries(&mut self, operation: Operation) -> Vec<(RawAttributeId, RawAttributeId)> {
        operation
            .entries()
            .iter()
            .map(|&(key, value)| (self.attribute(key), self.attribute(value)))
            .collect()
    }

    fn expression(&mut self, id: ExpressionId) -> ExpressionId {
        self.expressions.get(&id).copied().unwrap_or_else(|| {
            let copy = stack::with_room(|| match self.from.expression(id) {
                Expression::Binary(operator, left, right) => {
                    Expression::Binary(operator, self.expression(left), self.expression(right))
                }
                leaf => leaf,
            });
            *self.expressions.entry(id).or_insert(self.to.intern_expression(copy))
        })
    }

    fn child(&mut self, child: Child) {
        match child {
            Child::Type(ty) => *ty = self.ty(*ty),
            Child::Attribute(attribute) => *attribute = self.attribute(*attribute),
            Child::Map(map) => {
                map.results.iter_mut().for_each(|result| *result = self.expression(*result))
            }
            Child::Definition(_) => {}
        }
    }
}
