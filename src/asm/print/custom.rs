//! Prints a custom form by walking the elements of its syntax over the cells of a form. A method
//! returns `None` if the syntax cannot express what the form holds.

use super::Printer;
use super::progress::Progress;
use crate::dialect::{
    Alternative, Arity, Blank, Condition, Definition, Element, ElementKind, FieldId, Slot, Trait,
};
use crate::ir::constant::Defined;
use crate::ir::form::Form;
use crate::ir::{Block, Operation, RawValueId, Region, Value};

impl<'m> Printer<'m> {
    pub(super) fn custom(
        &mut self,
        operation: Operation<'m>,
        definition: &'m Definition,
    ) -> Option<()> {
        operation.lay_out(definition, &mut self.layout).ok()?;
        let mut form =
            Form::new(self.literals, definition, self.spare_cells.pop().unwrap_or_default());
        form.start_printing(operation, &self.layout)?;
        let mut progress = Progress::new(form, Some(operation));
        if definition.ambiguities.iter().any(|it| it.applies(|condition| progress.holds(condition)))
        {
            return None;
        }
        let has_open_end =
            definition.open_ends.iter().any(|it| it.applies(|it| progress.holds(it)))
                && operation.next().is_some_and(|next| next.results().len() > 0)
                && !self.options.has_locations;
        let shadows = Vec::from_iter(shadows(operation, &progress.form));
        for &(argument, operand) in &shadows {
            self.shadows.insert(argument, self.shadows.get(&operand).copied().unwrap_or(operand));
        }
        let printed = self.sequence(&mut progress, &definition.syntax);
        for (argument, _) in &shadows {
            self.shadows.remove(argument);
        }
        printed?;
        let is_complete = !progress.has_unplaced() && progress.is_complete();
        self.spare_cells.push(progress.form.cells);
        // A dictionary of attributes closes an open end.
        (is_complete && (!has_open_end || self.out.ends_with('}'))).then_some(())
    }

    pub(super) fn defined(&mut self, sigil: &str, defined: &'m Defined) {
        let (dialect, name) = self.context.dialects.definition(defined.definition).split_name();
        self.dialect_symbol(sigil, dialect, |printer| {
            printer.text(name);
            printer.defined_body(defined);
        });
    }

    pub(super) fn defined_body(&mut self, defined: &'m Defined) {
        let definition = self.context.dialects.definition(defined.definition);
        let mut form =
            Form::new(self.literals, definition, self.spare_cells.pop().unwrap_or_default());
        form.cells
            .iter_mut()
            .zip(&defined.parameters)
            .for_each(|(cell, &parameter)| cell.attribute = parameter);
        form.unpack_items();
        // The parameters were parsed by this same syntax, so printing cannot fail.
        let mut progress = Progress::new(form, None);
        self.sequence(&mut progress, &definition.syntax);
        self.spare_cells.push(progress.form.cells);
    }

    fn sequence(&mut self, progress: &mut Progress<'m>, elements: &'m [Element]) -> Option<()> {
        elements.iter().try_for_each(|element| self.syntax_element(progress, element))
    }

    #[inline]
    fn space(&mut self, element: &Element) {
        if !std::mem::take(&mut self.skips_space) && element.has_space {
            self.out.push(' ');
        }
    }

    fn syntax_element(&mut self, progress: &mut Progress<'m>, element: &'m Element) -> Option<()> {
        let definition = progress.form.definition;
        let is_silent =
            definition.deciding(std::slice::from_ref(element)).is_none() && !element.has_space;
        match element.form {
            ElementKind::Choice(_)
            | ElementKind::Clauses(..)
            | ElementKind::Repeat { .. }
            | ElementKind::Attributes { .. }
            | ElementKind::Properties(_) => {}
            _ if is_silent => {}
            _ => self.space(element),
        }
        match &element.form {
            ElementKind::Keyword(word) => self.text(word),
            ElementKind::Punctuation(punctuation) => self.text(punctuation.text),
            ElementKind::Blank(Blank::Nothing | Blank::Guess | Blank::EndOfGuess) => {}
            ElementKind::Blank(Blank::LineBreak) => self.new_line(),
            ElementKind::Blank(Blank::Indent) => self.indent += 2,
            ElementKind::Blank(Blank::Outdent) => self.indent = self.indent.saturating_sub(2),
            ElementKind::One(tag) => self.one(progress, definition.binding(*tag)?)?,
            ElementKind::All(tag) => self.all(progress, definition.binding(*tag)?)?,
            ElementKind::Returns(tag) => {
                self.parameters(progress, definition.binding(*tag)?, true)?
            }
            ElementKind::Attributes { has_keyword, has_defaults, .. } => self.other_attributes(
                progress,
                [if *has_keyword { " attributes " } else { " " }, ""],
                true,
                *has_defaults,
            ),
            ElementKind::Properties(_) => {
                // As in ODS, the space is printed even if there are no properties.
                self.text(" ");
                self.other_attributes(progress, ["<", ">"], false, false)
            }
            ElementKind::Dictionary(_, fields) => {
                let mut entries = progress.entries(true, |field| fields.contains(&field));
                self.context.sort_entries(&mut entries);
                self.dictionary(entries.into_iter());
                fields.iter().for_each(|&field| progress.cursor(Slot::value(field)).next = 1);
            }
            ElementKind::Tokens => return None,
            ElementKind::Struct(members) => self.members(progress, members)?,
            ElementKind::Choice(alternatives) => {
                let otherwise =
                    || alternatives.iter().find(|it| it.condition == Condition::Otherwise);
                let chosen: &Alternative = alternatives
                    .iter()
                    .find(|it| progress.holds(&it.condition))
                    .or_else(otherwise)?;
                self.sequence(progress, &chosen.elements)?;
            }
            ElementKind::Clauses(clauses, separator) => {
                let mut is_first = true;
                for clause in clauses {
                    if progress.holds(&clause.condition) {
                        if let Some(separator) =
                            separator.filter(|_| !std::mem::take(&mut is_first))
                        {
                            self.text(separator.text);
                        }
                        self.sequence(progress, &clause.elements)?;
                    }
                }
            }
            ElementKind::Repeat { body, slots, has_commas, may_be_empty, sizes } => {
                let wanted = match *sizes {
                    Some(sizes) => Some(self.context.as_integer(progress.next_attribute(sizes)?)?),
                    None => None,
                };
                let rounds = self.repeat(progress, body, slots, *has_commas, wanted)?;
                (rounds > 0 || *may_be_empty).then_some(())?
            }
        }
        Some(())
    }

