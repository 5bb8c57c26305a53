//! Prints the pieces of a custom form that tie several fields together.

use super::Printer;
use super::progress::Progress;
use crate::dialect::{Definition, FieldId, Kind, Slot, Style};
use crate::ir::form::items_of;
use crate::ir::{RawAttributeId, RawRegionId, Value};

impl<'m> Printer<'m> {
    /// `4x?xf32`, or with `is_spaced` `4 x f32`
    pub(super) fn shape(
        &mut self,
        progress: &mut Progress<'m>,
        fields: &[FieldId],
        is_spaced: bool,
    ) -> Option<()> {
        let (context, separator) = (self.context, if is_spaced { " x " } else { "x" });
        let mut is_first = true;
        for &field in fields {
            let (kind, value) = (
                &progress.form.definition.fields[field].kind,
                progress.form.cells[field].attribute,
            );
            let parts = match (kind, value.or(progress.form.default(field))) {
                (Kind::Unit, None) => Vec::new(),
                (_, value) if kind.element().is_some() => items_of(context, value?),
                (_, value) => vec![value?],
            };
            for part in parts {
                self.text(if std::mem::take(&mut is_first) { "" } else { separator });
                match kind {
                    Kind::Unit => self.text("*"),
                    Kind::Type => self.attribute(part),
                    _ => {
                        let size = i64::try_from(context.as_integer(part)?).ok();
                        self.size(size.filter(|&it| it >= 0 || it == crate::ir::constant::DYNAMIC)?)
                    }
                }
            }
            progress.cursor(Slot::value(field)).next = usize::MAX;
        }
        (!is_first).then_some(())
    }

    /// The first operation of a region, if the rest is a terminator that forwards its results.
    pub(super) fn wrapped(
        &mut self,
        progress: &mut Progress<'m>,
        region: FieldId,
        results: FieldId,
    ) -> Option<()> {
        let form = &progress.form;
        let own = progress
            .module?
            .region_at(RawRegionId::new(*form.cells[region].values.first()? as usize));
        let block =
            own.entry_block().filter(|it| own.blocks().len() == 1 && it.arguments().len() == 0)?;
        let (first, last) = (block.operations().next()?, block.last()?);
        let fits = first.next() == Some(last)
            && !first.is_opaque()
            && Some(last.name()) == form.definition.terminator_of(0)
            && last.entries().is_empty()
            && last.operands().eq(first.results())
            && first.results().map(Value::type_id).eq(form.cells[results].types.iter().copied());
        fits.then_some(())?;
        self.generic_only.insert(first.raw_id());
        self.without_results(first);
        for slot in [Slot::value(region), Slot::types(results)] {
            progress.cursor(slot).next = usize::MAX;
        }
        Some(())
    }

    /// `{mode = FAST, note = unit}`
    pub(super) fn dictionary_with_cases(
        &mut self,
        definition: &Definition,
        entries: impl Iterator<Item = (RawAttributeId, RawAttributeId)>,
    ) {
        let context = self.context;
        let case = |key, value| {
            let kind = &definition.fields[definition.attribute_named(&context.text(key))?].kind;
            context
                .dialects
                .enumeration(kind, &Style::Keyword)?
                .spelling(context.enum_value(value)?)
        };
        self.enclosed(["{", "}"], entries, |printer, (key, value)| {
            printer.word_or_string(context.bytes(key));
            printer.text(" = ");
            match case(key, value) {
                Some(case) => printer.text(&case),
                None => printer.attribute(value),
            }
        });
    }
}
