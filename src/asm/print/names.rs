//! The names of values and blocks.

use rustc_hash::FxHashSet;

use super::Printer;
use super::hint::hint;
use super::template::Printed;
use crate::cache::Digest;
use crate::dialect::{Definition, Role, Term, TermFunction};
use crate::ir::constant::OpaqueText;
use crate::ir::graph::Renamed;
use crate::ir::layout::Layout;
use crate::ir::{Block, Module, Operation, RawValueId, Region, Value};

#[derive(Clone, Copy, Default)]
enum Stem {
    #[default]
    Unknown,
    Number(u32),
    Argument(u32),
    /// An index into `PrintedNames::word_ends`.
    Word(u32),
    /// The name that the value has in the source.
    FromSource,
}

#[derive(Clone, Copy, Default)]
struct PrintedName {
    stem: Stem,
    /// The `1` of `%x#1`, if several results share the stem.
    index: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

#[derive(Default)]
pub struct PrintedNames<'m> {
    /// The module, if values keep their source names because opaque text may mention them.
    source: Option<&'m Module>,
    values: Vec<PrintedName>,
    blocks: Vec<u32>,
    /// The names that are words, each with its `%`, one after another.
    words: String,
    word_ends: Vec<usize>,
}

struct Numbering<'a, 'm> {
    names: PrintedNames<'m>,
    renamed: &'a Renamed,
    is_generic: bool,
    counters: Counters,
    /// The names in use in the current region and the enclosing regions.
    taken: FxHashSet<Digest>,
    /// The same, in the order in which they were taken.
    scoped: Vec<Digest>,
    layout: Layout,
    /// The regions that are still to be named, the next one last.
    pending: Vec<Region<'m>>,
}

impl<'m> PrintedNames<'m> {
    pub fn of(root: Operation<'m>, is_generic: bool) -> Self {
        PrintedNames::without(&Renamed::default(), root, is_generic)
    }

    /// Like `of`, but the `renamed` values get new names even if other values keep their source
    /// names.
    pub fn without(renamed: &Renamed, root: Operation<'m>, is_generic: bool) -> Self {
        let keeps_names = !root.module().opaque_operations.is_empty();
        PrintedNames::new(renamed, root, is_generic, keeps_names)
    }

    pub fn from_source(root: Operation<'m>) -> Self {
        PrintedNames::new(&Renamed::default(), root, false, true)
    }

    fn new(renamed: &Renamed, root: Operation<'m>, is_generic: bool, keeps_names: bool) -> Self {
        let (module, store) = (root.module(), &root.module().store);
        let (values, blocks) =
            (vec![PrintedName::default(); store.values.len()], vec![0; store.blocks.len()]);
        let source = keeps_names.then_some(module);
        let names = PrintedNames { source, values, blocks, ..PrintedNames::default() };
        let (counters, taken, scoped, layout, pending) = Default::default();
        let mut numbering =
            Numbering { names, renamed, is_generic, counters, taken, scoped, layout, pending };
        if source.is_some() {
            let names = (0..store.values.len())
                .map(|index| module.value_at(RawValueId::new(index)).spelling());
            let opaque = module
                .opaque_operations
                .values()
                .flat_map(|it| &it.text)
                .take_while(|_| module.is_changed());
            let opaque =
                opaque.filter(|piece| piece.text.contains(NEW_NAME)).flat_map(OpaqueText::tokens);
            let names = names.chain(opaque.map(|token| token.text));
            let similar = names.filter(|name| name.starts_with(NEW_NAME));
            numbering.taken.extend(similar.map(|name| Digest::of(name.as_bytes(), 0)));
        }
        numbering.results(root);
        root.regions().rev().for_each(|region| numbering.region(region));
        numbering.names
    }

    /// The size of the result group that starts at result `number`. `None` if no group starts
    /// there.
    pub fn group_size(&self, operation: Operation, number: usize) -> Option<usize> {
        let mut names = self.values.get(operation.data().results.range())?[number..].iter();
        (names.next()?.index.unwrap_or(0) == 0)
            .then(|| 1 + names.take_while(|name| name.index > Some(0)).count())
    }
}

