use rustc_hash::FxHashMap;

use super::Printer;
use super::template::Printed;
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::{Blocks, Role, Trait};
use crate::ir::{Block, Operation, RawBlockId, Region, Value};

/// Which optional parts of a region are printed. A custom form may omit them.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub entry_arguments: bool,
    /// Whether an empty entry block gets a label.
    pub empty_entry: bool,
    /// The name of the terminator to omit if it has no operands, results or attributes.
    pub implied_terminator: Option<&'a str>,
}

impl Shown<'_> {
    pub const ALL: Shown<'static> =
        Shown { entry_arguments: true, empty_entry: true, implied_terminator: None };
}

/// Whether an empty block is needed, and would not come back if its region were printed as `{}`.
fn is_lost_without_label(block: Block, owner: Operation) -> bool {
    block.arguments().len() == 0
        && owner.definition().is_some_and(|it| {
            let is_implied = it.has(Trait::SingleBlock) || it.has(Trait::ImplicitTerminator);
            let is_needed = it.fields_of(Role::Region).all(|(_, it)| it.blocks != Blocks::Any);
            (is_needed || it.has(Trait::SymbolTable)) && !is_implied && it.conversions.is_empty()
        })
}

impl<'m> Printer<'m> {
    pub(super) fn region(&mut self, region: Region<'m>, shown: Shown) {
        let (start, recording) = (self.out.len(), self.recording.take());
        crate::stack::with_room(|| self.blocks(region, shown));
        self.recording = recording;
        if let Some(recording) = &mut self.recording {
            let (id, indent, flags) = (region.raw_id(), self.indent, shown.into());
            recording.push((Printed::Region { id, indent, flags }, start..self.out.len()));
        }
    }

    fn blocks(&mut self, region: Region<'m>, shown: Shown) {
        if self.elides_regions {
            return self.text("{…}");
        }
        let owner = region.operation();
        // The parser applies an operation's default dialect only in the custom form.
        let custom =
            owner.definition().filter(|it| !owner.is_opaque() && self.has_custom_form(owner, it));
        let default = custom.and_then(|it| it.default_dialect.as_deref()).unwrap_or_default();
        let outer = std::mem::replace(&mut self.default_dialect, default);
        let mut predecessors: FxHashMap<RawBlockId, Vec<Block>> = FxHashMap::default();
        for block in region.blocks().filter(|_| region.blocks().len() > 1) {
            for successor in block.operations().flat_map(Operation::successors) {
                predecessors.entry(successor.raw_id()).or_default().push(block);
            }
        }
        self.text("{\n");
        for (index, block) in region.blocks().enumerate() {
            let has_label = match owner.is_opaque() {
                // If the block has no label, the opaque text names its arguments.
                true => !block.spelling().is_empty(),
                false => {
                    (shown.entry_arguments && block.arguments().len() > 0)
                        || (block.last().is_none()
                            && (shown.empty_entry || is_lost_without_label(block, owner)))
                }
            };
            if index > 0 || has_label {
                self.label(
                    block,
                    predecessors.get(&block.raw_id()).map_or(&[], Vec::as_slice),
                    index == 0,
                );
            }
            let implied = block.last().filter(|&last| {
                region.blocks().len() == 1 && is_implied(last, shown.implied_terminator)
            });
            self.indent += 2;
            if owner == owner.module().root() && self.aliases.is_settled && implied.is_none() {
                self.body(block);
            } else {
                block.operations().filter(|&it| Some(it) != implied).for_each(|it| self.line(it));
            }
            self.indent -= 2;
        }
        self.pad();
        self.text("}");
        self.default_dialect = outer;
    }

    pub(super) fn line(&mut self, operation: Operation<'m>) {
        if self.aliases.is_collecting() {
            let start = self.out.len();
            self.operation(operation);
            if !self.is_stopped() {
                self.out.truncate(start);
            }
            return;
        }
        self.pad();
        self.operation(operation);
        self.out.push('\n');
    }

