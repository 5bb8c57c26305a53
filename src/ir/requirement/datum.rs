//! What an expression evaluates to, and how an attribute stands for the value that it holds.

use std::borrow::Cow;

use super::{Evaluator, Truth};
use crate::dialect::{Enumeration, Kind};
use crate::ir::constant::{AttributeData, DYNAMIC, TypeData};
use crate::ir::{RawAttributeId, RawTypeId, Region};

/// A longer dense literal is data rather than a list of sizes or positions, and is not unpacked.
const LONGEST_LIST: usize = 4096;

#[derive(Clone)]
pub enum Datum<'a> {
    Unknown,
    /// An optional field or parameter that is left out.
    Absent,
    Truth(bool),
    Number(i128),
    /// The size `?`.
    Dynamic,
    Type(RawTypeId),
    Attribute(RawAttributeId),
    Case(&'a Enumeration, u64),
    Region(Region<'a>),
    List(Vec<Datum<'a>>),
}

impl Datum<'_> {
    pub fn truth(&self) -> Truth {
        if let Datum::Truth(truth) = self { Some(*truth) } else { None }
    }

    pub fn size(size: i64) -> Self {
        if size == DYNAMIC { Datum::Dynamic } else { Datum::Number(size.into()) }
    }

    pub fn count(count: usize) -> Self {
        Datum::Number(count as i128)
    }
}

impl From<Option<RawTypeId>> for Datum<'_> {
    fn from(ty: Option<RawTypeId>) -> Self {
        ty.map_or(Datum::Unknown, Datum::Type)
    }
}

impl From<Truth> for Datum<'_> {
    fn from(truth: Truth) -> Self {
        truth.map_or(Datum::Unknown, Datum::Truth)
    }
}

impl<'a> FromIterator<Datum<'a>> for Datum<'a> {
    fn from_iter<Items: IntoIterator<Item = Datum<'a>>>(items: Items) -> Self {
        Datum::List(items.into_iter().collect())
    }
}

impl<'a> Evaluator<'a> {
    /// The value of a field or a parameter. Only its kind tells that an integer is an enum's case.
    pub(super) fn of_kind(&self, attribute: Option<RawAttributeId>, kind: &'a Kind) -> Datum<'a> {
        let Some(attribute) = attribute else { return Datum::Absent };
        match (kind, self.context.enum_value(attribute)) {
            (Kind::Enum(cases), Some(value)) => Datum::Case(cases, value),
            _ => Datum::Attribute(attribute),
        }
    }

    /// The number, type, case or list that an attribute holds. Any other value stays as it is.
    pub fn plain<'v>(&self, value: &'v Datum<'a>) -> Cow<'v, Datum<'a>> {
        let &Datum::Attribute(id) = value else { return Cow::Borrowed(value) };
        let context = self.context;
        Cow::Owned(match context.attribute(id) {
            AttributeData::Integer(_, number) => Datum::Number(*number),
            AttributeData::Type(ty) => Datum::Type(*ty),
            AttributeData::Array(items) => {
                let left = self.items_left.get().checked_sub(items.len());
                self.items_left.set(left.unwrap_or(0));
                left.map_or(Datum::Unknown, |_| {
                    items.iter().copied().map(Datum::Attribute).collect()
                })
            }
            AttributeData::Defined(defined, _)
                if let Some(cases) =
                    context.dialects.definition(defined.definition).wrapped_enum() =>
            {
                context.enum_value(id).map_or(Datum::Unknown, |value| Datum::Case(cases, value))
            }
            _ if let Some(sizes) = context.integers(id).filter(|it| it.len() <= LONGEST_LIST) => {
                sizes.map(Datum::size).collect()
            }
            _ => return Cow::Borrowed(value),
        })
    }

    pub(super) fn number(&self, value: &Datum<'a>) -> Option<i128> {
        match *self.plain(value) {
            Datum::Number(number) => Some(number),
            Datum::Case(_, value) => Some(value.into()),
            _ => None,
        }
    }

    pub(super) fn items(&self, value: &Datum<'a>) -> Option<Vec<Datum<'a>>> {
        if let Datum::List(items) = self.plain(value).into_owned() { Some(items) } else { None }
    }

    /// A type, the type that an attribute holds, or the type of a typed attribute.
    pub(super) fn type_of(&self, value: &Datum<'a>) -> Option<RawTypeId> {
        match *value {
            Datum::Type(ty) => Some(ty),
            Datum::Attribute(id) => self.context.as_type(id).or(self.context.attribute(id).ty()),
            _ => None,
        }
    }

    /// A parameter of a dialect's type or attribute, or that of each in a list.
    pub(super) fn parameter(&self, whole: &Datum<'a>, name: &str) -> Datum<'a> {
        let context = self.context;
        let defined = match (whole, self.type_of(whole).map(|ty| context.ty(ty))) {
            (Datum::List(items), _) => {
                return items.iter().map(|it| self.parameter(it, name)).collect();
            }
            (&Datum::Attribute(id), _)
                if let AttributeData::Defined(it, _) = context.attribute(id) =>
            {
                it
            }
            (_, Some(TypeData::Defined(defined))) => defined,
            _ => return Datum::Unknown,
        };
        let definition = context.dialects.definition(defined.definition);
        let Some(id) = definition.attribute_named(name) else { return Datum::Unknown };
        let field = &definition.fields[id];
        let default = || *self.form.literals.of(definition).get(field.default?)?;
        self.of_kind(defined.parameters.get(id).copied().flatten().or_else(default), &field.kind)
    }
}
