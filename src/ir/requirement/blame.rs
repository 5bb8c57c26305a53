//! Finds the part of a false requirement, and the value, that are at fault.

use super::Evaluator;
use super::wording::Show;
use crate::dialect::FormulaFunction::{And, Implies, Or};
use crate::dialect::{FieldId, Formula, Requirement};
use crate::ir::form::Place;

/// Each suspect costs one more evaluation.
const MOST_SUSPECTS: usize = 32;

pub struct Explanation {
    /// Worded to follow the name of the operation, type or attribute.
    pub problem: String,
    /// The value at fault.
    pub culprit: Option<Place>,
}

impl Evaluator<'_> {
    pub fn explain(&self, broken: &Requirement, show: Show) -> Explanation {
        let (mut cause, mut premises) = (&broken.condition, Vec::new());
        while let Formula::Call(function @ (And | Or | Implies), parts) = cause
            && let Some((last, earlier)) = parts.split_last()
        {
            cause = match function {
                And => earlier.iter().find(|part| self.holds(part) == Some(false)).unwrap_or(last),
                // `a or b` reads as "unless `a`, it needs `b`".
                _ => {
                    premises.extend(earlier.iter().flat_map(|part| self.fields(part)));
                    last
                }
            };
        }
        let fields = self.fields(cause);
        premises.retain(|field| !fields.contains(field));
        premises.sort_unstable();
        premises.dedup();
        let problem = broken.message.clone().or_else(|| self.word(cause, &premises, show));
        Explanation {
            problem: problem.unwrap_or_else(|| format!("breaks the rule `{}`", broken.text)),
            culprit: self.culprit(cause, &fields),
        }
    }

    /// The first value without whose type the condition would not be false, or else the first that
    /// breaks it alone.
    fn culprit(&self, condition: &Formula, fields: &[FieldId]) -> Option<Place> {
        let places =
            |&field: &FieldId| (0..self.form.cells[field].types.len()).map(move |it| (field, it));
        let mut suspects = fields.iter().flat_map(places).take(MOST_SUSPECTS);
        let is_decisive = |&place: &Place| {
            Evaluator { hidden: Some(place), ..Evaluator::new(self.form, self.operation) }
                .holds(condition)
                != Some(false)
        };
        suspects.find(is_decisive).or_else(|| {
            let Formula::Is(subject, constraint) = condition else { return None };
            let Formula::Field(field) = **subject else { return None };
            let position =
                self.types_of(field).position(|it| self.meets(&it, constraint) == Some(false));
            Some((field, position.filter(|_| !constraint.is_of_lists())?))
        })
    }

    /// The fields that an expression reads, from left to right.
    pub fn fields(&self, expression: &Formula) -> Vec<FieldId> {
        match expression {
            Formula::Field(field) => vec![*field],
            Formula::Values(role) => self.value_fields(*role).collect(),
            Formula::Parameter(inner, _) | Formula::Is(inner, _) => self.fields(inner),
            Formula::List(items) | Formula::Call(_, items) => {
                items.iter().flat_map(|item| self.fields(item)).collect()
            }
            _ => Vec::new(),
        }
    }
}
