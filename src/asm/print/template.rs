//! Remembers the text of operations, with a hole for each value and each region. A module repeats few
//! combinations of name, types and attributes.

use std::ops::Range;

use smallvec::SmallVec;

use super::Printer;
use super::region::Shown;
use crate::cache::{Digest, SharedCache};
use crate::dialect::{Binding, Codec, Conversion, Definition, Role, Style, Term};
use crate::ir::{Block, Operation, RawRegionId, RawValueId, Region};

const MOST_OPERANDS: usize = 15;
const LONGEST_TEXT: usize = 1024;

/// By the key of an operation. All threads that print one module share them.
pub type Templates = SharedCache<Template>;

pub struct Template {
    text: Box<str>,
    /// Each with its offset in the text.
    holes: SmallVec<[(u16, Hole); 4]>,
}

/// While a template is being made: what was printed that is not its own text.
pub type Recording = Vec<(Printed, Range<usize>)>;

pub enum Printed {
    Value(RawValueId),
    Region { id: RawRegionId, indent: usize, flags: RegionFlags },
}

#[derive(Clone, Copy)]
enum Hole {
    /// An index into [`values`].
    Value(u16),
    Region(u8, RegionFlags),
}

/// [`Shown`], without the name of the terminator.
#[derive(Clone, Copy)]
pub struct RegionFlags([bool; 3]);

impl From<Shown<'_>> for RegionFlags {
    fn from(shown: Shown) -> Self {
        RegionFlags([shown.entry_arguments, shown.empty_entry, shown.implied_terminator.is_some()])
    }
}

/// The operands, and then the arguments of each entry block.
fn values(operation: Operation) -> impl Iterator<Item = RawValueId> {
    let arguments = operation.regions().filter_map(Region::entry_block).flat_map(Block::arguments);
    operation.operands().chain(arguments).map(|it| it.raw_id())
}

/// Whether the custom form depends on more of the regions than the key has.
fn looks_into_regions(definition: &Definition) -> bool {
    let is_region =
        |term: &Term| term.field().is_some_and(|it| definition.fields[it].role == Role::Region);
    definition.conversions.iter().any(|conversion| match conversion {
        Conversion::Codec(codec, terms) => {
            *codec == Codec::SharedArguments || terms.iter().any(is_region)
        }
        Conversion::Spread(..) => false,
    }) || definition.bindings.iter().any(|binding| {
        matches!(binding, Binding::Wrapped { .. } | Binding::Item { style: Style::Inline, .. })
    })
}

impl<'m> Printer<'m> {
    /// Runs `print` on an operation from its name on, unless one like it was printed before.
    #[inline]
    pub(super) fn by_template(&mut self, operation: Operation<'m>, print: impl FnOnce(&mut Self)) {
        let key = self.templates.and_then(|_| self.template_key(operation));
        if let Some(template) = key.and_then(|key| self.templates?.get(key)) {
            return self.fill_template(operation, template);
        }
        let custom = operation.definition().filter(|it| self.has_custom_form(operation, it));
        let has_room = key.and(self.templates).is_some_and(|it| !it.is_full());
        let is_wanted = has_room && !custom.is_some_and(looks_into_regions);
        let start = self.out.len();
        let outer = std::mem::replace(&mut self.recording, is_wanted.then(Vec::new));
        print(self);
        if let Some((recording, key)) = std::mem::replace(&mut self.recording, outer).zip(key) {
            self.add_template(operation, key, start, &recording);
        }
    }

