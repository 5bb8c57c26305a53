//! The directives that tie several fields to one piece of text. Each is read from after its `(`.

use super::Read;
use super::compiler::Compiler;
use super::cursor::Cursor;
use super::syntax::Sequence;
use crate::dialect::{Binding, Element, ElementKind, Kind, Role, Slot, Style};

impl<'a> Compiler<'a> {
    /// `counted($sizes, list($values))`
    pub fn counted(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let slot = self.itemised(cursor)?;
        if !matches!(self.field(slot.field).written_kind(), Kind::Number(ty) if ty.contains('i')) {
            return Err(cursor.error_behind("expected an array of integers"));
        }
        cursor.expect(",")?;
        let (start, mut inner) = (cursor.clone(), self.one_element(cursor)?);
        let [round, total] = [false, true].map(|is_total| Element {
            form: ElementKind::One(self.bind(Binding::Count { sizes: slot.field, is_total })),
            has_space: false,
        });
        let [Element { form: ElementKind::Repeat { body, sizes, .. }, .. }] =
            &mut inner.elements[..]
        else {
            return Err(start.error("only a repetition can be counted"));
        };
        body.push(round);
        *sizes = Some(slot.field);
        self.mark_written(slot, sequence);
        sequence.slots.extend(inner.slots);
        sequence.elements.extend(inner.elements.into_iter().chain([total]));
        Ok(())
    }

    /// `shape($rows, $columns)`, `shape($is_unranked, $sizes, $element)`
    pub fn shape(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let fields = cursor.list(|cursor| {
            let field = self.attribute_variable(cursor)?;
            let fits = match &self.field(field).kind {
                Kind::Unit => cursor.is(","),
                Kind::Type => cursor.is(")"),
                kind => {
                    matches!(kind.element().unwrap_or(kind), Kind::Number(ty) if ty.contains('i'))
                }
            };
            let message =
                "a shape is made of a `unit` for `*`, then of integers, and then of a type";
            if fits { Ok(field) } else { Err(cursor.error_behind(message)) }
        })?;
        fields.iter().for_each(|&field| self.mark_written(Slot::value(field), sequence));
        let tag = self.bind(Binding::Shape { fields, is_spaced: false });
        sequence.push(ElementKind::One(tag), self.spacing.item());
        Ok(())
    }

    /// `spaced(shape(…))`, `spaced(parameters(…))`
    pub fn spaced(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        if !cursor.is("shape") && !cursor.is("parameters") {
            return Err(cursor.expected("`shape` or `parameters`"));
        }
        self.directive(cursor, sequence)?;
        if let Some(Binding::Shape { is_spaced, .. } | Binding::Parameters { is_spaced, .. }) =
            self.definition.bindings.last_mut()
        {
            *is_spaced = true;
        }
        Ok(())
    }

    /// `expression($maps, $dimensions, $symbols)`
    pub fn affine_result(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let slot = self.itemised(cursor)?;
        if !matches!(self.field(slot.field).written_kind(), Kind::AffineMap) {
            return Err(cursor.error_behind("expected an array of affine maps"));
        }
        let mut names = || cursor.expect(",").and_then(|()| self.itemised(cursor));
        let style = Style::Expression([names()?.field, names()?.field]);
        self.push_slot(slot, style, cursor, sequence)
    }

    /// `wrapped($body, type($results))`
    pub fn wrapped(&mut self, cursor: &mut Cursor<'a>, sequence: &mut Sequence) -> Read<()> {
        let region = self.variable_that(cursor, "a region", |role| role == Role::Region)?;
        cursor.expect(",")?;
        let results = self.typed_slot(cursor)?;
        [Slot::value(region), results].into_iter().for_each(|it| self.mark_written(it, sequence));
        let tag = self.bind(Binding::Wrapped { region, results: results.field });
        sequence.push(ElementKind::One(tag), self.spacing.item());
        Ok(())
    }
}
