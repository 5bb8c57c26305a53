//! What the grammar says of one field, as far as that helps to propose a value.
//!
//! A wish may leave things out or be too narrow, since each proposal is tested in full. Of a choice
//! such as `A | B` it holds one side, taken at random.

use crate::dialect::Class;
use crate::dialect::FormulaFunction::{self, *};
use crate::ir::RawTypeId;
use crate::ir::constant::Context;

/// A way from a value to a part of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Part<'a> {
    Function(FormulaFunction),
    Parameter(&'a str),
    /// An item of a list. A negative position counts from the end.
    Item(i128),
}

/// A value that is known in full.
#[derive(Clone)]
pub enum Exact {
    Number(i128),
    Type(RawTypeId),
    Attribute(crate::ir::RawAttributeId),
    List(Vec<Option<Exact>>),
}

/// Of a list, all that does not concern the list itself is wished of each item. Of a typed attribute,
/// all that concerns types is wished of its type.
#[derive(Clone, Default)]
pub struct Wish<'a> {
    pub exact: Option<Exact>,
    /// A type whose kind and shape to take.
    pub like: Option<RawTypeId>,
    pub classes: Vec<Class>,
    pub not_classes: Vec<Class>,
    /// The name of a dialect's type or attribute.
    pub defined: Option<&'a str>,
    pub cases: &'a [String],
    pub least: Option<i128>,
    pub most: Option<i128>,
    pub is_present: Option<bool>,
    pub(super) parts: Vec<(Part<'a>, Wish<'a>)>,
}

impl<'a> Wish<'a> {
    pub fn has(&self, class: Class) -> bool {
        self.classes.contains(&class)
    }

    pub fn part(&self, part: Part) -> Option<&Wish<'a>> {
        self.parts.iter().find(|it| it.0 == part).map(|it| &it.1)
    }

    pub fn get(&self, function: FormulaFunction) -> Option<&Wish<'a>> {
        self.part(Part::Function(function))
    }

    pub fn of(&mut self, function: FormulaFunction) -> &mut Wish<'a> {
        self.at(Part::Function(function))
    }

    pub(super) fn at(&mut self, part: Part<'a>) -> &mut Wish<'a> {
        let part = match part {
            Part::Function(TypeOf) => return self,
            Part::Function(ElementOrSelf) => Part::Function(Element),
            Part::Function(First) => Part::Item(0),
            Part::Function(Last) => Part::Item(-1),
            other => other,
        };
        let known = self.parts.iter().position(|it| it.0 == part);
        self.parts.extend(known.is_none().then(|| (part, Wish::default())));
        let last = self.parts.len() - 1;
        &mut self.parts[known.unwrap_or(last)].1
    }

    /// The exact value, or the first one if this is compared with a whole list.
    fn single(&self) -> Option<&Exact> {
        match self.exact.as_ref()? {
            Exact::List(items) => items.iter().flatten().next(),
            exact => Some(exact),
        }
    }

    pub fn number(&self) -> Option<i128> {
        if let Exact::Number(number) = self.single()? { Some(*number) } else { None }
    }

    pub fn ty(&self, context: &Context) -> Option<RawTypeId> {
        match *self.single()? {
            Exact::Type(ty) => Some(ty),
            Exact::Attribute(attribute) => context.attribute(attribute).ty(),
            _ => None,
        }
    }

    pub fn types(&self, context: &Context) -> Option<Vec<RawTypeId>> {
        let count = self.length().or(self.exact.as_ref().map(|_| 1))?;
        (0..count).map(|position| self.item(position, count).ty(context)).collect()
    }

    pub fn length(&self) -> Option<usize> {
        match &self.exact {
            Some(Exact::List(items)) => Some(items.len()),
            _ => self.get(Length)?.number()?.try_into().ok(),
        }
    }

    pub fn allows(&self, number: i128) -> bool {
        self.number().is_none_or(|it| it == number)
            && self.least.is_none_or(|it| number >= it)
            && self.most.is_none_or(|it| number <= it)
    }

    /// What is wished of one item of a list.
    pub fn item(&self, position: usize, length: usize) -> Wish<'a> {
        let from_end = position as i128 - length as i128;
        let own = [position as i128, from_end].into_iter().find_map(|it| self.part(Part::Item(it)));
        let mut item = own.unwrap_or(self).clone();
        item.parts.retain(|it| it.0 != Part::Function(Length));
        item.classes.retain(|&class| class != Class::Array);
        if let Some(Exact::List(items)) = &self.exact {
            item.exact = items.get(position).cloned().flatten();
        }
        item
    }

    pub(super) fn limit(&mut self, least: Option<i128>, most: Option<i128>) {
        self.least = self.least.max(least);
        self.most = self.most.into_iter().chain(most).min();
    }
}