    /// Prints `{ operation }`. Returns `None` unless the region is a single operation, or a single
    /// operation and a terminator that only forwards its results.
    pub(super) fn inline_region(
        &mut self,
        region: Region<'m>,
        terminator: Option<&str>,
    ) -> Option<()> {
        let block = region
            .entry_block()
            .filter(|entry| region.blocks().len() == 1 && entry.arguments().len() == 0)?;
        let (first, last) = (block.operations().next()?, block.last()?);
        let is_forwarding = first.next() == Some(last)
            && Some(last.name()) == terminator
            && last.operands().eq(first.results())
            && last.entries().is_empty();
        (first == last || (is_forwarding && !first.is_opaque())).then_some(())?;
        let outer = std::mem::take(&mut self.default_dialect);
        self.text("{ ");
        self.without_results(first);
        self.text(" }");
        self.default_dialect = outer;
        Some(())
    }

    pub(super) fn without_results(&mut self, operation: Operation<'m>) {
        let start = self.out.len();
        crate::stack::with_room(|| self.operation(operation));
        let results = self.out[start..]
            .split_once(" = ")
            .filter(|_| operation.results().len() > 0)
            .map_or(0, |(names, _)| names.len() + 3);
        self.out.replace_range(start..start + results, "");
    }

    fn label(&mut self, block: Block<'m>, predecessors: &[Block], is_entry: bool) {
        self.pad();
        self.block_name(block);
        if block.arguments().len() > 0 {
            self.enclosed(["(", ")"], block.arguments(), |printer, argument| {
                printer.argument(argument, None)
            });
        }
        self.text(":");
        match predecessors.len() {
            0 if is_entry => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => self.enclosed(["  // ", " preds: "], [count], Self::number),
        }
        self.list(predecessors.iter().copied(), Self::block_name);
        self.text("\n");
    }

    /// `%name: type {attributes} loc(…)`
    pub(super) fn argument(
        &mut self,
        argument: Value<'m>,
        attributes: Option<crate::ir::RawAttributeId>,
    ) {
        self.value(argument.raw_id());
        self.declaration(argument, attributes);
        self.argument_location(argument);
    }

    /// `: type {attributes}`
    pub(super) fn declaration(
        &mut self,
        argument: Value<'m>,
        attributes: Option<crate::ir::RawAttributeId>,
    ) {
        self.text(": ");
        match argument.type_id() {
            Some(ty) => self.ty(ty),
            None => {
                self.error.get_or_insert(Diagnostic::new(
                    Code::NeedsGrammar,
                    argument.span(),
                    "the type of this argument is worked out in C++",
                ));
            }
        }
        // mlir-opt creates no aliases for argument attributes.
        attributes
            .filter(|_| !self.aliases.is_collecting())
            .into_iter()
            .for_each(|attributes| self.enclosed([" ", ""], [attributes], Self::attribute));
    }

    pub(super) fn argument_location(&mut self, argument: Value<'m>) {
        if self.options.has_locations {
            let location = argument.location_or_position().id;
            self.text(" ");
            // mlir-opt spells out the location of an argument, but uses aliases for its parts.
            match self.aliases.is_collecting() {
                true => self.attribute(location),
                false => self.unaliased_location(location),
            }
        }
    }
}

fn is_implied(last: Operation, terminator: Option<&str>) -> bool {
    let data = last.data();
    let is_hollow = |region: Region| {
        region.blocks().len() == 1
            && region.blocks().all(|it| it.last().is_none() && it.arguments().len() == 0)
    };
    let is_bare = [data.operands, data.results, data.successors, data.attributes]
        .iter()
        .all(|run| run.range().is_empty())
        && last.regions().all(is_hollow)
        && last.parent().is_some_and(|owner| owner.results().len() == 0);
    // An opaque operation might be a terminator, so a parser would add no terminator after it.
    let is_added_again = last
        .previous()
        .is_none_or(|previous| !previous.is_opaque() || previous.definition().is_some());
    Some(last.name()) == terminator && is_bare && !last.is_opaque() && is_added_again
}
