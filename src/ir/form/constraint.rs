//! The constraints that a grammar puts on the cells of a form. `verify` reports a violation, and
//! the printer falls back to the generic form. Each message is worded to follow the operation's
//! name.

use super::rule::Types;
use super::{Form, Refusal, is_of_class, is_of_kind};
use crate::dialect::{Field, FieldId, Kind, Role, TypeClass, TypeRule};
use crate::ir::RawTypeId;

/// A value of a form: its field, and its position in that.
pub type Place = (FieldId, usize);

/// A `same` or `type` rule that does not hold.
pub enum RuleProblem {
    Mismatch { place: Place, found: RawTypeId, wanted: RawTypeId },
    Other(String),
}

impl Form<'_> {
    /// Describes the first attribute that is not of its field's kind.
    pub fn attribute_problem(&self) -> Option<String> {
        self.definition.fields_of(Role::Attribute).find_map(|(id, field)| {
            let attribute = self.cells[id].attribute?;
            // A native property takes its number from an integer of any type.
            let is_valid = is_of_kind(self.literals, &field.kind, attribute)
                || (field.is_native
                    && matches!(field.kind, Kind::Enum(_))
                    && self.context.as_integer(attribute).is_some());
            (!is_valid).then(|| format!("needs {} as its `{}`", field.kind, field.name))
        })
    }

    /// Describes the first value whose type is not of its field's class.
    pub fn class_problem(&self) -> Option<(String, Place)> {
        let fields = self.definition.fields.iter().enumerate();
        let (field, place) =
            fields.filter(|(_, it)| it.class != TypeClass::Any).find_map(|(id, field)| {
                let is_wrong = |ty: RawTypeId| !is_of_class(self.context.ty(ty), field.class);
                Some((
                    field,
                    (id, self.cells[id].types.iter().position(|ty| ty.is_some_and(is_wrong))?),
                ))
            })?;
        let (class, _) = TypeClass::NAMES.iter().find(|it| it.1 == field.class)?;
        Some((format!("needs a {} type for its `{}`", class.replace('_', " "), field.name), place))
    }

    /// Describes the first operand list whose length breaks its `count` rule.
    pub fn count_problem(&self) -> Option<String> {
        self.definition.fields.iter().zip(&self.cells).find_map(|(field, cell)| {
            let wanted =
                self.count(field.count.as_ref().filter(|_| field.role == Role::Operand)?)?;
            (wanted != cell.values.len()).then(|| count_mismatch(field, wanted, cell.values.len()))
        })
    }

    /// The first rule whose inferred type differs from the operation's actual type. Only types that
    /// the custom form omits are checked, and an unknown type breaks no rule.
    pub fn rule_problem(
        &self,
        agree: impl Fn(RawTypeId, RawTypeId) -> bool,
    ) -> Option<RuleProblem> {
        let fields = &self.definition.fields;
        let compare =
            |field: FieldId, wanted: &mut dyn Iterator<Item = Option<RawTypeId>>| {
                let mut pairs =
                    self.cells[field].types.iter().zip(wanted).enumerate().filter_map(
                        |(position, (found, wanted))| Some((position, (*found)?, wanted?)),
                    );
                let (position, found, wanted) =
                    pairs.find(|&(_, found, wanted)| found != wanted && !agree(found, wanted))?;
                Some(RuleProblem::Mismatch { place: (field, position), found, wanted })
            };
        let is_stored = |field: FieldId| !fields[field].is_local;
        self.definition.rules.iter().find_map(|rule| match rule {
            TypeRule::Same(same) if same.iter().all(|&field| self.cells[field].is_typed) => None,
            TypeRule::Same(same) => {
                // A type that the text spells is the one that the others must have.
                let spelled = same.iter().filter(|&&field| self.cells[field].is_typed);
                let first = spelled.chain(same).find_map(|&field| self.first_type(field)?);
                same.iter().find_map(|&field| compare(field, &mut std::iter::repeat(first)))
            }
            &TypeRule::Type(field, ref term) => {
                // The IR does not keep local fields, and a rule is not used for a type that is spelt.
                if self.cells[field].is_typed || !is_stored(field) || !term.all_fields(&is_stored) {
                    return None;
                }
                let count = self.cells[field].types.len();
                // A declaration has no entry block.
                let is_absent = count == 0 && matches!(fields[field].role, Role::Argument(_));
                match self.evaluate(term) {
                    Ok(Types::One(ty)) => compare(field, &mut std::iter::repeat(ty)),
                    Ok(Types::List(list)) if list.len() != count && !is_absent => {
                        Some(RuleProblem::Other(count_mismatch(&fields[field], list.len(), count)))
                    }
                    Ok(Types::List(list)) => compare(field, &mut list.into_iter()),
                    Err(Refusal::Invalid(problem)) => Some(RuleProblem::Other(problem)),
                    Err(Refusal::Unknown) => None,
                }
            }
        })
    }
}

fn count_mismatch(field: &Field, wanted: usize, found: usize) -> String {
    let (noun, plural) = (field.role.noun(), if wanted == 1 { "" } else { "s" });
    format!("needs {wanted} {noun}{plural} for `{}`, but has {found}", field.name)
}
