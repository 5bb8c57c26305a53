//! Prints an operation in custom or generic form, or as opaque text.

use super::Printer;
use super::region::Shown;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dialect::{Definition, Support};
use crate::ir::constant::OpaqueText;
use crate::ir::{Operation, RawAttributeId, Value};

const IMPORT_HELP: &str =
    "`mlirkit import` makes a grammar from its dialect's TableGen files, for --dialect";

impl<'m> Printer<'m> {
    pub(super) fn operation(&mut self, operation: Operation<'m>) {
        if self.is_stopped() {
            return;
        }
        // The end of an opaque operation is a guess, so appending a new location could split it.
        let has_location = !operation.is_opaque() || operation.location().is_some();
        let location = (self.options.has_locations && has_location)
            .then(|| operation.location_or_position().id);
        if self.aliases.is_collecting() {
            self.aliases.is_deferring = true;
            location.into_iter().for_each(|location| self.inner_location(location));
            self.aliases.is_deferring = false;
            let has_located_parts = location.is_some() && operation.regions().len() > 0;
            if !has_located_parts && !self.needs_definitions(operation) {
                if operation.regions().len() > 0 {
                    crate::stack::with_room(|| operation.children().for_each(|it| self.line(it)));
                }
                return;
            }
        }
        self.results(operation);
        self.by_template(operation, |printer| match operation.definition() {
            _ if operation.is_opaque() => printer.opaque_operation(operation),
            Some(definition) if printer.custom_if_possible(operation, definition) => {}
            _ => printer.generic(operation),
        });
        if self.aliases.is_collecting() {
            self.collect_hidden_text(operation);
        }
        location.into_iter().for_each(|location| {
            self.enclosed([" loc(", ")"], [location], |printer, location| {
                if !printer.aliases.is_collecting() {
                    printer.inner_location(location);
                }
            })
        });
    }

    /// Collects the aliases that opaque text mentions in places where mlir-opt creates no aliases,
    /// such as argument attributes and unregistered properties. Those aliases still need
    /// definitions.
    fn collect_hidden_text(&mut self, operation: Operation<'m>) {
        let context = self.context;
        let has_text = |&value: &RawAttributeId| {
            context.facts(value).has_unknown_dialect_text
                || context.facts(value).has_known_dialect_text
        };
        let values = operation.entries().iter().map(|entry| entry.1).filter(has_text);
        values.chain(operation.data().properties).for_each(|value| self.collect_opaque_text(value));
    }

    fn needs_definitions(&self, operation: Operation) -> bool {
        let mut types =
            operation.operands().chain(operation.defined_values()).filter_map(Value::type_id);
        let mut attributes =
            operation.entries().iter().map(|entry| entry.1).chain(operation.data().properties);
        operation.is_opaque()
            || attributes.any(|attribute| self.context.facts(attribute).needs_definitions)
            || types.any(|ty| self.context.type_facts(ty).needs_definitions)
    }

    fn results(&mut self, operation: Operation<'m>) {
        for (number, result) in operation.results().enumerate() {
            if let Some(size) = self.names.group_size(operation, number) {
                if number > 0 {
                    self.text(", ");
                }
                self.names.write_stem(result.raw_id(), &mut self.out);
                if size > 1 {
                    self.enclosed([":", ""], [size], Self::number);
                }
            }
        }
        if operation.results().len() > 0 {
            self.text(" = ");
        }
    }

    /// Whether to try the custom form. The attempt may still fail and fall back to the generic
    /// form.
    pub(super) fn has_custom_form(&self, operation: Operation, definition: &Definition) -> bool {
        !self.options.is_generic
            && definition.support == Support::Exact
            && !definition.has(crate::dialect::Trait::AsWritten)
            && !self.generic_only.contains(&operation.raw_id())
    }

    fn custom_if_possible(&mut self, operation: Operation<'m>, definition: &'m Definition) -> bool {
        if !self.has_custom_form(operation, definition) {
            return false;
        }
        let (start, indent, outer) = (self.out.len(), self.indent, self.default_dialect);
        let (dialect, name) = definition.split_name();
        self.text(if dialect == outer && !name.contains('.') { name } else { &definition.name });
        let is_done = self.custom(operation, definition).is_some() || self.is_stopped();
        (self.indent, self.skips_space) = (indent, false);
        if !is_done {
            self.out.truncate(start);
            self.generic_only.insert(operation.raw_id());
        }
        is_done
    }

