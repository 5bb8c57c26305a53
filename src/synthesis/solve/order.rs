//! Which field to choose next: one that others follow from, before those others.

use super::Draft;
use crate::dialect::{Arity, FieldId, Kind, Role, Term, TypeRule};
use crate::ir::RawTypeId;

impl<'a> Draft<'_, 'a> {
    pub(super) fn next_field(&self, results_first: bool) -> Option<FieldId> {
        let open = (0..self.is_open.len()).filter(|&field| self.is_open[field]);
        open.min_by_key(|&id| {
            let field = &self.form.definition.fields[id];
            let turn = match (field.role, field.arity) {
                (Role::Region, _) => return (true, 8),
                _ if self.type_rules(id).any(|term| self.is_known(term)) => 0,
                (Role::Result, _) if results_first => 1,
                // Values can flow only into operands that are free to take the type of one in scope.
                (Role::Operand, Arity::One) => 2,
                (Role::Attribute, _) if matches!(field.kind, Kind::Any | Kind::Elements) => 6,
                (Role::Attribute, _) => 3,
                (Role::Result, _) => 4,
                (Role::Operand, _) => 5,
                _ => 7,
            };
            (self.is_waiting(id), turn)
        })
    }

    /// Whether a rule will give the field its type or its length, once other fields are chosen.
    fn is_waiting(&self, field: FieldId) -> bool {
        let count = self.form.definition.fields[field].count.iter();
        let rules = self.alike(field).chain([field]).flat_map(|it| self.type_rules(it));
        rules.chain(count).any(|term| self.is_stored(term) && !self.is_known(term))
    }

    pub(super) fn type_rules(&self, field: FieldId) -> impl Iterator<Item = &'a Term> + use<'a> {
        self.form.definition.rules.iter().filter_map(move |rule| match rule {
            TypeRule::Type(target, term) if *target == field => Some(term),
            _ => None,
        })
    }

    /// The fields that `same` rules tie to this one.
    pub(super) fn alike(&self, field: FieldId) -> impl Iterator<Item = FieldId> + use<'a> {
        let groups = self.form.definition.rules.iter().filter_map(move |rule| match rule {
            TypeRule::Same(group) if group.contains(&field) => Some(group),
            _ => None,
        });
        groups.flatten().copied().filter(move |&other| other != field)
    }

    pub(super) fn type_of_alike(&self, field: FieldId) -> Option<RawTypeId> {
        let mut chosen = self.alike(field).filter(|&other| !self.is_open[other]);
        chosen.find_map(|other| self.form.first_type(other)?)
    }

    fn is_stored(&self, term: &Term) -> bool {
        term.all_fields(&|field| !self.form.definition.fields[field].is_local)
    }

    pub(super) fn is_known(&self, term: &Term) -> bool {
        self.is_stored(term) && term.all_fields(&|field| !self.is_open[field])
    }
}
