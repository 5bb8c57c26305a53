//! Operations that were parsed by a grammar. `constant/fields.rs` fills a form from the nodes, as it
//! does for types and attributes, and the form's cells become the operation's parts.

use smallvec::SmallVec;

use super::region::EntryArgument;
use super::repeat::FirstRegion;
use super::{Head, Reader};
use crate::asm::brief_attribute;
use crate::asm::constant::{ReadResult, fail};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dialect::{
    Arity, Definition, DefinitionId, FieldId, Formula, Role, Trait, split_at_dot,
};
use crate::ir::RawOperationId;
use crate::ir::form::{Form, Refusal};
use crate::ir::requirement::Evaluator;
use crate::lexer::TokenKind;

impl<'a> Reader<'a> {
    pub(super) fn known(&mut self, head: &Head<'a>) -> ReadResult<RawOperationId> {
        let Some(id) = DefinitionId::from_tag(head.node.tag()) else {
            return Ok(self.opaque(head));
        };
        let definition = self.context.dialects.definition(id);
        // MLIR 14 had functions in the builtin dialect, and the registry still finds them there.
        if definition.has(Trait::Function)
            && split_at_dot(self.tokens.text(head.name)).map(|it| it.0).or(self.default_dialect)
                != Some(definition.split_name().0)
        {
            let message = format!("this is MLIR 14's name for {}", quoted(&definition.name));
            let warning = Diagnostic::new(Code::OldSpelling, self.tokens.span(head.name), message);
            self.findings
                .push(warning.with_help("check files of other versions with --syntax-only"));
        }
        let mut form = Form::new(
            self.constants.literals,
            definition,
            self.spare_cells.pop().unwrap_or_default(),
        );
        let operation = self.add_known(head, &mut form);
        self.spare_cells.push(form.cells);
        operation
    }

    fn add_known(&mut self, head: &Head<'a>, form: &mut Form<'a>) -> ReadResult<RawOperationId> {
        let (definition, context) = (form.definition, self.context);
        let span = self.tokens.span(head.name);
        let refuse = |problem: &str| {
            fail(Code::InvalidOperation, span, format!("{} {problem}", quoted(&definition.name)))
        };
        self.constants.fill(form, head.node)?;
        let finished = form.finish_reading();
        if let Some(problem) = form.count_problem() {
            return refuse(&problem);
        }
        // False for an `as_written` operation, which is checked by its syntax and then kept as text.
        let has_ir = match finished {
            Ok(()) => !definition.has(Trait::AsWritten),
            Err(Refusal::Invalid(problem)) => return refuse(&problem),
            Err(Refusal::Unknown) => return Ok(self.add_unchecked(head)),
        };
        // An argument that borrows the name `%pair#1` from an operand cannot be bound.
        if let Some([operands, _]) = definition.shadowing()
            && form.cells[operands]
                .values
                .iter()
                .any(|&at| self.tokens.kind(at as usize + 1) == TokenKind::HashNumber)
        {
            return Ok(self.add_unchecked(head));
        }
        // The IR will hold only the text of this operation, so `verify` cannot see these.
        if !has_ir
            && let Some(problem) = form
                .attribute_problem()
                .or_else(|| Some(form.class_problem()?.0))
                .or_else(|| constraint_problem(form))
        {
            return refuse(&problem);
        }
        let spelled = definition
            .fields_of(Role::Result)
            .map(|(id, _)| form.cells[id].types.len())
            .sum::<usize>();
        if !self.affords_results(head, spelled.max(head.result_count())) {
            return Ok(self.add_unchecked(head));
        }
        count_results(form, head.result_count());

        let name = *self
            .known_names
            .entry(head.node.tag())
            .or_insert_with(|| context.intern_name(&definition.name));
        let mut regions = 0;
        for (field, cell) in definition
            .fields
            .iter()
            .zip(&form.cells)
            .filter(|(field, _)| !field.is_local || !has_ir)
        {
            match field.role {
                Role::Operand => {
                    for (index, &at) in cell.values.iter().enumerate() {
                        self.add_operand(at as usize, cell.types.get(index).copied().flatten());
                    }
                }
                Role::Result if !field.is_local => self.parts.results.extend(&cell.types),
                Role::Successor if !field.is_local => {
                    for &at in &cell.values {
                        let block = self.label(at as usize).block;
                        self.parts.successors.push(block);
                    }
                }
                Role::Region if !field.is_local => {
                    regions +=
                        cell.values.len().max(usize::from(field.arity == Arity::One && has_ir))
                }
                _ => {}
            }
        }
        if has_ir {
            form.record_sizes();
            let own = context
                .name(name)
                .1
                .keys
                .iter()
                .zip(&form.cells)
                .filter_map(|(key, cell)| key.zip(cell.attribute));
            self.parts.attributes.extend(own.chain(form.others.drain(..)));
            form.literals.complete(name, &mut self.parts.attributes);
        }
        let operation = self.add(head, name, regions);
        self.set_location(operation, head);
        if has_ir && self.templates.is_some() {
            self.remember_known(head, form, operation);
        }
        if regions > 0 {
            self.default_dialect = definition.default_dialect.as_deref();
            self.regions(head, form, operation, has_ir);
        }
        if !has_ir {
            self.keep_text(head, operation);
        }
        Ok(operation)
    }

