//! Whether a value meets a constraint.

use super::{Datum, Evaluator, Truth, all, any, not};
use crate::dialect::{Constraint, Sort};
use crate::ir::constant::{AttributeData, Defined, Opaque, TypeData};

impl<'a> Evaluator<'a> {
    pub fn meets(&self, value: &Datum<'a>, constraint: &Constraint) -> Truth {
        match constraint {
            Constraint::Unknown => None,
            Constraint::Class(class) => self.is_in(value, *class),
            Constraint::Scalar(name) => {
                self.equal(value, &self.form.literals.scalar_type(name).into())
            }
            Constraint::Literal(id) => {
                self.equal(value, &Datum::Attribute(self.form.literal(*id)?))
            }
            Constraint::Defined(sort, name) => self.is_defined(value, *sort, name),
            Constraint::Range(range) => match value {
                Datum::Dynamic => (range.start() == range.end()).then_some(false),
                _ => self.number(value).map(|number| range.contains(&number)),
            },
            Constraint::Case(names) => any(names.iter().map(|name| self.is_case(value, name))),
            Constraint::Flag(name) => match *self.plain(value) {
                Datum::Case(flags, bits) => flags.case(name).map(|flag| bits & flag == flag),
                _ => None,
            },
            Constraint::Items(wanted) => {
                let items = self.items(value)?;
                let each = items.iter().zip(wanted).map(|(item, it)| self.meets(item, it));
                all(each.chain([Some(items.len() == wanted.len())]))
            }
            Constraint::Each(inner) => {
                all(self.items(value)?.iter().map(|it| self.meets(it, inner)))
            }
            Constraint::Property(function, inner) => {
                match self.call(*function, std::slice::from_ref(value)) {
                    Datum::Absent => Some(false),
                    part => self.meets(&part, inner),
                }
            }
            Constraint::Parameter(name, inner) => self.meets(&self.parameter(value, name), inner),
            Constraint::Not(inner) => not(self.meets(value, inner)),
            Constraint::All(parts) => all(parts.iter().map(|part| self.meets(value, part))),
            Constraint::Any(parts) => any(parts.iter().map(|part| self.meets(value, part))),
        }
    }

    /// The items of a list, if `is` tests each of them and not the list itself.
    pub(super) fn tested_items(
        &self,
        value: &Datum<'a>,
        constraint: &Constraint,
    ) -> Option<Vec<Datum<'a>>> {
        let is_each = match value {
            Datum::List(_) => !constraint.is_of_lists(),
            _ => constraint.is_of_numbers(),
        };
        is_each.then(|| self.items(value))?
    }

    fn is_case(&self, value: &Datum<'a>, name: &str) -> Truth {
        match *self.plain(value) {
            Datum::Case(cases, value) => Some(cases.case(name) == Some(value)),
            Datum::Attribute(id)
                if let AttributeData::String(bytes, _) = self.context.attribute(id) =>
            {
                Some(**bytes == *name.as_bytes())
            }
            _ => None,
        }
    }

    fn is_defined(&self, value: &Datum<'a>, sort: Sort, name: &str) -> Truth {
        let context = self.context;
        let is_known = |it: &Defined| Some(context.dialects.definition(it.definition).name == name);
        // C++ may read a dialect's type under another name than it declares.
        let is_opaque = |it: &Opaque| {
            let is_same_dialect = name.split('.').next() == Some(&it.dialect);
            if is_same_dialect { it.has_name(name).then_some(true) } else { Some(false) }
        };
        match (sort, value) {
            (Sort::Attribute, &Datum::Attribute(id)) => match context.attribute(id) {
                AttributeData::Defined(defined, _) => is_known(defined),
                AttributeData::Opaque(opaque, _) => is_opaque(opaque),
                _ => Some(false),
            },
            (Sort::Type, _) if let Datum::Type(ty) = *self.plain(value) => match context.ty(ty) {
                TypeData::Defined(defined) => is_known(defined),
                TypeData::Opaque(opaque) => is_opaque(opaque),
                _ => Some(false),
            },
            _ => None,
        }
    }
}