const UNKNOWN_VALUE: &str = "<<UNKNOWN SSA VALUE>>";

/// The stem for unnamed and renamed values in a module that keeps its source names.
const NEW_NAME: &str = "%v";

impl<'m> Numbering<'_, 'm> {
    /// Names the values and blocks of a region. Nested regions continue from the counters at the
    /// end of this region. The generic form never reuses a number, and numbers the last region
    /// first.
    fn region(&mut self, region: Region<'m>) {
        let (outer_counters, outer_words) = (self.counters, self.scoped.len());
        let outer_pending = self.pending.len();
        self.hint_arguments(region);
        for (number, block) in (0..).zip(region.blocks()) {
            self.names.blocks[block.raw_id().index()] = number;
            for argument in block.arguments() {
                if let Stem::Unknown = self.names.values[argument.raw_id().index()].stem {
                    self.names.values[argument.raw_id().index()].stem =
                        self.next_stem(argument, number == 0);
                }
            }
            for operation in block.operations() {
                self.results(operation);
                self.pending.extend(operation.regions());
            }
        }
        while self.pending.len() > outer_pending
            && let Some(nested) = self.pending.pop()
        {
            crate::stack::with_room(|| self.region(nested));
        }
        if !self.is_generic && self.names.source.is_none() {
            for word in self.scoped.drain(outer_words..) {
                self.taken.remove(&word);
            }
            self.counters = outer_counters;
        }
    }

    fn next_stem(&mut self, value: Value<'m>, is_entry_argument: bool) -> Stem {
        match self.names.source {
            Some(_) if value.spelling().is_empty() || self.renamed.contains(value) => {
                self.word(&NEW_NAME[1..])
            }
            Some(_) => Stem::FromSource,
            None if is_entry_argument => Stem::Argument(increment(&mut self.counters.argument)),
            None => Stem::Number(increment(&mut self.counters.value)),
        }
    }

    fn word(&mut self, wanted: &str) -> Stem {
        let words = &mut self.names.words;
        let start = words.len();
        words.extend(["%", wanted]);
        loop {
            let word = Digest::of(&words.as_bytes()[start..], 0);
            if self.taken.insert(word) {
                self.scoped.push(word);
                self.names.word_ends.push(words.len());
                return Stem::Word(self.names.word_ends.len() as u32 - 1);
            }
            words.truncate(start + 1 + wanted.len());
            write_numbered("_", increment(&mut self.counters.conflict), words);
        }
    }

    /// The operation's definition, if it suggests names for results, or else for arguments. Also fills
    /// `self.layout`.
    #[inline]
    fn naming_definition(
        &mut self,
        operation: Operation<'m>,
        of_results: bool,
    ) -> Option<&'m Definition> {
        (!self.is_generic && self.names.source.is_none()).then_some(())?;
        let facts = &operation.context().name(operation.data().name).1;
        let definition =
            facts.definition.as_deref().filter(|_| facts.names_values[usize::from(of_results)])?;
        operation.lay_out(definition, &mut self.layout).is_ok().then_some(definition)
    }

    fn hint_arguments(&mut self, region: Region<'m>) {
        let (operation, Some(entry)) = (region.operation(), region.entry_block()) else { return };
        let definition =
            (entry.arguments().len() > 0).then(|| self.naming_definition(operation, false));
        let Some(definition) = definition.flatten() else { return };
        for (id, field) in definition.fields.iter().enumerate() {
            if let (Role::Argument(of), Some(term)) = (field.role, &field.value_name)
                && operation.entry_of(&self.layout, of) == Some(entry)
                && let Some(word) = hint(operation, term)
            {
                for argument in
                    entry.arguments().take(self.layout[id].end).skip(self.layout[id].start)
                {
                    self.names.values[argument.raw_id().index()].stem = self.word(&word);
                }
            }
        }
    }

    fn results(&mut self, operation: Operation<'m>) {
        let (results, keeps_names) =
            (operation.data().results.range(), self.names.source.is_some());
        if results.is_empty() {
            return;
        }
        let mut group = None;
        for result in operation.results().filter(|_| keeps_names) {
            if group.replace(result.span()) != Some(result.span()) {
                self.names.values[result.raw_id().index()].stem = self.next_stem(result, false);
            }
        }
        if let Some(definition) = self.naming_definition(operation, true) {
            for (id, field) in definition.fields_of(Role::Result) {
                let word = field.value_name.as_ref().and_then(|term| hint(operation, term));
                let Some(word) = word else { continue };
                let names_all =
                    matches!(field.value_name, Some(Term::Call(TermFunction::Every, _)));
                let count = if names_all { usize::MAX } else { 1 };
                for index in self.layout[id].clone().take(count) {
                    self.names.values[results.start + index].stem = self.word(&word);
                }
            }
        }
        let names = &mut self.names.values[results];
        if let Stem::Unknown = names[0].stem {
            names[0].stem = Stem::Number(increment(&mut self.counters.value));
        }
        for group in names
            .chunk_by_mut(|_, next| matches!(next.stem, Stem::Unknown))
            .filter(|group| group.len() > 1)
        {
            let stem = group[0].stem;
            (0..)
                .zip(group)
                .for_each(|(index, name)| *name = PrintedName { stem, index: Some(index) });
        }
    }
}

