//! Chooses how many operands, results or arguments a field has, and their types.

use super::gather::constraint_on;
use super::{Draft, PROPOSALS, Wish};
use crate::dialect::{Arity, FieldId, Formula, FormulaFunction, Role, TypeClass};
use crate::ir::RawTypeId;
use crate::ir::constant::TypeData;
use crate::ir::form::{Types, is_of_class};
use crate::ir::requirement::Datum;

/// A rule may ask for one operand for each element of a shape.
const LONGEST_LIST: usize = 32;

impl<'a> Draft<'_, 'a> {
    pub(super) fn decide_types(
        &mut self,
        id: FieldId,
        given: &Wish<'a>,
        conditions: &[&'a Formula],
    ) -> Option<()> {
        let ruled = match self.type_rules(id).find(|term| self.is_known(term)) {
            Some(term) => self.form.evaluate(term).ok()?,
            None => Types::One(self.type_of_alike(id)),
        };
        let wish = self.wish(id, given, conditions);
        let types = match ruled {
            Types::List(list) => list.into_vec(),
            Types::One(ty) => vec![ty; self.length(id, &wish)?],
        };
        let count = Some(types.len()).filter(|&count| count <= LONGEST_LIST)?;
        self.put_types(id, []);
        (self.form.cells[id].values, self.form.cells[id].types) = (vec![0; count], types);
        for position in 0..count {
            let types = &self.form.cells[id].types;
            let ruled = types[position].or(types[0].filter(|_| self.alike(id).next().is_some()));
            let proposals = if ruled.is_some() { 1 } else { PROPOSALS };
            (0..proposals).find(|_| {
                let ty = ruled.or_else(|| self.propose_type(id, position, given, conditions));
                ty.is_some_and(|ty| self.try_type(id, position, ty, conditions))
            })?;
        }
        Some(())
    }

    /// How many values or regions a field has.
    pub(super) fn length(&mut self, id: FieldId, wish: &Wish<'a>) -> Option<usize> {
        let definition = self.form.definition;
        let field = &definition.fields[id];
        let counted = field.count.as_ref().filter(|term| self.is_known(term));
        let is_first = definition.fields_of(Role::Operand).next().is_some_and(|it| it.0 == id);
        let known = counted.and_then(|term| self.form.count(term)).or(wish.length());
        let random = &mut self.builder.random;
        let length = match (field.arity, known, wish.is_present) {
            (Arity::One, ..) => 1,
            (_, Some(length), _) => length,
            (Arity::Nested, ..) | (_, _, Some(false)) => 0,
            (Arity::Optional, _, is_present) => {
                usize::from(is_present.is_some() || random.one_in(2))
            }
            (_, _, is_present) => {
                let least = i64::from(is_present.is_some() || is_first);
                let usual = least..=if random.one_in(2) { least.max(1) } else { 3 };
                let wished = wish.get(FormulaFunction::Length).cloned().unwrap_or_default();
                self.builder.number(&wished, usual).try_into().ok()?
            }
        };
        Some(length).filter(|&length| length <= LONGEST_LIST)
    }

    /// Gives a value its type, and keeps that if it is sure to meet the field's constraints and makes
    /// no other requirement false.
    fn try_type(
        &mut self,
        id: FieldId,
        position: usize,
        ty: RawTypeId,
        conditions: &[&Formula],
    ) -> bool {
        self.form.cells[id].types[position] = Some(ty);
        let (context, evaluator) = (self.context(), self.evaluator());
        let is_met = |condition: &&Formula| match constraint_on(condition, id) {
            Some(constraint) if !constraint.is_of_lists() => {
                let truth = evaluator.meets(&Datum::Type(ty), constraint);
                truth.unwrap_or(self.builder.catalog.is_unchecked)
            }
            _ => evaluator.holds(condition).unwrap_or_else(|| !self.relates_strangers(condition)),
        };
        let is_of_own_class = match (self.form.definition.fields[id].class, context.ty(ty)) {
            (TypeClass::Defined(wanted), TypeData::Defined(it)) => it.definition == wanted,
            (TypeClass::Defined(_), _) => false,
            (class, data) => is_of_class(data, class),
        };
        let fits = is_of_own_class
            && self.builder.may_hold(self.form.definition, ty)
            && conditions.iter().all(is_met);
        self.form.cells[id].types[position] = fits.then_some(ty);
        fits
    }

    /// Whether a condition is about both a dialect's type and a builtin one. A rule about shapes or
    /// elements cannot tell of the former, and C++ mostly refuses the pair.
    fn relates_strangers(&self, condition: &Formula) -> bool {
        let fields = self.evaluator().fields(condition);
        let types = fields.iter().flat_map(|&it| &self.form.cells[it].types).flatten();
        let is_defined = types.map(|&ty| matches!(self.context().ty(ty), TypeData::Defined(_)));
        let is_mixed =
            [true, false].iter().all(|wanted| is_defined.clone().any(|it| it == *wanted));
        is_mixed && fields.iter().all(|&it| !self.is_open[it])
    }

    /// Whether a field could hold a value of this type.
    pub(in crate::synthesis) fn admits(&mut self, id: FieldId, ty: RawTypeId) -> bool {
        let mut conditions = self.conditions_on(id);
        conditions.retain(|it| constraint_on(it, id).is_some_and(|it| !it.is_of_lists()));
        self.put_types(id, [ty]);
        self.try_type(id, 0, ty, &conditions)
    }

    fn propose_type(
        &mut self,
        id: FieldId,
        position: usize,
        given: &Wish<'a>,
        conditions: &[&'a Formula],
    ) -> Option<RawTypeId> {
        // The wish for one item comes from the other fields, and from the items before it.
        self.is_open[id] = position == 0;
        let wish = self.wish(id, given, conditions).item(position, self.form.cells[id].types.len());
        self.is_open[id] = false;
        let (field, anchor) = (&self.form.definition.fields[id], self.anchor());
        // A list of results is often what a loop carries, which starts from values in scope.
        let is_fed = field.role == Role::Operand || field.is_list() || anchor.is_none();
        if is_fed
            && !self.builder.random.one_in(6)
            && let Some(ty) = self.flowing_type(id, position, given, conditions)
        {
            return Some(ty);
        }
        // Where the grammar says next to nothing of a result, it is mostly like the operands.
        let is_loose = field.class == TypeClass::Any && conditions.len() < 2;
        let is_like = match field.role {
            Role::Result if is_loose => !self.builder.random.one_in(12),
            role => self.builder.random.one_in(if role == Role::Result { 3 } else { 4 }),
        };
        if is_like
            && let Some(ty) = anchor.or_else(|| self.builder.number_type())
            && wish.exact.is_none()
        {
            return Some(ty);
        }
        self.builder.make_type(&wish, anchor, self.form.definition)
    }

    /// The type of a value in scope that the field can take.
    fn flowing_type(
        &mut self,
        id: FieldId,
        position: usize,
        given: &Wish<'a>,
        conditions: &[&Formula],
    ) -> Option<RawTypeId> {
        let context = self.context();
        let element = |ty: RawTypeId| context.ty(ty).element().unwrap_or(ty);
        // Most verifiers by hand want one element type throughout.
        let wanted = self.anchor().filter(|_| !self.builder.random.one_in(4)).map(element);
        let mut types = self.builder.types_in_scope();
        types.sort_by_key(|&ty| wanted.is_some_and(|wanted| element(ty) != wanted));
        if let Some(rank) = given.get(FormulaFunction::Rank) {
            types.retain(|&ty| {
                context.ty(ty).shape().is_some_and(|it| rank.allows(it.len() as i128))
            });
        }
        types.into_iter().find(|&ty| self.try_type(id, position, ty, conditions))
    }

    /// The first type that was chosen freely, which the others tend to resemble.
    pub(super) fn anchor(&self) -> Option<RawTypeId> {
        let fields = self.form.definition.fields.iter().enumerate();
        let is_fixed = |id| self.type_rules(id).any(|term| term.all_fields(&|_| false));
        let mut free = fields.filter(|&(id, field)| field.role.has_types() && !is_fixed(id));
        free.find_map(|(id, _)| self.form.cells[id].types.first().copied()?)
    }
}
