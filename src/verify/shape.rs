//! An operation has the operands, results, attributes, regions and successors of its definition.

use super::Verifier;
use crate::asm::is_of_kind;
use crate::diagnostic::Code;
use crate::dialect::{Arity, Blocks, Definition, Role};
use crate::ir::Operation;
use crate::ir::layout::segment_sizes_name;

impl<'m> Verifier<'m> {
    /// Leaves the operation's layout in `self.layout` if all is well.
    pub(super) fn shape(&mut self, operation: Operation<'m>, definition: &Definition) -> bool {
        let problem = self.attribute_problem(operation, definition).or_else(|| {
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
        problem.map(|problem| self.report(Code::InvalidOperation, operation, problem)).is_none()
    }

    /// The blocks of each region, and the operands of each list of lists.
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

    fn attribute_problem(&self, operation: Operation, definition: &Definition) -> Option<String> {
        let keys = &self.module.context.name(operation.data().name).1.keys;
        definition.fields.iter().zip(keys).find_map(|(field, &key)| {
            let key = key.filter(|_| field.role == Role::Attribute)?;
            match operation.entries().iter().find(|entry| entry.0 == key) {
                Some(&(_, value)) if !is_of_kind(self.literals, &field.kind, value) => {
                    Some(format!("needs {} as its `{}`", field.kind, field.name))
                }
                None if field.arity == Arity::One && field.default.is_none() => {
                    Some(format!("needs the attribute `{}`", field.name))
                }
                _ => None,
            }
        })
    }
}