    /// Prints the `wanted` number of rounds, or else all that the slots have, and returns how many.
    fn repeat(
        &mut self,
        progress: &mut Progress<'m>,
        body: &'m [Element],
        slots: &[Slot],
        has_commas: bool,
        wanted: Option<i128>,
    ) -> Option<i128> {
        let position = |progress: &mut Progress| {
            slots
                .iter()
                .map(|&slot| progress.cursor(slot).next + progress.cursor(slot).groups)
                .sum::<usize>()
        };
        let mut rounds = 0;
        while wanted
            .map_or_else(|| slots.iter().any(|&slot| progress.has_more(slot)), |it| rounds < it)
        {
            if rounds > 0 && has_commas {
                let breaks_line = body
                    .iter()
                    .find(|it| !matches!(it.form, ElementKind::One(_)) || it.has_space)
                    .is_some_and(|first| {
                        matches!(first.form, ElementKind::Blank(Blank::LineBreak))
                    });
                self.text(if breaks_line { "," } else { ", " });
                self.skips_space = true;
            }
            let before = position(progress);
            self.sequence(progress, body)?;
            (position(progress) > before || (slots.is_empty() && !self.is_stopped()))
                .then_some(())?;
            rounds += 1;
        }
        wanted.is_none_or(|wanted| wanted == rounds).then_some(rounds)
    }

    /// Prints the attributes that the syntax has no other place for, and removes them from the form
    /// so that none is printed twice.
    fn other_attributes(
        &mut self,
        progress: &mut Progress<'m>,
        brackets: [&str; 2],
        has_discardable: bool,
        has_defaults: bool,
    ) {
        let fields = &progress.form.definition.fields;
        let belongs = |field: FieldId| {
            !if has_discardable { fields[field].is_native } else { fields[field].is_discardable }
        };
        let mut entries =
            progress.entries(has_defaults, |field| progress.is_unplaced(field) && belongs(field));
        for field in 0..fields.len() {
            if progress.form.cells[field].attribute.is_some()
                && progress.is_unplaced(field)
                && belongs(field)
            {
                progress.form.cells[field].attribute = None;
            }
        }
        if has_discardable {
            entries.extend(progress.form.others.drain(..));
        }
        if !entries.is_empty() {
            self.context.sort_entries(&mut entries);
            let definition = progress.form.definition;
            self.enclosed(brackets, [entries.into_iter()], |printer, entries| {
                match definition.has(Trait::BareCases) {
                    true => printer.dictionary_with_cases(definition, entries),
                    false => printer.dictionary(entries),
                }
            });
        }
    }

    fn members(
        &mut self,
        progress: &mut Progress<'m>,
        members: &'m [(FieldId, Vec<Element>)],
    ) -> Option<()> {
        let (fields, mut separator) = (&progress.form.definition.fields, "");
        for (field, elements) in members {
            if fields[*field].arity == Arity::One || progress.is_present(Slot::value(*field)) {
                self.out.extend([
                    std::mem::replace(&mut separator, ", "),
                    &fields[*field].name,
                    " = ",
                ]);
                self.skips_space = true;
                self.sequence(progress, elements)?;
            }
        }
        Some(())
    }
}

/// Each argument that takes over the name of an operand, with that operand.
fn shadows(operation: Operation, form: &Form) -> impl Iterator<Item = (RawValueId, RawValueId)> {
    form.definition.shadowing().into_iter().flat_map(move |[operands, _]| {
        let entry = operation.regions().next().and_then(Region::entry_block);
        let operands = form.cells[operands].values.iter().map(|&it| RawValueId::new(it as usize));
        entry.into_iter().flat_map(Block::arguments).map(Value::raw_id).zip(operands)
    })
}
