//! Notes about names that are valid, but one slip away from a name that would mean something.

use rustc_hash::FxHashMap;

use super::Verifier;
use super::violation::span_in;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dialect::{Definition, Role};
use crate::ir::Operation;
use crate::ir::constant::NameId;

/// Shorter names, such as `max` and `map`, are often one letter apart on purpose.
const SHORTEST_ATTRIBUTE: usize = 4;

/// For each operation name without a definition, the known one that it may stand for.
pub type Respellings = FxHashMap<NameId, Option<String>>;

impl<'m> Verifier<'m> {
    #[inline]
    pub(super) fn near_misses(
        &mut self,
        operation: Operation<'m>,
        definition: Option<&Definition>,
    ) {
        match definition {
            None => self.misspelt_dialect(operation),
            Some(definition) => self.findings.extend(misspelt_attribute(operation, definition)),
        }
    }

    fn misspelt_dialect(&mut self, operation: Operation<'m>) {
        let split = || operation.name().split_once('.').unwrap_or_default();
        let respell = || operation.context().dialects.respelt_operation(split().0, split().1);
        if let Some(meant) = self.respellings.entry(operation.data().name).or_insert_with(respell) {
            let message =
                format!("the dialect {} is unknown, so this is not checked", quoted(split().0));
            let name = operation.span().unquoted(self.module.source());
            let note = Diagnostic::new(Code::NearMiss, operation.span(), message);
            self.findings.push(note.with_suggestion_at(Some(name), Some(meant)));
        }
    }
}

#[inline]
fn misspelt_attribute(operation: Operation, definition: &Definition) -> Option<Diagnostic> {
    let (context, own) =
        (operation.context(), &operation.context().name(operation.data().name).1.keys);
    let keys =
        operation.entries().iter().map(|entry| entry.0).filter(|&key| !own.contains(&Some(key)));
    keys.map(|key| context.text(key)).filter(|name| !name.contains('.')).find_map(|name| {
        let most = if name.len() < 2 * SHORTEST_ATTRIBUTE { 1 } else { 2 };
        let (_, meant) = definition.fields_of(Role::Attribute).find(|&(id, field)| {
            field.name.len() >= SHORTEST_ATTRIBUTE
                && (operation.field(id).is_none() || field.default.is_some())
                && field.name.len().abs_diff(name.len()) <= most
                && (1..=most).contains(&strsim::osa_distance(&field.name, &name))
        })?;
        let message = format!(
            "{} gives no meaning to the attribute {}",
            quoted(operation.name()),
            quoted(&name)
        );
        let key = span_in(operation, &name);
        let note = Diagnostic::new(Code::NearMiss, key.unwrap_or(operation.span()), message);
        Some(note.with_suggestion_at(key, Some(&meant.name)))
    })
}
