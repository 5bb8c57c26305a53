//! Proposes an attribute of a field's kind that fits a wish.

use super::wish::Exact;
use super::{Draft, Wish};
use crate::dialect::FormulaFunction::Length;
use crate::dialect::{Arity, Class, Enumeration, FieldId, Kind, Role, Sort};
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::symbol::NAME;
use crate::ir::{RawAttributeId, RawTypeId};

const WORDS: [&str; 4] = ["a", "b", "left", "right"];
const LONGEST_ARRAY: usize = 64;

impl<'a> Draft<'_, 'a> {
    /// The inner `None` leaves the attribute out.
    pub(super) fn propose_attribute(
        &mut self,
        id: FieldId,
        wish: &Wish<'a>,
    ) -> Option<Option<RawAttributeId>> {
        let definition = self.form.definition;
        let field = &definition.fields[id];
        let is_needed = field.arity == Arity::One && field.default.is_none();
        // What an optional string or array means, only C++ knows.
        let is_switch = matches!(field.kind, Kind::Unit | Kind::Bool | Kind::Number(_))
            || self.context().dialects.cases_of(&field.kind).is_some();
        let rarity = 3.max(definition.fields_of(Role::Attribute).count());
        let is_present =
            wish.is_present.unwrap_or_else(|| is_switch && self.builder.random.one_in(rarity));
        if !is_needed && !is_present {
            return Some(None);
        }
        Some(Some(match &definition.reference {
            Some((referring, kinds)) if *referring == id => {
                let reference = self.builder.reference_to_any(kinds)?;
                if field.kind.element().is_some() {
                    self.context().array([reference])
                } else {
                    reference
                }
            }
            _ if field.name == NAME && definition.sort == Sort::Operation => {
                self.builder.symbol_name("symbol")
            }
            _ if field.name == "alignment" => {
                let classes = vec![Class::PowerOfTwo];
                self.attribute(&field.kind, &Wish { classes, ..wish.clone() })?
            }
            _ => self.attribute(&field.kind, wish)?,
        }))
    }

    fn attribute(&mut self, kind: &'a Kind, wish: &Wish<'a>) -> Option<RawAttributeId> {
        let (context, literals) = (self.context(), self.form.literals);
        if let Some(Exact::Attribute(exact)) = wish.exact {
            return Some(exact);
        }
        if let Some(enumeration) = context.dialects.cases_of(kind) {
            return literals.case(kind, self.case(enumeration, wish)?);
        }
        match kind {
            Kind::Unit => Some(context.intern(AttributeData::Unit)),
            Kind::Bool => Some(context.boolean(self.builder.number(wish, 0..=1) != 0)),
            Kind::Number(name) => self.number(literals.scalar_type(name)?, wish),
            Kind::Integer => self.typed(Class::Signless, wish),
            Kind::Float => self.typed(Class::Float, wish),
            Kind::Elements => self.typed(Class::Tensor, wish),
            Kind::String if let Some(length) = wish.length().filter(|&it| it <= LONGEST_ARRAY) => {
                Some(context.string("a".repeat(length)))
            }
            Kind::String | Kind::Word | Kind::Symbol => {
                let case = self.builder.random.pick(wish.cases);
                Some(context.string(case.as_deref().or(self.builder.random.pick(&WORDS))?))
            }
            Kind::Type => {
                let ty = self.builder.make_type(wish, self.anchor(), self.form.definition)?;
                self.builder.may_hold(self.form.definition, ty).then(|| context.type_attribute(ty))
            }
            Kind::Dictionary => Some(context.dictionary(Vec::new())),
            Kind::AffineMap => {
                Some(context.intern(AttributeData::AffineMap(self.builder.affine_map(wish)?)))
            }
            Kind::AffineSet => {
                let map = self.builder.affine_map(wish)?;
                let is_equality =
                    map.results.iter().map(|_| self.builder.random.one_in(4)).collect();
                Some(context.intern(AttributeData::IntegerSet(map, is_equality)))
            }
            Kind::Defined(id, _) | Kind::DefinedType(id, _) => self
                .builder
                .nested(|builder| builder.defined(context.dialects.definition(*id), wish)),
            Kind::Array(element) | Kind::List(element) | Kind::Dense(element) => {
                literals.pack(kind, &self.items(element, wish)?)
            }
            Kind::Any => self.any(wish),
            Kind::SymbolReference | Kind::FlatReference => self.builder.reference_to_any(&[]),
            _ => None,
        }
    }

    fn case(&mut self, enumeration: &Enumeration, wish: &Wish) -> Option<u64> {
        let random = &mut self.builder.random;
        let named = random.pick(wish.cases).and_then(|name| enumeration.case(&name));
        let mut any = || Some(enumeration.cases.get(random.below(enumeration.cases.len()))?.1);
        let mut value =
            named.or(wish.number().and_then(|it| it.try_into().ok())).or_else(&mut any)?;
        if enumeration.separator.is_some()
            && named.is_none()
            && let (Some(other), Some(0)) = (any(), any().map(|it| it % 2))
        {
            value |= other;
        }
        Some(value)
    }

    /// A number that is mostly small, since it may be an axis, a count or a position.
    fn number(&mut self, ty: RawTypeId, wish: &Wish) -> Option<RawAttributeId> {
        let is_constant = self.builder.catalog.constants.contains(&self.form.definition.id);
        let is_free = wish.least.is_none() && wish.most.is_none() && wish.number().is_none();
        if (is_constant && is_free) || matches!(self.context().ty(ty), TypeData::Float(_)) {
            return self.builder.literal(ty);
        }
        // In a type, a number is more often a size or a width.
        let least = i64::from(self.form.definition.sort == Sort::Type);
        let most = if least == 0 && self.builder.random.one_in(2) { 1 } else { 4 };
        Some(self.context().integer(ty, self.builder.number(wish, least..=most)))
    }

    /// An attribute whose type is wished, is that of the result, or is of a class.
    fn typed(&mut self, class: Class, wish: &Wish<'a>) -> Option<RawAttributeId> {
        let context = self.context();
        let mut own = Wish { least: None, most: None, ..wish.clone() };
        own.classes
            .retain(|it| !matches!(it, Class::Typed | Class::Elements | Class::DenseElements));
        own.classes.push(class);
        own.classes.extend((class == Class::Tensor).then_some(Class::Static));
        let results = self.form.definition.fields_of(Role::Result);
        let result = results.filter_map(|(id, _)| self.form.only_type(id)).next().filter(|&ty| {
            match (class, context.ty(ty)) {
                (Class::Signless, data) => matches!(data, TypeData::Integer(..) | TypeData::Index),
                (Class::Float, data) => matches!(data, TypeData::Float(_)),
                (Class::Tensor, data) => data.element().is_some(),
                _ => true,
            }
        });
        let ty = wish
            .ty(context)
            .or(result)
            .or_else(|| self.builder.make_type(&own, None, self.form.definition))?;
        match context.ty(ty) {
            TypeData::Integer(..) | TypeData::Index => self.number(ty, wish),
            _ => self.builder.literal(ty),
        }
    }

    /// An attribute of no particular kind, whose sort the wish must tell.
    fn any(&mut self, wish: &Wish<'a>) -> Option<RawAttributeId> {
        const KINDS: &[(Class, Kind)] = &[
            (Class::Unit, Kind::Unit),
            (Class::Bool, Kind::Bool),
            (Class::String, Kind::String),
            (Class::Type, Kind::Type),
            (Class::Dictionary, Kind::Dictionary),
            (Class::Elements, Kind::Elements),
            (Class::DenseElements, Kind::Elements),
            (Class::AffineMap, Kind::AffineMap),
            (Class::AffineSet, Kind::AffineSet),
        ];
        let context = self.context();
        if wish.has(Class::Array) || wish.get(Length).is_some() {
            return Some(context.array(self.items(&Kind::Any, wish)?));
        }
        if let Some(name) = wish.defined {
            let definition = context.dialects.find(Sort::Attribute, name)?;
            return self.builder.nested(|builder| builder.defined(definition, wish));
        }
        match KINDS.iter().find(|(class, _)| wish.has(*class)) {
            Some((_, kind)) if wish.ty(context).is_none() || matches!(kind, Kind::Type) => {
                self.attribute(kind, wish)
            }
            // A parameter of which the grammar says nothing must mostly have an interface in C++.
            None if wish.classes.is_empty() && self.form.definition.sort != Sort::Operation => {
                self.builder.catalog.is_unchecked.then(|| self.attribute(&Kind::String, wish))?
            }
            _ => self.typed(Class::Any, wish),
        }
    }

    fn items(&mut self, element: &'a Kind, wish: &Wish<'a>) -> Option<Vec<RawAttributeId>> {
        let rank = self.anchor().and_then(|ty| Some(self.context().ty(ty).shape()?.len()));
        let length = match (wish.length(), rank) {
            (Some(length), _) => length,
            (_, Some(rank)) if wish.get(Length).is_none() && self.builder.random.one_in(2) => rank,
            _ => {
                let wished = wish.get(Length).cloned().unwrap_or_default();
                // An empty array is what ends a recursive attribute.
                let usual = if self.builder.palette.depth > 1 { 0..=1 } else { 1..=3 };
                self.builder.number(&wished, usual).try_into().ok()?
            }
        };
        (length <= LONGEST_ARRAY).then_some(())?;
        let random = &mut self.builder.random;
        let range = rank.unwrap_or(length + 2).max(length);
        let numbers = match () {
            _ if wish.exact.is_some() => Vec::new(),
            _ if wish.has(Class::Permutation) => random.permutation(length),
            _ if wish.has(Class::Ascending) || wish.has(Class::Distinct) => {
                random.subset(range, length)
            }
            _ => Vec::new(),
        };
        let item = |position: usize| {
            let mut wished = wish.item(position, length);
            wished.exact =
                numbers.get(position).map(|&it| Exact::Number(it.into())).or(wished.exact);
            self.attribute(element, &wished)
        };
        (0..length).map(item).collect()
    }
}