fn increment(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

impl PrintedNames<'_> {
    /// Writes a value's name without the `#1` that selects a result within a group.
    #[inline]
    pub fn write_stem(&self, value: RawValueId, out: &mut String) {
        match self.values.get(value.index()).copied().unwrap_or_default().stem {
            Stem::Number(number) => write_numbered("%", number, out),
            Stem::Argument(number) => write_numbered("%arg", number, out),
            Stem::Word(word) => {
                let start = word.checked_sub(1).map_or(0, |it| self.word_ends[it as usize]);
                out.push_str(&self.words[start..self.word_ends[word as usize]]);
            }
            Stem::Unknown | Stem::FromSource => {
                let name = self.source.map(|module| module.value_at(value).spelling());
                out.push_str(name.filter(|name| !name.is_empty()).unwrap_or(UNKNOWN_VALUE))
            }
        }
    }

    pub fn write(&self, value: RawValueId, out: &mut String) {
        self.write_stem(value, out);
        if let Some(index) = self.values.get(value.index()).and_then(|name| name.index) {
            write_numbered("#", index, out);
        }
    }
}

#[inline(always)]
fn write_numbered(prefix: &str, number: u32, out: &mut String) {
    out.push_str(prefix);
    match char::from_digit(number, 10) {
        Some(digit) => out.push(digit),
        None => out.push_str(itoa::Buffer::new().format(number)),
    }
}

impl Printer<'_> {
    #[inline]
    pub(super) fn value(&mut self, value: RawValueId) {
        let start = self.out.len();
        self.names.write(self.shown_value(value), &mut self.out);
        if let Some(recording) = &mut self.recording {
            recording.push((Printed::Value(value), start..self.out.len()));
        }
    }

    /// The value whose name `value` is printed with.
    #[inline]
    pub(super) fn shown_value(&self, value: RawValueId) -> RawValueId {
        self.shadows.get(&value).copied().unwrap_or(value)
    }

    pub(super) fn block_number(&self, block: Block) -> u32 {
        self.names.blocks.get(block.raw_id().index()).copied().unwrap_or(0)
    }

    pub(super) fn block_name(&mut self, block: Block) {
        match self.names.source.map(|_| block.spelling()) {
            Some(name) if !name.is_empty() => self.text(name),
            unnamed => {
                self.text(if unnamed.is_some() { "^$" } else { "^bb" });
                self.number(self.block_number(block));
            }
        }
    }
}