    fn remember_known(&mut self, head: &Head<'a>, form: &Form<'a>, operation: RawOperationId) {
        let mut fields = form.definition.fields_of(Role::Region).map(|(id, _)| id);
        let Some(first) = fields.next() else {
            return self.remember(head, operation, FirstRegion::None);
        };
        if !fields.all(|id| form.cells[id].values.is_empty()) {
            return;
        }
        match (&form.cells[first].values[..], &form.body) {
            (&[node], None) => {
                let (node, arguments) =
                    (head.node.at(node as usize), entry_arguments(form, first, 0));
                self.remember(head, operation, FirstRegion::Written(node, &arguments));
            }
            ([], Some((region, body))) if *region == first => {
                self.remember(head, operation, FirstRegion::Implied(body));
            }
            _ => {}
        }
    }

    fn regions(
        &mut self,
        head: &Head<'a>,
        form: &Form<'a>,
        operation: RawOperationId,
        has_ir: bool,
    ) {
        let (definition, mut number): (&Definition, _) = (form.definition, 0);
        for (id, field) in definition.fields_of(Role::Region) {
            if let Some((_, body)) =
                form.body.as_ref().filter(|(region, _)| *region == id && has_ir)
            {
                self.implied_region(operation, number, body);
            }
            for (index, &node) in form.cells[id].values.iter().enumerate() {
                let (node, region) =
                    (head.node.at(node as usize), self.region_of(operation, number));
                self.region(head, node, region, &entry_arguments(form, id, index));
                if has_ir {
                    self.complete_region(definition, operation, number);
                }
                number += 1;
            }
            number += usize::from(
                form.cells[id].values.is_empty() && field.arity == Arity::One && has_ir,
            );
        }
    }
}

/// The arguments that the syntax names for the region at `index` in the field `region`. A field with
/// groups has one group for each region, and any other field is shared by all.
fn entry_arguments(form: &Form, region: FieldId, index: usize) -> SmallVec<[EntryArgument; 8]> {
    let shadowing = form.definition.shadowing().map(|[_, arguments]| arguments);
    let arguments = form.definition.fields_of(Role::Argument(region)).flat_map(|(field, _)| {
        let cell = &form.cells[field];
        let start = cell.groups.iter().take(index).sum();
        let length = cell.groups.get(index).copied().unwrap_or(usize::MAX);
        cell.values.iter().enumerate().skip(start).take(length).map(move |(index, &token)| {
            EntryArgument {
                token: token as usize,
                ty: cell.types.get(index).copied().flatten(),
                location: cell.locations.get(index).copied().flatten(),
                shadows: shadowing == Some(field),
            }
        })
    });
    arguments.collect()
}

/// If no rule gives the length of a list of results, takes it from the number of named results.
fn count_results(form: &mut Form, named: usize) {
    let results = form.definition.fields_of(Role::Result);
    let Some((open, field)) =
        results.clone().find(|&(id, field)| field.arity != Arity::One && !form.cells[id].is_typed)
    else {
        return;
    };
    let (known, ty) =
        (results.map(|(id, _)| form.cells[id].types.len()).sum(), form.repeated_type(open));
    if ty.is_some()
        || form.definition.has(Trait::InferredTypes)
        || form.definition.has(Trait::AsWritten)
    {
        let count = named.saturating_sub(known).min(if field.is_list() { usize::MAX } else { 1 });
        form.cells[open].types.resize(count, ty);
    }
}

/// The first type that does not meet its constraint. The form of an `as_written` operation may lack
/// values and attributes that the text has, so no other requirement can be judged.
fn constraint_problem(form: &Form) -> Option<String> {
    let evaluator = Evaluator::new(form, None);
    let constraints = evaluator.broken().filter(|it| matches!(it.condition, Formula::Is(..)));
    let mut explanations = constraints.map(|it| evaluator.explain(it, brief_attribute));
    Some(explanations.find(|it| it.culprit.is_some())?.problem)
}
