//! An operation has the operands, results, attributes, regions and successors of its definition.

use super::requirements::broken_requirement;
use super::{Verifier, Violation};
use crate::asm::brief;
use crate::diagnostic::Code;
use crate::dialect::{Arity, Blocks, Definition, Role, Trait};
use crate::ir::constant::{DYNAMIC, TypeData};
use crate::ir::form::{Form, Place, RuleProblem};
use crate::ir::layout::segment_sizes_name;
use crate::ir::{Operation, RawTypeId};

impl<'m> Verifier<'m> {
    /// Returns whether the operation fits its definition. If so, `self.layout` is its layout.
    pub(super) fn shape(&mut self, operation: Operation<'m>, definition: &'m Definition) -> bool {
        let problem = missing_attribute(operation, definition).or_else(|| {
            let role = operation.lay_out(definition, &mut self.layout).err()?;
            let fields: Vec<_> = definition.fields_of(role).map(|(_, field)| field).collect();
            Some(match segment_sizes_name(definition, role) {
                Some(sizes) => format!("has {}s that do not fit its `{sizes}`", role.noun()),
                None if fields.iter().all(|field| field.arity == Arity::One) => format!(
                    "needs {} {}{}",
                    fields.len(),
                    role.noun(),
                    if fields.len() == 1 { "" } else { "s" }
                ),
                None => format!("has the wrong number of {}s", role.noun()),
            })
        });
        let problem = problem.or_else(|| self.size_problem(operation, definition));
        let violation = problem
            .map(|problem| Violation::new(Code::InvalidOperation, problem))
            .or_else(|| self.form_violation(operation, definition));
        violation.map(|it| self.findings.push(it.into_diagnostic(operation))).is_none()
    }

    fn form_violation(
        &mut self,
        operation: Operation<'m>,
        definition: &'m Definition,
    ) -> Option<Violation> {
        let mut form = Form::new(self.literals, definition, std::mem::take(&mut self.spare_cells));
        form.fill_from(operation, &self.layout);
        let violation = self.form_problem(&form, operation);
        self.spare_cells = form.cells;
        violation
    }

    /// The kinds of the attributes, the classes of the types, the type rules and the requirements.
    fn form_problem(&self, form: &Form, operation: Operation) -> Option<Violation> {
        let blame = |violation: Violation, (field, position): Place| {
            let (role, mut values) = (form.definition.fields[field].role, Vec::new());
            operation.values_of(role, &self.layout, field, |value| values.push(value.raw_id()));
            values.get(position).copied().into_iter().fold(violation, Violation::at)
        };
        if let Some(problem) = form.attribute_problem() {
            return Some(Violation::new(Code::InvalidOperation, problem));
        }
        if let Some((problem, place)) = form.class_problem() {
            return Some(blame(Violation::new(Code::TypeMismatch, problem), place));
        }
        let strict = Some(form).filter(|_| !form.definition.has(Trait::LooseTypes));
        match strict.and_then(|it| it.rule_problem(|left, right| self.are_compatible(left, right)))
        {
            Some(RuleProblem::Other(problem)) => {
                Some(Violation::new(Code::InvalidOperation, problem))
            }
            Some(RuleProblem::Mismatch { place, found, wanted }) => {
                let [found, wanted] = [found, wanted].map(|ty| brief(self.module.type_at(ty)));
                let name = &form.definition.fields[place.0].name;
                let problem =
                    format!("needs {wanted} as the type of its `{name}`, but has {found}");
                Some(blame(Violation::new(Code::TypeMismatch, problem), place))
            }
            None => {
                let (violation, place) = broken_requirement(form, operation)?;
                Some(place.into_iter().fold(violation, blame))
            }
        }
    }

    /// Whether two types are equal but for dynamic dimensions. Some of ODS's traits let a dynamic
    /// dimension match any size, and a `same` rule does not say which trait it came from.
    fn are_compatible(&self, left: RawTypeId, right: RawTypeId) -> bool {
        use TypeData::{MemRef, Tensor};
        let context = &self.module.context;
        match (context.ty(left), context.ty(right)) {
            (
                Tensor { shape: first, element: left, .. },
                Tensor { shape: second, element: right, .. },
            )
            | (
                MemRef { shape: first, element: left, .. },
                MemRef { shape: second, element: right, .. },
            ) => {
                let fit = |(first, second): (&Vec<i64>, &Vec<i64>)| {
                    first.len() == second.len()
                        && first
                            .iter()
                            .zip(second)
                            .all(|(a, b)| a == b || [a, b].contains(&&DYNAMIC))
                };
                self.module.may_be_same(*left, *right)
                    && first.as_ref().zip(second.as_ref()).is_none_or(fit)
            }
            _ => self.module.may_be_same(left, right),
        }
    }

    /// A region with the wrong number of blocks, or a list of lists whose sizes do not add up.
    #[inline]
    fn size_problem(&self, operation: Operation, definition: &Definition) -> Option<String> {
        definition.fields.iter().zip(&self.layout).find_map(|(field, places)| {
            if let Some(sizes) = field.sizes {
                let mut lengths = self.module.context.integers(operation.field(sizes)?)?;
                let total =
                    lengths.try_fold(0usize, |sum, it| sum.checked_add(it.try_into().ok()?));
                let name = &definition.fields[sizes].name;
                return (total != Some(places.len()))
                    .then(|| format!("has operands that do not fit its `{name}`"));
            }
            let (wanted, most) = match field.blocks {
                Blocks::Any => return None,
                Blocks::One => ("one block", 1),
                Blocks::Some => ("a block", usize::MAX),
            };
            let regions = operation.regions().enumerate().take(places.end).skip(places.start);
            let mut counts = regions.map(|(number, region)| (number, region.blocks().len()));
            let (number, count) = counts.find(|(_, count)| !(1..=most).contains(count))?;
            Some(format!("needs {wanted} in its region {number}, but has {count}"))
        })
    }
}

fn missing_attribute(operation: Operation, definition: &Definition) -> Option<String> {
    let mut fields = definition.fields_of(Role::Attribute);
    let (_, field) = fields.find(|&(id, field)| {
        field.arity == Arity::One && field.default.is_none() && operation.field(id).is_none()
    })?;
    Some(format!("needs the attribute `{}`", field.name))
}
