//! Chooses the types and attributes of an operation, one field at a time.
//!
//! `gather` makes a `wish` of what the grammar says of a field, given those chosen before it. `values`
//! and `attributes` propose a value from that, and the field takes the first proposal that makes no
//! requirement false. A field that finds none ends the attempt; there is no backtracking.

mod attributes;
mod constants;
mod defined;
mod gather;
mod maps;
mod order;
mod shapes;
mod types;
mod values;
mod wish;

use super::build::{Blueprint, Builder};
use super::{Contents, RegionPlan};
use crate::dialect::{Arity, Blocks, Definition, FieldId, Formula, FormulaFunction, Origin, Role};
use crate::ir::form::Form;
use crate::ir::layout::segment_sizes_name;
use crate::ir::requirement::Evaluator;
use crate::ir::{RawAttributeId, RawBlockId, RawTypeId, RawValueId};
pub use types::Palette;
pub use wish::Wish;

/// How many values are proposed for one field.
const PROPOSALS: usize = 12;

/// An operation, a type or an attribute whose fields are being chosen.
pub struct Draft<'b, 'a> {
    pub(super) builder: &'b mut Builder<'a>,
    pub(super) form: Form<'a>,
    /// For each field, whether it is still to be chosen.
    pub(super) is_open: Vec<bool>,
    /// For each field, the values if they are set too, and not only their types.
    values: Vec<Vec<RawValueId>>,
    regions: Vec<Vec<RegionPlan>>,
    pub(super) successors: Vec<RawBlockId>,
}

impl<'b, 'a> Draft<'b, 'a> {
    pub(super) fn new(builder: &'b mut Builder<'a>, definition: &'a Definition) -> Self {
        let fields = &definition.fields;
        let mut is_open =
            Vec::from_iter(fields.iter().map(|it| !it.is_local && it.role != Role::Successor));
        // These attributes follow from the lengths of the lists.
        let segments = [Role::Operand, Role::Result].map(|it| segment_sizes_name(definition, it));
        let segments = segments.into_iter().filter_map(|name| definition.attribute_named(name?));
        segments.chain(fields.iter().filter_map(|it| it.sizes)).for_each(|it| is_open[it] = false);
        Draft {
            form: Form::new(builder.literals, definition, Vec::new()),
            builder,
            is_open,
            values: vec![Vec::new(); fields.len()],
            regions: vec![Vec::new(); fields.len()],
            successors: Vec::new(),
        }
    }

    /// How many successors the operation has.
    pub fn successor_count(&self) -> usize {
        self.successors.len()
    }

    pub(super) fn put_types(&mut self, field: FieldId, types: impl IntoIterator<Item = RawTypeId>) {
        let cell = &mut self.form.cells[field];
        cell.types = types.into_iter().map(Some).collect();
        // `count` rules look at how many values there are.
        cell.values = vec![0; cell.types.len()];
        self.is_open[field] = false;
    }

    pub(super) fn put_values(&mut self, field: FieldId, values: &[RawValueId]) -> Option<()> {
        let types = values.iter().map(|&value| self.builder.type_of(value));
        self.put_types(field, types.collect::<Option<Vec<_>>>()?);
        self.values[field] = values.into();
        Some(())
    }

    pub(super) fn put_attribute(&mut self, field: FieldId, value: Option<RawAttributeId>) {
        (self.form.cells[field].attribute, self.is_open[field]) = (value, false);
    }

