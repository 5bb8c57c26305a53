//! Remembers the text of operations without regions, with a hole for each operand. A module repeats
//! few combinations of name, types and attributes.

use std::ops::Range;

use super::Printer;
use crate::cache::Cache;
use crate::ir::{Operation, RawValueId, Value};

const MOST_OPERANDS: usize = 16;
const LONGEST_TEXT: usize = 1024;
const MOST_TEXT_BYTES: usize = 1 << 22;

#[derive(Default)]
pub struct Templates {
    /// The value is where the text starts and ends in `texts`. The payload has, for each hole, its
    /// offset there and the number of its operand.
    known: Cache<u32, [u32; 2]>,
    texts: String,
    key: Vec<u32>,
    /// While a template is being made: each value that was printed, with its bytes in the output.
    pub holes: Option<Vec<(RawValueId, Range<usize>)>>,
}

impl<'m> Printer<'m> {
    /// Runs `print` on an operation from its name on, unless one like it was printed before.
    #[inline]
    pub(super) fn by_template(&mut self, operation: Operation<'m>, print: impl FnOnce(&mut Self)) {
        let Some(variant) = self.template_variant(operation) else { return print(self) };
        if self.fill_template(operation, variant) {
            return;
        }
        let start = self.out.len();
        self.templates.holes = Some(Vec::new());
        print(self);
        let holes = self.templates.holes.take().unwrap_or_default();
        self.add_template(operation, variant, start, &holes);
    }

    /// Writes the key, and returns what else decides the text. `None` if there can be no template.
    #[inline]
    fn template_variant(&mut self, operation: Operation<'m>) -> Option<u64> {
        let operands = &operation.module().store.operands[operation.data().operands.range()];
        if operation.is_opaque()
            || operation.regions().len() + operation.successors().len() > 0
            || operands.len() > MOST_OPERANDS
        {
            return None;
        }
        operation.write_key(&mut self.templates.key);
        for operand in operands {
            let first_use = operands.iter().position(|it| it.value == operand.value)?;
            self.templates.key.push(first_use as u32);
        }
        let definition = operation.definition();
        let omits_dialect = definition.is_some_and(|it| it.split_name().0 == self.default_dialect);
        let is_followed_by_value = definition.is_some_and(|it| !it.open_ends.is_empty())
            && operation.next().is_some_and(|next| next.results().len() > 0);
        let flags = [self.aliases.is_collecting(), omits_dialect, is_followed_by_value];
        Some(flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag)))
    }

    #[inline]
    fn fill_template(&mut self, operation: Operation<'m>, variant: u64) -> bool {
        let Templates { known, texts, key, .. } = &self.templates;
        let Some(([start, end], holes)) = known.get_with_payload(key, variant) else {
            return false;
        };
        let operands = &operation.module().store.operands[operation.data().operands.range()];
        let mut copied = start as usize;
        for hole in holes.chunks_exact(2) {
            self.out.push_str(&texts[std::mem::replace(&mut copied, hole[0] as usize)..copied]);
            let value = operands[hole[1] as usize].value;
            self.names.write(self.shadows.get(&value).copied().unwrap_or(value), &mut self.out);
        }
        self.out.push_str(&texts[copied..end as usize]);
        true
    }

    fn add_template(
        &mut self,
        operation: Operation<'m>,
        variant: u64,
        start: usize,
        holes: &[(RawValueId, Range<usize>)],
    ) -> Option<()> {
        if self.aliases.is_collecting() {
            // A second visit of the same types and attributes would find nothing new.
            self.templates.known.insert(&self.templates.key, variant, [0, 0]);
            return Some(());
        }
        // A line break is followed by indentation, and a custom form that failed leaves stale holes.
        let is_usable = !self.is_stopped()
            && self.out.len() - start <= LONGEST_TEXT
            && !self.out[start..].contains('\n')
            && !self.generic_only.contains(&operation.raw_id());
        is_usable.then_some(())?;
        let Templates { known, texts, key, .. } = &mut self.templates;
        if texts.len() > MOST_TEXT_BYTES {
            (*known, *texts) = Default::default();
        }
        let (first, mut copied, mut payload) = (texts.len(), start, Vec::new());
        for (value, bytes) in holes {
            let number = operation.operands().map(Value::raw_id).position(|it| it == *value)?;
            texts.push_str(self.out.get(std::mem::replace(&mut copied, bytes.end)..bytes.start)?);
            payload.extend([texts.len() as u32, number as u32]);
        }
        texts.push_str(self.out.get(copied..)?);
        known.insert_with_payload(key, variant, [first as u32, texts.len() as u32], payload);
        Some(())
    }
}
