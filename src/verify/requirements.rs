//! An operation meets the `require` statements of its grammar.

use super::Violation;
use crate::asm::brief_attribute;
use crate::diagnostic::{Code, one_of, quoted};
use crate::dialect::{Arity, Definition, Field, Role, Sort, Trait};
use crate::ir::Operation;
use crate::ir::form::{Form, Place};
use crate::ir::requirement::Evaluator;

/// How many letters two names must start with to count as variants, as `divsi` and `divf` do.
const SHARED_STEM: usize = 3;
/// More than a signed and an unsigned one are no help.
const MOST_VARIANTS: usize = 2;

/// The first requirement that is false, and the value at fault.
pub fn broken_requirement(form: &Form, operation: Operation) -> Option<(Violation, Option<Place>)> {
    let evaluator = Evaluator::new(form, Some(operation));
    let explanation = evaluator.explain(evaluator.broken().next()?, brief_attribute);
    let code = match explanation.culprit {
        Some(_) => Code::TypeMismatch,
        None if form.definition.has(Trait::Function) => Code::InvalidFunction,
        None => Code::InvalidOperation,
    };
    let variants = explanation.culprit.map(|_| fitting_variants(form)).unwrap_or_default();
    let names = Vec::from_iter(variants.iter().map(|it| quoted(&it.name)));
    let help = (!names.is_empty()).then(|| format!("{} takes these types", one_of(&names)));
    let violation = Violation::new(code, explanation.problem);
    Some((help.into_iter().fold(violation, Violation::with_help), explanation.culprit))
}

/// The operations of the same dialect and fields that would take these types: those with nearly the
/// same name, or else the casts that differ only in a hand-written rule, as `trunci` does from `extsi`.
fn fitting_variants<'a>(form: &Form<'a>) -> Vec<&'a Definition> {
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
    let others = form.context.dialects.definitions_in(Sort::Operation, dialect);
    let mut fitting = Vec::from_iter(others.into_iter().filter(fits));
    let distance = |other: &Definition| {
        let other = other.split_name().1;
        let stem = name.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        Some(strsim::levenshtein(name, other))
            .filter(|&it| it == 1 || (it == 2 && stem >= SHARED_STEM))
    };
    match fitting.iter().filter_map(|it| distance(it)).min() {
        Some(least) => fitting.retain(|it| distance(it) == Some(least)),
        None => fitting.retain(|it| {
            let text =
                |it: &'a Definition| it.requirements.iter().map(|it| (it.is_imported, &it.text));
            own.fields_of(Role::Operand).count() == 1
                && text(it).ne(text(own))
                && text(it).filter(|it| it.0).eq(text(own).filter(|it| it.0))
        }),
    }
    if fitting.len() <= MOST_VARIANTS { fitting } else { Vec::new() }
}