    /// `None` if there can be no template.
    #[inline]
    fn template_key(&self, operation: Operation<'m>) -> Option<Digest> {
        let operands = &operation.module().store.operands[operation.data().operands.range()];
        // Arguments have locations of their own.
        if operation.is_opaque()
            || operation.successors().len() > 0
            || operands.len() > MOST_OPERANDS
            || self.generic_only.contains(&operation.raw_id())
            || (operation.regions().len() > 0 && self.options.has_locations)
        {
            return None;
        }
        // Four bits for each operand say which earlier one has the same value.
        let mut repeats = 0;
        for operand in operands.iter().skip(1) {
            repeats =
                repeats << 4 | operands.iter().position(|it| it.value == operand.value)? as u64;
        }
        let definition = operation.definition();
        let default = self.default_dialect;
        let omits_dialect =
            !default.is_empty() && definition.is_some_and(|it| it.split_name().0 == default);
        let is_followed_by_value = definition.is_some_and(|it| !it.open_ends.is_empty())
            && operation.next().is_some_and(|next| next.results().len() > 0);
        let flags = [self.aliases.is_collecting(), omits_dialect, is_followed_by_value];
        let variant = flags.into_iter().fold(repeats, |bits, flag| bits << 1 | u64::from(flag));
        Some(operation.digest().with(variant))
    }

    #[inline]
    fn fill_template(&mut self, operation: Operation<'m>, template: &Template) {
        let operands = &operation.module().store.operands[operation.data().operands.range()];
        let arguments: SmallVec<[RawValueId; 8]> = match operation.regions().len() {
            0 => SmallVec::new(),
            _ => values(operation).skip(operands.len()).collect(),
        };
        let mut copied = 0;
        for &(offset, hole) in &template.holes {
            let text = std::mem::replace(&mut copied, offset.into())..offset.into();
            self.out.push_str(&template.text[text]);
            match hole {
                Hole::Value(index) => {
                    let (index, operand) = (usize::from(index), operands.get(usize::from(index)));
                    let value =
                        operand.map_or_else(|| arguments[index - operands.len()], |it| it.value);
                    self.names.write(self.shown_value(value), &mut self.out);
                }
                Hole::Region(number, flags) => self.fill_region(operation, number.into(), flags),
            }
        }
        self.out.push_str(&template.text[copied..]);
    }

    fn fill_region(&mut self, operation: Operation<'m>, number: usize, flags: RegionFlags) {
        let RegionFlags([entry_arguments, empty_entry, omits_terminator]) = flags;
        let terminator = operation.definition().and_then(|it| it.terminator_of(number));
        let implied_terminator = terminator.filter(|_| omits_terminator);
        if let Some(region) = operation.regions().nth(number) {
            self.region(region, Shown { entry_arguments, empty_entry, implied_terminator });
        }
    }

    fn add_template(
        &mut self,
        operation: Operation<'m>,
        key: Digest,
        start: usize,
        recording: &Recording,
    ) -> Option<()> {
        // A custom form that failed has left its holes in the recording.
        (!self.is_stopped() && !self.generic_only.contains(&operation.raw_id())).then_some(())?;
        let is_collecting = self.aliases.is_collecting();
        // A second visit of the same types and attributes finds nothing new, so the first pass needs
        // only the regions.
        let own_text =
            |bytes: Range<usize>| if is_collecting { Some("") } else { self.out.get(bytes) };
        let (mut text, mut holes, mut copied) = (String::new(), SmallVec::new(), start);
        for (printed, bytes) in recording {
            let hole = match *printed {
                Printed::Value(_) if is_collecting => continue,
                Printed::Value(value) => Hole::Value(
                    values(operation).take(LONGEST_TEXT).position(|it| it == value)? as u16,
                ),
                Printed::Region { id, indent, flags } => {
                    let number = operation.regions().position(|it| it.raw_id() == id);
                    Hole::Region(number.filter(|_| indent == self.indent)?.try_into().ok()?, flags)
                }
            };
            text += own_text(std::mem::replace(&mut copied, bytes.end)..bytes.start)?;
            holes.push(((text.len() <= LONGEST_TEXT).then_some(text.len() as u16)?, hole));
        }
        text += own_text(copied..self.out.len()).filter(|it| it.len() <= LONGEST_TEXT)?;
        // A line break is followed by indentation.
        (!text.contains('\n')).then_some(())?;
        self.templates?.insert(key, Template { text: text.into(), holes });
        Some(())
    }
}
