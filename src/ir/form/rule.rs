//! Applies the `same` and `type` rules.

use smallvec::{SmallVec, smallvec};

use super::{Form, Refusal};
use crate::dialect::{Arity, FieldId, Role, Term, TypeRule};
use crate::ir::RawTypeId;

/// The value of a term.
pub enum Types {
    /// One type for every value of a field. `None` if the type is unknown.
    One(Option<RawTypeId>),
    List(SmallVec<[Option<RawTypeId>; 4]>),
}

impl Form<'_> {
    pub(super) fn infer_types(&mut self) -> Result<(), Refusal> {
        let definition = self.definition;
        // A rule may depend on a type that a later rule infers, so repeat while any rule is
        // waiting.
        let mut is_waiting = true;
        for _ in 0..definition.rules.len() {
            if !std::mem::take(&mut is_waiting) {
                break;
            }
            for rule in &definition.rules {
                match rule {
                    TypeRule::Type(field, _) if self.cells[*field].is_typed => {}
                    TypeRule::Type(field, term)
                        if term.all_fields(&|source| self.is_source(source)) =>
                    {
                        self.assign(*field, self.evaluate(term)?)?
                    }
                    TypeRule::Same(fields)
                        if let Some(ty) =
                            fields.iter().find_map(|&field| self.first_type(field)) =>
                    {
                        fields.iter().try_for_each(|&field| {
                            if self.is_source(field) {
                                Ok(())
                            } else {
                                self.assign(field, Types::One(ty))
                            }
                        })?;
                    }
                    _ => is_waiting = true,
                }
            }
        }
        for (cell, field) in self
            .cells
            .iter_mut()
            .zip(&definition.fields)
            .filter(|(_, field)| field.role.has_types())
        {
            let count = if field.role == Role::Result {
                usize::from(field.arity == Arity::One)
            } else {
                cell.values.len()
            };
            if !cell.is_typed {
                cell.types.resize(count, None);
            }
            let is_free = match field.role {
                Role::Result => field.arity != Arity::One,
                Role::Argument(_) => cell.values.is_empty(),
                _ => false,
            };
            if cell.types.len() != count && !is_free && !field.is_local {
                return Err(mismatch(&field.name, count, cell.types.len()).into());
            }
        }
        Ok(())
    }

    fn is_source(&self, field: FieldId) -> bool {
        self.cells[field].is_typed || self.definition.fields[field].role == Role::Attribute
    }

    /// The type of the field's attribute or first value. The outer `None` means that the field has
    /// no type yet, and the inner `None` that the type is unknown.
    pub fn first_type(&self, field: FieldId) -> Option<Option<RawTypeId>> {
        match self.cells[field].attribute {
            Some(attribute) => {
                Some(self.context.attribute(attribute).ty().or(self.context.as_type(attribute)))
            }
            None => self.cells[field].types.first().copied(),
        }
    }

    fn assign(&mut self, id: FieldId, types: Types) -> Result<(), Refusal> {
        let (field, cell) = (&self.definition.fields[id], &mut self.cells[id]);
        match (types, field.role) {
            // The number of results is not known yet. `repeated_type` gives their type later.
            (Types::One(_), Role::Result) if field.arity != Arity::One => return Ok(()),
            (Types::One(ty), Role::Result) => cell.types.push(ty),
            (Types::One(ty), _) => cell.types.resize(cell.values.len(), ty),
            (Types::List(list), Role::Operand | Role::Argument(_))
                if list.len() != cell.values.len() =>
            {
                return Err(mismatch(&field.name, cell.values.len(), list.len()).into());
            }
            (Types::List(list), _) => cell.types.extend(list),
        }
        cell.is_typed = true;
        Ok(())
    }

    /// Whether the custom form spells enough for a reader to infer the type of every `same` rule.
    pub(super) fn can_infer_types(&self) -> bool {
        self.definition.rules.iter().all(|rule| {
            let TypeRule::Same(fields) = rule else { return true };
            let has_type = |&field: &FieldId| self.first_type(field).flatten().is_some();
            !fields.iter().any(|&field| self.cells[field].attribute.is_some())
                || !fields.iter().any(has_type)
                || fields.iter().any(|field| self.is_source(*field) && has_type(field))
        })
    }

    pub fn single_type(&self, term: &Term) -> Option<RawTypeId> {
        if let Ok(Types::One(ty)) = self.evaluate(term) { ty } else { None }
    }

    /// The type that a rule gives to every result of a variadic field whose length no rule gives.
    pub fn repeated_type(&self, field: FieldId) -> Option<RawTypeId> {
        self.definition.rules.iter().find_map(|rule| match rule {
            TypeRule::Type(target, term) if *target == field => self.single_type(term),
            _ => None,
        })
    }

    #[inline]
    pub fn evaluate(&self, term: &Term) -> Result<Types, Refusal> {
        Ok(match term {
            Term::Field(field) if self.definition.fields[*field].is_list() => {
                Types::List(self.cells[*field].types.as_slice().into())
            }
            Term::Field(field) => Types::One(self.first_type(*field).flatten()),
            Term::Literal(literal) => {
                Types::One(self.literal(*literal).and_then(|ty| self.context.as_type(ty)))
            }
            Term::Call(function, arguments) => self.apply(*function, arguments)?,
            Term::Name(_) | Term::Number(_) => Types::One(None),
        })
    }
}

impl Types {
    pub fn into_list(self) -> SmallVec<[Option<RawTypeId>; 4]> {
        match self {
            Types::One(ty) => smallvec![ty],
            Types::List(list) => list,
        }
    }
}

fn mismatch(field: &str, values: usize, types: usize) -> String {
    let plural = |count| if count == 1 { "" } else { "s" };
    format!("has {values} value{} for `{field}`, but {types} type{}", plural(values), plural(types))
}
