//! Evaluates the `require` statements of a grammar on a form.
//!
//! A condition is true, false or unknown, and only a false one is a fault. An unknown type, an
//! absent field, an index out of range and a function of the wrong sort of value all give
//! [`Datum::Unknown`], which stays unknown under `not`.

mod blame;
mod class;
mod constraint;
mod datum;
mod function;
mod list;
mod relation;
mod wording;

use std::cell::Cell;

pub use datum::Datum;

use super::Operation;
use super::constant::Context;
use super::form::{Form, Place};
use crate::dialect::{Arity, FieldId, Formula, Requirement, Role};

/// Aliases can nest an array so that a short text has countless items. Past this, they are unknown.
const MOST_ITEMS: usize = 1 << 20;

/// `None` is unknown.
type Truth = Option<bool>;

pub struct Evaluator<'a> {
    form: &'a Form<'a>,
    context: &'a Context,
    /// The operation that fills the form, if it has IR.
    operation: Option<Operation<'a>>,
    /// A value whose type is taken as unknown, to see whether it is at fault.
    hidden: Option<Place>,
    /// For each field, whether it is still to be chosen, and so unknown. Empty for a whole form.
    is_open: &'a [bool],
    /// How many more items of arrays may be unpacked.
    items_left: Cell<usize>,
}

impl<'a> Evaluator<'a> {
    pub fn new(form: &'a Form<'a>, operation: Option<Operation<'a>>) -> Self {
        Evaluator {
            form,
            context: form.context,
            operation,
            hidden: None,
            is_open: &[],
            items_left: Cell::new(MOST_ITEMS),
        }
    }

    /// An evaluator for a form that is being filled.
    pub fn partial(form: &'a Form<'a>, is_open: &'a [bool]) -> Self {
        Evaluator { is_open, ..Evaluator::new(form, None) }
    }

    /// The requirements of the form's definition that are false.
    pub fn broken(&self) -> impl Iterator<Item = &'a Requirement> {
        self.form
            .definition
            .requirements
            .iter()
            .filter(|it| self.holds(&it.condition) == Some(false))
    }

    /// Whether every requirement is known to hold.
    pub fn is_surely_valid(&self) -> bool {
        let definition = self.form.definition;
        let holds = |it: &Formula| matches!(it, Formula::Unknown) || self.holds(it) == Some(true);
        !definition.has_unseen_verifier()
            && definition.requirements.iter().all(|it| holds(&it.condition))
    }

    pub fn holds(&self, condition: &Formula) -> Truth {
        self.evaluate(condition).truth()
    }

    pub fn evaluate(&self, expression: &Formula) -> Datum<'a> {
        match expression {
            Formula::Unknown => Datum::Unknown,
            Formula::Field(field) if self.is_open.get(*field) == Some(&true) => Datum::Unknown,
            Formula::Field(field) => self.field(*field),
            Formula::Values(role) if !self.is_open.is_empty() => self.values_so_far(*role),
            Formula::Values(role) => {
                self.value_fields(*role).flat_map(|field| self.types_of(field)).collect()
            }
            Formula::Number(number) => Datum::Number(*number),
            Formula::Scalar(name) => self.form.literals.scalar_type(name).into(),
            Formula::Literal(literal) => {
                self.form.literal(*literal).map_or(Datum::Unknown, Datum::Attribute)
            }
            Formula::List(items) => items.iter().map(|item| self.evaluate(item)).collect(),
            Formula::Parameter(whole, name) => self.parameter(&self.evaluate(whole), name),
            Formula::Call(function, arguments) => {
                let arguments = Vec::from_iter(arguments.iter().map(|it| self.evaluate(it)));
                self.call(*function, &arguments)
            }
            Formula::Is(subject, constraint) => {
                let value = self.evaluate(subject);
                match self.tested_items(&value, constraint) {
                    Some(items) => {
                        all(items.iter().map(|item| self.meets(item, constraint))).into()
                    }
                    None => self.meets(&value, constraint).into(),
                }
            }
        }
    }

    /// The fields of the operands, of the results, or with `None` of both.
    fn value_fields(&self, role: Option<Role>) -> impl Iterator<Item = FieldId> {
        let roles = [Role::Operand, Role::Result].into_iter();
        let roles = roles.filter(move |it| role.is_none_or(|role| role == *it));
        roles.flat_map(|role| self.form.definition.fields_of(role)).map(|(id, _)| id)
    }

    /// The types of a partial form's values. Nothing is known of them while the length of a list is not.
    fn values_so_far(&self, role: Option<Role>) -> Datum<'a> {
        let mut types = Vec::new();
        for field in self.value_fields(role) {
            match (self.is_open[field], self.form.definition.fields[field].arity) {
                (false, _) => types.extend(self.types_of(field)),
                (true, Arity::One) => types.push(Datum::Unknown),
                (true, _) => return Datum::Unknown,
            }
        }
        Datum::List(types)
    }

    fn types_of(&self, field: FieldId) -> impl Iterator<Item = Datum<'a>> {
        let types = self.form.cells[field].types.iter().enumerate();
        types
            .map(move |(position, ty)| ty.filter(|_| self.hidden != Some((field, position))).into())
    }

    fn field(&self, id: FieldId) -> Datum<'a> {
        let (field, cell) = (&self.form.definition.fields[id], &self.form.cells[id]);
        let items: Vec<_> = match (field.role, self.operation) {
            (Role::Attribute, _) => {
                return self.of_kind(cell.attribute.or(self.form.default(id)), &field.kind);
            }
            (Role::Region, Some(operation)) => {
                let region = |&index: &u32| super::RawRegionId::new(index as usize);
                cell.values
                    .iter()
                    .map(|it| Datum::Region(operation.module().region_at(region(it))))
                    .collect()
            }
            (Role::Region | Role::Successor, _) => vec![Datum::Unknown; cell.values.len()],
            _ => self.types_of(id).collect(),
        };
        match field.is_list() {
            true => Datum::List(items),
            false => items.into_iter().next().unwrap_or(Datum::Absent),
        }
    }
}

/// False if any is, or else unknown if any is.
fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut result = Some(true);
    for truth in truths {
        match truth {
            Some(false) => return truth,
            Some(true) => {}
            None => result = None,
        }
    }
    result
}

/// True if any is, or else unknown if any is.
fn any(truths: impl IntoIterator<Item = Truth>) -> Truth {
    not(all(truths.into_iter().map(not)))
}

fn not(truth: Truth) -> Truth {
    truth.map(|truth| !truth)
}
