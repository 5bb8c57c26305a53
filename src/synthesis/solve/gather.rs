//! Gathers a field's wish from the requirements of its grammar, given the fields chosen so far.

use super::wish::{Exact, Part};
use super::{Draft, Wish};
use crate::dialect::FormulaFunction::{self, *};
use crate::dialect::{Arity, Class, Constraint, FieldId, Formula, Role, TypeClass};
use crate::ir::constant::DYNAMIC;
use crate::ir::requirement::Datum;

/// The constraint, if a condition is just `$field is …`.
pub fn constraint_on(condition: &Formula, field: FieldId) -> Option<&Constraint> {
    let Formula::Is(subject, constraint) = condition else { return None };
    matches!(**subject, Formula::Field(own) if own == field).then_some(constraint)
}

impl<'a> Draft<'_, 'a> {
    pub(super) fn wish(
        &mut self,
        id: FieldId,
        given: &Wish<'a>,
        conditions: &[&'a Formula],
    ) -> Wish<'a> {
        let mut wish = given.clone();
        match self.form.definition.fields[id].class {
            TypeClass::Any | TypeClass::Foreign => {}
            TypeClass::Tensor => wish.classes.push(Class::Tensor),
            TypeClass::RankedTensor => wish.classes.extend([Class::Tensor, Class::Ranked]),
            TypeClass::MemRef => wish.classes.push(Class::MemRef),
            TypeClass::RankedMemRef => wish.classes.extend([Class::MemRef, Class::Ranked]),
            TypeClass::Vector => wish.classes.push(Class::Vector),
            TypeClass::Complex => wish.classes.push(Class::Complex),
            TypeClass::Function => wish.classes.push(Class::Function),
            TypeClass::Defined(ty) => {
                wish.defined = Some(&self.context().dialects.definition(ty).name)
            }
        }
        conditions.iter().for_each(|condition| self.add_condition(&mut wish, id, condition));
        wish.exact = self.type_of_alike(id).map(Exact::Type).or(wish.exact);
        wish
    }

    fn add_condition(&mut self, wish: &mut Wish<'a>, field: FieldId, condition: &'a Formula) {
        match condition {
            Formula::Is(subject, constraint) => {
                if let Some(part) = self.locate(wish, field, subject) {
                    self.add_constraint(part, constraint);
                }
            }
            Formula::Call(And, parts) => {
                parts.iter().for_each(|it| self.add_condition(wish, field, it))
            }
            Formula::Call(Or, parts) if self.evaluator().holds(condition).is_none() => {
                let open = parts.iter().filter(|it| self.evaluator().holds(it).is_none());
                let open = Vec::from_iter(open);
                if let Some(side) = self.builder.random.pick(&open) {
                    self.add_condition(wish, field, side);
                }
            }
            Formula::Call(Implies, parts) if let [premise, conclusion] = &parts[..] => {
                let is_known = self.evaluator().holds(premise);
                if is_known.unwrap_or_else(|| self.builder.random.one_in(2)) {
                    self.add_condition(wish, field, conclusion);
                }
            }
            Formula::Call(Has, _) => self.add_presence(wish, field, condition, true),
            Formula::Call(Not, parts) => {
                parts.iter().for_each(|it| self.add_presence(wish, field, it, false))
            }
            Formula::Call(function, arguments) => {
                self.add_relation(wish, field, *function, arguments)
            }
            _ => {}
        }
    }

    fn add_presence(
        &self,
        wish: &mut Wish<'a>,
        field: FieldId,
        test: &'a Formula,
        is_present: bool,
    ) {
        if let Formula::Call(Has, subject) = test
            && let Some(part) = subject.first().and_then(|it| self.locate(wish, field, it))
        {
            part.is_present = Some(is_present);
        }
    }

    /// Compares the part of the field that one argument names with what is known of the others.
    fn add_relation(
        &self,
        wish: &mut Wish<'a>,
        field: FieldId,
        relation: FormulaFunction,
        arguments: &'a [Formula],
    ) {
        for (position, argument) in arguments.iter().enumerate() {
            let Some(part) = self.locate(wish, field, argument) else { continue };
            let evaluator = self.evaluator();
            let mut known = arguments.iter().filter_map(|it| self.exact(&evaluator.evaluate(it)));
            let is_of_all =
                matches!(relation, Same | SameType | SameShape | Elementwise | Broadcastable);
            let Some(other) = known.find(|it| !is_of_all || first_known(it).is_some()) else {
                continue;
            };
            let is_left = position == 0;
            match (relation, first_known(&other)) {
                (Equal | Compatible, _) => part.exact = Some(other),
                (Same, _) if matches!(argument, Formula::Call(Shape, _)) => {
                    part.exact = Some(other)
                }
                (Same | SameType, first) => part.exact = first.cloned(),
                (SameShape | Elementwise | Broadcastable, Some(&Exact::Type(ty))) => {
                    part.like = Some(ty)
                }
                (Less | AtMost | Greater | AtLeast, Some(&Exact::Number(bound))) => {
                    let gap = i128::from(matches!(relation, Less | Greater));
                    match matches!(relation, Less | AtMost) == is_left {
                        true => part.limit(None, Some(bound.saturating_sub(gap))),
                        false => part.limit(Some(bound.saturating_add(gap)), None),
                    }
                }
                _ => {}
            }
        }
    }

    fn exact(&self, value: &Datum) -> Option<Exact> {
        Some(match self.evaluator().plain(value).into_owned() {
            Datum::Number(number) => Exact::Number(number),
            Datum::Case(_, number) => Exact::Number(number.into()),
            Datum::Dynamic => Exact::Number(DYNAMIC.into()),
            Datum::Type(ty) => Exact::Type(ty),
            Datum::Attribute(attribute) => Exact::Attribute(attribute),
            Datum::List(items) => {
                let items = Vec::from_iter(items.iter().map(|item| self.exact(item)));
                (items.is_empty() || items.iter().any(Option::is_some))
                    .then_some(Exact::List(items))?
            }
            _ => return None,
        })
    }

    /// The wish for the part of `field` that an expression such as `rank($field)` stands for.
    fn locate<'w>(
        &self,
        wish: &'w mut Wish<'a>,
        field: FieldId,
        expression: &'a Formula,
    ) -> Option<&'w mut Wish<'a>> {
        let definition = self.form.definition;
        let role = definition.fields[field].role;
        match expression {
            Formula::Field(own) => (*own == field).then_some(wish),
            Formula::Values(None) => matches!(role, Role::Operand | Role::Result).then_some(wish),
            Formula::Values(Some(own)) => (*own == role).then_some(wish),
            Formula::Parameter(whole, name) => {
                Some(self.locate(wish, field, whole)?.at(Part::Parameter(name)))
            }
            Formula::Call(Index, arguments) => match &arguments[..] {
                [Formula::Values(Some(own)), Formula::Number(position)] => {
                    let singles =
                        definition.fields_of(*own).take_while(|it| it.1.arity == Arity::One);
                    (singles.map(|it| it.0).nth((*position).try_into().ok()?)? == field)
                        .then_some(wish)
                }
                [list, Formula::Number(position)] => {
                    Some(self.locate(wish, field, list)?.at(Part::Item(*position)))
                }
                _ => None,
            },
            Formula::Call(Length, arguments) if matches!(arguments[..], [Formula::Values(_)]) => {
                None
            }
            Formula::Call(function, arguments) if let [only] = &arguments[..] => {
                Some(self.locate(wish, field, only)?.of(*function))
            }
            _ => None,
        }
    }

    fn add_constraint(&mut self, wish: &mut Wish<'a>, constraint: &'a Constraint) {
        match constraint {
            Constraint::Class(class) => wish.classes.push(*class),
            Constraint::Scalar(name) => {
                wish.exact = wish.exact.take().or(self.scalar(name).map(Exact::Type))
            }
            Constraint::Literal(literal) => {
                let value = self.form.literal(*literal).map(Datum::Attribute);
                wish.exact = wish.exact.take().or_else(|| self.exact(&value?));
            }
            Constraint::Defined(_, name) => wish.defined = Some(name),
            Constraint::Range(range) => wish.limit(Some(*range.start()), Some(*range.end())),
            Constraint::Case(cases) => wish.cases = cases,
            Constraint::Items(items) => {
                wish.of(Length).exact = Some(Exact::Number(items.len() as i128));
                (0..)
                    .zip(items)
                    .for_each(|(at, item)| self.add_constraint(wish.at(Part::Item(at)), item));
            }
            Constraint::Each(inner) => self.add_constraint(wish, inner),
            Constraint::Property(function, inner) => self.add_constraint(wish.of(*function), inner),
            Constraint::Parameter(name, inner) => {
                self.add_constraint(wish.at(Part::Parameter(name)), inner)
            }
            Constraint::Not(inner) if let Constraint::Class(class) = **inner => {
                wish.not_classes.push(class)
            }
            Constraint::All(parts) => parts.iter().for_each(|part| self.add_constraint(wish, part)),
            Constraint::Any(parts) => {
                let side = parts.get(self.builder.random.below(parts.len()));
                side.into_iter().for_each(|side| self.add_constraint(wish, side));
            }
            Constraint::Unknown | Constraint::Flag(_) | Constraint::Not(_) => {}
        }
    }
}

fn first_known(value: &Exact) -> Option<&Exact> {
    if let Exact::List(items) = value { items.iter().flatten().next() } else { Some(value) }
}
