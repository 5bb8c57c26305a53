//! What an expression evaluates to, and how an attribute stands for the value that it holds.

use std::borrow::Cow;

use super::{Evaluator, Truth};
use crate::dialect::{Enumeration, Kind};
use crate::ir::constant::{AttributeData, DYNAMIC, TypeData};
use crate::ir::{AttributeId, Region, TypeId};

/// A longer dense literal is data rather than a list of sizes or positions, and is not unpacked.
const LONGEST_LIST: usize = 4096;

#[derive(Clone)]
pub enum Value<'a> {
    Unknown,
    /// An optional field or parameter that is left out.
    Absent,
    Truth(bool),
    Number(i128),
    /// The size `?`.
    Dynamic,
    Type(TypeId),
    Attribute(AttributeId),
    Case(&'a Enumeration, u64),
    Region(Region<'a>),
    List(Vec<Value<'a>>),
}

impl Value<'_> {
    pub fn truth(&self) -> Truth {
        if let Value::Truth(truth) = self { Some(*truth) } else { None }
    }

    pub fn size(size: i64) -> Self {
        if size == DYNAMIC { Value::Dynamic } else { Value::Number(size.into()) }
    }

    pub fn count(count: usize) -> Self {
        Value::Number(count as i128)
    }
}

impl From<Option<TypeId>> for Value<'_> {
    fn from(ty: Option<TypeId>) -> Self {
        ty.map_or(Value::Unknown, Value::Type)
    }
}

impl From<Truth> for Value<'_> {
    fn from(truth: Truth) -> Self {
        truth.map_or(Value::Unknown, Value::Truth)
    }
}

impl<'a> FromIterator<Value<'a>> for Value<'a> {
    fn from_iter<Items: IntoIterator<Item = Value<'a>>>(items: Items) -> Self {
        Value::List(items.into_iter().collect())
    }
}

impl<'a> Evaluator<'a> {
    /// The value of a field or a parameter. Only its kind tells that an integer is an enum's case.
    pub(super) fn of_kind(&self, attribute: Option<AttributeId>, kind: &'a Kind) -> Value<'a> {
        let Some(attribute) = attribute else { return Value::Absent };
        match (kind, self.context.enum_value(attribute)) {
            (Kind::Enum(cases), Some(value)) => Value::Case(cases, value),
            _ => Value::Attribute(attribute),
        }
    }

    /// The number, type, case or list that an attribute holds. Any other value stays as it is.
    pub(super) fn plain<'v>(&self, value: &'v Value<'a>) -> Cow<'v, Value<'a>> {
        let &Value::Attribute(id) = value else { return Cow::Borrowed(value) };
        let context = self.context;
        Cow::Owned(match context.attribute(id) {
            AttributeData::Integer(_, number) => Value::Number(*number),
            AttributeData::Type(ty) => Value::Type(*ty),
            AttributeData::Array(items) => items.iter().copied().map(Value::Attribute).collect(),
            AttributeData::Defined(defined, _)
                if let Some(cases) =
                    context.dialects.definition(defined.definition).wrapped_enum() =>
            {
                context.enum_value(id).map_or(Value::Unknown, |value| Value::Case(cases, value))
            }
            _ if let Some(sizes) = context.integers(id).filter(|it| it.len() <= LONGEST_LIST) => {
                sizes.map(Value::size).collect()
            }
            _ => return Cow::Borrowed(value),
        })
    }

    pub(super) fn number(&self, value: &Value<'a>) -> Option<i128> {
        match *self.plain(value) {
            Value::Number(number) => Some(number),
            Value::Case(_, value) => Some(value.into()),
            _ => None,
        }
    }

    pub(super) fn items(&self, value: &Value<'a>) -> Option<Vec<Value<'a>>> {
        if let Value::List(items) = self.plain(value).into_owned() { Some(items) } else { None }
    }

    /// A type, the type that an attribute holds, or the type of a typed attribute.
    pub(super) fn type_of(&self, value: &Value<'a>) -> Option<TypeId> {
        match *value {
            Value::Type(ty) => Some(ty),
            Value::Attribute(id) => self.context.as_type(id).or(self.context.attribute(id).ty()),
            _ => None,
        }
    }

    /// A parameter of a dialect's type or attribute, or that of each in a list.
    pub(super) fn parameter(&self, whole: &Value<'a>, name: &str) -> Value<'a> {
        let context = self.context;
        let defined = match (whole, self.type_of(whole).map(|ty| context.ty(ty))) {
            (Value::List(items), _) => {
                return items.iter().map(|it| self.parameter(it, name)).collect();
            }
            (&Value::Attribute(id), _)
                if let AttributeData::Defined(it, _) = context.attribute(id) =>
            {
                it
            }
            (_, Some(TypeData::Defined(defined))) => defined,
            _ => return Value::Unknown,
        };
        let definition = context.dialects.definition(defined.definition);
        let Some(id) = definition.attribute_named(name) else { return Value::Unknown };
        let field = &definition.fields[id];
        let default = || *self.form.literals.of(definition).get(field.default?)?;
        self.of_kind(defined.parameters.get(id).copied().flatten().or_else(default), &field.kind)
    }
}