    fn refuse(&mut self, operation: Operation, problem: &str) {
        let message = format!(
            "{} cannot be printed in generic form, because {problem}",
            quoted(operation.name())
        );
        self.error.get_or_insert(
            Diagnostic::new(Code::NeedsGrammar, operation.span(), message).with_help(IMPORT_HELP),
        );
    }

    fn opaque_operation(&mut self, operation: Operation<'m>) {
        if self.options.is_generic {
            return self
                .refuse(operation, "there is no grammar that says what its custom form means");
        }
        let mut regions = operation.regions();
        let (dialect, name) =
            operation.definition().map(Definition::split_name).unwrap_or_default();
        // Add the dialect prefix if the source omitted it and the default dialect here differs.
        if dialect != self.default_dialect && operation.omits_dialect_prefix() && !name.is_empty() {
            self.out.extend([dialect, "."]);
        }
        for (index, piece) in operation.opaque_text().iter().enumerate() {
            self.note_opaque_text(piece);
            self.text(
                if index > 0
                    && !piece.text.is_empty()
                    && !piece.text.starts_with([')', ']', ',', '>'])
                {
                    " "
                } else {
                    ""
                },
            );
            for (index, line) in piece.text.split(OpaqueText::LINE_BREAK).enumerate() {
                if index > 0 {
                    self.new_line();
                    self.text("    ");
                }
                self.text(line);
            }
            if let Some(region) = regions.next() {
                self.text(if self.out.ends_with(['(', '[', '<', ' ']) { "" } else { " " });
                self.region(region, Shown { empty_entry: false, ..Shown::ALL });
            }
        }
    }

    fn generic(&mut self, operation: Operation<'m>) {
        let values = || operation.operands().chain(operation.results());
        if values().any(|value| value.type_id().is_none()) {
            return self.refuse(operation, "the type of one of its values is worked out in C++");
        }
        if self.aliases.is_collecting() {
            // This is the order in which mlir-opt numbers aliases.
            operation.regions().for_each(|region| self.region(region, Shown::ALL));
            values().filter_map(Value::type_id).for_each(|ty| self.ty(ty));
            let (properties, others) = self.partition(operation);
            others.chain(properties).for_each(|entry| self.attribute(entry.1));
            return;
        }
        self.string(operation.name().as_bytes());
        self.enclosed(["(", ")"], operation.operands().map(Value::raw_id), Self::value);
        if operation.successors().len() > 0 {
            self.enclosed(["[", "]"], operation.successors(), Self::block_name);
        }
        let (properties, others) = self.partition(operation);
        if properties.clone().next().is_some() {
            self.enclosed([" <", ">"], [properties], Self::dictionary);
        }
        operation
            .data()
            .properties
            .into_iter()
            .for_each(|properties| self.enclosed([" <", ">"], [properties], Self::attribute));
        if operation.regions().len() > 0 {
            self.enclosed([" (", ")"], operation.regions(), |printer, region| {
                printer.region(region, Shown::ALL)
            });
        }
        if others.clone().next().is_some() {
            self.enclosed([" ", ""], [others], Self::dictionary);
        }
        self.text(" : ");
        self.signature(
            operation.operands().filter_map(Value::type_id),
            operation.results().filter_map(Value::type_id),
        );
    }

    /// Splits the attributes into properties and discardable attributes.
    fn partition(
        &self,
        operation: Operation<'m>,
    ) -> (impl EntryIterator + use<'m>, impl EntryIterator + use<'m>) {
        let (definition, keys) =
            (operation.definition(), &self.context.name(operation.data().name).1.keys);
        let is_property = move |entry: &(RawAttributeId, RawAttributeId)| {
            keys.iter()
                .position(|&key| key == Some(entry.0))
                .zip(definition)
                .is_some_and(|(field, it)| !it.fields[field].is_discardable)
        };
        let entries = operation.entries().iter().copied();
        (entries.clone().filter(is_property), entries.filter(move |entry| !is_property(entry)))
    }
}

trait EntryIterator: Iterator<Item = (RawAttributeId, RawAttributeId)> + Clone {}

impl<All: Iterator<Item = (RawAttributeId, RawAttributeId)> + Clone> EntryIterator for All {}