    pub(super) fn put_regions(&mut self, field: FieldId, plans: Vec<RegionPlan>) {
        self.form.cells[field].values = vec![0; plans.len()];
        (self.regions[field], self.is_open[field]) = (plans, false);
        let arguments = self.form.definition.fields_of(Role::Argument(field));
        arguments.for_each(|(argument, _)| self.is_open[argument] = false);
    }

    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::partial(&self.form, &self.is_open)
    }

    /// The requirements that mention a field.
    fn conditions_on(&self, field: FieldId) -> Vec<&'a Formula> {
        let (all, evaluator) = (self.form.definition.requirements.iter(), self.evaluator());
        all.map(|it| &it.condition).filter(|it| evaluator.fields(it).contains(&field)).collect()
    }

    /// Chooses a field, unless it is set. `given` is what the caller wishes of it.
    pub(super) fn decide(&mut self, field: FieldId, given: &Wish<'a>) -> Option<()> {
        if !self.is_open[field] {
            return Some(());
        }
        let conditions = self.conditions_on(field);
        match self.form.definition.fields[field].role {
            Role::Attribute => self.decide_attribute(field, given, &conditions),
            Role::Region => self.decide_regions(field, &conditions),
            _ => self.decide_types(field, given, &conditions),
        }
    }

    fn decide_attribute(
        &mut self,
        id: FieldId,
        given: &Wish<'a>,
        conditions: &[&'a Formula],
    ) -> Option<()> {
        let definition = self.form.definition;
        for _ in 0..PROPOSALS {
            let wish = self.wish(id, given, conditions);
            let Some(value) = self.propose_attribute(id, &wish) else { continue };
            self.put_attribute(id, value);
            // What upstream leaves to C++ here, a verifier by hand checks.
            let may_be_unknown = value.is_none()
                || self.builder.catalog.is_unchecked
                || definition.origin == Origin::BuiltIn;
            let evaluator = self.evaluator();
            let is_met = |condition: &&Formula| {
                let is_own = gather::constraint_on(condition, id).is_some();
                evaluator.holds(condition).unwrap_or(may_be_unknown || !is_own)
            };
            if conditions.iter().all(is_met) {
                return Some(());
            }
            (self.form.cells[id].attribute, self.is_open[id]) = (None, true);
        }
        None
    }

    fn decide_regions(&mut self, id: FieldId, conditions: &[&'a Formula]) -> Option<()> {
        let definition = self.form.definition;
        let (field, wish) = (&definition.fields[id], self.wish(id, &Wish::default(), conditions));
        let wished = |function| wish.get(function).and_then(|it| it.types(self.form.context));
        let declared = definition.fields_of(Role::Argument(id)).map(|(it, _)| it);
        let declared = declared.flat_map(|it| self.form.known_types(it)).flatten().collect();
        let number = definition.fields_of(Role::Region).take_while(|it| it.0 != id).count();
        let yielded = definition.yields.get(number).or(definition.yields.last());
        let mut plan = RegionPlan {
            arguments: wished(FormulaFunction::Arguments).unwrap_or(declared),
            yields: wished(FormulaFunction::Yielded).or_else(|| self.form.known_types(*yielded?)),
            ..RegionPlan::default()
        };
        let may_be_empty = field.blocks == Blocks::Any
            && number > 0
            && plan.yields.as_ref().is_some_and(Vec::is_empty);
        if may_be_empty && self.builder.random.one_in(3) {
            plan.contents = Contents::NoBlock;
        }
        let count = self.length(id, &wish)?;
        self.put_regions(id, vec![plan; count]);
        Some(())
    }

    /// Chooses all fields that are still open.
    pub(super) fn solve(&mut self) -> Option<()> {
        let results_first = self.builder.random.one_in(5);
        while let Some(field) = self.next_field(results_first) {
            self.decide(field, &Wish::default())?;
        }
        self.evaluator().broken().next().is_none().then_some(())
    }

    /// The parts of a solved operation.
    pub(super) fn into_blueprint(mut self) -> Blueprint<'a> {
        let definition = self.form.definition;
        for (id, field) in definition.fields_of(Role::Operand) {
            let cell = &mut self.form.cells[id];
            if field.arity == Arity::Nested && cell.groups.is_empty() && !cell.types.is_empty() {
                cell.groups.push(cell.types.len());
            }
        }
        self.form.record_sizes();
        let types = |id: FieldId| self.form.cells[id].types.iter().flatten().copied();
        let operands = definition.fields_of(Role::Operand).flat_map(|(id, _)| {
            let values = self.values[id].iter().copied().map(Some).chain(std::iter::repeat(None));
            types(id).zip(values)
        });
        let attributes = definition.fields_of(Role::Attribute).filter_map(|(id, field)| {
            Some((self.form.context.string(&field.name), self.form.cells[id].attribute?))
        });
        let regions = definition
            .fields_of(Role::Region)
            .flat_map(|(id, _)| self.regions[id].iter().map(move |plan| (id, plan.clone())));
        Blueprint {
            definition,
            operands: operands.collect(),
            results: definition.fields_of(Role::Result).flat_map(|(id, _)| types(id)).collect(),
            attributes: attributes.collect(),
            regions: regions.collect(),
            successors: self.successors,
            implied: self.form.body,
        }
    }
}
