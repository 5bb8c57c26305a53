//! An operation meets the `require` statements of its grammar.

use super::Violation;
use crate::asm::brief_attribute;
use crate::diagnostic::{Code, quoted};
use crate::dialect::{Arity, Definition, Field, Role, Trait};
use crate::ir::Operation;
use crate::ir::form::{Form, Place};
use crate::ir::requirement::Evaluator;

/// How many letters two names must start with to count as variants, as `addi` and `addf` do.
const SHARED_STEM: usize = 3;

/// The first requirement that is false, and the value at fault.
pub fn broken_requirement(form: &Form, operation: Operation) -> Option<(Violation, Option<Place>)> {
    let evaluator = Evaluator::new(form, Some(operation));
    let explanation = evaluator.explain(evaluator.broken().next()?, brief_attribute);
    let code = match explanation.culprit {
        Some(_) if explanation.is_constraint => Code::InvalidType,
        Some(_) => Code::TypeMismatch,
        None if form.definition.has(Trait::Function) => Code::InvalidFunction,
        None => Code::InvalidOperation,
    };
    let variant = explanation.culprit.and_then(|_| fitting_variant(form));
    let help = variant.map(|it| format!("{} takes these types", quoted(&it.name)));
    let violation = Violation::new(code, explanation.problem);
    Some((help.into_iter().fold(violation, Violation::with_help), explanation.culprit))
}

/// An operation of the same dialect and fields that would take these types: the one whose name is most
/// alike, or else the only one with the same first constraint, as `trunci` is for `extsi`.
fn fitting_variant<'a>(form: &Form<'a>) -> Option<&'a Definition> {
    let (own, (dialect, name)) = (form.definition, form.definition.split_name());
    let values = |definition: &'a Definition| {
        [Role::Operand, Role::Result].into_iter().flat_map(move |role| definition.fields_of(role))
    };
    // What else the text must have: attributes without a default, and regions.
    let rest = |definition: &'a Definition| {
        let is_needed = |field: &&Field| match field.role {
            Role::Attribute => {
                field.arity == Arity::One && field.default.is_none() && !field.is_local
            }
            role => role == Role::Region,
        };
        definition.fields.iter().filter(is_needed).map(|field| &field.name)
    };
    let fits = |other: &&'a Definition| {
        let shape = |(_, field): (_, &'a Field)| (field.role, field.arity, &field.name);
        if other.requirements.is_empty()
            || other.fields.iter().any(|it| it.count.is_some())
            || !values(own).map(shape).eq(values(other).map(shape))
            || !rest(own).eq(rest(other))
        {
            return false;
        }
        let mut variant = Form::new(form.literals, other, Vec::new());
        for ((from, _), (to, _)) in values(own).zip(values(other)) {
            variant.cells[to].types.clone_from(&form.cells[from].types);
        }
        Evaluator::new(&variant, None).is_surely_valid()
    };
    let others = form.context.dialects.operations_of(dialect);
    let fitting = Vec::from_iter(others.into_iter().filter(fits));
    let stem = |other: &Definition| {
        name.bytes().zip(other.split_name().1.bytes()).take_while(|(a, b)| a == b).count()
    };
    let nearest =
        fitting.iter().copied().min_by_key(|it| (usize::MAX - stem(it), it.name.len()))?;
    let is_counterpart =
        fitting.len() == 1 && nearest.requirements[0].text == own.requirements[0].text;
    (stem(nearest) >= SHARED_STEM || is_counterpart).then_some(nearest)
}
